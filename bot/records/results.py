"""Raw results: all that boards and statistics are worked out from."""

from datetime import datetime
from itertools import groupby
from typing import NamedTuple
from zoneinfo import ZoneInfo

import msgspec

from bot.store.database import Reader, Transaction
from bot.tables.model import Table, is_draw
from bot.tables.standings import is_rated
from engine.game import Feat, Outcome

_decode_feats = msgspec.json.Decoder(tuple[Feat, ...]).decode


class SeatResult(NamedTuple):
    user_id: int
    """0 for a CPU, a latecomer or a nameless seat, and below 0 for someone forgotten afterwards."""
    cpu_level: str
    place: int
    score: int
    walked_out: bool = False
    feats: tuple[Feat, ...] = ()


class Result(NamedTuple):
    table_id: str
    game: str
    preset: str
    finished_at: float
    month: str
    rated: bool
    seats: tuple[SeatResult, ...]

    @property
    def people(self) -> list[SeatResult]:
        return [seat for seat in self.seats if seat.user_id]

    @property
    def is_drawn(self) -> bool:
        places = [seat.place for seat in self.seats if not seat.walked_out]
        return is_draw([seat.score for seat in self.seats], places)


def local_time(moment: float, time_zone: str) -> datetime:
    return datetime.fromtimestamp(moment, ZoneInfo(time_zone))


def month_of(moment: float, time_zone: str) -> str:
    return f"{local_time(moment, time_zone):%Y-%m}"


def result_of(table: Table, outcome: Outcome, time_zone: str) -> Result:
    """Whoever walked out comes last, and gets no credit for what a CPU did in their seat."""
    gone = [player.absence is not None for player in table.players]
    places = table.places(outcome)
    seats = tuple(
        SeatResult(
            0 if player.joined_at else player.user_id,
            player.level or "",
            places[seat],
            outcome.scores[seat],
            gone[seat],
            tuple(feat for feat in outcome.feats if feat.seat == seat and player.is_present),
        )
        for seat, player in enumerate(table.players)
    )
    at = table.changed_at
    month, rated = month_of(at, time_zone), is_rated(table, outcome)
    return Result(table.id, table.game, table.options.preset, at, month, rated, seats)


async def lock_records(transaction: Transaction, guild_id: int) -> None:
    await transaction.serialise(f"records {guild_id}")


async def save_result(transaction: Transaction, guild_id: int, result: Result) -> bool:
    """False if this match is already stored. Hold the server's records first."""
    is_new = await transaction.execute(
        """INSERT INTO matches VALUES (
            $1, $2, (SELECT COALESCE(MAX(number), 0) + 1 FROM matches WHERE guild_id = $2),
            $3, $4, $5, $6, $7
        ) ON CONFLICT (table_id) DO NOTHING""",
        *(result.table_id, guild_id, result.game, result.preset),
        *(result.finished_at, result.month, int(result.rated)),
    )
    if is_new:
        await transaction.execute_many(
            "INSERT INTO results VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
            [
                (result.table_id, number, *seat[:4], int(seat.walked_out), _feats_json(seat))
                for number, seat in enumerate(result.seats)
            ],
        )
    return bool(is_new)


def _feats_json(seat: SeatResult) -> str:
    return msgspec.json.encode(seat.feats).decode()


async def load_results(reader: Reader, guild_id: int) -> list[Result]:
    """Every result of a server, oldest first."""
    rows = await reader.fetch(
        """SELECT table_id, game, preset, finished_at, month, rated,
            user_id, cpu_level, place, score, walked_out, feats
        FROM matches JOIN results USING (table_id) WHERE guild_id = $1 ORDER BY number, seat""",
        guild_id,
    )
    results = []
    for (table_id, game, preset, at, month, rated), own in groupby(rows, lambda row: row[:6]):
        seats = tuple(
            SeatResult(user_id, level, place, score, bool(out), _decode_feats(feats))
            for *_, user_id, level, place, score, out, feats in own
        )
        results.append(Result(table_id, game, preset, at, month, bool(rated), seats))
    return results
