"""Reads one person's statistics. No query here touches the raw results."""

from typing import NamedTuple

from bot.records import boards
from bot.records.boards import Board, Line
from bot.records.ledger import EVERY, FIRST_RATING, RATING, Rivalry, Tally
from bot.store.database import Reader

_PLOTTED_MATCHES = 100
_RIVALS = 5


class Career(NamedTuple):
    name: str
    rating: Line | None
    ratings: tuple[int, ...]
    """The rating before the latest matches, and after each of them."""
    rivals: tuple[tuple[str, Rivalry], ...]
    feats: dict[str, dict[str, Tally]]
    """By game and kind."""


async def _ratings(reader: Reader, *key: object) -> tuple[int, ...]:
    rows = await reader.fetch(
        f"""SELECT rating FROM rating_steps WHERE user_id = $1 AND guild_id = $2 AND game = $3
        ORDER BY step DESC LIMIT {_PLOTTED_MATCHES + 1}""",
        *key,
    )
    ratings = (FIRST_RATING, *(rating for (rating,) in reversed(rows)))
    return ratings[-_PLOTTED_MATCHES - 1 :] if rows else ()


async def _rivals(reader: Reader, viewer_id: int, *key: object) -> tuple[tuple[str, Rivalry], ...]:
    """The viewer, if they have met, and then the most frequent opponents."""
    query = """SELECT rival_id, name, matches, ahead, behind FROM rivals
        JOIN members ON members.user_id = rival_id AND members.guild_id = rivals.guild_id
        WHERE rivals.user_id = $1 AND rivals.guild_id = $2 AND game = $3"""
    rows = [
        *await reader.fetch(f"{query} AND rival_id = $4", *key, viewer_id),
        *await reader.fetch(f"{query} ORDER BY matches DESC, rival_id LIMIT {_RIVALS}", *key),
    ]
    rivals = {rival_id: (name, Rivalry(*counts)) for rival_id, name, *counts in rows}
    return tuple(rivals.values())[:_RIVALS]


async def read_career(
    reader: Reader, guild_id: int, user_id: int, game: str, viewer_id: int
) -> Career | None:
    """None for someone who has finished no match in the server."""
    who = "user_id = $1 AND guild_id = $2"
    names = await reader.fetch(f"SELECT name FROM members WHERE {who}", user_id, guild_id)
    if not names:
        return None
    feats: dict[str, dict[str, Tally]] = {}
    query = f"SELECT game, kind, times, best, detail FROM feats WHERE {who}"
    for feat_game, kind, *tally in await reader.fetch(query, user_id, guild_id):
        if game in (EVERY, feat_game):
            feats.setdefault(feat_game, {})[kind] = Tally(*tally)
    return Career(
        names[0][0],
        await boards.own_line(reader, Board(guild_id, game, RATING), user_id),
        await _ratings(reader, user_id, guild_id, game),
        await _rivals(reader, viewer_id, user_id, guild_id, game),
        feats,
    )
