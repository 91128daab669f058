"""Reads a leaderboard, or one person's statistics. No query here touches the raw results."""

import math
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from msgspec.structs import replace

from bot.records.ledger import EVERY, FIRST_RATING, PLAYED, RATING, SOLO, Rivalry, Tally
from bot.store.database import Reader
from bot.store.people import TITLE
from bot.tables.match import Match
from bot.tables.model import SoloPlace, Table
from engine.game import Outcome

PAGE_SIZE = 10

_ON_BOARD = "guild_id = $1 AND game = $2 AND measure = $3 AND month = $4"
_COLUMNS = "user_id, name, value, matches, merit"


class Board(NamedTuple):
    guild_id: int
    game: str
    measure: str
    month: str = EVERY


class Line(NamedTuple):
    place: int
    user_id: int
    name: str
    value: int
    matches: int
    merit: int


class Page(NamedTuple):
    lines: tuple[Line, ...]
    own: Line | None
    number: int
    """From 1."""
    players: int

    @property
    def last(self) -> int:
        return max(1, math.ceil(self.players / PAGE_SIZE))


async def _count(reader: Reader, board: Board, condition: str = "", *args: object) -> int:
    query = f"SELECT COUNT(*) FROM standings WHERE {_ON_BOARD} {condition}"
    count: int = (await reader.fetch(query, *board, *args))[0][0]
    return count


async def _place(reader: Reader, board: Board, merit: int) -> int:
    return 1 + await _count(reader, board, "AND merit > $5", merit)


async def own_line(reader: Reader, board: Board, user_id: int) -> Line | None:
    rows = await reader.fetch(
        f"""SELECT {_COLUMNS} FROM standings JOIN members USING (user_id, guild_id)
        WHERE {_ON_BOARD} AND user_id = $5""",
        *(*board, user_id),
    )
    if not rows:
        return None
    return Line(await _place(reader, board, rows[0][-1]) if board.guild_id else 1, *rows[0])


async def with_solo_place(reader: Reader, match: Match, outcome: Outcome) -> Table:
    """For a solo match that is about to be recorded. A puzzle has a board of its own."""
    table = match.table
    if len(table.players) > 1 or table.is_scheduled or table.is_guided or not table.people:
        return table
    board, score = Board(table.guild_id, table.game, SOLO), outcome.scores[0]
    user_id = table.players[0].user_id
    earlier = await own_line(reader, board, user_id)
    place = players = 1
    # The records of every DM share one board, which nobody is shown.
    if table.guild_id:
        place += await _count(reader, board, "AND user_id <> $5 AND merit > $6", user_id, score)
        players += await _count(reader, board, "AND user_id <> $5", user_id)
    return replace(table, solo_place=SoloPlace(earlier.value if earlier else None, place, players))


async def read_page(reader: Reader, board: Board, user_id: int, number: int | None) -> Page:
    """The nearest page that exists. A `number` of None asks for the user's own."""
    own = await own_line(reader, board, user_id)
    if not board.guild_id:
        # Everyone's DM matches are stored under server 0, and nobody may see another's.
        return Page((own,) if own else (), own, 1, int(bool(own)))
    if number is None and own:
        tied = await _count(reader, board, "AND merit = $5 AND user_id < $6", own.merit, user_id)
        number = math.ceil((own.place + tied) / PAGE_SIZE)
    # Those ahead of the user are counted already, so the board's index is walked only once.
    rest = ("AND merit <= $5", own.merit) if own else ("",)
    page = Page((), own, 1, (own.place - 1 if own else 0) + await _count(reader, board, *rest))
    number = min(max(number or 1, 1), page.last)
    skipped = (number - 1) * PAGE_SIZE
    # The inner query skips along the index alone.
    rows = await reader.fetch(
        f"""SELECT {_COLUMNS} FROM standings JOIN members USING (user_id, guild_id)
        WHERE {_ON_BOARD} AND user_id IN (
            SELECT user_id FROM standings WHERE {_ON_BOARD}
            ORDER BY merit DESC, user_id LIMIT {PAGE_SIZE} OFFSET $5
        )""",
        *(*board, skipped),
    )
    lines: list[Line] = []
    for position, row in enumerate(sorted(rows, key=lambda row: (-row[-1], row[0])), skipped + 1):
        if lines:
            place = lines[-1].place if row[-1] == lines[-1].merit else position
        else:
            place = await _place(reader, board, row[-1]) if skipped else 1
        lines.append(Line(place, *row))
    return page._replace(lines=tuple(lines), number=number)


async def titled(reader: Reader, board: Board, page: Page) -> set[int]:
    """Who on a page has a title at the board's game or, on an overall board, at any."""
    users = ", ".join(f"{line.user_id:d}" for line in (*page.lines, page.own) if line)
    query = f"SELECT user_id, game FROM feats WHERE user_id IN ({users}) AND kind = $1"
    rows = await reader.fetch(query, TITLE) if users else []
    return {user_id for user_id, game in rows if board.game in (EVERY, game)}


async def boards_with(reader: Reader, guild_id: int, user_id: int, month: str) -> set[Board]:
    """The boards of one month, or of all time, that a user is on."""
    rows = await reader.fetch(
        "SELECT game, measure FROM standings WHERE user_id = $1 AND guild_id = $2 AND month = $3",
        *(user_id, guild_id, month),
    )
    return {Board(guild_id, game, measure, month) for game, measure in rows}


async def occupied(reader: Reader, candidates: Sequence[Board], user_id: int) -> list[Board]:
    """Those of one server's boards that have someone on them. In a DM, that is the user."""
    if not candidates:
        return []
    guild_id = candidates[0].guild_id
    own = "" if guild_id else f"AND user_id = {user_id:d}"
    tests = (
        f"""EXISTS (SELECT 1 FROM standings WHERE guild_id = $1
        AND game = ${at} AND measure = ${at + 1} AND month = ${at + 2} {own})"""
        for at in range(2, 3 * len(candidates) + 2, 3)
    )
    parts = (part for board in candidates for part in board[1:])
    (found,) = await reader.fetch(f"SELECT {', '.join(tests)}", guild_id, *parts)
    return list(compress(candidates, found))


async def first_month(reader: Reader, guild_id: int, user_id: int) -> str | None:
    """When the server's records begin or, in a DM, the user's own."""
    rows = await reader.fetch(
        f"""SELECT MIN(month) FROM standings
        WHERE guild_id = $1 AND game = $2 AND measure = $3 AND month > $2
        {"" if guild_id else "AND user_id = $4"}""",
        *(guild_id, EVERY, PLAYED, *([] if guild_id else [user_id])),
    )
    month: str | None = rows[0][0]
    return month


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
        await own_line(reader, Board(guild_id, game, RATING), user_id),
        await _ratings(reader, user_id, guild_id, game),
        await _rivals(reader, viewer_id, user_id, guild_id, game),
        feats,
    )
