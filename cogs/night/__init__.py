"""`/game-night` and its controls."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands

from bot.client import BotCog, Chabudai, game_choices
from bot.store.servers import load_settings
from bot.tables import queries
from bot.tables.writer import TABLE_ID
from bot.ui.commands import both, in_servers_only
from bot.ui.screen import Screen
from bot.wire.call import Call
from cogs.night import flow, rounds, storage
from cogs.night.model import Entrant, Night, Post
from cogs.night.runner import RunningNights
from cogs.night.screens import ROUTE, TEXT, Screens
from cogs.night.start_time import read_start
from engine.game import RefusedError

_USUAL_GAME, _USUAL_ROUNDS = "tanen", 3


async def _tell(call: Call, key: str) -> None:
    screen = Screen(content=TEXT[call.language](f"night.{key}"))
    await call.reply_aside(screen)


class GameNight(BotCog):
    def __init__(self, bot: Chabudai, running: RunningNights) -> None:
        super().__init__(bot)
        self._running = running

    async def cog_load(self) -> None:
        self.bot.routes |= {ROUTE: self._on_control, "standings": self._on_table_end}

    @app_commands.command(
        name=both("game-night", "ゲーム大会"),
        description=both(
            "Open a sign-up for several rounds, with standings",
            "席替えしながら何回戦か遊ぶ大会の、参加者を募集します",
        ),
    )
    @app_commands.rename(
        game=both("game", "ゲーム"), count=both("rounds", "回数"), start=both("start", "開始時刻")
    )
    @app_commands.describe(
        game=both("Mad Tanen, unless you name another", "省略するとマッド・タネン"),
        count=both("3, unless you say otherwise", "省略すると3回戦"),
        start=both("Such as 21:00, tomorrow 9pm or in 30 min", "例：21:00、明日 21時半、30分後"),
    )
    @app_commands.guild_only()
    @in_servers_only
    @app_commands.autocomplete(game=game_choices)
    async def game_night(
        self,
        interaction: discord.Interaction,
        game: str = _USUAL_GAME,
        count: app_commands.Range[int, 1, flow.MOST_ROUNDS] = _USUAL_ROUNDS,
        start: str = "",
    ) -> None:
        await self.bot.handle(interaction, lambda call: self._open(call, game, count, start))

    async def _open(self, call: Call, game: str, count: int, start: str) -> None:
        call.require_server()
        if not 1 <= count <= flow.MOST_ROUNDS:
            raise RefusedError("night_rounds", most=flow.MOST_ROUNDS)
        presenter = self.bot.presenter_named(game)
        settings = await load_settings(self.services.database, call.guild_id)
        starts_at = (
            read_start(start, call.calendar_at, settings.time_zone) if start.strip() else None
        )
        # A night can open wherever a table can.
        table = await self.bot.opener.new_table(call, presenter.game.name)
        night = Night(
            id=table.id,
            game=table.game,
            guild_id=table.guild_id,
            channel_id=table.channel_id,
            parent_id=table.parent_id,
            language=table.language,
            seed=table.seed,
            options=rounds.night_options(presenter, settings),
            can_attach=table.can_attach,
            can_thread=table.can_thread,
            rounds=count,
            starts_at=starts_at,
            since=call.calendar_at,
            post=Post(table.channel_id, is_sending=True),
            entrants=(Entrant(call.user_id, call.name, call.language),),
        )
        await storage.create(self.services.database, night, is_manager=call.is_manager)
        message = self._running.run(night).message
        await message.open_with(call, message.screen(), TEXT[call.language]("night.opened"))

    async def _load(self, call: Call, night_id: str) -> Night:
        """A night is shown in its own server, and in the DMs of its entrants."""
        if not TABLE_ID.fullmatch(night_id):
            raise RefusedError("unknown_control")
        night = await storage.load(self.services.database, night_id)
        if call.guild_id != night.guild_id and (call.guild_id or not night.entrant(call.user_id)):
            raise RefusedError("night_not_in")
        return night

    async def _change(self, night: Night, edit: Callable[[Night], Night]) -> Night:
        night = await storage.change(self.services.database, night.id, edit)
        self._running.wake(night.id)
        return night

    def _screens(self, call: Call, night: Night) -> Screens:
        return Screens(night, self.services.presenters[night.game], call.language)

    async def _on_table_end(self, call: Call, night_id: str) -> None:
        await self._on_control(call, f"{night_id}:standings")

    async def _on_control(self, call: Call, rest: str) -> None:
        night_id, _, verb = rest.partition(":")
        night, user_id = await self._load(call, night_id), call.user_id
        if verb == "standings":
            night = await rounds.collect(self.services, night)
            await call.aside(self._screens(call, night).private(user_id))
        elif verb == "join":
            await self._join(call, night)
        elif verb == "leave":
            night = await self._change(night, partial(flow.leave, user_id=user_id))
            own = night.entrant(user_id)
            await _tell(call, "left_seated" if own and own.table_id else "left")
        elif verb == "start":
            seats, is_manager = self.services.writer.games[night.game].seat_counts, call.is_manager
            await self._change(
                night,
                lambda old: flow.start(
                    old, user_id, seats, call.calendar_at, is_manager=is_manager
                ),
            )
        elif verb == "ask_end":
            flow.require_host(night, user_id, is_manager=call.is_manager)
            await call.aside(self._screens(call, night).before_ending())
        elif verb == "end":
            flow.require_host(night, user_id, is_manager=call.is_manager)
            night = await self._change(night, partial(flow.stop, by=user_id))
            await _tell(call, "ends_after_round" if night.is_open else "ended")
        elif verb == "keep":
            await _tell(call, "kept")
        else:
            raise RefusedError("unknown_control")

    async def _join(self, call: Call, night: Night) -> None:
        if (own := night.entrant(call.user_id)) is None:
            # Only for its limit on one person's tables.
            await self.bot.opener.seat_for(call)
        table = await queries.load(self.services.database, own.table_id) if own else None
        entrant = Entrant(
            call.user_id, call.name, call.language, joined_seq=table.seq if table else 0
        )
        night = await self._change(night, partial(flow.join, new=entrant))
        await _tell(call, "joined_late" if night.round else "joined")


async def setup(bot: Chabudai) -> None:
    running = RunningNights(bot)
    await bot.add_cog(running)
    await bot.add_cog(GameNight(bot, running))
