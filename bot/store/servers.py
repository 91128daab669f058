"""A server's own settings."""

from collections.abc import Callable
from datetime import date

import msgspec

from bot.store.database import Database, Reader, as_json
from bot.ui.text import Language
from engine.game import Record
from engine.options import Options
from engine.voting import ThemeWord


class HeldDay(Record, frozen=True):
    """The day of the puzzles when the time zone last changed, and when it was due to end."""

    day: date
    until: float


class ServerSettings(Record, frozen=True, omit_defaults=True):
    language: Language | None = None
    """Of public screens. None follows the host's setting, and then Discord's."""
    time_zone: str = "Asia/Tokyo"
    held_day: HeldDay | None = None
    channels: tuple[int, ...] = ()
    """Where tables may open. Empty means anywhere."""
    options: dict[str, Options] = msgspec.field(default_factory=dict)
    """What a new lobby starts with, by game."""
    chosen_for: tuple[str, ...] = ()
    """The games whose `options` a manager chose, as they may equal the empty default."""
    theme_words: tuple[ThemeWord, ...] = ()
    """Words that count for one of mahjong's themes here, the oldest first."""


async def load_settings(reader: Reader, guild_id: int) -> ServerSettings:
    rows = await reader.fetch("SELECT settings FROM servers WHERE guild_id = $1", guild_id)
    return msgspec.json.decode(rows[0][0], type=ServerSettings) if rows else ServerSettings()


async def change_settings(
    database: Database, guild_id: int, change: Callable[[ServerSettings], ServerSettings]
) -> ServerSettings:
    async with database.transaction() as transaction:
        await transaction.serialise(f"settings {guild_id}")
        settings = change(await load_settings(transaction, guild_id))
        await transaction.execute(
            """INSERT INTO servers (guild_id, settings) VALUES ($1, $2)
            ON CONFLICT (guild_id) DO UPDATE SET settings = $2""",
            guild_id,
            as_json(settings),
        )
    return settings


async def claim_welcome(database: Database, guild_id: int, joined_at: int) -> bool:
    """True once for each time that the bot joins a server."""
    query = """INSERT INTO welcomes VALUES ($1, $2)
        ON CONFLICT (guild_id) DO UPDATE SET joined_at = $2 WHERE welcomes.joined_at <> $2"""
    return bool(await database.execute(query, guild_id, joined_at))
