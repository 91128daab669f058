"""`/replay`."""

import asyncio
import logging
import math
import unicodedata
from collections.abc import AsyncIterator, Hashable, Sequence
from contextlib import asynccontextmanager

import discord
import msgspec
from cachetools import LRUCache
from discord import app_commands
from msgspec.structs import replace

from bot.client import BotCog, Chabudai
from bot.records.replays import export, load_replay, recent_tables
from bot.records.results import local_time
from bot.records.wording import TEXT, game_title, picked, send_file
from bot.screens.presenter import whole_number
from bot.screens.scene import player_label
from bot.store.servers import load_settings
from bot.tables import queries
from bot.tables.model import Table
from bot.tables.purpose import Puzzle
from bot.tables.writer import TABLE_ID
from bot.ui.commands import both, option
from bot.ui.markup import countdown, plain
from bot.ui.screen import Button, Card, Download, Option, Row, Screen, Select, Style
from bot.ui.text import Language, Text
from bot.wire.call import Call
from engine.game import RefusedError
from engine.saves import UnreadableSaveError

log = logging.getLogger(__name__)

_MOST_OPTIONS = 25
_LEAST_STRIDE = 5
_KEPT_REPLAYS = 16


def _jumps(cards: Sequence[Card]) -> list[int]:
    """The steps worth going to: where a new title starts, some between them, and the end."""
    starts = {n for n, card in enumerate(cards) if n == 0 or card.title != cards[n - 1].title}
    if len(starts) >= _MOST_OPTIONS:
        starts = {0}
    starts.add(len(cards) - 1)
    spare = _MOST_OPTIONS - len(starts)
    stride = _LEAST_STRIDE * math.ceil(len(cards) / (_LEAST_STRIDE * (spare + 1)))
    return sorted(starts | set(range(stride - 1, len(cards) - 1, stride)))


def _jump_option(cards: Sequence[Card], number: int, text: Text) -> Option:
    """A part of the match is named by its title, and any other step by what happens in it."""
    card = cards[number]
    title, line = plain(card.title), plain(card.text.partition("\n")[0])
    opens_a_part = number == 0 or card.title != cards[number - 1].title
    what, more = (title, line) if opens_a_part or not line else (line, title)
    return Option(text("replay.jump", step=number + 1, what=what), str(number), more)


def _controls(table_id: str, cards: Sequence[Card], step: int, text: Text) -> tuple[Row, ...]:
    last = len(cards) - 1

    def to(target: int, name: str, label: str = "", emoji: str = "") -> Button:
        # The name keeps ids apart, and tells these from the button on a table's final screen.
        control = f"replay:{table_id}:{target}:{name}"
        style: Style = "primary" if name == "next" else "secondary"
        return Button(label, control, style, emoji, disabled=target == step)

    moves = (
        to(0, "first", emoji="⏮️"),
        to(max(step - 1, 0), "previous", text("replay.previous")),
        to(min(step + 1, last), "next", text("replay.next")),
        to(last, "last", emoji="⏭️"),
    )
    jumps = tuple(_jump_option(cards, number, text) for number in _jumps(cards))
    more = (
        Button(text("replay.export"), f"replay-file:{table_id}"),
        Button(text("replay.others"), "replays:"),
    )
    return moves, Select(f"replay:{table_id}:0:jump", text("replay.jump_to"), jumps), more


class _NoReplayError(RefusedError):
    """Its code is a key of this cog's text, under `replay`."""


@asynccontextmanager
async def _explaining(call: Call) -> AsyncIterator[None]:
    text = TEXT[call.language]
    try:
        yield
    except _NoReplayError as error:
        await call.tell(text(f"replay.{error.refusal.code}", **error.refusal.details))
    except (UnreadableSaveError, msgspec.DecodeError) as error:
        log.warning("A match cannot be replayed: %s", error)
        await call.tell(text("replay.damaged"))


