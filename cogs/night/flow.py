"""A night's rules: seating, points, and its changes, which are pure or raise RefusedError."""

from collections.abc import Collection, Mapping, Sequence
from itertools import count, islice
from typing import NamedTuple

from msgspec.structs import replace

from bot.tables.names import name_number
from bot.tables.writer import table_id_from
from cogs.night.model import Entrant, News, Night
from engine.game import RefusedError
from engine.rng import Rng, derive_seed

_BEST_SIZE = 4


def table_sizes(people: int, seat_counts: range) -> list[int]:
    """People at each table, largest first. No two tables differ by more than one."""

    def cost(tables: int) -> tuple[int, float]:
        cpus = max(0, tables * seat_counts[0] - people)
        return cpus, abs(people / tables - _BEST_SIZE)

    fewest = -(-people // seat_counts[-1])
    # Nobody sits alone, unless the game's seats leave no choice.
    tables = min(range(fewest, max(fewest, people // 2) + 1), key=cost)
    size, larger = divmod(people, tables)
    return [size + (number < larger) for number in range(tables)]


def seat_by_points(points: Mapping[int, int], seat_counts: range, rng: Rng) -> list[list[int]]:
    """The users at each table, with the leaders at the first. Lots settle equal points."""
    by_lot = rng.sample(sorted(points), len(points))
    in_order = iter(sorted(by_lot, key=lambda user_id: -points[user_id]))
    return [list(islice(in_order, size)) for size in table_sizes(len(points), seat_counts)]


# Tables of every size pay the same for first, for last and on average.
FIRST, LAST, WALKED_OUT = 10, 2, 0
DRAW = (FIRST + LAST) // 2


def points_for(places: Sequence[int], seat: int) -> int:
    """By the share of the other seats, CPUs too, that this one beat. A tie counts as half."""
    own, others = places[seat], len(places) - 1
    if not others:
        return DRAW
    beaten = sum(place > own for place in places) + (places.count(own) - 1) / 2
    return round(LAST + (FIRST - LAST) * beaten / others)


LEAST_PEOPLE, MOST_PEOPLE = 3, 60
LEAST_TO_GO_ON = 2
MOST_ROUNDS = 10

SIGN_UP_SECONDS = 6 * 3600.0
"""How long a night with no start time waits."""
LATE_START_SECONDS = 30 * 60.0
BREAK_SECONDS = 60.0
LAST_CALL_SECONDS = 5 * 60.0
# A round's last call comes after the first if half of its tables are done, or else the second.
SHORT_ROUND_SECONDS, LONG_ROUND_SECONDS = 20 * 60.0, 35 * 60.0


class Score(NamedTuple):
    points: int
    absence: str | None = None
    away_since: int = 0


def _still_open(night: Night) -> None:
    if not night.is_open:
        raise RefusedError("night_over")


def _with(night: Night, entrant: Entrant) -> Night:
    others = (each for each in night.entrants if each.user_id != entrant.user_id)
    return replace(night, entrants=tuple(sorted((*others, entrant), key=lambda e: e.number)))


def join(night: Night, new: Entrant) -> Night:
    """Someone who comes back keeps their points."""
    _still_open(night)
    if night.round == night.rounds:
        raise RefusedError("night_last_round")
    old = night.entrant(new.user_id)
    if old is None and len(night.entrants) >= MOST_PEOPLE:
        raise RefusedError("night_full", most=MOST_PEOPLE)
    is_in_already = old is not None and old.is_in
    number = max((each.number for each in night.entrants), default=0) + 1
    entrant = old if old and is_in_already else replace(old or new, number=number, is_in=True)
    return _with(
        night, replace(entrant, name=new.name, joined_in=night.round, joined_seq=new.joined_seq)
    )


def leave(night: Night, user_id: int) -> Night:
    """A match under way still counts. Whoever has not played leaves no trace."""
    _still_open(night)
    entrant = night.entrant(user_id)
    if entrant is None or not entrant.is_in:
        raise RefusedError("night_not_in")
    if entrant.points or entrant.table_id:
        return _with(night, replace(entrant, is_in=False))
    return replace(night, entrants=tuple(each for each in night.entrants if each is not entrant))


def require_host(night: Night, user_id: int, *, is_manager: bool) -> None:
    _still_open(night)
    if not is_manager and (night.host is None or night.host.user_id != user_id):
        raise RefusedError("night_hosts_only")


def start(night: Night, user_id: int, seat_counts: range, now: float, *, is_manager: bool) -> Night:
    """As in a lobby, anyone who has joined may start. Only the host may start ahead of time."""
    _still_open(night)
    if night.stage != "sign_up":
        raise RefusedError("already_started")
    if night.starts_at is not None:
        require_host(night, user_id, is_manager=is_manager)
    elif night.entrant(user_id) is None and not is_manager:
        raise RefusedError("night_not_in")
    if len(night.present) < LEAST_PEOPLE:
        raise RefusedError("night_too_few", least=LEAST_PEOPLE)
    return _next_round(night, seat_counts, now)


def stop(night: Night, by: int) -> Night:
    """A round under way is played out, and is the last."""
    _still_open(night)
    if night.stage == "playing":
        return replace(night, rounds=night.round)
    return _ended(night, by)


def _ended(night: Night, by: int = 0) -> Night:
    """Whoever was waiting for a round is told that none will come."""
    is_cut_short = night.stage != "playing"
    news: News = "unstarted" if night.stage == "sign_up" and not by else "ended"
    for entrant in night.present:
        if entrant.user_id != by and (is_cut_short or night.round not in entrant.points):
            night = _with(night, replace(entrant, news=news))
    has_winner = any(entrant.total for entrant in night.entrants)
    return replace(night, stage="over" if has_winner else "called_off")


def told(night: Night, entrants: Collection[Entrant]) -> Night:
    sent = {(entrant.user_id, entrant.news) for entrant in entrants}
    cleared = (replace(e, news="") if (e.user_id, e.news) in sent else e for e in night.entrants)
    return replace(night, entrants=tuple(cleared))


def call_off(night: Night) -> Night:
    """Its channel has gone."""
    if not night.is_open:
        return night
    return replace(_ended(replace(night, stage="break")), stage="called_off")


def _table_ids(night: Night, tables: int) -> tuple[str, ...]:
    """No two of a round's tables have the same name."""
    by_name: dict[int, str] = {}
    candidates = (table_id_from(night.seed, "table", night.round, number) for number in count())
    while len(by_name) < tables:
        table_id = next(candidates)
        by_name.setdefault(name_number(table_id), table_id)
    return tuple(by_name.values())


def _next_round(night: Night, seat_counts: range, now: float) -> Night:
    night = replace(night, round=night.round + 1)
    points = {entrant.user_id: entrant.total for entrant in night.present}
    tables = seat_by_points(points, seat_counts, Rng(derive_seed(night.seed, "lots", night.round)))
    table_ids = _table_ids(night, len(tables))
    seats = {user: at for at, users in zip(table_ids, tables, strict=True) for user in users}
    return replace(
        night,
        stage="playing",
        since=now,
        table_ids=table_ids,
        unscored=table_ids,
        is_dealt=False,
        is_last_call=False,
        entrants=tuple(replace(e, table_id=seats.get(e.user_id, "")) for e in night.entrants),
    )


def score(night: Night, table_id: str, scores: Mapping[int, Score], otherwise: Score) -> Night:
    """Count a table once. Whoever walked out is not seated again, unless they have asked since."""
    if table_id not in night.unscored:
        return night
    for entrant in night.entrants:
        if entrant.table_id == table_id:
            points, absence, away_since = scores.get(entrant.user_id, otherwise)
            has_asked = entrant.joined_in == night.round and entrant.joined_seq >= away_since
            scored = replace(entrant, table_id="", points=entrant.points | {night.round: points})
            if absence and entrant.is_in and not has_asked:
                is_news = absence == "silent" and night.round < night.rounds
                scored = replace(scored, is_in=False, news="dropped" if is_news else "")
            night = _with(night, scored)
    return replace(night, unscored=tuple(each for each in night.unscored if each != table_id))


def due(night: Night) -> float:
    """When the present stage moves on by itself, if the bot is never down."""
    if night.stage == "break":
        return night.since + BREAK_SECONDS
    if night.stage == "playing":
        if night.is_last_call:
            return night.since + LAST_CALL_SECONDS
        is_half_done = 2 * len(night.unscored) <= len(night.table_ids)
        return night.since + (SHORT_ROUND_SECONDS if is_half_done else LONG_ROUND_SECONDS)
    if night.starts_at is None:
        return night.since + SIGN_UP_SECONDS
    return night.starts_at + LATE_START_SECONDS * (len(night.present) < LEAST_PEOPLE)


def is_due(night: Night, now: float, lost: float) -> bool:
    """`lost` is the time since the stage began in which nobody could play."""
    return now >= due(night) + (lost if night.stage == "playing" else 0.0)


def advance(night: Night, seat_counts: range, now: float, lost: float = 0.0) -> Night:
    """Make whatever change the time and the tables' results call for."""
    if night.stage == "sign_up" and not night.entrants:
        return _ended(night)
    if night.stage == "playing" and not night.unscored:
        is_last = night.round == night.rounds
        return _ended(night) if is_last else replace(night, stage="break", since=now)
    if not night.is_open or not is_due(night, now, lost):
        return night
    if night.stage == "playing":
        return night if night.is_last_call else replace(night, is_last_call=True, since=now)
    if night.stage == "break":
        goes_on = len(night.present) >= LEAST_TO_GO_ON
        return _next_round(night, seat_counts, now) if goes_on else _ended(night)
    if night.starts_at is None or len(night.present) < LEAST_PEOPLE:
        return _ended(night)
    if now > night.starts_at + LATE_START_SECONDS:
        # The bot was down at the start. Nobody is dealt in hours later without a tap on Start.
        return replace(night, starts_at=None, since=now)
    return _next_round(night, seat_counts, now)
