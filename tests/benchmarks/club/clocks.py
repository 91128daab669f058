"""A turn among others ends in its stated time, and no result is stored while everyone is away."""

from dataclasses import dataclass

# As the manual has them: by game, a turn's most clocks, and the seconds that its votes can add.
_CLOCKS = {"tanen": (1, 2 * (10 + 15 + 15)), "mahjong": (3, 2 * (30 + 30) + 60), "majoris": (1, 0)}
_CALL_BACK_SECONDS = 180
_GRACE_SECONDS = 20


@dataclass
class _Turn:
    began_at_step: int
    allowed: float = 0.0
    spent: float = 0.0
    calls: int = 0
    rested: frozenset[int] = frozenset()


def _running(table):
    if table.status != "playing" or table.is_asleep:
        return []
    return [timer for timer in table.timers if timer.required and timer.left is None]


class Clocks:
    def __init__(self, day):
        self._day, self._turns = day, {}
        self._acted = {}
        """The step in which each person last did anything at all."""
        self._missed = {}
        """By table, the step in which its last missed turn ran out."""
        self._counted_to = {}

    async def check(self, step):
        self._acted |= {person.id: step.number for person in step.actors}
        for move in step.moves:
            if move.old:
                for fault in (
                    *self._count(move.old.table, move.entry.at),
                    *self._of_absence(step, move),
                ):
                    yield fault
            self._follow(step, move)
        now = self._day.club.clock.now()
        for match in self._day.tables.values():
            for fault in self._count(match.table, now) if match.table.is_open else ():
                yield fault

    def _count(self, table, moment):
        """Add the time since the last look to each turn that others were waiting through."""
        uptime = moment - self._day.downtime
        passed = max(0.0, uptime - self._counted_to.get(table.id, uptime))
        self._counted_to[table.id] = self._counted_to.get(table.id, uptime) + passed
        if len(table.staying) < 2 or not (timers := _running(table)):
            return
        # Any of a table's prompts that stand together may be the one that it waits for.
        clocks, votes = _CLOCKS[table.game]
        for timer in timers:
            turn = self._turns[table.id, timer.seat, timer.prompt_id]
            turn.spent += passed
            most = clocks * turn.allowed + votes + turn.calls * _CALL_BACK_SECONDS + _GRACE_SECONDS
            if turn.spent > most:
                yield f"a turn of {turn.allowed:.0f} s at {table.id} has lasted {turn.spent:.0f} s"

    def _follow(self, step, move):
        table, entry = move.new.table, move.entry
        self._counted_to.setdefault(table.id, entry.at - self._day.downtime)
        for timer in (timer for timer in table.timers if timer.required):
            key = table.id, timer.seat, timer.prompt_id
            is_called = table.players[timer.seat].called_until > entry.at
            turn = self._turns.setdefault(key, _Turn(step.number, calls=is_called))
            turn.allowed = max(turn.allowed, timer.allowed)
            if move.has_note("woken") or move.has_note("returned") or move.has_note("joined"):
                turn.began_at_step = step.number - 1
            if move.has_note("break") and table.sleep.seat not in turn.rested:
                turn.rested |= {table.sleep.seat}
                turn.calls += 1
            elif move.old and move.old.table.is_unhurried != table.is_unhurried:
                turn.calls, turn.spent, turn.rested = 1, 0.0, frozenset()
            elif move.has_note("asleep") or (table.is_deserted and move.entry.notes):
                turn.calls, turn.spent = turn.calls + 1, 0.0

    def _of_absence(self, step, move):
        old, table, entry = move.old.table, move.new.table, move.entry
        if entry.cause not in ("timeout", "cpu") or table.is_puzzle:
            return
        acted = max(self._acted.get(player.user_id, -1) for player in old.people)
        was_quiet = acted < self._missed.get(table.id, -1)
        is_missed = False
        if move.has_note("timeout"):
            timer = old.timer_of(entry.seat)
            is_missed = acted <= self._turns[table.id, timer.seat, timer.prompt_id].began_at_step
            self._day.counts["time-outs"] += 1
        if is_missed and was_quiet and not table.is_scheduled:
            yield f"a second turn is played at {table.id} while everyone is away"
        # Whoever woke the table is waiting for that very turn.
        is_unwatched = is_missed and not old.players[entry.seat].called_until
        if (is_unwatched or was_quiet) and (move.ends or move.has_fact(move.new.game.result_fact)):
            yield f"a game ends at {table.id} while everyone is away"
        if is_missed:
            self._missed[table.id] = step.number
