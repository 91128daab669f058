"""Nobody is seated, pinged or sent a DM without having asked or been invited."""

from tests.harness.wording import says


def night_of(step):
    return step.control.split(":")[1] if step.control.startswith("night:") else ""


def _named(table):
    return {player.user_id for player in (*table.people, *table.latecomers)}


class Consent:
    """It goes by what people did and were told, and not by what the bot has stored of that."""

    def __init__(self, day):
        self._day = day
        self._listed, self._muted = set(), set()
        self._in_night, self._waiting = set(), set()
        self._concerned = {}
        """By table, everyone who has sat there, asked to, or been invited."""

    async def check(self, step):
        self._note_wishes(step)
        for move in step.moves:
            for fault in self._of_seats(step, move):
                yield fault
        for sight in step.sights:
            if sight.message.pinged - {str(person.id) for person in self._day.members.everyone}:
                yield f"a message pings {set(sight.message.pinged)}"
            for person in self._day.members.everyone:
                if sight.notifies(person) and not self._is_welcome(step, sight, person):
                    yield f"{person.name} did not ask for: {sight.look.text}"

    def _note_wishes(self, step):
        if not (person := step.person):
            return
        answer, night = step.answer, night_of(step)
        if step.control.endswith((":listed:1", "calls:on")):
            self._listed.add(person.id)
        if step.control.endswith((":listed:0", "calls:off")) and "⚠️" not in answer:
            self._listed.discard(person.id)
        if step.control.startswith("mute:"):
            _, choice, sender = step.control.split(":")
            self._muted = {m for m in self._muted if m[0] != person.id or sender not in ("", m[1])}
            self._muted |= {(person.id, sender)} if choice == "on" else set()
        if says(answer, "night.joined", "night.joined_late"):
            self._in_night.add((night, person.id))
        elif says(answer, "night.left", "night.left_seated"):
            self._in_night.discard((night, person.id))
        elif step.what.startswith("/game-night") and step.interaction.message:
            ids = (button["custom_id"] for button in step.interaction.message.buttons)
            self._in_night |= {(each.split(":")[1], person.id) for each in ids}
        if says(answer, "call.unjoined"):
            self._waiting.discard((step.control.split(":")[1], person.id))

    def _of_seats(self, step, move):
        old, table = move.old and move.old.table, move.new.table
        actors = {person.id for person in step.actors}
        concerned = self._concerned.setdefault(table.id, set())
        concerned |= {person.id for person in step.invitees} | _named(table)
        if old is None and step.verb == "rematch":
            concerned |= _named(self._day.tables[step.control.split(":")[1]].table)
        self._waiting |= {(table.id, p.user_id) for p in table.latecomers if p.user_id in actors}
        for seat, player in enumerate(table.players):
            user_id, was_seated = player.user_id, old and old.seat_of(player.user_id) is not None
            if user_id and not was_seated:
                has_asked = user_id in actors or (table.id, user_id) in self._waiting
                if not ((table.night, user_id) in self._in_night if table.night else has_asked):
                    yield f"{player.name} is seated at {table.id} unasked"
            elif table.night and player.absence == "left" != old.players[seat].absence:
                self._in_night.discard((table.night, user_id))
            elif table.night and user_id in actors and move.has_note("returned"):
                self._in_night.add((table.night, user_id))

    def _is_welcome(self, step, sight, person):
        if person in step.actors:
            return True
        if any(
            f"mute:on:{sender}" in sight.look.controls
            for u, sender in self._muted
            if u == person.id
        ):
            return False
        if says(sight.look.text, "call.opened"):
            return person.id in self._listed
        if says(sight.look.text, "night.news.dropped", "night.news.ended", "night.news.unstarted"):
            return any(user_id == person.id for _, user_id in self._in_night)
        tables = [each for each in self._concerned if sight.is_about(each)] or self._concerned
        is_in_a_night = any(u == person.id and n in sight.look.controls for n, u in self._in_night)
        return is_in_a_night or any(person.id in self._concerned[each] for each in tables)
