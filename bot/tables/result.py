"""Who came where in a finished match. Standings, exports and records all read it from here."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.tables.model import Table
from engine.game import Feat, Outcome, rank_by


class SeatResult(NamedTuple):
    user_id: int
    """0 for a CPU, a latecomer or a nameless seat, and below 0 for someone forgotten afterwards."""
    cpu_level: str
    place: int
    score: int
    walked_out: bool = False
    feats: tuple[Feat, ...] = ()
    helped: bool = False
    """By a hint, a lesson's guide, or a word or claim that passed on their own say-so."""
    regular: str = ""


Seats = Sequence[SeatResult]


def seat_results(table: Table, outcome: Outcome) -> tuple[SeatResult, ...]:
    """Whoever walked out comes last, and gets no credit for what a CPU did in their seat."""
    ranked = zip(table.players, outcome.ranks, strict=True)
    places = rank_by([(0, 0) if player.absence else (1, -rank) for player, rank in ranked])
    return tuple(
        SeatResult(
            0 if player.joined_at else player.user_id,
            player.level or "",
            places[seat],
            outcome.scores[seat],
            walked_out=player.absence is not None,
            feats=tuple(feat for feat in outcome.feats if feat.seat == seat and player.is_present),
            helped=not player.level
            and (table.is_guided or player.hinted or seat in outcome.helped),
            regular=player.regular,
        )
        for seat, player in enumerate(table.players)
    )


def is_drawn(seats: Seats) -> bool:
    """Whether nothing tells the seats apart, so that nobody has won."""
    places = {seat.place for seat in seats if not seat.walked_out}
    return len(seats) > 1 and len({seat.score for seat in seats}) == len(places) == 1


def winning_seats(seats: Seats) -> list[int]:
    return [] if is_drawn(seats) else [number for number, s in enumerate(seats) if s.place == 1]


def is_rated(seats: Seats) -> bool:
    """Whether any person played without help."""
    return any(not (seat.helped or seat.cpu_level) for seat in seats)


def has_won(seat: SeatResult, seats: Seats) -> bool:
    return seat.place == 1 and not (seat.walked_out or seat.helped or is_drawn(seats))


def counts_between(one: SeatResult, other: SeatResult) -> bool:
    """Help costs only its taker: they can lose to someone who had none, and nothing else."""
    pairs = ((one, other), (other, one))
    return not any(seat.helped and seat.place <= rival.place for seat, rival in pairs)
