"""Opening tables: from a command, or straight into play for one person."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from itertools import count
from weakref import WeakValueDictionary

from msgspec.structs import replace

from bot.inputs.actions import PlayerActions
from bot.inputs.choosing import is_staying
from bot.inputs.place import Asker, Place, place_of, prove_access
from bot.screens.lobby import lobby_screen
from bot.store import people, servers
from bot.store.servers import ServerSettings
from bot.tables import choices, latecomers, lobby, queries
from bot.tables.match import Change, Match
from bot.tables.model import Player, Table
from bot.tables.names import NAME_COUNT, name_number
from bot.tables.purpose import Guided, Private, Public, Purpose
from bot.tables.queries import Listing
from bot.tables.writer import table_id_from
from bot.ui.text import Language
from bot.wire.call import Call
from engine.game import Lesson, Level, RefusedError
from engine.options import Options


class Opener:
    def __init__(self, actions: PlayerActions) -> None:
        self._actions = actions
        self._services = actions.services
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def one_at_a_time(self, user_id: int, guild_id: int) -> AsyncIterator[None]:
        """Between the check of a limit and the write that it allows, nobody else may pass it."""
        own = self._locks.setdefault(user_id, asyncio.Lock())
        shared = self._locks.setdefault(-guild_id, asyncio.Lock()) if guild_id else asyncio.Lock()
        async with own, shared:
            yield

    def chosen_language(self, settings: ServerSettings) -> Language | None:
        chosen = settings.language or self._services.config.play.language
        return None if chosen == "auto" else chosen

    def public_language(self, call: Call, settings: ServerSettings) -> Language:
        return (self.chosen_language(settings) if call.guild_id else None) or call.language

    async def seat_for(self, asker: Asker) -> Player:
        """The asker as a player, if they may sit at one more table."""
        database, most = self._services.database, self._services.config.limits.tables_per_user
        if len(await queries.tables_of(database, asker.user_id)) >= most:
            raise RefusedError("too_many_seats", most=most)
        flags = await people.preferences(database, asker.user_id)
        titles = await people.titles(database, asker.user_id)
        return Player(asker.user_id, asker.name, asker.language, preferences=flags, titles=titles)

    async def _check_place(self, asker: Asker, place: Place) -> ServerSettings:
        database, most = self._services.database, self._services.config.limits.tables_per_server
        settings = await servers.load_settings(database, place.guild_id)
        is_allowed = not {place.channel_id, place.parent_id}.isdisjoint(settings.channels)
        if settings.channels and not place.is_private and not is_allowed:
            guild = self._services.client.get_guild(place.guild_id)
            left = [each for each in settings.channels if not guild or guild.get_channel(each)]
            raise (
                RefusedError("wrong_channel", channel=left[0])
                if left
                else RefusedError("no_channel")
            )
        if place.guild_id and await queries.count_in_use(database, place.guild_id) >= most:
            raise RefusedError("too_many_tables", most=most)
        if not place.is_private:
            await prove_access(self._services.api, asker, place)
        return settings

    async def _new_id(self, user_id: int, guild_id: int) -> str:
        """One whose name no other table of this person or server has, while names last."""
        database = self._services.database
        near = await queries.tables_of(database, user_id)
        near += await queries.open_in_server(database, guild_id) if guild_id else []
        taken = {name_number(listing.id) for listing in near[: NAME_COUNT * 3 // 4]}
        ids = (table_id_from(secrets.token_bytes()) for _ in count())
        return next(each for each in ids if name_number(each) not in taken)

    async def table_in(
        self, asker: Asker, game: str, place: Place, earlier: Table | None = None
    ) -> Table:
        """A rematch takes its rules and CPUs from the `earlier` table, and all else from today."""
        settings, presenter = await self._check_place(asker, place), self._services.presenters[game]
        options = choices.opening_options(presenter.game, settings)
        if earlier is not None:
            options = replace(earlier.options, extras=earlier.options.extras | options.extras)
        options = choices.with_theme_words(presenter.game, options, settings)
        chosen = self.chosen_language(settings) if place.guild_id else None
        cpus = (player for player in earlier.players if player.level) if earlier else ()
        return Table(
            id=await self._new_id(asker.user_id, place.guild_id),
            game=game,
            guild_id=place.guild_id,
            channel_id=place.channel_id,
            parent_id=place.parent_id,
            language=chosen or (earlier or asker).language,
            created_at=self._services.clock.now(),
            seed=secrets.token_bytes(32),
            options=options,
            players=(await self.seat_for(asker), *cpus),
            can_attach=place.can_attach,
            can_thread=self._services.config.play.threads and place.can_thread,
            purpose=Private() if place.is_private else Public(),
            hints_allowed=earlier.hints_allowed if earlier else True,
            clock_chosen=earlier.clock_chosen if earlier else False,
        )

    async def new_table(self, call: Call, game: str, *, is_private: bool = False) -> Table:
        """A lobby with the caller seated, checked against the limits but not yet stored."""
        return await self.table_in(call, game, place_of(call, is_private=is_private))

    async def open_lobby(self, call: Call, game: str, invited: tuple[int, ...] = ()) -> Match:
        async with self.one_at_a_time(call.user_id, call.guild_id):
            table = replace(await self.new_table(call, game), invited=invited)
            match = await self._services.writer.create(table)
        live = self._actions.messages.tables[match.table.id]
        screen = lobby_screen(live.presenter, match.table)
        await live.channel.open_with(call, screen, call.text("lobby.opened"))
        return match

    async def join(self, call: Call, table_id: str) -> Match:
        async with self.one_at_a_time(call.user_id, 0):
            return await self._services.writer.change(
                table_id, partial(latecomers.join, player=await self.seat_for(call))
            )

    async def open_at_once(self, call: Call, table: Table) -> None:
        """Store a table, deal with no lobby, and answer with the caller's panel."""
        await self._actions.answer_with_panel(
            call, await self._services.writer.create(table, _deal)
        )

    async def open_guided(self, call: Call, game: str) -> None:
        """Or go back to the one that the caller has under way."""
        async with self.one_at_a_time(call.user_id, call.guild_id):
            match = await self.under_way(call, game, Guided())
            match = match or await self._deal_guided(call, game)
        await self._actions.answer_with_panel(call, match)

    async def under_way(self, call: Call, game: str, purpose: Purpose) -> Match | None:
        """A table for this purpose that the caller has not left, and can open from here."""

        def is_near(table: Listing) -> bool:
            is_paused = table.id in self._services.writer.paused
            return table.game == game and call.guild_id in (0, table.guild_id) and not is_paused

        matches = await self._actions.sessions.tables_of(call.user_id, is_near)
        return next(
            (
                match
                for match in matches
                if match.table.purpose == purpose and is_staying(match, call.user_id)
            ),
            None,
        )

    async def _deal_guided(self, call: Call, game: str) -> Match:
        table = await self.new_table(call, game, is_private=True)
        presenter = self._services.presenters[game]
        easy: tuple[Level, ...] = ("easy",)
        lesson = presenter.game.lesson or Lesson(
            choices.with_length(presenter.game, Options(), next(iter(presenter.game.lengths))),
            easy * (max(presenter.game.seat_counts[0], 2) - 1),
            table.seed,
        )
        players = (*table.players, *(Player(level=level) for level in lesson.cpus))
        table = replace(
            table, players=players, options=lesson.options, seed=lesson.seed, purpose=Guided()
        )
        return await self._services.writer.create(table, _deal)


def _deal(blank: Match) -> Change:
    return lobby.deal(blank.game, blank.table)
