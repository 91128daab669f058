"""Tries at the puzzles, one for each person, day and game, and where their results are posted."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.privacy.spent_tries import GIVEN_BACK, spent_games
from bot.store.database import Database, Reader, Transaction

_WEEK = 7


@dataclass(frozen=True)
class Try:
    user_id: int
    day: date
    game: str
    guild_id: int
    """Where the puzzle was first shown. The try counts on that server's board alone."""
    due: float
    table_id: str | None = None
    points: int | None = None
    answer: str | None = None
    table_status: str | None = None
    is_erased: bool = False
    """Only that it was used is still known."""

    def is_open(self, now: float) -> bool:
        return self.points is None and now < self.due and self.table_status in (None, "playing")


class Standing(NamedTuple):
    place: int
    user_id: int
    name: str
    points: int
    answer: str | None


class Streak(NamedTuple):
    current: int
    longest: int


async def of_day(reader: Reader, user_id: int, day: date) -> dict[str, Try]:
    rows = await reader.fetch(
        f"""SELECT own.game, own.guild_id, due, table_id, points, answer, status
        FROM daily_tries own LEFT JOIN tables ON id = table_id
        WHERE user_id = $1 AND day = $2 AND NOT {GIVEN_BACK}""",
        *(user_id, day.isoformat()),
    )
    spent = await spent_games(reader, user_id, day.isoformat())
    erased = {game: Try(user_id, day, game, 0, 0.0, is_erased=True) for game in spent}
    return erased | {row[0]: Try(user_id, day, *row) for row in rows}


async def begin(database: Database, new: Try, name: str) -> Try:
    """Store a try, unless there is one already. Returns the one that stands."""
    async with database.transaction() as transaction:
        await transaction.serialise(f"tries of {new.user_id}")
        if standing := (await of_day(transaction, new.user_id, new.day)).get(new.game):
            return standing
        await transaction.execute(
            """INSERT INTO daily_tries (user_id, day, game, guild_id, name, due, table_id)
            VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (user_id, day, game)
            DO UPDATE SET guild_id = $4, name = $5, due = $6, table_id = $7""",
            *(new.user_id, new.day.isoformat(), new.game, new.guild_id, name),
            *(new.due, new.table_id),
        )
    return new


async def finish(
    transaction: Transaction, tried: Try, points: int, answer: str | None, now: float
) -> None:
    """Only a try's first result is kept, and only if it is in time."""
    await transaction.execute(
        """UPDATE daily_tries SET points = $4, answer = $5, finished_at = $6
        WHERE user_id = $1 AND day = $2 AND game = $3 AND points IS NULL AND due > $6""",
        *(tried.user_id, tried.day.isoformat(), tried.game, points, answer, now),
    )


async def at_table(reader: Reader, table_id: str) -> Try | None:
    query = "SELECT user_id, day, game FROM daily_tries WHERE table_id = $1"
    for user_id, day, game in await reader.fetch(query, table_id):
        return (await of_day(reader, user_id, date.fromisoformat(day))).get(game)
    return None


async def board(reader: Reader, guild_id: int, day: date, game: str) -> list[Standing]:
    """Equal scores share a place, and the earlier is listed first. A DM has no board."""
    rows = await reader.fetch(
        """SELECT RANK() OVER (ORDER BY points DESC), user_id, name, points, answer
        FROM daily_tries
        WHERE guild_id = $1 AND guild_id <> 0 AND day = $2 AND game = $3 AND points IS NOT NULL
        ORDER BY points DESC, finished_at""",
        *(guild_id, day.isoformat(), game),
    )
    return [Standing(*row) for row in rows]


async def streak(reader: Reader, user_id: int, today: date) -> Streak:
    """Days with a finished puzzle, in a row but for one missed day in any seven."""
    rows = await reader.fetch(
        "SELECT DISTINCT day FROM daily_tries WHERE user_id = $1 AND points IS NOT NULL", user_id
    )
    played = {date.fromisoformat(day).toordinal() for (day,) in rows}
    end = max((today.toordinal(), *played))
    run: list[int] = []
    longest, missed = 0, -_WEEK
    for day in range(min(played, default=end), end + 1):
        if day in played:
            run.append(day)
            longest = max(longest, len(run))
        elif day < today.toordinal():
            # A second miss in a week leaves only what was played since the first.
            run = run if day - missed >= _WEEK else [each for each in run if each > missed]
            missed = day
    return Streak(len(run), longest)


async def champions(reader: Reader, guild_id: int, month: str) -> tuple[list[str], int]:
    """Who came first at the most of a month's puzzles, and at how many."""
    rows = await reader.fetch(
        """SELECT user_id, name FROM (
            SELECT user_id, name, day, points,
                RANK() OVER (PARTITION BY day, game ORDER BY points DESC) AS place
            FROM daily_tries
            WHERE guild_id = $1 AND day BETWEEN $2 AND $3 AND points IS NOT NULL
        ) placed WHERE place = 1 AND points > 0 ORDER BY day, user_id""",
        *(guild_id, f"{month}-01", f"{month}-31"),
    )
    names, firsts = {row[0]: row[1] for row in rows}, Counter(row[0] for row in rows)
    most = max(firsts.values(), default=0)
    return [names[user_id] for user_id, count in firsts.items() if count == most], most


class Post(NamedTuple):
    user_id: int
    guild_id: int
    day: str
    channel_id: int
    message_id: int
    scores: int
    """How many it shows."""


async def find_post(reader: Reader, user_id: int, guild_id: int, day: str) -> Post | None:
    query = "SELECT * FROM daily_posts WHERE user_id = $1 AND guild_id = $2 AND day = $3"
    return next((Post(*row) for row in await reader.fetch(query, user_id, guild_id, day)), None)


async def save_post(database: Database, post: Post) -> None:
    await database.execute(
        """INSERT INTO daily_posts VALUES ($1, $2, $3, $4, $5, $6)
        ON CONFLICT (user_id, guild_id, day)
        DO UPDATE SET channel_id = $4, message_id = $5, scores = $6""",
        *post,
    )
