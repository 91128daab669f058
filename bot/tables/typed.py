"""Lines that players type, in a DM or at a table's channel, and finding the table they mean."""

from contextlib import suppress

import discord

from bot.refusals import RefusedError
from bot.store import tables
from bot.store.database import StorageError
from bot.tables.desk import Desk
from bot.tables.match import Match
from bot.tables.scene import table_control
from bot.throttle import Throttle
from bot.ui.markup import clip, one_line
from bot.ui.screen import Button, Screen, button_rows
from bot.ui.text import LANGUAGES, SHARED, Language
from bot.wire import errors
from bot.wire.call import Call

_CUSTOM_ID_LENGTH = 100
_MOST_BUTTONS = 25


def table_label(desk: Desk, match: Match, language: Language, viewer_id: int = 0) -> str:
    """Tells one table from another, by its game and who else is at it."""
    title = desk.presenter(match).catalog[language]("game.title")
    names = [player.name for player in match.table.people if player.user_id != viewer_id]
    return clip(f"{title} ({', '.join(names) or match.table.id})", 60)


async def seated_matches(desk: Desk, user_id: int, guild_id: int = 0) -> list[Match]:
    """The user's open tables, newest first: in one server, or with 0 in any."""
    found, refusal = [], None
    for listing in await tables.seating(desk.services.database, user_id):
        if guild_id in (0, listing.guild_id):
            try:
                found.append(await desk.services.host.load(listing.id))
            except RefusedError as error:
                refusal = error
    if refusal and not found:
        raise refusal
    return found


def nearest(matches: list[Match], channel_id: int) -> list[Match]:
    """Those in this channel or thread, or else all."""
    here = [m for m in matches if channel_id == (m.table.thread_id or m.table.channel_id)]
    return here or matches


class Typed:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._services = desk.services
        # Each reply is a counted request, which one chatty user must not take from the tables.
        self._replies = Throttle(2, desk.services.clock)

    def _listens(self, match: Match, user_id: int) -> bool:
        seat = match.table.seat_of(user_id)
        if seat is None or match.table.status != "playing":
            return False
        is_present = match.table.players[seat].is_present
        return is_present and self._desk.presenter(match).listens(match.view(seat))

    def _candidates(self, matches: list[Match], user_id: int) -> list[Match]:
        """The tables that a line could be for. If none listens, the newest will say why."""
        playing = [match for match in matches if match.table.has_started]
        return [match for match in playing if self._listens(match, user_id)] or playing[:1]

    def _ask_which(self, matches: list[Match], user_id: int, line: str, lang: Language) -> Screen:
        text = SHARED[lang]
        buttons = []
        for match in matches[:_MOST_BUTTONS]:
            prompt_id = match.prompt_id(match.table.seat_of(user_id))
            control = table_control(match.table.id, "typed", one_line(line), prompt_id)
            if clip(control, _CUSTOM_ID_LENGTH) != control:
                return Screen(content=text("typed.which_by_reply"))
            buttons.append(Button(table_label(self._desk, match, lang, user_id), control))
        width = 1 if len(buttons) <= 5 else 5
        return Screen(content=text("typed.which"), rows=button_rows(buttons, width))

    async def by_command(self, call: Call, game: str, line: str) -> None:
        matches = await seated_matches(self._desk, call.user_id, call.guild_id)
        matches = [match for match in matches if match.table.game == game]
        if not matches:
            raise RefusedError("no_table")
        found = self._candidates(nearest(matches, call.channel_id), call.user_id)
        if not found:
            raise RefusedError("not_started")
        if len(found) > 1:
            await call.private(self._ask_which(found, call.user_id, line, call.language))
        else:
            request = self._desk.type_line(found[0], call.user_id, line, 0)
            await self._desk.answer(call, found[0], request)

    async def in_dm(self, message: discord.Message) -> None:
        user_id = message.author.id
        try:
            matches = await seated_matches(self._desk, user_id)
            found = _replied_to(message, matches) or self._candidates(matches, user_id)
            if len(found) == 1:
                await self._play(found[0], user_id, message.content)
                return
            if not found:
                raise RefusedError("not_started" if matches else "no_table")
            table = found[0].table
            language = table.players[table.seat_of(user_id) or 0].language
            screen = self._ask_which(found, user_id, message.content, language)
        except RefusedError as error:
            screen = _in_both_languages(f"refusal.{error.refusal.code}")
        except StorageError:
            screen = _in_both_languages("refusal.storage")
        if screen.rows or self._replies.admits(user_id):
            await self._services.budget.take()
            with suppress(*errors.REQUEST_ERRORS):
                await self._services.api.send(message.channel.id, screen, str(message.id))

    async def in_channel(self, message: discord.Message) -> None:
        """Only a line from a player whose turn it is can be a move. The rest is chat."""
        user_id, channel_id = message.author.id, message.channel.id
        for room in self._desk.floor.in_channel(channel_id):
            is_heard = room.presenter.hears_channel and not room.match.table.unlisted
            if is_heard and room.channel_id == channel_id and self._listens(room.match, user_id):
                with suppress(RefusedError, StorageError):
                    await self._play(room.match, user_id, message.content, in_dm=False)
                return

    async def _play(self, match: Match, user_id: int, line: str, *, in_dm: bool = True) -> None:
        desk, table_id = self._desk, match.table.id
        focus = self._services.focuses.touch(table_id, user_id)
        try:
            match = await desk.type_line(match, user_id, line, 0)
        except RefusedError as error:
            match = await self._services.host.load(table_id)
            desk.show_refusal(match, user_id, error)
        except StorageError:
            if table_id not in desk.floor.rooms:
                # Another process draws this panel, and can only be told through the database.
                raise
            desk.show_refusal(match, user_id, RefusedError("storage"))
        # A fresh panel notifies, and stands below the typed line.
        if in_dm or focus.shown.step or focus.refusal:
            focus.typed_at = self._services.clock.now()
        await desk.floor.share_focus(match, user_id)


def _replied_to(message: discord.Message, matches: list[Match]) -> list[Match]:
    quoted = message.reference.resolved if message.reference else None
    controls = str([row.to_dict() for row in getattr(quoted, "components", ())])
    return [match for match in matches if match.table.id in controls]


def _in_both_languages(key: str) -> Screen:
    """A plain message carries no locale."""
    return Screen(content="\n".join(SHARED[language](key) for language in LANGUAGES))
