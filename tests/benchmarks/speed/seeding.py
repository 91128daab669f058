"""Fills a database with tables in mid-play, since opening thousands by hand would take an hour."""

import itertools
import time

import msgspec
from msgspec.structs import replace

from bot.config import StorageConfig
from bot.messages.panel import Inbox
from bot.messages.post import CHANNEL, Post
from bot.playground.model import Message
from bot.store.opening import open_database
from bot.tables import lobby, queries
from bot.tables.match import Change, Match
from bot.tables.model import Player, Table
from bot.tables.purpose import Private, Public
from bot.tables.writer import table_id_from
from engine.catalog import load_game
from engine.options import Options
from engine.rng import Rng, derive_seed

_ACTIONS = 24
_TABLES_A_SERVER = 10


def _history(game, table, seed):
    """The table at each of its first changes, with the longest clock that the game offers."""
    clock = next(rule for rule in game.house_rules if rule.key == "turn_seconds")
    table = replace(table, seed=seed, options=Options(rules={clock.key: max(clock.choices)}))
    history, rng = [Match(table, game).after(lobby.deal(game, table), time.time())], Rng(seed)
    # Stop at a turn, where nothing happens until the clock runs out.
    while (prompts := history[-1].prompts) and (
        len(history) < _ACTIONS or not all(prompt.required for prompt in prompts.values())
    ):
        match, seat = history[-1], min(prompts)
        action = game.choose(match.view(seat), "random", rng)
        change = Change(match.table, game.apply(match.state, seat, action), "player", seat, action)
        history.append(match.after(change, time.time()))
    return history


def _histories(game, humans):
    players = tuple(Player(seat + 1) for seat in range(humans))
    blank = Table(
        id="",
        game=game.name,
        guild_id=0,
        channel_id=0,
        language="en",
        created_at=time.time(),
        seed=b"",
        players=players,
    )
    played = (_history(game, blank, derive_seed("idle", number)) for number in itertools.count())
    return (history for history in played if history[-1].prompts)


def _posted(discord, channel):
    message = Message(discord.new_id(), channel, discord.bot, "An earlier run posted this.")
    discord.publish(message)
    return message.id


def _places(discord, table, channel, people):
    page = (table.seq - 4, 0)
    return {
        CHANNEL: Post(
            channel.id, _posted(discord, channel), time.time(), 2, start=page, shown_to=page
        )
    } | {
        person.id: Inbox(person.dm.id, _posted(discord, person.dm), time.time(), number=1)
        for person in people
    }


async def _store(transaction, table, entries, places):
    await queries.save(transaction, table, entries[-1], None)
    await transaction.execute_many(
        "INSERT INTO log VALUES ($1, $2, $3, $4)",
        [(table.id, entry.seq, entry.cause, _json(entry)) for entry in entries[:-1]],
    )
    await transaction.execute_many(
        "INSERT INTO surfaces VALUES ($1, $2, $3)",
        [(table.id, user_id, _json(place)) for user_id, place in places.items()],
    )


def _json(value):
    return msgspec.json.encode(value).decode()


async def seed_tables(place, count, games, humans, deals, *, on_screen=True):
    """Each table has its own people and channel. They share `deals` deals a game.

    Unless `on_screen`, they are private and their DMs closed, so that a start redraws nothing.
    """
    discord = place.discord
    pools = [[*itertools.islice(_histories(load_game(game), humans), deals)] for game in games]
    histories = itertools.cycle(itertools.chain(*zip(*pools, strict=True)))
    database = await open_database(StorageConfig(url=str(place.bot.database)))
    async with database.transaction() as transaction:
        for number, history in zip(range(count), histories, strict=False):
            if number % _TABLES_A_SERVER == 0:
                guild = discord.add_guild()
            channel = discord.add_channel(guild, "table")
            people = [discord.add_person(f"idler{number}n{n}", guild) for n in range(humans)]
            table = replace(
                history[-1].table,
                id=table_id_from("idle", number),
                guild_id=guild.id,
                channel_id=channel.id,
                purpose=Public() if on_screen else Private(),
                players=tuple(Player(person.id, person.name, "en") for person in people),
            )
            places = {person.id: Inbox(closed=True, told_closed=True) for person in people}
            if on_screen:
                places = _places(discord, table, channel, people)
            await _store(transaction, table, [match.recent[-1] for match in history], places)
    await database.close()
