"""A server's best words, hands and boards. `/leaderboard` leads to it."""

import re
from contextlib import suppress
from typing import NamedTuple

from bot.client import BotCog
from bot.records.endings import best_fact
from bot.records.ledger import EXHIBITS
from bot.records.results import local_time
from bot.records.wording import TEXT, picked, shown_name
from bot.screens.scene import Scene
from bot.screens.trophy import trophy
from bot.store import words
from bot.store.database import Reader
from bot.store.servers import load_settings
from bot.ui.markup import MEDALS, clip, escape, joined
from bot.ui.screen import Button, Card, Option, Picture, Screen, Select
from bot.ui.text import Text
from bot.wire.call import Call
from engine.game import RefusedError
from engine.kana import to_hiragana
from engine.words.hearing import is_banned

ROUTE = "gallery"

_SHOWN = 10
_READ = 50
"""More than are shown, as some may have a word that has been banned since."""


class _Entry(NamedTuple):
    game: str
    table_id: str
    user_id: int
    name: str
    value: int
    detail: str
    finished_at: float


async def _best(reader: Reader, call: Call, game: str, kind: str) -> list[_Entry]:
    """In a DM, the caller's own. Of equal ones, the earlier comes first."""
    rows = await reader.fetch(
        f"""SELECT game, table_id, user_id, name, value, detail, finished_at
        FROM gallery JOIN members USING (user_id, guild_id)
        WHERE guild_id = $1 AND game = $2 AND kind = $3
        {"" if call.guild_id else f"AND user_id = {call.user_id:d}"}
        ORDER BY value DESC, finished_at, user_id LIMIT {_READ}""",
        *(call.guild_id, game, kind),
    )
    return [_Entry(*row) for row in rows]


def _has_banned_word(entry: _Entry, banned: frozenset[str]) -> bool:
    parts = filter(None, re.split("[（） ]", entry.detail))
    return any(is_banned(to_hiragana(part), banned) for part in parts)


def _line(entry: _Entry, entries: list[_Entry], text: Text) -> str:
    place = 1 + sum(other.value > entry.value for other in entries)
    line = text(
        "board.line",
        place=MEDALS.get(place) or text("board.place", place=place),
        name=shown_name(entry.name, text),
        figure=text("figure.best", value=entry.value),
    )
    return joined(line, text.styled("-# {}", escape(clip(entry.detail, 60))))


class Gallery(BotCog):
    async def cog_load(self) -> None:
        self.bot.routes[ROUTE] = self._on_control
        self.bot.quick_routes.add(ROUTE)

    async def _rooms(self, call: Call) -> dict[str, list[_Entry]]:
        """The kinds that have anything to show."""
        database = self.services.database
        banned = await words.banned(database, call.guild_id)
        rooms = {}
        for kind, game in EXHIBITS.items():
            entries = await _best(database, call, game, kind)
            rooms[kind] = [each for each in entries if not _has_banned_word(each, banned)][:_SHOWN]
        return {kind: entries for kind, entries in rooms.items() if entries}

    async def _on_control(self, call: Call, game: str) -> None:
        """A button names the game to open on, and the menu a kind."""
        text, rooms = TEXT[call.language], await self._rooms(call)
        back = Button(text("gallery.back"), "board::played::0")
        if not rooms:
            card = Card(title=text("gallery.name"), text=text("gallery.empty"))
            await call.reply(Screen(cards=(card,), rows=((back,),)))
            return
        kind = max(rooms, key=lambda kind: (kind == picked(call), EXHIBITS[kind] == game))
        entries = rooms[kind]
        zone = (await load_settings(self.services.database, call.guild_id)).time_zone
        days = [local_time(entry.finished_at, zone).date().isoformat() for entry in entries]
        card = Card(
            title=text("gallery.title", kind=text(f"gallery.{kind}")),
            text="\n".join(_line(entry, entries, text) for entry in entries),
            picture=await self._picture(call, entries[0], days[0]),
            footer=text("gallery.about" if call.guild_id else "board.in_dm"),
        )
        # Two entries can be of one match, and a menu's values must differ.
        replays: dict[str, Option] = {}
        for entry, day in zip(entries, days, strict=True):
            label = text("gallery.option", name=entry.name, value=entry.value, day=day)
            replays.setdefault(entry.table_id, Option(label, entry.table_id, entry.detail))
        kinds = tuple(Option(text(f"gallery.{each}"), each, chosen=each == kind) for each in rooms)
        rows = (
            Select("replays:pick", text("gallery.watch"), tuple(replays.values())),
            Select(f"{ROUTE}:", text("gallery.name"), kinds),
            (back,),
        )
        await call.reply(Screen(cards=(card,), rows=rows))

    async def _picture(self, call: Call, entry: _Entry, day: str) -> Picture | None:
        """None where the match's own record is gone, or cannot be read."""
        if not call.bot_may("attach_files"):
            return None
        with suppress(RefusedError):
            match = await self.services.writer.load(entry.table_id)
            presenter, seat = (
                self.services.presenters[entry.game],
                match.table.seat_of(entry.user_id),
            )
            if seat is not None and (fact := await best_fact(self.services.database, match, seat)):
                scene = Scene(match.table, presenter.catalog[call.language])
                return trophy(presenter, scene, day, scene.picture_name(seat), seat, fact)
        return None
