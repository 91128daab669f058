"""Who may open which table: a link that works once, and then a browser's cookie.

Only digests are stored, so neither the database nor a backup lets anyone in.
"""

import hashlib
import secrets
from typing import NamedTuple

from bot.store.database import Database, Reader
from bot.tables.model import Table
from bot.tables.timers import DAY
from bot.ui.text import Language

LINK_SECONDS = 600
SEAT_SECONDS, WATCHING_SECONDS = 30 * DAY, DAY
_SECRET_BYTES = 24
_MOST_OF_A_KIND = 50
"""A person's links, and their browsers' passes. Those that would expire first make room."""


class Pass(NamedTuple):
    id: str
    user_id: int
    table_id: str
    only_watches: bool
    """Such a pass never shows a hand, even if its holder has a seat."""
    language: Language
    expires_at: float


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


async def new_link(
    database: Database,
    user_id: int,
    table: Table,
    language: Language,
    now: float,
    *,
    only_watches: bool,
) -> str:
    """The fragment of its address."""
    pass_id, secret = secrets.token_hex(8), secrets.token_urlsafe(_SECRET_BYTES)
    async with database.transaction() as transaction:
        for is_link in (0, 1):
            await transaction.execute(
                f"""DELETE FROM passes WHERE user_id = $1 AND is_link = $2 AND id NOT IN (
                    SELECT id FROM passes WHERE user_id = $1 AND is_link = $2
                    ORDER BY expires_at DESC LIMIT {_MOST_OF_A_KIND - 1}
                )""",
                *(user_id, is_link),
            )
        await transaction.execute(
            "INSERT INTO passes VALUES ($1, $2, 1, $3, $4, $5, $6, $7, $8)",
            *(pass_id, _digest(secret), user_id, table.guild_id, table.id),
            *(int(only_watches), language, now + LINK_SECONDS),
        )
    return f"{pass_id}.{secret}"


async def find(
    reader: Reader, pass_id: str, secret: str, now: float, *, is_link: bool = False
) -> Pass | None:
    rows = await reader.fetch(
        """SELECT user_id, table_id, only_watches, language, expires_at FROM passes
        WHERE id = $1 AND digest = $2 AND is_link = $3 AND expires_at > $4""",
        *(pass_id, _digest(secret), int(is_link), now),
    )
    for user_id, table_id, only_watches, language, expires_at in rows:
        return Pass(pass_id, user_id, table_id, bool(only_watches), language, expires_at)
    return None


async def spend_link(
    database: Database, pass_id: str, secret: str, now: float
) -> tuple[str, float] | None:
    """The cookie that takes its place, and how many seconds that lasts."""
    if not (link := await find(database, pass_id, secret, now, is_link=True)):
        return None
    cookie = secrets.token_urlsafe(_SECRET_BYTES)
    seconds = WATCHING_SECONDS if link.only_watches else SEAT_SECONDS
    is_first = await database.execute(
        "UPDATE passes SET digest = $2, is_link = 0, expires_at = $3 WHERE id = $1 AND is_link = 1",
        *(pass_id, _digest(cookie), now + seconds),
    )
    return (cookie, seconds) if is_first else None


async def save(database: Database, held: Pass) -> None:
    query = "UPDATE passes SET table_id = $2, language = $3 WHERE id = $1"
    await database.execute(query, held.id, held.table_id, held.language)


async def in_use(reader: Reader) -> set[str]:
    return {row[0] for row in await reader.fetch("SELECT id FROM passes WHERE is_link = 0")}
