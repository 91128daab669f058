"""Real screens of every game, from matches that exist only in memory."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from bot.client import Chabudai
from bot.config import Config, PlayConfig, StorageConfig
from bot.store.opening import open_database
from bot.tables import lobby
from bot.tables.match import Change, Match
from bot.tables.model import Player, Table
from bot.tables.panel_state import PanelState
from bot.tables.presenter import AnyPresenter
from bot.tables.screens import channel_screen, panel_screen
from bot.tables.writer import table_id_from
from bot.terminal import language
from bot.ui.screen import Screen
from bot.words import load_referee
from engine.game import Step
from engine.options import Options
from engine.rng import Rng, derive_seed


def _play_out(match: Match) -> Match:
    game, rng = match.game, Rng(match.table.seed)
    while match.prompts:
        seat = min(match.prompts)
        step = game.apply(match.state, seat, game.choose(match.view(seat), "random", rng))
        assert isinstance(step, Step)
        match = match.after(Change(match.table, step, "cpu", seat), time.time())
    return match


def _screens(presenter: AnyPresenter) -> Iterator[Screen]:
    """The lobby, the channel's table, a player's panel and the result."""
    game, now = presenter.game, time.time()
    table = Table(
        id=table_id_from("doctor", game.name),
        game=game.name,
        guild_id=0,
        channel_id=0,
        language=language(),
        created_at=now,
        seed=derive_seed("doctor"),
        options=Options(preset="quick"),
        players=(Player(1, "doctor", language()),),
    )
    waiting = Match(table, game)
    dealt = waiting.after(lobby.deal(game, table), now)
    yield channel_screen(presenter, waiting)
    yield channel_screen(presenter, dealt)
    yield panel_screen(presenter, dealt, 0, PanelState(), in_dm=True)
    yield channel_screen(presenter, _play_out(dealt))


async def sample_screens(config: Config) -> dict[str, list[Screen]]:
    """By game. The cogs are loaded into a bot that has a scratch database and never logs in."""
    with tempfile.TemporaryDirectory(prefix="chabudai-doctor-") as folder:
        storage = StorageConfig(url=str(Path(folder, "scratch.db")))
        scratch = replace(config, storage=storage, play=PlayConfig(cpu_workers=0))
        database = await open_database(storage)
        try:
            async with Chabudai(scratch, database, load_referee()) as bot:
                await bot.load_cogs()
                presenters = bot.services.presenters
                return {name: list(_screens(presenter)) for name, presenter in presenters.items()}
        finally:
            await database.close()
