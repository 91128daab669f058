"""Lines that players type, in a DM or at a table's channel, and finding the table they mean."""

from contextlib import suppress

import discord

from bot.inputs.actions import PlayerActions
from bot.refusals import RefusedError
from bot.store.database import StorageError
from bot.tables import queries
from bot.tables.match import Match
from bot.tables.scene import table_control
from bot.throttle import Throttle
from bot.ui.markup import clip, one_line
from bot.ui.screen import Button, Screen, button_rows
from bot.ui.text import LANGUAGES, SHARED, Language
from bot.wire import errors
from bot.wire.api import controls_of
from bot.wire.call import Call

_CUSTOM_ID_LENGTH = 100
_MOST_BUTTONS = 25


def table_label(
    actions: PlayerActions, match: Match, language: Language, viewer_id: int = 0
) -> str:
    """Tells one table from another, by its game and who else is at it."""
    title = actions.presenter(match).catalog[language]("game.title")
    names = [player.name for player in match.table.people if player.user_id != viewer_id]
    return clip(f"{title} ({', '.join(names) or match.table.id})", 60)


async def seated_matches(actions: PlayerActions, user_id: int, guild_id: int = 0) -> list[Match]:
    """The user's open tables, newest first: in one server, or with 0 in any."""
    found, refusal = [], None
    for listing in await queries.seating(actions.services.database, user_id):
        if guild_id in (0, listing.guild_id):
            try:
                found.append(await actions.services.writer.load(listing.id))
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
    def __init__(self, actions: PlayerActions) -> None:
        self._actions = actions
        self._services = actions.services
        # Each reply is a counted request, which one chatty user must not take from the tables.
        self._replies = Throttle(2, actions.services.clock)

    def _listens(self, match: Match, user_id: int) -> bool:
        seat = match.table.seat_of(user_id)
        if seat is None or match.table.status != "playing":
            return False
        is_present = match.table.players[seat].is_present
        return is_present and self._actions.presenter(match).listens(match.view(seat))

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
            buttons.append(Button(table_label(self._actions, match, lang, user_id), control))
        width = 1 if len(buttons) <= 5 else 5
        return Screen(content=text("typed.which"), rows=button_rows(buttons, width))

    async def by_command(self, call: Call, game: str, line: str) -> None:
        matches = await seated_matches(self._actions, call.user_id, call.guild_id)
        matches = [match for match in matches if match.table.game == game]
        if not matches:
            raise RefusedError("no_table")
        found = self._candidates(nearest(matches, call.channel_id), call.user_id)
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
            with suppress(*errors.REQUEST_ERRORS):
                await self._services.api.send(message.channel.id, screen, str(message.id))

    async def in_channel(self, message: discord.Message) -> None:
        """Only a line from a player whose turn it is can be a move. The rest is chat."""
        user_id, channel_id = message.author.id, message.channel.id
        for live in self._actions.live.in_channel(channel_id):
            is_heard = live.presenter.hears_channel and not live.match.table.unlisted
            if is_heard and live.channel_id == channel_id and self._listens(live.match, user_id):
                with suppress(RefusedError, StorageError):
                    await self._play(live.match, user_id, message.content, in_dm=False)
                return

    async def _play(self, match: Match, user_id: int, line: str, *, in_dm: bool = True) -> None:
        actions, table_id = self._actions, match.table.id
        state = self._services.panel_states.touch(table_id, user_id)
        try:
            match = await actions.type_line(match, user_id, line, 0)
        except RefusedError as error:
            match = await self._services.writer.load(table_id)
            actions.show_refusal(match, user_id, error)
        except StorageError:
            if table_id not in actions.live.tables:
                # With no panel here, the refusal could only reach one through the database.
                raise
            actions.show_refusal(match, user_id, RefusedError("storage"))
        # A fresh panel notifies, and stands below the typed line.
        is_reposted = in_dm or bool(state.shown.step or state.refusal)
        await actions.live.update_panels(match, user_id, repost=is_reposted)


def _replied_to(message: discord.Message, matches: list[Match]) -> list[Match]:
    quoted = message.reference.resolved if message.reference else None
    controls = controls_of(quoted) if isinstance(quoted, discord.Message) else ""
    return [match for match in matches if match.table.id in controls]


def _in_both_languages(key: str) -> Screen:
    """A plain message carries no locale."""
    return Screen(content="\n".join(SHARED[language](key) for language in LANGUAGES))
