"""A whole match through a session and no front end: python -m tests.bot.session.alone GAME FOLDER

It prints what happened, as JSON.
"""

import asyncio
import json
import sys
from collections import Counter

from msgspec.structs import replace

from bot.config import Config, PlayConfig, StorageConfig
from bot.session.core import Core
from bot.session.sessions import Sessions
from bot.store.opening import open_database
from bot.tables import lobby, queries
from bot.tables.model import Player, table_of_nowhere
from engine.catalog import load_game
from engine.mahjong import actions as mahjong
from engine.mahjong.requests import Decline, DiscardTile
from engine.options import Options
from engine.rng import Rng
from engine.tanen.actions import Say
from engine.tanen.requests import SayWord
from engine.words.referee import open_referee
from tests.harness.clock import ManualClock

TABLE, FOX = "aaaaaaaaaa", 1


class Watcher:
    """The least that a front end can be. Every prompt reaches its player at once."""

    is_resting = True

    def __init__(self, session, places):
        self._session = session
        session.subscribe(self)

    def changed(self, match):
        self._session.shown(match.table.timer_of(0))

    def clock_started(self, table_id, seat):
        pass

    def close(self):
        pass


class Process:
    def __init__(self, game, folder, clock):
        storage = StorageConfig(url=f"{folder}/chabudai.db")
        self._config = Config(storage=storage, play=PlayConfig(cpu_workers=0))
        self._game, self._clock = game, clock

    async def __aenter__(self):
        database = await open_database(self._config.storage)
        self.core = Core(self._config, database, open_referee(), self._clock)
        self.core.writer.games[self._game.name] = self._game
        self.sessions = Sessions(self.core)
        self.sessions.on_open.append(Watcher)
        await self.sessions.start()
        return self

    async def __aexit__(self, *_):
        self.sessions.stop_clocks()
        self.sessions.close()
        await self.core.tasks.stop(5)
        await self.core.database.close()
        self._clock.clear()

    async def wait(self, seconds):
        async def settle():
            while running := self.core.tasks.running:
                await asyncio.wait(running)

        await self._clock.advance(seconds, settle)

    async def play(self, until):
        """The person answers each prompt, up to the first moment that `until` picks."""
        while not until(match := await self.core.writer.load(TABLE)):
            if prompt := match.prompts.get(0):
                await self.sessions.of(match).act(FOX, prompt.id, request_for(match, prompt))
            await self.wait(0.5)
        return match


def request_for(match, prompt):
    action = prompt.default
    if match.game.name != "mahjong":
        action = match.game.choose(match.view(0), "easy", Rng(b"person"))
    match action:
        case Say(verdict):
            return SayWord(verdict.reading, verdict.reading, "count")
        case mahjong.Discard(tile):
            return DiscardTile(tile)
        case mahjong.Pass():
            return Decline()
    return action


def is_a_later_turn(match):
    return match.table.seq > 6 and 0 in match.prompts and match.prompts[0].required


async def main(name, folder):
    game, clock = load_game(name), ManualClock()
    players = Player(FOX, "fox"), Player(level="easy")
    blank = table_of_nowhere(name, "ja", players)
    table = replace(blank, id=TABLE, seed=b"alone", options=Options("quick"), clock_chosen=True)
    async with Process(game, folder, clock) as first:
        await first.core.writer.create(table, lambda new: lobby.deal(game, new.table))
        before = await first.play(until=is_a_later_turn)
    clock.time += 3600
    async with Process(game, folder, clock) as second:
        seconds = before.prompts[0].seconds
        await second.wait(seconds - 5)
        has_kept_its_turn = (await second.core.writer.load(TABLE)).prompt_id(0) == before.prompt_id(
            0
        )
        await second.wait(8)
        match = await second.play(until=lambda match: not match.table.is_open)
        entries = await queries.entries(second.core.database, TABLE, 0, match.table.seq)
        await second.wait(0)
        return {
            "status": match.table.status,
            "causes": Counter(entry.cause for entry in entries),
            "missed": sum(note.kind == "timeout" for entry in entries for note in entry.notes),
            "has_kept_its_turn": has_kept_its_turn,
            "still_running": list(second.sessions.running),
            "discord": [module for module in sys.modules if module.startswith("discord")],
        }


if __name__ == "__main__":
    print(json.dumps(asyncio.run(main(*sys.argv[1:]))))
