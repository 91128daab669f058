"""Raw results: all that boards and statistics are worked out from."""

from datetime import datetime
from itertools import groupby
from typing import NamedTuple
from zoneinfo import ZoneInfo

import msgspec

from bot.store.database import Reader, Row, Transaction, as_json
from bot.tables.model import Table
from bot.tables.result import SeatResult, seat_results
from engine.game import Feat, Outcome

_decode_feats = msgspec.json.Decoder(tuple[Feat, ...]).decode


class Result(NamedTuple):
    table_id: str
    game: str
    preset: str
    finished_at: float
    month: str
    seats: tuple[SeatResult, ...]

    @property
    def people(self) -> list[SeatResult]:
        return [seat for seat in self.seats if seat.user_id]


def local_time(moment: float, time_zone: str) -> datetime:
    return datetime.fromtimestamp(moment, ZoneInfo(time_zone))


def month_of(moment: float, time_zone: str) -> str:
    return f"{local_time(moment, time_zone):%Y-%m}"


def result_of(table: Table, outcome: Outcome, time_zone: str) -> Result:
    at, seats = table.shown_time(table.changed_at), seat_results(table, outcome)
    return Result(table.id, table.game, table.options.preset, at, month_of(at, time_zone), seats)


async def lock_records(transaction: Transaction, guild_id: int) -> None:
    await transaction.serialise(f"records {guild_id}")


async def save_result(transaction: Transaction, guild_id: int, result: Result) -> bool:
    """False if this match is already stored. Hold the server's records first."""
    is_new = await transaction.execute(
        """INSERT INTO matches VALUES (
            $1, $2, (SELECT COALESCE(MAX(number), 0) + 1 FROM matches WHERE guild_id = $2),
            $3, $4, $5, $6
        ) ON CONFLICT (table_id) DO NOTHING""",
        *(result.table_id, guild_id, result.game, result.preset),
        *(result.finished_at, result.month),
    )
    if is_new:
        await transaction.execute_many(
            "INSERT INTO results VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
            [(result.table_id, number, *_row(seat)) for number, seat in enumerate(result.seats)],
        )
    return bool(is_new)


def _row(seat: SeatResult) -> Row:
    feats = as_json(seat.feats)
    return (*seat[:4], int(seat.walked_out), feats, int(seat.helped), seat.regular)


async def load_results(
    reader: Reader, guild_id: int, numbers: range = range(2**62)
) -> list[Result]:
    """A server's results, oldest first."""
    rows = await reader.fetch(
        """SELECT table_id, game, preset, finished_at, month,
            user_id, cpu_level, place, score, walked_out, feats, helped, regular
        FROM matches JOIN results USING (table_id)
        WHERE guild_id = $1 AND number >= $2 AND number < $3 ORDER BY number, seat""",
        *(guild_id, numbers.start, numbers.stop),
    )
    results = []
    for (table_id, game, preset, at, month), own in groupby(rows, lambda row: row[:5]):
        seats = tuple(
            SeatResult(user, level, place, score, bool(out), _decode_feats(feats), bool(aid), name)
            for *_, user, level, place, score, out, feats, aid, name in own
        )
        results.append(Result(table_id, game, preset, at, month, seats))
    return results
