"""All the live tables of this process. Recovery after a crash is just `resume`."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec

from bot.refusals import RefusedError
from bot.services import Services
from bot.store import tables
from bot.store.database import StorageError
from bot.tables.delivery.surface import Surface, Write
from bot.tables.focus import Focus
from bot.tables.match import Match
from bot.tables.room import Room
from bot.ui.screen import Screen
from bot.ui.text import LANGUAGES, SHARED
from bot.wire import errors

log = logging.getLogger(__name__)

_RETRY_SECONDS = 2.0
# Discord replays what a shorter drop made us miss, in time for it to be answered.
_HARMLESS_DROP_SECONDS = 2.0


class Floor:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.rooms: dict[str, Room] = {}
        self._by_channel: defaultdict[int, set[Room]] = defaultdict(set)
        self._offline = dict.fromkeys(services.host.sharding.ids, float("-inf"))
        """When each shard that is down went down."""
        services.host.watchers.append(self)

    def in_channel(self, channel_id: int) -> list[Room]:
        return list(self._by_channel.get(channel_id, ()))

    def changed(self, match: Match) -> None:
        table = match.table
        room = self.rooms.get(table.id)
        if room is None and table.seq > 1:
            self._services.tasks.spawn(self.refresh(table.id))
        else:
            self._update(room or self._open(match, None), match)

    def _open(self, match: Match, places: dict[int, str] | None) -> Room:
        room = Room(self._services, match, places, lambda: not self._offline, self._done)
        self.rooms[match.table.id] = room
        return room

    def _update(self, room: Room, match: Match) -> None:
        for channel_id in filter(None, (match.table.channel_id, match.table.thread_id)):
            self._by_channel[channel_id].add(room)
        room.update(match)

    def _remove(self, table_id: str) -> None:
        if room := self.rooms.pop(table_id, None):
            room.shut()
            for channel_id in (room.match.table.channel_id, room.match.table.thread_id):
                self._by_channel[channel_id].discard(room)
                if not self._by_channel[channel_id]:
                    del self._by_channel[channel_id]

    def _done(self, room: Room) -> None:
        self._remove(room.match.table.id)
        self._services.tasks.spawn(self._retire(room.match.table.id))

    async def _retire(self, table_id: str) -> None:
        # If this fails, the next start-up draws the last screens once more and retires it then.
        with suppress(StorageError):
            async with self._services.database.transaction() as transaction:
                await tables.retire(transaction, table_id)

    async def resume(self, *, wake: bool) -> None:
        """Take up every live table of this process's servers."""
        services = self._services
        for listing in await tables.live(services.database):
            if services.host.sharding.owns(listing.guild_id):
                await self.refresh(listing.id, wake=wake)

    async def refresh(self, table_id: str, *, wake: bool = True) -> None:
        """Take up a table that an earlier run or another process wrote."""
        services = self._services
        try:
            match = await services.host.refresh(table_id)
            if table_id not in self.rooms:
                places = await tables.places(services.database, table_id)
                if not match.table.is_open and not places:
                    await self._retire(table_id)
                    return
                with services.host.guard(table_id):
                    if table_id not in self.rooms:
                        self._open(match, places)
            if wake:
                self._update(self.rooms[table_id], match)
        except RefusedError:
            self._remove(table_id)
        except StorageError:
            services.clock.call_at(
                services.clock.now() + _RETRY_SECONDS,
                lambda: services.tasks.spawn(self.refresh(table_id)),
            )

    def paused(self, table_id: str) -> None:
        room = self.rooms.get(table_id)
        self._remove(table_id)
        self._services.tasks.spawn(self._report(table_id, room.channel_id if room else 0))

    async def _report(self, table_id: str, channel_id: int) -> None:
        services = self._services
        # The table's own language may be part of what cannot be read.
        lines = [SHARED[language]("table.paused", table=table_id) for language in LANGUAGES]
        with suppress(StorageError, *errors.REQUEST_ERRORS):
            listing = await tables.find(services.database, table_id)
            if listing is not None:
                await services.budget.take()
                screen = Screen(content="\n".join(lines))
                await services.api.send(channel_id or listing.channel_id, screen, f"{table_id}-p")

    def shard_down(self, shard_id: int) -> None:
        if shard_id not in self._offline:
            self._offline[shard_id] = self._services.clock.now()
            self._wake_all()

    def shard_up(self, shard_id: int) -> None:
        now = self._services.clock.now()
        if now - self._offline.pop(shard_id, now) > _HARMLESS_DROP_SECONDS:
            self._services.host.trouble_at = now
        self._wake_all()

    def _wake_all(self) -> None:
        for room in list(self.rooms.values()):
            self._update(room, room.match)

    @contextmanager
    def answering(self, surface: Surface | None) -> Iterator[Write]:
        """Wraps an interaction's answer that draws a surface, so that no edit repeats it."""
        if surface is None:
            yield Write()
            return
        try:
            with surface.writing() as write:
                yield write
        finally:
            surface.poke()

    async def share_focus(self, match: Match, user_id: int) -> None:
        """Have a player's panels follow their focus, in whichever process draws them."""
        services, table = self._services, match.table
        if room := self.rooms.get(table.id):
            room.poke_panels(user_id)
        elif not services.host.sharding.owns(table.guild_id):
            focus = msgspec.json.encode(services.focuses.get(table.id, user_id)).decode()
            with suppress(StorageError):
                async with services.database.transaction() as transaction:
                    message = f"focus {table.guild_id} {table.id} {user_id} {focus}"
                    await transaction.announce(message)
        elif not table.is_open:
            services.focuses.drop(table.id, user_id)

    def hear(self, message: str) -> None:
        """Act on another process's announcement."""
        kind, guild_id, table_id, *rest = message.split(" ", 4)
        if not self._services.host.sharding.owns(int(guild_id)):
            return
        if kind == "table":
            self._services.tasks.spawn(self.refresh(table_id))
        elif kind == "focus" and (room := self.rooms.get(table_id)):
            user_id, focus = int(rest[0]), msgspec.json.decode(rest[1], type=Focus)
            focus.in_channel = self._services.focuses.get(table_id, user_id).in_channel
            self._services.focuses.put(table_id, user_id, focus)
            if panel := room.panel(user_id, in_dm=True):
                panel.forget()
            room.poke_panels(user_id)

    def close(self) -> None:
        for table_id in list(self.rooms):
            self._remove(table_id)
