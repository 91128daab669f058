"""Every press, command and word meant for a table is answered, and a refusal changes nothing."""

from bot.playground.interactions import Response
from tests.harness.wording import says

_NOT_A_PERSONS_DOING = ("log", "tables", "surfaces", "stored_away", "uptime", "daily_puzzles")
_CHOICES = ("preset", "pace", "language", "cpu")


def _substance(match):
    """Without what only shows that a player is there."""
    table = match.table
    people = [(player.user_id, player.absence, player.hinted) for player in table.players]
    settings = table.options, table.invited, table.invitees_only, table.hints_allowed
    return bytes(table.state), table.status, people, table.latecomers, table.sleep, settings


class Answers:
    def __init__(self, day):
        self._day, self._stored = day, None
        self._pressed = set()

    def _rows(self):
        database = self._day.database
        names = [
            row[0]
            for row in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        return {
            name: database.execute(f"SELECT * FROM {name}").fetchall()
            for name in names
            if name not in _NOT_A_PERSONS_DOING
        }

    def _is_refusal(self, answer):
        on_panels = (state.refusal for state in self._day.club.bot.services.panel_states.values())
        return answer.startswith("⚠️") or any(why and f"⚠️ {why}" in answer for why in on_panels)

    async def check(self, step):
        before, self._stored = self._stored, self._rows()
        if (sent := step.interaction) is not None:
            is_shown = any(sight.message.is_visible_to(step.person) for sight in step.sights)
            # A choice that a screen already shows needs no second answer.
            press = step.person.id, step.control
            is_shown |= press in self._pressed or step.verb in _CHOICES
            self._pressed.add(press)
            if sent.response is Response.ACKNOWLEDGE and not is_shown:
                yield "nothing answers it"
            if says(step.answer, "refusal.failed", "refusal.paused"):
                yield f"it fails: {step.answer}"
        # A move on a page can be several messages, of which only the last is refused.
        is_refused_there = step.done and "code" in step.done and step.verb
        if (is_refused_there or self._is_refusal(step.answer)) and before:
            self._day.counts["refusals"] += 1
            changed = [name for name in before if before[name] != self._stored[name]]
            changed += (
                new.table.id
                for old, new in step.moves
                if not old or _substance(old) != _substance(new)
            )
            if changed and all(move.new.table.close_reason != "expired" for move in step.moves):
                yield f"a refusal changes {changed}"
        for fault in self._of_a_word(step) if step.word else ():
            yield fault

    def _of_a_word(self, step):
        (table_id, word), day = step.word, self._day
        day.counts["words"] += 1
        heard = {m.new.table.id for m in step.moves if m.entry.cause == "player"}
        if heard - {table_id}:
            yield f"{word}, meant for {table_id}, is played at {heard}"
        replies = [sight for sight in step.sights if sight.message.is_visible_to(step.person)]
        is_only_one = len(day.members.tables_of(step.person, "tanen")) == 1
        table = day.tables[table_id].table
        if not heard and not any(
            says(sight.look.text, "typed.which")
            or is_only_one
            or sight.is_about(table_id)
            or (
                sight.message.channel.id in (table.thread_id, table.channel_id)
                and not any(map(sight.is_about, day.tables))
            )
            for sight in replies
        ):
            yield f"{word} is neither played at {table_id} nor answered for it"
