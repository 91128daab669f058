from cogs.daily import tries
from engine.rng import derive_seed
from engine.tanen import lexicon
from engine.tanen import puzzle as tanen
from tests.cogs.records.support import answer

TODAY = "2027-01-15"
"""The test clock starts at 17:00 on this day, in Japan."""
UNTIL_MIDNIGHT = 7 * 3600
DAY = 24 * 3600


def seed(game, day=TODAY):
    return derive_seed("known", day, game)


def tanen_answers(club, day=TODAY):
    """The accepted words that the CPUs know, from the worst to the best."""
    puzzle, referee = tanen.make_puzzle(seed("tanen", day)), club.bot.services.referee
    words = lexicon.starting_with(puzzle.kana)
    results = (tanen.attempt(puzzle, referee.judge(word.reading)) for word in words)
    return sorted((r for r in results if isinstance(r, tanen.Answer)), key=lambda r: r.points)


def button(page, verb, game=""):
    ids = (found["custom_id"] for found in page.buttons)
    return next(i for i in ids if i.startswith(f"daily:{verb}:") and i.split(":")[3] == game)


async def opened(club, person, game, channel=None):
    page = await answer(club, person, "daily", channel)
    await club.press(person, page, button(page, "open", game))
    return page


async def give(club, person, page, game, line):
    await club.submit(person, await club.press(person, page, button(page, "ask", game)), line)


async def solved(club, person, word, channel=None):
    page = await opened(club, person, "tanen", channel)
    await give(club, person, page, "tanen", word)
    return page


async def dealt(club, person, channel=None):
    """A Majoris puzzle that has just begun: its panel and its table's id."""
    page = await opened(club, person, "majoris", channel)
    await club.press(person, page, button(page, "deal", "majoris"))
    query = "SELECT table_id FROM daily_tries WHERE user_id = $1 AND game = 'majoris'"
    return page, (await club.database.fetch(query, person.id))[0][0]


async def scores(club):
    rows = await club.database.fetch("SELECT points FROM daily_tries ORDER BY day, user_id, game")
    return [points for (points,) in rows]


async def scored(database, user_id, day, points, guild_id=1):
    tried = await tries.begin(
        database, tries.Try(user_id, day, "tanen", guild_id, 1), f"p{user_id}"
    )
    async with database.transaction() as transaction:
        await tries.finish(transaction, tried, points, None, 0)
