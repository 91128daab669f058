"""Lines that players type, in a DM or at a table's channel, and finding the table they mean."""

from contextlib import suppress
from functools import partial

import discord

from bot.inputs.actions import MOST_TYPED_CHARACTERS, PlayerActions
from bot.inputs.choosing import ask_which, nearest, seated_matches
from bot.inputs.choosing import table_label as table_label
from bot.refusals import RefusedError
from bot.store.database import StorageError, storage_refusal
from bot.tables import play
from bot.tables.match import Match
from bot.tables.scene import table_control
from bot.tables.screens import private_scene
from bot.throttle import Throttle
from bot.ui.markup import clip, escape, one_line
from bot.ui.screen import Button, Screen, button_rows
from bot.ui.text import LANGUAGES, SHARED, Language
from bot.wire import errors
from bot.wire.api import SILENT, controls_of
from bot.wire.call import Call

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
        return may_act and self._actions.presenter(match).listens(match.view(seat))

    async def _candidates(self, matches: list[Match], user_id: int, line: str) -> list[Match]:
        """The tables that a line could be for. If none listens, the newest will say why."""
        playing = [match for match in matches if match.table.has_started]
        listening = [match for match in playing if self._listens(match, user_id)]
        if len(listening) < 2 or len(line) > MOST_TYPED_CHARACTERS:
            return listening[:1] or playing[:1]
        return [match for match in listening if await self._fits(match, user_id, line)] or listening

    async def _fits(self, match: Match, user_id: int, line: str) -> bool:
        words = await self._services.words_of(match.table.guild_id)
        view = match.view(match.table.seat_of(user_id))
        return self._actions.presenter(match).fits(view, line, words)

    def _ask_which(self, matches: list[Match], user_id: int, line: str, lang: Language) -> Screen:
        control = partial(_typing_control, user_id=user_id, line=line)
        if not all(map(control, matches)):
            return Screen(content=SHARED[lang]("typed.which_by_reply"))
        return ask_which(self._actions, matches, lang, user_id, control)

    async def by_command(self, call: Call, game: str, line: str) -> None:
        matches = await seated_matches(self._actions, call.user_id, call.guild_id)
        matches = [match for match in matches if match.table.game == game]
        if not matches:
            raise RefusedError("no_table")
        found = await self._candidates(nearest(matches, call.channel_id), call.user_id, line)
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
            matches = await seated_matches(self._actions, user_id)
            found = _replied_to(message, matches)
            found = found or await self._candidates(matches, user_id, message.content)
            if len(found) == 1:
                match = await self._play(found[0], user_id, message.content)
                # A fresh panel stands below the typed line.
                await self._actions.live.update_panels(match, user_id, repost=True)
                return
            if not found:
                raise RefusedError("not_started" if matches else "no_table")
            table = found[0].table
            language = table.players[table.seat_of(user_id) or 0].language
            screen = self._ask_which(found, user_id, message.content, language)
        except RefusedError as error:
            screen = _in_both_languages(f"refusal.{error.refusal.code}")
        except StorageError as error:
            screen = _in_both_languages(f"refusal.{storage_refusal(error)}")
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
        for live in self._actions.live.in_channel(channel_id):
            is_heard = live.presenter.hears_channel and not live.match.table.unlisted
            if is_heard and live.channel_id == channel_id and self._listens(live.match, user_id):
                with suppress(RefusedError, StorageError):
                    await self._overhear(live.match, message)
                return

    async def _overhear(self, match: Match, message: discord.Message) -> None:
        actions, user_id, line = self._actions, message.author.id, message.content
        presenter, seat = actions.presenter(match), play.seat_of(match, user_id)
        state = self._services.panel_states.touch(match.table.id, user_id)
        words = await self._services.words_of(match.table.guild_id)
        is_long = len(line) > MOST_TYPED_CHARACTERS
        heard = "chat" if is_long else presenter.overheard(match.view(seat), line, words)
        if heard == "move":
            match = await self._play(match, user_id, line)
            await actions.live.update_panels(match, user_id)
        else:
            await actions.note_presence(match, user_id)
        scene = private_scene(presenter, match, seat, state)
        answer, buttons = "", presenter.open_question(match.view(seat), scene)
        if heard == "move":
            answer = f"⚠️ {state.refusal}" if state.refusal else state.shown.notice * bool(buttons)
        elif heard == "unsure" and (control := _typing_control(match, user_id, line)):
            answer = scene.text("typed.unsure", line=escape(one_line(line)))
            buttons = (Button(scene.text("button.play_it"), control, "primary"),)
        if answer:
            content = scene.text("typed.to", name=scene.name(seat), answer=answer)
            await self._reply(message, Screen(content=content, rows=button_rows(buttons)))

    async def _play(self, match: Match, user_id: int, line: str) -> Match:
        actions, table_id = self._actions, match.table.id
        await actions.live.rouse(match.table)
        self._services.panel_states.touch(table_id, user_id)
        try:
            match = await actions.type_line(match, user_id, line, 0)
        except RefusedError as error:
            match = await self._services.writer.load(table_id)
            actions.show_refusal(match, user_id, error)
        except StorageError as error:
            if table_id not in actions.live.tables:
                # With no panel here, the refusal could only reach one through the database.
                raise
            actions.show_refusal(match, user_id, RefusedError(storage_refusal(error)))
        return await actions.note_presence(match, user_id)


def _typing_control(match: Match, user_id: int, line: str) -> str:
    """A custom id that plays the line at this table, or nothing if the line is too long for one."""
    prompt_id = match.prompt_id(match.table.seat_of(user_id))
    control = table_control(match.table.id, "typed", one_line(line), prompt_id)
    return control if clip(control, _CUSTOM_ID_LENGTH) == control else ""


def _replied_to(message: discord.Message, matches: list[Match]) -> list[Match]:
    quoted = message.reference.resolved if message.reference else None
    controls = controls_of(quoted) if isinstance(quoted, discord.Message) else ""
    return [match for match in matches if match.table.id in controls]


def _in_both_languages(key: str) -> Screen:
    """A plain message carries no locale."""
    return Screen(content="\n".join(SHARED[language](key) for language in LANGUAGES))
