"""A server's results as CSV that Excel opens as it is."""

import asyncio
import codecs
import csv
import io
import re
import unicodedata
import zipfile

from bot.records.results import local_time
from bot.store.database import Reader, Row
from bot.store.servers import load_settings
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


def _cells(row: Row, time_zone: str) -> Row:
    table_id, at, game, preset, rated, seat, name, user_id, *rest = row
    return (
        as_text(table_id),
        f"{local_time(at, time_zone):%Y-%m-%d %H:%M:%S}",
        *(game, preset, rated, seat + 1),
        as_text(name or ""),
        as_text(str(user_id)) if user_id > 0 else "",
        *rest,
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
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(_COLUMNS)
    # In pieces, so that tables in play never wait long for the database or the event loop.
    for done in range(0, last, _MATCHES_AT_ONCE):
        rows = await reader.fetch(
            """SELECT table_id, finished_at, game, preset, rated, seat,
                name, user_id, cpu_level, place, score, walked_out
            FROM matches JOIN results USING (table_id) LEFT JOIN members USING (user_id, guild_id)
            WHERE guild_id = $1 AND number > $2 AND number <= $3 ORDER BY number, seat""",
            *(guild_id, done, done + _MATCHES_AT_ONCE),
        )
        writer.writerows(_cells(row, time_zone) for row in rows)
    # Without the mark, Excel reads the file in the system's code page.
    file = Download("chabudai-results.csv", codecs.BOM_UTF8 + sheet.getvalue().encode())
    is_large = len(file.data) > _LARGEST_PLAIN_BYTES
    return await asyncio.to_thread(_zipped, file) if is_large else file