class Replays(BotCog):
    def __init__(self, bot: Chabudai) -> None:
        super().__init__(bot)
        self._recent: LRUCache[Hashable, list[Card]] = LRUCache(_KEPT_REPLAYS)

    async def cog_load(self) -> None:
        self.bot.quick_routes.add("replay")
        self.bot.routes |= {
            "replay": self._on_step,
            "replays": self._on_list,
            "replay-file": self._on_export,
        }

    @app_commands.command(
        name=both("replay", "リプレイ"),
        description=both(
            "Step through a finished match, with every hand shown",
            "終わった対戦を、全員の手札つきで振り返ります",
        ),
    )
    @option(
        "match",
        "対戦",
        "A match's id. Leave it out to pick one",
        "対戦のID（省略すると一覧から選べます）",
    )
    async def replay(self, interaction: discord.Interaction, match: str | None = None) -> None:
        async def answer(call: Call) -> None:
            table_id = unicodedata.normalize("NFKC", match or "").strip(" `'").lower()
            async with _explaining(call):
                await call.private(
                    await (self._step(call, table_id, 0) if match else self._list(call))
                )

        await self.bot.handle(interaction, answer)

    async def _on_step(self, call: Call, rest: str) -> None:
        table_id, _, rest = rest.partition(":")
        step, _, control = rest.partition(":")
        number = whole_number(picked(call) if control == "jump" else step)
        async with _explaining(call):
            screen = await self._step(call, table_id, number)
            await (call.reply(screen) if control else call.private(screen))

    async def _on_list(self, call: Call, rest: str) -> None:
        async with _explaining(call):
            await call.reply(
                await (self._step(call, picked(call), 0) if rest else self._list(call))
            )

    async def _on_export(self, call: Call, table_id: str) -> None:
        async with _explaining(call):
            table = await self._finished(call, table_id)
            if table.status != "finished":
                raise _NoReplayError("unfinished")
            game = self.services.writer.games[table.game]
            replay = await load_replay(self.services.database, game, table)
            file = Download(f"{game.name}-{table_id}.json", export(replay, game))
            await send_file(call, file, TEXT[call.language]("replay.exported"))

    async def _list(self, call: Call) -> Screen:
        text, database = TEXT[call.language], self.services.database
        recent = await recent_tables(database, call.guild_id, call.user_id, _MOST_OPTIONS)
        if not recent:
            return Screen(cards=(Card(title=text("replay.title"), text=text("board.no_matches")),))
        zone = (await load_settings(database, call.guild_id)).time_zone
        options = tuple(self._option(table, zone, text) for table in recent)
        return Screen(
            cards=(Card(title=text("replay.title"), text=text("replay.intro")),),
            rows=(Select("replays:pick", text("replay.which"), options),),
        )

    def _option(self, table: Table, time_zone: str, text: Text) -> Option:
        at = local_time(table.changed_at, time_zone)
        names = (player_label(table.players, seat, text) for seat in range(len(table.players)))
        label = text(
            "replay.option",
            game=game_title(self.services, table.game, text),
            month=text("board.months").split()[at.month - 1],
            day=at.day,
            time=f"{at:%H:%M}",
        )
        return Option(label, table.id, text("stats.comma").join(names))

    async def _step(self, call: Call, table_id: str, step: int) -> Screen:
        table, text = await self._finished(call, table_id), TEXT[call.language]
        cards = await self._cards(table, call.language, pictures=call.bot_may("attach_files"))
        step = min(max(step, 0), len(cards) - 1)
        card = cards[step]
        game = game_title(self.services, table.game, text)
        where = text("replay.footer", game=game, step=step + 1, last=len(cards), id=table_id)
        card = replace(card, footer="\n".join(filter(None, (card.footer, where))))
        return Screen(cards=(card,), rows=_controls(table_id, cards, step, text))

    async def _cards(self, table: Table, language: Language, *, pictures: bool) -> list[Card]:
        """A long match has hundreds of steps, so they are written once, off the event loop."""
        key = (table.id, table.players, language, pictures)
        cards = self._recent.get(key)
        if cards is None:
            presenter = self.services.presenters[table.game]
            replay = await load_replay(self.services.database, presenter.game, table)
            cards = await asyncio.to_thread(replay.cards, presenter, language, pictures=pictures)
            self._recent[key] = cards
        return cards

    async def _finished(self, call: Call, table_id: str) -> Table:
        """The table, if the caller may see all of it."""
        is_id = TABLE_ID.fullmatch(table_id)
        table = await queries.load(self.services.database, table_id) if is_id else None
        if table is None or not _is_callers(table, call):
            raise _NoReplayError("unknown")
        if table.is_open or not table.has_started:
            raise _NoReplayError("in_play" if table.is_open else "unplayed")
        if table.game not in self.services.presenters:
            raise _NoReplayError("never")
        if isinstance(table.purpose, Puzzle) and table.purpose.replay_at > call.calendar_at:
            raise _NoReplayError("locked", when=countdown(table.purpose.replay_at))
        return table


def _is_callers(table: Table, call: Call) -> bool:
    """In a server, its own tables. In a DM, those at which the caller sat."""
    if call.guild_id:
        return table.guild_id == call.guild_id
    return table.seat_of(call.user_id) is not None
