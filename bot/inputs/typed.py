"""Lines that players type, in a DM or at a table's channel, and finding the table they mean."""

from contextlib import suppress
from functools import partial

import discord

from bot.inputs.actions import MOST_TYPED_CHARACTERS, PlayerActions
from bot.inputs.choosing import ask_which, seated_matches
from bot.messages.notices import in_both_languages
from bot.screens.presenter import Overheard
from bot.screens.scene import table_control
from bot.store.database import StorageError, storage_refusal
from bot.tables import play
from bot.tables.match import Match
from bot.ui.markup import clip, escape, one_line
from bot.ui.screen import Button, Screen, button_rows
from bot.ui.text import SHARED, Language
from bot.wire import errors
from bot.wire.api import SILENT, controls_of
from bot.wire.call import Call
from bot.wire.waits import Throttle
from engine.game import RefusedError

_CUSTOM_ID_LENGTH = 100


class Typed:
    def __init__(self, actions: PlayerActions) -> None:
        self._actions = actions
        self._services = actions.services
        # Each reply is a counted request, which one chatty user must not take from the tables.
        self._replies = Throttle(2, actions.services.clock)

    def _listens(self, match: Match, user_id: int) -> bool:
        seat = match.table.seat_of(user_id)
        if seat is None or match.table.status != "playing":
            return False
        may_act = match.table.players[seat].is_present and not match.table.is_asleep
        return may_act and self._actions.presenter(match).typing.listens(match.view(seat))

    def _candidates(self, matches: list[Match], user_id: int, line: str) -> list[Match]:
        """The tables that a line could be for. If none listens, the newest will say why."""
        playing = [match for match in matches if match.table.has_started]
        listening = [match for match in playing if self._listens(match, user_id)]
        if len(listening) < 2 or len(line) > MOST_TYPED_CHARACTERS:
            return listening[:1] or playing[:1]
        return [match for match in listening if self._fits(match, user_id, line)] or listening

    def _fits(self, match: Match, user_id: int, line: str) -> bool:
        words = self._services.words_at(match)
        view = match.view(match.table.seat_of(user_id))
        return self._actions.presenter(match).typing.fits(view, line, words)

    def _ask_which(self, matches: list[Match], user_id: int, line: str, lang: Language) -> Screen:
        control = partial(_typing_control, user_id=user_id, line=line)
        if not all(map(control, matches)):
            return Screen(content=SHARED[lang]("typed.which_by_reply"))
        return ask_which(self._actions, matches, lang, user_id, control)

    async def by_command(self, call: Call, game: str, line: str) -> None:
        matches = await seated_matches(self._actions.sessions, call.user_id, call.guild_id)
        matches = [match for match in matches if match.table.game == game]
        if not matches:
            raise RefusedError("no_table")
        here = [m for m in matches if call.channel_id == (m.table.thread_id or m.table.channel_id)]
        found = self._candidates(here or matches, call.user_id, line)
        if not found:
            raise RefusedError("not_started")
        if len(found) > 1:
            await call.private(self._ask_which(found, call.user_id, line, call.language))
        else:
            request = self._actions.type_line(found[0], call.user_id, line, 0)
            await self._actions.answer(call, found[0], request)

    async def in_dm(self, message: discord.Message) -> None:
        user_id = message.author.id
        try:
            matches = await seated_matches(self._actions.sessions, user_id)
            found = _replied_to(message, matches)
            found = found or self._candidates(matches, user_id, message.content)
            if len(found) == 1:
                match = await self._play(found[0], user_id, message.content)
                # A fresh panel stands below the typed line.
                await self._actions.messages.update_panels(match, user_id, repost=True)
                return
            if not found:
                raise RefusedError("not_started" if matches else "no_table")
            table = found[0].table
            language = table.players[table.seat_of(user_id) or 0].language
            screen = self._ask_which(found, user_id, message.content, language)
        except RefusedError as error:
            screen = in_both_languages(f"refusal.{error.refusal.code}")
        except StorageError as error:
            screen = in_both_languages(f"refusal.{storage_refusal(error)}")
        await self._reply(message, screen)

    async def _reply(self, message: discord.Message, screen: Screen) -> None:
        if self._replies.admits(message.author.id):
            with suppress(*errors.REQUEST_ERRORS):
                await self._services.api.send(
                    message.channel.id, screen, str(message.id), flags=SILENT
                )

    async def in_channel(self, message: discord.Message) -> None:
        """Only a line from a player whose turn it is can be a move. The rest is chat."""
        user_id, channel_id = message.author.id, message.channel.id
        places = channel_id, getattr(message.channel, "parent_id", 0)
        with suppress(RefusedError, StorageError):
            sessions = self._actions.sessions
            for match in await sessions.tables_of(user_id, lambda t: t.channel_id in places):
                table, overheard = match.table, self._actions.presenter(match).typing.overheard
                is_here = table.is_public and channel_id == (table.thread_id or table.channel_id)
                if overheard and is_here and self._listens(match, user_id):
                    view, line = match.view(table.seat_of(user_id)), message.content
                    is_long = len(line) > MOST_TYPED_CHARACTERS
                    words = self._services.words_at(match)
                    await self._overhear(
                        match, message, "chat" if is_long else overheard(view, line, words)
                    )
                    return

    async def _overhear(self, match: Match, message: discord.Message, heard: Overheard) -> None:
        actions, user_id, line = self._actions, message.author.id, message.content
        await actions.sessions.rouse(match.table)
        state, seat = actions.touch(match, user_id), play.seat_of(match, user_id)
        if heard == "move":
            match = await self._play(match, user_id, line)
            await actions.messages.update_panels(match, user_id)
        scene = actions.scene(match, user_id)
        answer, buttons = "", actions.presenter(match).typing.open_question(scene)
        if heard == "move" and (state.refusal or buttons):
            answer = f"⚠️ {state.refusal}" if state.refusal else state.shown.notice
        elif heard == "unsure" and (control := _typing_control(match, user_id, line)):
            answer = scene.text("typed.unsure", line=escape(one_line(line)))
            buttons = (Button(scene.text("button.play_it"), control, "primary"),)
        if answer:
            content = scene.text("typed.to", name=scene.name(seat), answer=answer)
            await self._reply(message, Screen(content=content, rows=button_rows(buttons)))

    async def _play(self, match: Match, user_id: int, line: str) -> Match:
        actions, table_id = self._actions, match.table.id
        await actions.sessions.rouse(match.table)
        actions.touch(match, user_id)
        try:
            match = await actions.type_line(match, user_id, line, 0)
        except RefusedError as error:
            match = await self._services.writer.load(table_id)
            actions.show_refusal(match, user_id, error)
        except StorageError as error:
            if table_id not in actions.sessions.running:
                # With no panel here, the refusal could only reach one through the database.
                raise
            actions.show_refusal(match, user_id, RefusedError(storage_refusal(error)))
        return match


def _typing_control(match: Match, user_id: int, line: str) -> str:
    """A custom id that plays the line at this table, or nothing if the line is too long for one."""
    prompt_id = match.prompt_id(match.table.seat_of(user_id))
    control = table_control(match.table.id, "typed", one_line(line), prompt_id)
    return control if clip(control, _CUSTOM_ID_LENGTH) == control else ""


def _replied_to(message: discord.Message, matches: list[Match]) -> list[Match]:
    quoted = message.reference.resolved if message.reference else None
    controls = controls_of(quoted) if isinstance(quoted, discord.Message) else ""
    return [match for match in matches if match.table.id in controls]
