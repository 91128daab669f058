"""`/daily` and its controls."""

import asyncio
from contextlib import suppress
from datetime import date
from typing import Any
from weakref import WeakValueDictionary

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.client import BotCog, Chabudai
from bot.privacy.spent_tries import GRACE_SECONDS, over_everywhere
from bot.store import servers, words
from bot.store.database import StorageError, Transaction, as_json
from bot.tables.model import Table
from bot.tables.purpose import Puzzle
from bot.ui.commands import both
from bot.ui.screen import Card, Screen
from bot.wire import errors
from bot.wire.call import Call
from bot.workers.cpus import CpuError
from cogs.daily import days, tries
from cogs.daily.answering import Question
from cogs.daily.kinds import KINDS, MAJORIS, Kind, Puzzles, Typed
from cogs.daily.practice import practise, practised
from cogs.daily.screens import PRACTICE, ROUTE, TEXT, Screens
from cogs.daily.tries import Try
from engine.game import Outcome, RefusedError


async def record(transaction: Transaction, table: Table, outcome: Outcome) -> None:
    """Runs as a match finishes, for a puzzle that is played at a table."""
    is_played_out = table.is_puzzle and not table.is_deserted
    if is_played_out and (tried := await tries.at_table(transaction, table.id)):
        at = table.shown_time(table.changed_at)
        await tries.finish(transaction, tried, outcome.scores[0], None, at)


