"""The morning post and the monthly podium. The process that has a server makes each once."""

import logging
import math
from datetime import date
from typing import cast

import discord
from discord.ext import commands

from bot.client import BotCog, Chabudai
from bot.messages.services import Services
from bot.records import boards
from bot.records import wording as records
from bot.records.boards import Board
from bot.records.ledger import EVERY, PLAYED, RATING, WINS
from bot.store.servers import load_settings
from bot.timing.jobs import Job
from bot.ui.screen import Button, Card, Field, Screen
from bot.ui.text import Language, catalog_beside
from bot.wire import errors
from bot.wire.api import SILENT, Mark
from bot.wire.budget import Ticket, Urgency
from bot.wire.channels import may_post
from cogs.announcements import schedule
from cogs.announcements.schedule import Announcements, Kind
from cogs.daily import screens as daily
from cogs.daily import tries
from cogs.daily.days import ONE_DAY
from cogs.daily.kinds import KINDS

TEXT = catalog_beside(__file__)

_WINNERS_NAMED = 3
_PODIUM = 3
_LINES_ON_A_PODIUM = 5


async def _winners(services: Services, guild_id: int, day: date, game: str, lang: Language) -> str:
    text, board = TEXT[lang], await tries.board(services.database, guild_id, day, game)
    best = [standing for standing in board if standing.place == 1 and standing.points > 0]
    if not best:
        return ""
    names = [records.shown_name(standing.name, text) for standing in best[:_WINNERS_NAMED]]
    if more := len(best) - len(names):
        names.append(text("morning.more", count=more))
    return text("morning.winners", names=text("comma").join(names), points=best[0].points)


async def morning(services: Services, guild_id: int, period: str, language: Language) -> Screen:
    """It shows nothing of a puzzle, since a look is a try."""
    text, theirs, day = TEXT[language], daily.TEXT[language], date.fromisoformat(period)
    fields = []
    for game, kind in KINDS.items():
        winners = await _winners(services, guild_id, day - ONE_DAY, game, language)
        title = f"{kind.emoji} {records.game_title(services, game, text)}"
        fields.append(Field(title, f"{theirs(f'{game}.blurb')}\n{winners}".strip()))
    title = text("morning.title", date=daily.date_label(day, theirs))
    play = Button(text("morning.play"), daily.control("home", day), "primary")
    return Screen(cards=(Card(title=title, fields=tuple(fields)),), rows=((play,),))


async def _top(services: Services, board: Board, language: Language) -> Field | None:
    text, page = records.TEXT[language], await boards.read_page(services.database, board, 0, 1)
    best = [line for line in page.lines if line.place <= _PODIUM and line.value > 0]
    lines = [records.board_line(line, board.measure, text) for line in best[:_LINES_ON_A_PODIUM]]
    if len(best) > len(lines):
        lines.append("…")
    return Field(text(f"measure.{board.measure}"), "\n".join(lines)) if lines else None


async def podium(
    services: Services, guild_id: int, month: str, language: Language
) -> Screen | None:
    """None for a month in which nobody played."""
    text = TEXT[language]
    tops: dict[str, Field] = {}
    for measure in (RATING, WINS, PLAYED):
        top = await _top(services, Board(guild_id, EVERY, measure, month), language)
        if top and not (measure == PLAYED and tops):
            tops[measure] = top
    if not tops:
        return None
    title = text("podium.title", month=records.month_label(month, records.TEXT[language]))
    card = Card(title=title, fields=tuple(tops.values()), footer=text("podium.footer"))
    # No page of the leaderboard has a control for page 0, which it takes for the first.
    more = Button(text("podium.boards"), f"board::{next(iter(tops))}:{month}:0")
    return Screen(cards=(card,), rows=((more,),))


log = logging.getLogger(__name__)

_RETRY_SECONDS, _RETRY_IF_REFUSED_SECONDS = 60.0, 3600.0


class Announcer(BotCog):
    def __init__(self, bot: Chabudai) -> None:
        super().__init__(bot)
        # One job for all: most servers' mornings come at once, and must not crowd out the tables.
        self._job = Job(self.services.tasks, self._look, _RETRY_SECONDS)
        self._due: dict[int, float] = {}
        """When to look at each server again, by the calendar."""
        self._settled: set[tuple[int, Kind]] = set()
        """Where this run knows that no post has been sent without being noted."""

    async def cog_unload(self) -> None:
        self._job.stop()

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        self._job.wake()

    @commands.Cog.listener()
    async def on_settings_change(self, guild_id: int) -> None:
        self._due.pop(guild_id, None)
        self._job.wake()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Only now are its channels known."""
        if guild.id in self._due:
            await self.on_settings_change(guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        """What was refused there may be allowed now."""
        await self.on_guild_available(channel.guild)

    async def _look(self) -> float:
        services, clock = self.services, self.services.clock
        guild_ids = list(filter(services.sharding.owns, await schedule.servers(services.database)))
        for guild_id in guild_ids:
            if self._due.setdefault(guild_id, 0.0) > clock.calendar_now():
                continue
            try:
                moment = await self._post_what_is_due(guild_id)
            except errors.REQUEST_ERRORS as error:
                log.warning("An announcement is delayed: %s", errors.describe(error))
                wait = _RETRY_SECONDS if errors.is_passing(error) else _RETRY_IF_REFUSED_SECONDS
                moment = clock.calendar_now() + wait
            # Otherwise something has changed meanwhile, and another look is on its way.
            if guild_id in self._due:
                self._due[guild_id] = moment
        return min((self._due.get(each, 0.0) for each in guild_ids), default=math.inf) + clock.ahead

    async def _post_what_is_due(self, guild_id: int) -> float:
        """Returns when to look again."""
        database, now = self.services.database, self.services.clock.calendar_now()
        made = await schedule.load(database, guild_id)
        if made is None:
            return math.inf
        settings, guild = await load_settings(database, guild_id), self.bot.get_guild(guild_id)
        later = schedule.next_look(settings, now)
        for kind, period in schedule.due(made, settings, now):
            if guild is None or not may_post(guild.get_channel(made.channel_id)):
                return min(later, now + _RETRY_IF_REFUSED_SECONDS)
            language = self.bot.opener.chosen_language(settings) or made.language
            await self._post(made, kind, period, language)
        return later

    async def _post(self, made: Announcements, kind: Kind, period: str, language: Language) -> None:
        services, key = self.services, (made.guild_id, kind)
        in_doubt = key not in self._settled
        self._settled.discard(key)
        draw = morning if kind == "morning" else podium
        screen = await draw(services, made.guild_id, period, language)
        if screen:
            nonce, ticket = f"{period}-{made.guild_id % 10**12}", Ticket(Urgency.REFRESH)
            mark = Mark(cast(tuple[Button], screen.rows[0])[0].id) if in_doubt else None
            await services.api.send(
                made.channel_id, screen, nonce, ticket, SILENT, earlier_try=mark
            )
        await schedule.note_made(services.database, made.guild_id, kind, period)
        self._settled.add(key)


async def setup(bot: Chabudai) -> None:
    await bot.add_cog(Announcer(bot))
