"""The words that a server has added or banned."""

from collections.abc import Container, Iterable, Sequence

from msgspec.structs import replace

from bot.store.database import Database, Reader
from bot.store.servers import ServerSettings, change_settings, load_settings
from engine.kana import sound_key
from engine.voting import ThemeWord
from engine.words.deciding import Rulings
from engine.words.list_rows import MOST_WORDS
from engine.words.wordlist import ListedWord

MOST_THEME_WORDS = 500
"""Each match of mahjong stores them all, so that it replays alike."""


class ListFullError(Exception):
    """The change would take a server past its limit, so none of it was made."""


async def rulings(reader: Reader, guild_id: int) -> Rulings:
    query = "SELECT spelling, reading, allowed FROM server_words WHERE guild_id = $1"
    found = Rulings((row[0], row[1], bool(row[2])) for row in await reader.fetch(query, guild_id))
    themed = (await load_settings(reader, guild_id)).theme_words
    found.for_themes = frozenset((word.theme, sound_key(word.reading)) for word in themed)
    return found


async def listed(reader: Reader, guild_id: int) -> list[ListedWord]:
    """In kana order, whatever the database's collation."""
    rows = await reader.fetch(
        "SELECT sound_key, spelling, reading, allowed FROM server_words WHERE guild_id = $1",
        guild_id,
    )
    return [ListedWord(row[1], row[2], bool(row[3])) for row in sorted(rows, key=tuple)]


async def save(
    database: Database, guild_id: int, words: Sequence[ListedWord], lifting: Container[str] = ()
) -> dict[str, bool]:
    """List all of the words or none, and return the rulings from before.

    A ban stays, unless its sound key is among those in `lifting`.
    """
    async with database.transaction() as transaction:
        await transaction.serialise(f"words {guild_id}")
        before = await rulings(transaction, guild_id)
        by_key = {sound_key(word.reading): word for word in words}
        if len(before.keys() | by_key.keys()) > MOST_WORDS:
            raise ListFullError
        await transaction.execute_many(
            """INSERT INTO server_words VALUES ($1, $2, $3, $4, $5)
            ON CONFLICT (guild_id, sound_key)
            DO UPDATE SET spelling = $3, reading = $4, allowed = $5""",
            [
                (guild_id, key, word.spelling, word.reading, int(word.allowed))
                for key, word in by_key.items()
                if before.get(key, True) or not word.allowed or key in lifting
            ],
        )
    return before


async def remove(database: Database, guild_id: int, words: Iterable[ListedWord]) -> None:
    async with database.transaction() as transaction:
        await transaction.execute_many(
            "DELETE FROM server_words WHERE guild_id = $1 AND sound_key = $2",
            [(guild_id, sound_key(word.reading)) for word in words],
        )


async def save_for_themes(database: Database, guild_id: int, words: Sequence[ThemeWord]) -> None:
    def add(settings: ServerSettings) -> ServerSettings:
        by_key = {(w.theme, sound_key(w.reading)): w for w in (*settings.theme_words, *words)}
        if len(by_key) > MOST_THEME_WORDS:
            raise ListFullError
        return replace(settings, theme_words=tuple(by_key.values()))

    await change_settings(database, guild_id, add)


async def banned(reader: Reader, guild_id: int) -> frozenset[str]:
    """The sound keys of the words that a server has banned."""
    ruled = await rulings(reader, guild_id)
    return frozenset(key for key, is_allowed in ruled.items() if not is_allowed)
