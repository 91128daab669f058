"""A server's results as CSV that Excel opens as it is."""

import asyncio
import codecs
import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterator, Mapping

from bot.records.results import Result, load_results, local_time
from bot.store.database import Reader, Row
from bot.store.servers import load_settings
from bot.tables.result import is_rated
from bot.ui.screen import Download

_COLUMNS = (
    *("match", "finished", "game", "preset", "rated", "seat"),
    *("name", "user_id", "cpu", "place", "score", "walked_out"),
)
_MATCHES_AT_ONCE = 500
# Discord takes 10 MiB.
_LARGEST_PLAIN_BYTES = 8_000_000
_NOT_TAKEN_AS_TEXT = re.compile(
    r"""
    [-−=+@#'(.,%$¥€£\\\d]                                       # a formula, error, number or date
    | (true|false)$
    | (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d+(\W+\d+)*$
    | ([mtshr]|明治|大正|昭和|平成|令和)(\d+|元)[-./年]\d        # a date by the era
    """,
    re.IGNORECASE | re.VERBOSE,
)


def as_text(value: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would run or convert."""
    is_at_risk = _NOT_TAKEN_AS_TEXT.match(unicodedata.normalize("NFKC", value).strip())
    return f"'{value}" if is_at_risk else value


def _rows(result: Result, names: Mapping[int, str], time_zone: str) -> Iterator[Row]:
    finished = f"{local_time(result.finished_at, time_zone):%Y-%m-%d %H:%M:%S}"
    for number, seat in enumerate(result.seats, 1):
        yield (
            *(as_text(result.table_id), finished, result.game, result.preset),
            *(int(is_rated(result.seats) and not seat.helped), number),
            as_text(names.get(seat.user_id, "")),
            as_text(str(seat.user_id)) if seat.user_id > 0 else "",
            *(seat.cpu_level, seat.place, seat.score, int(seat.walked_out)),
        )


def _zipped(file: Download) -> Download:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(file.name, file.data)
    return Download(f"{file.name}.zip", packed.getvalue())


async def results_file(reader: Reader, guild_id: int) -> Download | None:
    """A row for each seat of each match, oldest first. None if there are no matches."""
    query = "SELECT MAX(number) FROM matches WHERE guild_id = $1"
    last = (await reader.fetch(query, guild_id))[0][0]
    if last is None:
        return None
    time_zone = (await load_settings(reader, guild_id)).time_zone
    members = await reader.fetch("SELECT user_id, name FROM members WHERE guild_id = $1", guild_id)
    names = {row[0]: row[1] for row in members}
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(_COLUMNS)
    # In pieces, so that tables in play never wait long for the database or the event loop.
    for first in range(1, last + 1, _MATCHES_AT_ONCE):
        for result in await load_results(reader, guild_id, range(first, first + _MATCHES_AT_ONCE)):
            writer.writerows(_rows(result, names, time_zone))
    # Without the mark, Excel reads the file in the system's code page.
    file = Download("chabudai-results.csv", codecs.BOM_UTF8 + sheet.getvalue().encode())
    is_large = len(file.data) > _LARGEST_PLAIN_BYTES
    return await asyncio.to_thread(_zipped, file) if is_large else file
