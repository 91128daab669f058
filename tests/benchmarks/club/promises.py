"""Whoever is told that something will happen sees it happen, or is told why not."""

from bot.inputs.calling import CALL_LIST_CONTROL
from bot.store.nudges import LIMITS
from cogs.night import storage
from tests.benchmarks.club.consent import night_of
from tests.harness.wording import says

_OF_A_HAND = "of their hand"


def _newly(move, has):
    """The people of whom something has just become true."""
    old = {player.user_id for player in move.old.table.people if has(player)} if move.old else set()
    return [p.user_id for p in move.new.table.people if has(p) and p.user_id not in old]


class Promises:
    def __init__(self, day):
        self._day = day
        self._seats, self._rounds = set(), set()
        """Who is owed a seat at which table, and who a round of which night."""
        self._nudged = []
        self._muting = set()

    async def check(self, step):
        day, person = self._day, step.person
        self._note(step)
        for move in step.moves:
            for user_id, what in self._news(step, move):
                day.counts["promises"] += 1
                told = day.person(user_id)
                if what == _OF_A_HAND and day.members.is_on_page(told, move.new.table.id):
                    day.counts["hands dealt on a page"] += 1
                elif told in day.members.present and told is not person and not step.notified(told):
                    yield f"{told.name} is not told {what} at {move.new.table.id}"
            if move.new.table.night and move.old is None:
                self._rounds -= {(move.new.table.night, p.user_id) for p in move.new.table.people}
        for night_id, user_id in sorted(self._rounds):
            night, told = await storage.load(day.club.database, night_id), day.person(user_id)
            if not night.is_open or not (own := night.entrant(user_id)) or not own.is_in:
                self._rounds.remove((night_id, user_id))
                day.counts["promises"] += 1
                if told in day.members.present and told is not person and not step.notified(told):
                    yield f"{told.name} gets no round of night {night_id}, and no word of it"

    def _note(self, step):
        now = self._day.club.clock.now()
        self._nudged += (
            (now, sight.look.controls, person.id)
            for sight in step.sights
            for person in self._day.members.present
            if sight.notifies(person) and "mute:on:" in sight.look.controls
        )
        if not (person := step.person):
            return
        # A call to whoever asked to hear of tables counts too, though it has no Mute button.
        self._nudged += (
            (now, f"mute:on:{person.id}", called.id)
            for sight in step.sights
            for called in self._day.members.present
            if sight.notifies(called) and f"{CALL_LIST_CONTROL}:off" in sight.look.controls
        )
        if step.control.startswith("mute:on"):
            self._muting.add(person.id)
        if says(step.answer, "night.joined", "night.joined_late") and not self._is_playing(step):
            self._rounds.add((night_of(step), person.id))
        if step.control.startswith("night:") and step.control.endswith(":end"):
            self._rounds.discard((night_of(step), person.id))
        for move in step.moves:
            table = move.new.table
            if says(step.answer, "call.waiting_deal", "call.waiting_rematch"):
                self._seats.add((table.id, person.id))
            elif says(step.answer, "call.unjoined"):
                self._seats.discard((table.id, person.id))
            elif table.night and move.has_note("left"):
                self._rounds.discard((table.night, person.id))

    def _is_playing(self, step):
        """Whoever taps Join in mid-round is promised nothing that the others are not."""
        tables = (match.table for match in self._day.tables.values())
        playing = (t for t in tables if t.is_open and t.night == night_of(step))
        return any(p.user_id == step.person.id and p.is_present for t in playing for p in t.players)

    def _may_be_held_back(self, sender, user_id):
        now, mark = self._day.club.clock.now(), f"mute:on:{sender.id}"
        ages = [now - at for at, controls, to in self._nudged if to == user_id and mark in controls]
        is_limited = any(sum(age < span for age in ages) >= most for span, most in LIMITS.items())
        return is_limited or user_id in self._muting

    def _news(self, step, move):
        """Each person who must get a notification for this move, and of what."""
        old, table = move.old and move.old.table, move.new.table
        if table.has_started and not (old and old.has_started):
            yield from ((player.user_id, _OF_A_HAND) for player in table.people)
        if table.is_open:
            for user_id in _newly(move, lambda player: player.absence == "silent"):
                yield user_id, "that a CPU has their seat"
        for owed in [owed for owed in self._seats if owed[0] == table.id]:
            if move.ends or move.has_fact(move.new.game.deal_fact):
                self._seats.remove(owed)
                yield owed[1], "what became of the seat that they waited for"
        if old and old.status == "playing" and old.is_unhurried and move.has_note("joined"):
            lone = table.players[old.staying[0]].user_id
            if not any(
                self._may_be_held_back(self._day.person(p.user_id), lone) for p in old.latecomers
            ):
                yield lone, "that their clock starts"
        if old is None and step.verb == "rematch" and table.status == "lobby":
            for user_id in table.awaited:
                if not self._may_be_held_back(step.person, user_id):
                    yield user_id, "that a rematch waits for them"
