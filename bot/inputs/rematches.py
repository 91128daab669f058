"""The next match of a finished table, and asking its people to it."""

from contextlib import suppress
from functools import partial
from itertools import count

from msgspec.structs import replace

from bot.inputs.actions import PlayerActions
from bot.inputs.opening import Opener
from bot.inputs.place import Asker, Place, place_of_rematch
from bot.messages.notices import mute_button, tell_people
from bot.screens.scene import table_control
from bot.screens.table import CHALLENGE
from bot.store import nudges
from bot.store.database import StorageError
from bot.tables import latecomers, queries
from bot.tables.cpus import regular
from bot.tables.match import Match
from bot.tables.model import Player, Table
from bot.tables.names import thread_title
from bot.tables.writer import Edit, table_id_from
from bot.ui.markup import escape
from bot.ui.screen import Button, Screen
from bot.ui.text import Text
from bot.wire.call import Call
from engine.game import RefusedError, with_entry


def _joining(player: Player) -> Edit:
    return partial(latecomers.join, player=player)


def _with_challenger(old: Table, user_id: int) -> Table:
    """As if the regular on offer had had the last CPU's seat."""
    if not (old.ending and old.ending.next_regular):
        raise RefusedError("stale")
    if old.seat_of(user_id) is None:
        raise RefusedError("not_seated")
    challenger = regular(old.ending.next_regular)
    return replace(old, players=with_entry(old.players, old.cpu_seats[-1], challenger))


def still_awaited(old: Table, new: Table) -> list[str]:
    """Their names."""
    names = {player.user_id: player.name for player in (*old.people, *old.latecomers)}
    return [names.get(user, "") for user in new.awaited if new.seat_of(user) is None]


def _awaiting_screen(old: Table, new: Table, text: Text) -> Screen:
    awaited = [escape(name) for name in still_awaited(old, new)]
    line = text("lobby.rejoined", count=len(awaited), names=text("comma").join(awaited))
    start = Button(text("button.start"), table_control(new.id, "start"), "success")
    leave = Button(text("button.leave"), table_control(new.id, "leave"), "danger")
    return Screen(content=line if awaited else text("lobby.ready"), rows=((start, leave),))


class Rematches:
    def __init__(self, actions: PlayerActions, opener: Opener) -> None:
        self._actions, self._opener, self._services = actions, opener, actions.services

    async def press(self, call: Call, finished: Match, kind: str) -> Match:
        """Whoever comes after the start waits for a CPU's seat, and is not answered here."""
        old = finished.table
        match, is_new = await self.seat(call, old, place_of_rematch(call, old), kind)
        table = match.table
        if not table.has_started:
            await call.aside(_awaiting_screen(old, table, call.text))
        elif table.seat_of(call.user_id) is not None and call.on_private_message:
            await self._actions.answer_with_panel(call, match)
        elif table.seat_of(call.user_id) is not None:
            await call.tell(call.text("lobby.dealt"))
        if is_new:
            await self.offer(call, old, table)
        return match

    async def seat(self, asker: Asker, old: Table, place: Place, kind: str) -> tuple[Match, bool]:
        """The rematch, and whether it is new. It starts once the last one's people are all in."""
        if old.status != "finished" or old.is_scheduled:
            raise RefusedError("stale")
        if not old.is_public and old.seat_of(asker.user_id) is None:
            raise RefusedError("not_seated")
        old = _with_challenger(old, asker.user_id) if kind == CHALLENGE else old
        async with self._opener.one_at_a_time(asker.user_id, old.guild_id):
            return await self._sit_at_rematch(asker, old, place)

    async def next_match(self, old: Table) -> tuple[str, Match | None]:
        """The open rematch, or else the id for one. Every process comes to the same id."""
        for attempt in count():
            table_id = table_id_from(old.seed, "rematch", *[attempt] * bool(attempt))
            if not await queries.find(self._services.database, table_id):
                break
            table = await queries.load(self._services.database, table_id)
            if table and table.is_open:
                return table_id, await self._services.writer.load(table_id)
        return table_id, None

    async def _sit_at_rematch(self, asker: Asker, old: Table, place: Place) -> tuple[Match, bool]:
        writer = self._services.writer
        table_id, match = await self.next_match(old)
        if match is None:
            table = await self._opener.table_in(asker, old.game, place, old)
            caller, *cpus = table.players
            awaited = tuple(p.user_id for p in old.people if p.absence is None or not old.is_public)
            table = replace(
                table,
                id=table_id,
                follows=old.id,
                players=tuple(cpus),
                awaited=(*awaited, *(player.user_id for player in old.latecomers)),
                invited=(*old.invited, *(p.user_id for p in old.people)) * old.invitees_only,
                invitees_only=old.invitees_only,
            )
            try:
                return await writer.create(table, _joining(caller)), True
            except RefusedError as error:
                if error.refusal.code != "already_open":
                    raise
        elif match.table.seat_of(asker.user_id) is not None:
            return match, False
        return await writer.change(table_id, _joining(await self._opener.seat_for(asker))), False

    async def offer(self, asker: Asker, old: Table, new: Table) -> None:
        database, occasion = self._services.database, f"{new.id} {new.created_at}"
        awaited = [user_id for user_id in new.awaited if new.seat_of(user_id) is None]
        asked: list[int] = []
        with suppress(StorageError):
            asked = await nudges.take(database, asker.user_id, awaited, occasion, new.created_at)
        offers = {}
        for player in (
            player for player in (*old.people, *old.latecomers) if player.user_id in asked
        ):
            text = self._services.presenters[old.game].catalog[player.language]
            line = text("dm.rematch", name=escape(asker.name), game=thread_title(new, text))
            accept = Button(text("button.rematch"), table_control(old.id, "rematch"), "success")
            offers[player.user_id] = Screen(
                content=line, rows=((accept, mute_button(asker.user_id, text)),)
            )
        await tell_people(self._services, offers, new.channel_id, f"{new.id}-offer")
