"""Finished matches for the records: played through the writer, or written down as results."""

import itertools
from unittest.mock import patch

from msgspec.structs import replace

from bot.records.keeping import add_result
from bot.records.results import Result, month_of
from bot.tables import absence, play
from bot.tables.result import SeatResult
from engine.game import Feat, rank_by
from engine.rng import Rng, derive_seed
from tests.harness.clock import START

_numbers = itertools.count()


async def finish(club, table_id):
    """Play every seat as an easy CPU would, straight through the writer."""
    writer = club.bot.services.writer

    def move(match):
        if not match.prompts:
            return None
        seat = min(match.prompts)
        action = match.game.choose(match.view(seat), "easy", Rng(derive_seed(match.table.seq)))
        player = match.table.players[seat]
        if player.is_present:
            return play.move(match, player.user_id, 0, action)
        return absence.cpu_move(match, match.table.timer_of(seat), action, 0.0)

    # Drawing every move would take most of the time.
    with patch.object(writer, "on_change", []):
        while (match := await writer.change(table_id, move)).table.is_open:
            pass
    writer.publish(match)
    await club.settle()
    return match


async def ends(club, table_id, scores, **more):
    """Play a match out, but with this outcome."""
    game = type((await club.match(table_id)).game)
    real = game.outcome

    def outcome(state):
        found = real(state)
        rigged = {"ranks": rank_by(scores), "scores": scores, "feats": (), "earlier_scores": ()}
        return found and replace(found, **rigged | more)

    with patch.object(game, "outcome", staticmethod(outcome)):
        await finish(club, table_id)
    return club.panel(club.fox)


async def played(club, people, game="tanen", **lobby):
    return await finish(club, await club.table(game, people, preset="quick", **lobby))


def result(*seats, game="tanen", at=START, rated=True):
    """`seats` are user ids, CPU levels or whole SeatResults, from first place down."""
    filled = []
    for place, seat in enumerate(seats, 1):
        if not isinstance(seat, SeatResult):
            who = (0, seat) if isinstance(seat, str) else (seat, "")
            seat = SeatResult(*who, place, 100 - 10 * place)
        filled.append(seat if rated or seat.cpu_level else seat._replace(helped=True))
    month = month_of(at, "Asia/Tokyo")
    return Result(f"result{next(_numbers)}", game, "quick", at, month, tuple(filled))


def random_results(rng, count, user_ids):
    """Matches of every game over some months, with ties, CPUs, feats and unrated ones."""
    results = []
    for number in range(count):
        seats = [
            SeatResult(
                user_id,
                "",
                rng.randint(1, 4),
                rng.randint(-5, 90),
                feats=(Feat(seat, "best_word", rng.randint(1, 30), f"ことば{number}"),),
            )
            for seat, user_id in enumerate(rng.sample(user_ids, rng.randint(1, 4)))
        ]
        cpus = rng.choices(["easy", "normal", "hard"], k=4 - len(seats))
        game, at = rng.choice(["tanen", "mahjong", "majoris"]), START - 1e7 * (1 - number / count)
        results.append(result(*seats, *cpus, game=game, at=at, rated=rng.random() < 0.9))
    return results


async def store(database, guild_id, results, names=None):
    async with database.transaction() as transaction:
        for one in results:
            known = {s.user_id: (names or {}).get(s.user_id, f"p{s.user_id}") for s in one.people}
            await add_result(transaction, guild_id, one, known)


async def given(club, *results, names=None, guild_id=None):
    names = {person.id: person.name for person in club.people} | (names or {})
    await store(club.database, club.guild.id if guild_id is None else guild_id, results, names)


async def dump(database, *names):
    """Every row of these tables, or of all but the one that each heartbeat changes."""
    return {
        name: sorted(await database.fetch(f"SELECT * FROM {name}"), key=repr)
        for name in names or {*await database.table_names()} - {"uptime"}
    }


async def answer(club, person, name, /, channel=None, **options):
    return await (await club.slash(person, name, channel, **options)).reply()


async def clicked(club, person, message, custom_id, values=None):
    return await (await club.force(person, message, custom_id, values)).reply()


async def pick(club, person, message, menu, value):
    """Use the menu whose id has `menu` as one of its parts."""
    found = next(m["custom_id"] for m in message.selects if menu in m["custom_id"].split(":"))
    return await (await club.select(person, message, value, menu=found)).reply()


def elsewhere(club):
    """Another server, and its manager."""
    guild = club.discord.add_guild("elsewhere")
    club.discord.invite_bot(guild)
    return guild, club.discord.add_person("stranger", guild, manager=True)


async def holders_of(database, *values):
    """The tables in which any column of any row mentions one of the values."""
    everything = await dump(database)
    return {name for name, rows in everything.items() if any(str(v) in str(rows) for v in values)}
