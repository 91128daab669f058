"""How long after its commit each move reached each screen."""

from bisect import bisect_right
from collections import defaultdict

from tests.benchmarks.crowd.ledger import presenter_of


def _lags(told, sightings, now):
    """Each line's entry, and the seconds until a screen showed that line or a later one."""
    moments = [item.entry.at for item in told]
    reached = 0
    for at, content in sightings:
        for index in reversed(range(reached, bisect_right(moments, at))):
            if content.endswith(told[index].text):
                yield from ((item.entry, at - item.entry.at) for item in told[reached : index + 1])
                reached = index + 1
                break
    yield from ((item.entry, now - item.entry.at) for item in told[reached:])


def screen_lags(stored, crowd, window, now):
    """Seconds behind: the `channel`, a panel with a `prompt` for a turn, and any other `panel`.

    A move that no screen had shown by `now` counts as shown then.
    """
    lags = defaultdict(list)
    for table_id, ledger in stored.items():
        game = presenter_of(ledger.table.game).game
        on_turn = {
            entry.seq: {prompt.seat for prompt in game.prompts(state) if prompt.required}
            for entry, state in ledger.states()
        }
        moves = {entry.seq for entry in ledger.moves if window.holds(entry)}
        for user_id in (0, *(player.user_id for player in ledger.table.people)):
            seat = ledger.table.seat_of(user_id)
            told = [item for item in ledger.told(seat) if not item.is_card]
            seen = sorted(crowd.sightings[table_id, user_id] + crowd.notices[table_id, user_id])
            by_entry = {entry.seq: lag for entry, lag in _lags(told, seen, now)}
            for seq in moves & by_entry.keys():
                kind = "prompt" if seat in on_turn[seq] else "panel" if user_id else "channel"
                lags[kind].append(by_entry[seq])
    return lags
