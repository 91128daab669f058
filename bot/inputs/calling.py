"""Bringing people to a table: invitations, the call list, and joining before or after the deal."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.inputs.actions import PlayerActions
from bot.inputs.opening import Opener
from bot.inputs.rematches import Rematches
from bot.messages.notices import MUTE_CONTROL, mute_button, new_table_button
from bot.screens.presenter import whole_number
from bot.screens.scene import table_control
from bot.store import call_list, nudges
from bot.store.database import StorageError
from bot.tables import latecomers, lobby
from bot.tables.latecomers import awaited_by_latecomers
from bot.tables.match import Match
from bot.tables.model import Table
from bot.tables.names import thread_title
from bot.ui.markup import escape
from bot.ui.screen import Button, Row, Screen, Select, mentioning
from bot.ui.text import explain
from bot.wire import errors
from bot.wire.call import Call
from engine.game import RefusedError

CALL_LIST_CONTROL = "calls"

_MOST_PICKS = 5


def _check_invitee(call: Call, user_id: int, *, is_bot: bool) -> None:
    call.require_server()
    if is_bot or user_id == call.user_id:
        raise RefusedError("invite_bot" if is_bot else "invite_self")


async def tell_of_waiting(call: Call, match: Match) -> None:
    cancel = Button(call.text("call.unjoin"), table_control(match.table.id, "unjoin"), "danger")
    line = call.text(f"call.waiting_{awaited_by_latecomers(match)}")
    await call.aside(Screen(content=line, rows=((cancel,),)))


async def offer_another_table(call: Call, game: str, error: RefusedError) -> None:
    """Raises the error again unless it says that there is no seat to be had."""
    if error.refusal.code not in ("table_full", "invitees_only", "table_over") or not call.guild_id:
        raise error
    why = explain(error.refusal, call.text)
    await call.aside(Screen(content=f"⚠️ {why}", rows=((new_table_button(game, call.text),),)))


class Calling:
    def __init__(self, actions: PlayerActions, opener: Opener) -> None:
        self._actions, self._opener = actions, opener
        self._services, self.rematches = actions.services, Rematches(actions, opener)
        self.verbs: dict[str, Callable[[Call, Match, str], Awaitable[None]]] = {
            "join": self._join,
            "rematch": self._rematch,
            "unjoin": self._stop_waiting,
            "another": lambda call, match, _: self.open(call, match.table.game),
            "calling": self._show_page,
            "invite": self._invite_picked,
            "private": self._set_invitees_only,
            "listed": self._set_listed_on_page,
        }
        """The table controls that it handles. Each is given the control's argument."""

    async def open(self, call: Call, game: str, invitee: discord.abc.User | None = None) -> None:
        """Open a lobby, and call whoever is invited or has asked to be called."""
        if invitee is not None:
            _check_invitee(call, invitee.id, is_bot=invitee.bot)
        invited = (invitee.id,) if invitee else ()
        table = (await self._opener.open_lobby(call, game, invited)).table
        if not await self._call(call, table, "invited", invited):
            await call.tell(call.text("call.sent_quietly"))
        if table.guild_id:
            with suppress(StorageError):
                database, but = self._services.database, {call.user_id, *invited}
                due = await call_list.take_due(database, table.guild_id, call.at, but)
                await self._call(call, table, "opened", due)

    async def _call(self, call: Call, table: Table, why: str, user_ids: Sequence[int]) -> bool:
        """Mention people in the lobby's channel, once. False if any of them is left out."""
        services, live = self._services, self._actions.messages.of(table.id)
        if not user_ids or not live:
            return not user_ids
        text = services.presenters[table.game].catalog[table.language]
        game, count = thread_title(table, text), len(table.people)
        line = text(f"call.{why}", name=escape(call.name), game=game, count=count)
        join = Button(text("button.join"), table_control(table.id, "join", table.game), "primary")
        stop = Button(text("call.stop"), f"{CALL_LIST_CONTROL}:off")
        mute = mute_button(call.user_id, text)
        buttons = {"invited": (join, mute), "opened": (join, stop), "joined": (mute,)}[why]
        # One nonce for a joiner, so that leaving and joining again calls nobody twice.
        about = call.user_id if why == "joined" else user_ids[0]
        nonce, occasion = f"{table.id}-{why[0]}{about % 10**9}", str(call.interaction.id)
        with suppress(StorageError, *errors.REQUEST_ERRORS):
            called = await nudges.take(services.database, call.user_id, user_ids, occasion, call.at)
            if called:
                sent = await services.api.send(
                    table.channel_id, mentioning(called, line, buttons), nonce
                )
                live.channel.note_mention(sent, is_of_a_joiner=why == "joined")
            return len(called) == len(user_ids)
        return False

    # Joining

    async def _join(self, call: Call, match: Match, _: str) -> None:
        try:
            joined = await self._opener.join(call, match.table.id)
        except RefusedError as error:
            await offer_another_table(call, match.table.game, error)
            return
        table = joined.table
        if latecomers.is_waiting(table, call.user_id):
            await tell_of_waiting(call, joined)
            return
        await self._actions.messages.answer_in_channel(call, joined)
        if table.status == "lobby":
            others = [player.user_id for player in table.people if player.user_id != call.user_id]
            await self._call(call, table, "joined", others)

    async def _rematch(self, call: Call, match: Match, kind: str) -> None:
        if match.table.is_guided:
            # A lesson's seed is not its own, and so cannot name a rematch.
            await self.open(call, match.table.game)
            return
        try:
            following = await self.rematches.press(call, match, kind)
        except RefusedError as error:
            await offer_another_table(call, match.table.game, error)
            return
        if latecomers.is_waiting(following.table, call.user_id):
            await tell_of_waiting(call, following)

    async def _stop_waiting(self, call: Call, match: Match, _: str) -> None:
        stop = partial(latecomers.stop_waiting, user_id=call.user_id)
        table = (await self._services.writer.change(match.table.id, stop)).table
        if table.seat_of(call.user_id) is not None:
            raise RefusedError("already_seated")
        await call.update(Screen(content=call.text("call.unjoined")))

    # The private page behind a lobby's Invite button

    async def _page(self, call: Call, table: Table, news: str = "") -> Screen:
        call.require_server()
        text, control = call.text, partial(table_control, table.id)
        is_listed = await call_list.has(self._services.database, call.guild_id, call.user_id)
        lines = [news, text("call.listed" if is_listed else "call.unlisted")]
        label = text("call.stop" if is_listed else "call.start")
        rows: list[Row] = [(Button(label, control("listed", int(not is_listed))),)]
        if await nudges.has_muted_anyone(self._services.database, call.user_id):
            rows.append((Button(text("mute.stop_all"), f"{MUTE_CONTROL}:off:"),))
        if table.status == "lobby" and table.seat_of(call.user_id) is not None:
            only = table.invitees_only
            switch = Button(
                text("call.to_all" if only else "call.to_invitees"),
                control("private", int(not only)),
            )
            picker = Select(control("invite"), text("call.picker"), most=_MOST_PICKS, of="users")
            rows = [picker, (switch,), *rows]
            lines[0] = news or text("call.how")
        return Screen(content="\n".join(filter(None, lines)), rows=tuple(rows))

    async def _show_page(self, call: Call, match: Match, _: str) -> None:
        await call.aside(await self._page(call, match.table))

    async def _redraw_page(self, call: Call, table: Table, news: str = "") -> None:
        await call.reply_aside(await self._page(call, table, news))

    async def _invite_picked(self, call: Call, match: Match, _: str) -> None:
        data: Any = call.interaction.data
        users = data.get("resolved", {}).get("users", {})
        if not call.values or not set(call.values) <= users.keys():
            raise RefusedError("unknown_control")
        for value in call.values:
            _check_invitee(call, int(value), is_bot=bool(users[value].get("bot")))
        before = match.table
        new = [
            u
            for u in map(int, call.values)
            if u not in before.invited and before.seat_of(u) is None
        ]
        invite = partial(lobby.invite, user_id=call.user_id, invitees=new)
        table = (await self._services.writer.change(before.id, invite)).table
        news = "call.sent" if await self._call(call, table, "invited", new) else "call.sent_quietly"
        await self._redraw_page(call, table, call.text(news if new else "call.sent_before"))

    async def _set_invitees_only(self, call: Call, match: Match, on: str) -> None:
        edit = partial(lobby.set_invitees_only, user_id=call.user_id, on=on == "1")
        await self._redraw_page(
            call, (await self._services.writer.change(match.table.id, edit)).table
        )

    async def _set_listed_on_page(self, call: Call, match: Match, on: str) -> None:
        call.require_server()
        await call_list.set_listed(
            self._services.database, call.guild_id, call.user_id, on=on == "1"
        )
        await self._redraw_page(call, match.table)

    async def on_call_list_control(self, call: Call, choice: str) -> None:
        """The way out on each call, and the way back in on its answer."""
        call.require_server()
        on = choice == "on"
        await call_list.set_listed(self._services.database, call.guild_id, call.user_id, on=on)
        undo = Button(
            call.text("call.stop" if on else "call.start"),
            f"{CALL_LIST_CONTROL}:{'off' if on else 'on'}",
        )
        screen = Screen(content=call.text("call.listed" if on else "call.stopped"), rows=((undo,),))
        await call.reply_aside(screen)

    async def on_mute_control(self, call: Call, rest: str) -> None:
        """The answer is a message of its own, so that an offer keeps its other button."""
        choice, _, sender = rest.partition(":")
        database, text, on = self._services.database, call.text, choice == "on"
        if not (on or sender):
            await nudges.unmute_everyone(database, call.user_id)
            await call.tell(text("mute.stopped_all"))
            return
        if (sender_id := whole_number(sender)) == call.user_id:
            raise RefusedError("mute_self")
        await nudges.set_muted(database, sender_id, call.user_id, on=on)
        if on:
            undo = Button(text("mute.stop"), f"{MUTE_CONTROL}:off:{sender_id}")
            line = text("mute.started", who=f"<@{sender_id}>")
            await call.aside(Screen(content=line, rows=((undo,),)))
        else:
            await call.update(Screen(content=text("mute.stopped", who=f"<@{sender_id}>")))
