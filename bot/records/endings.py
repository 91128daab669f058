"""Works out a match's `Ending`, just before the match is recorded."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, get_args

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from bot.records.keeping import is_recorded, ledger_for
from bot.records.ledger import STREAK, Ledger
from bot.records.results import Result, local_time, result_of
from bot.store.database import Reader
from bot.store.people import TITLE
from bot.store.servers import load_settings
from bot.tables import queries
from bot.tables.ending import Ending, Highlight, HighlightKind
from bot.tables.log import NOTHING
from bot.tables.match import Match
from bot.tables.model import Table
from bot.tables.result import has_won, winning_seats
from engine import saves
from engine.game import Outcome
from engine.regulars import REGULARS

_MOST_HIGHLIGHTS = 2
_LEAST_STREAK = 2
_LONGEST_GAP_SECONDS = 3 * 3600
"""A rematch that opens later than this starts a new sitting."""


async def best_fact(reader: Reader, match: Match, seat: int) -> Any | None:
    """The public fact that shows a seat at its best."""
    game = match.game
    if game.feat_fact is None:
        return None
    best = None
    # A damaged log costs the picture, and must not keep the match from ending.
    with suppress(msgspec.DecodeError, saves.UnreadableSaveError):
        stored = await queries.entries_with(reader, match.table.id, game.feat_fact)
        # The last entry of a match that is only now finishing is not stored yet.
        entries = (*stored, *match.recent[-1:])
        heard = (each for entry in entries for each in match.heard(entry, None))
        facts = (each for each in heard if type(each) is game.feat_fact)
        best = max(facts, key=lambda fact: game.feat_worth(fact, seat), default=None)
    return best if best and game.feat_worth(best, seat) > 0 else None


def _identities(table: Table) -> list[object]:
    return [p.user_id or p.regular or (seat, p.level) for seat, p in enumerate(table.players)]


async def _sitting(reader: Reader, match: Match, outcome: Outcome) -> tuple[int, tuple[int, ...]]:
    """How many matches it has had, and what each seat's player has gained in them."""
    table, earlier = match.table, None
    with suppress(msgspec.DecodeError):
        earlier = await queries.load(reader, table.follows) if table.follows else None
    matches, carried = 0, {}
    if earlier and earlier.ending and table.created_at - earlier.changed_at < _LONGEST_GAP_SECONDS:
        matches = earlier.ending.sitting
        carried = dict(zip(_identities(earlier), earlier.ending.tally, strict=True))
    gains = (score - match.game.starting_points for score in outcome.scores)
    tally = (carried.get(who, 0) + n for who, n in zip(_identities(table), gains, strict=True))
    return matches + 1, tuple(tally)


def _of_winners(result: Result, outcome: Outcome, old: Ledger, new: Ledger) -> Iterator[Highlight]:
    for seat, own in enumerate(result.seats):
        if not (own.user_id and len(result.seats) > 1 and has_won(own, result.seats)):
            continue
        whose = own.user_id, result.game
        if new.tally(*whose, TITLE) != old.tally(*whose, TITLE):
            yield Highlight("title", seat)
        if not old.tally(*whose, STREAK).best:
            yield Highlight("first_win", seat)
        if (run := new.tally(*whose, STREAK).times) >= _LEAST_STREAK:
            yield Highlight("streak", seat, run)
        earlier = outcome.earlier_scores
        if earlier and sum(score <= earlier[seat] for score in earlier) == 1:
            yield Highlight("comeback", seat)


async def _server_record(reader: Reader, table: Table, ledger: Ledger) -> list[Highlight]:
    """It takes an earlier one to beat. A solo score is placed by other means."""
    if not (ledger.gallery and table.guild_id and len(table.players) > 1):
        return []
    (user_id, game, kind, _), best = max(ledger.gallery.items(), key=lambda item: item[1].value)
    query = "SELECT MAX(value) FROM gallery WHERE guild_id = $1 AND game = $2 AND kind = $3"
    ((earlier,),) = await reader.fetch(query, table.guild_id, game, kind)
    is_beaten = earlier is not None and best.value > earlier
    return [Highlight("record", table.seat_of(user_id) or 0, best.value)] if is_beaten else []


def _next_regular(table: Table, result: Result, ledger: Ledger) -> str:
    """The next one up whom a lone winner has not beaten or, above the top, any that is left."""
    if len(table.people) > 1 or table.is_scheduled or not table.cpu_seats or not result.people:
        return ""
    (own,), order = result.people, list(REGULARS)
    if not has_won(own, result.seats):
        return ""
    highest = max((order.index(p.regular) for p in table.players if p.regular), default=-1)
    unbeaten = ledger.unbeaten(own.user_id, table.game)
    return min(unbeaten, key=lambda name: order.index(name) < highest, default="")


async def with_ending(reader: Reader, match: Match, outcome: Outcome) -> Table:
    table = match.table
    if not is_recorded(table):
        return table
    zone = (await load_settings(reader, table.guild_id)).time_zone
    result = result_of(table, outcome, zone)
    new = await ledger_for(reader, table.guild_id, result)
    old = Ledger(feats=dict(new.feats))
    new.add(result)
    found = [*_of_winners(result, outcome, old, new), *await _server_record(reader, table, new)]
    found.sort(key=lambda highlight: get_args(HighlightKind).index(highlight.kind))
    winners = winning_seats(result.seats)
    fact = await best_fact(reader, match, winners[0]) if winners else None
    ending = Ending(
        local_time(result.finished_at, zone).date().isoformat(),
        Raw(saves.encode(fact)) if fact else NOTHING,
        tuple(found[:_MOST_HIGHLIGHTS]),
        *await _sitting(reader, match, outcome),
        _next_regular(table, result, new),
    )
    return replace(table, ending=ending)
