"""Lines that players type: in a DM, in a channel or its thread, or with `/say`."""

from contextlib import suppress
from functools import partial

import discord

from bot.inputs.actions import MOST_TYPED_CHARACTERS, PlayerActions
from bot.inputs.choosing import ask_which, matches_of
from bot.inputs.routing import Addressee, addressee, meant, takes_lines_from
from bot.messages.notices import in_both_languages
from bot.screens.presenter import Overheard
from bot.screens.scene import table_control
from bot.screens.table import wake_button
from bot.store.database import StorageError, storage_refusal
from bot.tables import play
from bot.tables.latecomers import is_waiting
from bot.tables.match import Match
from bot.tables.names import table_name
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

    def _meant(self, matches: list[Match], user_id: int, line: str) -> list[Match]:
        """Raises, with the reason, if none of a person's tables could take any line."""
        playing = [match for match in matches if takes_lines_from(match, user_id)]
        if len(playing) > 1:
            return meant([addressee(self._actions, match, user_id, line) for match in playing])
        if not playing and any(is_waiting(match.table, user_id) for match in matches):
            raise RefusedError("still_waiting")
        if not playing:
            is_in_a_lobby = any(match.table.status == "lobby" for match in matches)
            raise RefusedError("not_started" if is_in_a_lobby else "no_table")
        return playing

    def _ask_which(self, matches: list[Match], user_id: int, line: str, lang: Language) -> Screen:
        control = partial(_typing_control, user_id=user_id, line=line)
        if not all(map(control, matches)):
            return Screen(content=SHARED[lang]("typed.which_by_reply"))
        return ask_which(self._actions, matches, lang, user_id, control)

    async def by_command(self, call: Call, game: str, line: str) -> None:
        matches = await matches_of(self._actions.sessions, call.user_id, call.guild_id)
        found = self._meant([m for m in matches if m.table.game == game], call.user_id, line)
        if len(found) > 1:
            await call.private(self._ask_which(found, call.user_id, line, call.language))
        else:
            await self._actions.attend(found[0], call.user_id)
            request = self._actions.type_line(found[0], call.user_id, line, 0)
            await self._actions.answer(call, found[0], request)

    async def in_dm(self, message: discord.Message) -> None:
        user_id, line = message.author.id, message.content
        try:
            matches = await matches_of(self._actions.sessions, user_id, 0)
            found = self._meant(_replied_to(message, matches) or matches, user_id, line)
            if len(found) == 1:
                match = await self._play(found[0], user_id, line)
                # A fresh panel stands below the typed line.
                await self._actions.messages.update_panels(match, user_id, repost=True)
                return
            screen = self._ask_which(found, user_id, line, _language_at(found[0], user_id))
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
        """Among a channel's chat, only a word from a player whose turn it is can be a move."""
        user_id, line = message.author.id, message.content
        places = message.channel.id, getattr(message.channel, "parent_id", 0)
        with suppress(RefusedError, StorageError):
            near = await self._actions.sessions.tables_of(user_id, lambda t: t.channel_id in places)
            near = [match for match in near if takes_lines_from(match, user_id)]
            tables = [addressee(self._actions, match, user_id, line) for match in near]
            heard = {table.match.table.id: await self._hear(table, message) for table in tables}
            tables = [table for table in tables if heard[table.match.table.id] != "chat"]
            found = meant(tables) if tables else []
            if len(found) == 1:
                how = heard[found[0].table.id]
                await self._overhear(found[0], message, how, is_one_of_many=len(near) > 1)
            elif found:
                language = _language_at(found[0], user_id)
                await self._reply(message, self._ask_which(found, user_id, line, language))

    async def _hear(self, table: Addressee, message: discord.Message) -> Overheard:
        match, user_id, line = table.match, message.author.id, message.content
        overheard = self._actions.presenter(match).typing.overheard
        if not (overheard and table.listens) or len(line) > MOST_TYPED_CHARACTERS:
            return "chat"
        view = match.view(match.table.seat_of(user_id))
        heard = overheard(view, line, self._services.words_at(match))
        is_under_it = message.channel.id == (match.table.thread_id or match.table.channel_id)
        if is_under_it and not match.table.is_asleep:
            await self._actions.attend(match, user_id)
            return heard
        # Beside the table, or during its break, people talk of other things.
        return heard if table.fits and heard == "move" else "chat"

    async def _overhear(
        self, match: Match, message: discord.Message, heard: Overheard, *, is_one_of_many: bool
    ) -> None:
        actions, user_id, line = self._actions, message.author.id, message.content
        state, seat = actions.touch(match, user_id), play.seat_of(match, user_id)
        if heard == "move":
            match = await self._play(match, user_id, line)
            await actions.messages.update_panels(match, user_id)
        scene, answer = actions.scene(match, user_id), ""
        text, buttons = scene.text, actions.presenter(match).typing.open_question(scene)
        if heard == "move" and (state.refusal or buttons):
            answer = f"⚠️ {state.refusal}" if state.refusal else state.shown.notice
        elif heard == "unsure" and (control := _typing_control(match, user_id, line)):
            answer = text("typed.unsure", line=escape(line))
            buttons = (Button(text("button.play_it"), control, "primary"),)
        if match.table.sleep:
            buttons = (wake_button(match.table, scene),)
        if answer and is_one_of_many:
            answer = text("typed.at", table=table_name(match.table.id, text), answer=answer)
        if answer:
            content = text("typed.to", name=scene.name(seat), answer=answer)
            await self._reply(message, Screen(content=content, rows=button_rows(buttons)))

    async def _play(self, match: Match, user_id: int, line: str) -> Match:
        actions, table_id = self._actions, match.table.id
        await actions.attend(match, user_id)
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


def _language_at(match: Match, user_id: int) -> Language:
    return match.table.players[play.seat_of(match, user_id)].language


def _typing_control(match: Match, user_id: int, line: str) -> str:
    """A custom id that plays the line at this table, or nothing if the line is too long for one."""
    prompt_id = match.prompt_id(match.table.seat_of(user_id))
    control = table_control(match.table.id, "typed", one_line(line), prompt_id)
    return control if clip(control, _CUSTOM_ID_LENGTH) == control else ""


def _replied_to(message: discord.Message, matches: list[Match]) -> list[Match]:
    quoted = message.reference.resolved if message.reference else None
    controls = controls_of(quoted) if isinstance(quoted, discord.Message) else ""
    return [match for match in matches if match.table.id in controls]
