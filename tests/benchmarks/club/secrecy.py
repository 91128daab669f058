"""A hidden action changes no other screen, and a forgotten name is nowhere."""


def _asked(match):
    return {seat: (prompt.id, prompt.kind) for seat, prompt in match.prompts.items()}


def is_hidden(move):
    is_play = move.old is not None and move.old.table.status == move.new.table.status == "playing"
    is_same = is_play and move.old.table.latecomers == move.new.table.latecomers
    # A ballot shows everyone how many onlookers have voted.
    is_same = is_same and move.old.table.onlookers == move.new.table.onlookers
    return is_same and not move.entry.is_public and _asked(move.old) == _asked(move.new)


class Secrecy:
    def __init__(self, day):
        self._day, self._forgotten = day, 0

    async def check(self, step):
        members = self._day.members
        if step.control.startswith("g:") and all(map(is_hidden, step.moves)):
            self._day.counts["hidden actions"] += 1
            for sight in step.sights:
                if sight.reader is not step.person and sight.look != sight.before:
                    where = sight.message.channel.name
                    yield f"a hidden action changes a screen in {where}, from {sight.before}"
        gone = [person for person in members.everyone if person not in members.present]
        for person in gone:
            for sight in step.sights:
                files = b"".join(file.data for file in sight.message.attachments)
                is_new = person.name not in str(sight.before) and sight.reader is not person
                if is_new and (person.name in str(sight.look) or person.name.encode() in files):
                    yield f"{person.name} was forgotten, and is shown: {sight.look.text}"
        if gone and (len(gone) > self._forgotten or step.number % 50 == 0):
            self._forgotten = len(gone)
            for row in self._day.database.iterdump():
                for person in gone:
                    if person.name in row or str(person.id) in row:
                        yield f"{person.name} was forgotten, and is stored: {row[:200]}"