class Daily(BotCog):
    def __init__(self, bot: Chabudai) -> None:
        super().__init__(bot)
        self._puzzles = Puzzles(self.services.database, self.services.cpus)
        self._sharing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def cog_load(self) -> None:
        self.bot.routes |= {
            ROUTE: self._on_control,
            PRACTICE: self._on_practice,
            "tagged": self._on_table_end,
        }
        self.services.writer.on_finish.append(record)

    async def cog_unload(self) -> None:
        self.services.writer.on_finish.remove(record)

    @app_commands.command(
        name=both("daily", "今日のパズル"),
        description=both("Play today's three puzzles", "日替わりの3つのパズルに挑戦します"),
    )
    async def daily(self, interaction: discord.Interaction) -> None:
        await self.bot.handle(interaction, lambda call: self._on_control(call, "home"))

    async def _screens(self, call: Call) -> Screens:
        settings = await servers.load_settings(self.services.database, call.guild_id)
        today, ends_at = (
            days.today(settings, call.calendar_at),
            days.end_of_today(settings, call.calendar_at),
        )
        banned = await words.banned(self.services.database, call.guild_id)
        return Screens(self.bot, self._puzzles, call, today, ends_at, banned)

    async def _on_control(self, call: Call, rest: str) -> None:
        verb, day, game, draft = (*rest.split(":", 3), "", "", "")[:4]
        screens = await self._screens(call)
        if verb == "home":
            await call.reply(await screens.home())
        elif verb == "board":
            call.require_server()
            await call.reply(await screens.board(min(days.named(day), screens.today)))
        elif verb == "share":
            await self._share(screens, days.named(day))
        elif verb in ("open", "deal", "ask", "answer") and game in KINDS:
            try:
                await self._play(screens, verb, days.named(day), KINDS[game], draft)
            except CpuError:
                await call.tell(f"⚠️ {screens.text('unready')}")
        else:
            raise RefusedError("unknown_control")

    async def _on_practice(self, call: Call, rest: str) -> None:
        screens = await self._screens(call)
        try:
            await practise(screens, *(*rest.split(":", 3), "", "", "")[:4])
        except CpuError:
            await call.tell(f"⚠️ {screens.text('unready')}")

    async def _play(
        self, screens: Screens, verb: str, day: date, kind: Kind[Any], draft: str
    ) -> None:
        """A day named in a control opens nothing, unless it is today or already begun."""
        call, tried = screens.call, (await screens.tries_of(day)).get(kind.game)
        if tried is None and day != screens.today:
            await call.reply(await screens.home(screens.text("new_day")))
        elif tried and not tried.is_open(call.calendar_at):
            await call.reply(await screens.result(tried))
        elif not isinstance(kind, Typed):
            if tried or verb == "deal":
                await self._sit_down(screens, tried)
            else:
                await call.reply(screens.before_dealing(kind.game))
        elif tried is None or verb not in ("ask", "answer"):
            tried = tried or await self._begin(screens, kind)
            await call.reply(await Question(screens, kind, tried.day, tried).screen())
        elif verb == "ask":
            await call.form(await Question(screens, kind, day, tried).form(draft))
        else:
            await self._answer(screens, kind, tried)

    async def _begin(self, screens: Screens, kind: Kind[Any], table_id: str | None = None) -> Try:
        """The try is stored before its puzzle is shown, so that nobody gets a free look."""
        call, due = screens.call, screens.ends_at + GRACE_SECONDS
        new = Try(call.user_id, screens.today, kind.game, call.guild_id, due, table_id)
        tried = await tries.begin(self.services.database, new, call.name)
        self.services.tasks.spawn(self._solve_ahead(kind, tried.day))
        return tried

    async def _solve_ahead(self, kind: Kind[Any], day: date) -> None:
        # Whoever first needs the answer sets the solver off again.
        with suppress(CpuError, StorageError):
            await kind.best(self._puzzles, day)

    async def _answer(self, screens: Screens, kind: Typed[Any, Any], tried: Try) -> None:
        call = screens.call
        if (answer := await Question(screens, kind, tried.day, tried).attempt()) is None:
            return
        async with self.services.database.transaction() as transaction:
            stored = as_json(answer)
            await tries.finish(transaction, tried, kind.points(answer), stored, call.calendar_at)
            tried = (await tries.of_day(transaction, call.user_id, tried.day))[kind.game]
        await call.reply(await screens.result(tried))

    async def _sit_down(self, screens: Screens, tried: Try | None) -> None:
        """Deal the day's table, or go back to it. A try names its table before that exists."""
        call, opener = screens.call, self.bot.opener
        if tried is None or tried.table_status is None:
            table = await opener.new_table(call, MAJORIS.game, is_private=True)
            tried = tried or await self._begin(screens, MAJORIS, table.id)
            purpose = Puzzle(over_everywhere(tried.day))
            table = await MAJORIS.dealt(self._puzzles, tried.day, table, purpose)
            table = replace(table, id=tried.table_id)
            try:
                await opener.open_at_once(call, table)
            except RefusedError as error:
                if error.refusal.code != "already_open":
                    raise
            else:
                return
        match = await self.services.writer.load(tried.table_id or "")
        if call.guild_id in (0, match.table.guild_id):
            await self.bot.actions.answer_with_panel(call, match)
        else:
            await call.tell(screens.text("table_elsewhere"))

    async def _on_table_end(self, call: Call, table_id: str) -> None:
        match = await self.bot.actions.load(call, table_id)
        table, outcome = match.table, match.outcome
        if isinstance(table.purpose, Puzzle) and table.purpose.practises and outcome:
            screens, day = await self._screens(call), days.named(table.purpose.practises)
            await call.private(await practised(screens, MAJORIS, day, outcome.scores[0], Card()))
            return
        tried = await tries.at_table(self.services.database, table.id)
        if tried is None or tried.user_id != call.user_id or table.is_open:
            raise RefusedError("unknown_control")
        # The final board stays where it is.
        await call.private(await (await self._screens(call)).result(tried))

    async def _share(self, screens: Screens, day: date) -> None:
        call = screens.call
        settings = await servers.load_settings(self.services.database, call.guild_id)
        text = TEXT[self.bot.opener.public_language(call, settings)]
        screen, database = await screens.shared(day, text), self.services.database
        if screen is None:
            await call.tell(screens.text("share.nothing"))
            return
        scores = sum(tried.points is not None for tried in (await screens.tries_of(day)).values())
        whose = call.user_id, call.guild_id, day.isoformat()
        async with self._sharing.setdefault(call.user_id, asyncio.Lock()):
            earlier = await tries.find_post(database, *whose)
            if earlier and (news := await self._update_post(earlier, screen, scores)):
                await call.tell(screens.text(news))
                return
            await call.public(screen)
            if call.shown_id:
                await tries.save_post(
                    database, tries.Post(*whose, call.channel_id, call.shown_id, scores)
                )

    async def _update_post(self, post: tries.Post, screen: Screen, scores: int) -> str | None:
        """Add any later scores. Returns what to tell its owner, or None if the post has gone."""
        try:
            await self.services.api.edit(post.channel_id, post.message_id, screen)
        except errors.REQUEST_ERRORS as error:
            is_gone = getattr(error, "code", 0) in (*errors.MESSAGE_LOST, errors.UNKNOWN_CHANNEL)
            return None if is_gone else "share.already"
        await tries.save_post(self.services.database, post._replace(scores=scores))
        return "share.updated" if scores > post.scores else "share.already"


async def setup(bot: Chabudai) -> None:
    await bot.add_cog(Daily(bot))
