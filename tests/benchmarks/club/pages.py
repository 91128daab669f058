"""A page shows its table as it is, to whom it may, and a hidden action sends it nothing."""

from tests.benchmarks.club.secrecy import is_hidden


class Pages:
    def __init__(self, day):
        self._day = day

    async def check(self, step):
        members = self._day.members
        if step.done and step.done.get("code") in ("failed", "paused", "unreadable_message"):
            yield f"a page is told: {step.done['why']}"
        is_private = step.control.startswith("g:") and all(map(is_hidden, step.moves))
        gone = [person for person in members.everyone if person not in members.present]
        for tab, heard in step.heard.items():
            owner = members.owners[tab]
            if not tab.is_open:
                continue
            if owner in gone:
                yield f"{owner.name} was forgotten, and their page is open"
            if any(person.name in str(tab.frame) for person in gone):
                yield f"a forgotten name is on {owner.name}'s page"
            is_anothers = owner is not step.person or tab.frame["seat"] is None
            if is_private and is_anothers and any(each["type"] == "Frame" for each in heard):
                yield f"a hidden action changes {owner.name}'s page"
            if step.moves or step.done:
                for fault in self._of_a_frame(tab.frame, owner):
                    yield fault

    def _of_a_frame(self, frame, owner):
        match, seat = self._day.tables[frame["table"]], frame["seat"]
        if seat is None and frame["view"]["hand"]:
            yield "an onlooker's page shows a hand"
        if seat is not None and seat != match.table.seat_of(owner.id):
            yield f"{owner.name}'s page shows another's seat"
        is_behind = seat is not None and frame["prompt"] != match.prompt_id(seat)
        if is_behind or bool(frame["ending"]) != (match.table.status == "finished"):
            yield f"{owner.name}'s page is behind {match.table.id}"
