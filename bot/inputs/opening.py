"""Opening tables: from a command, as a rematch, or straight into play for one person."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from itertools import count
from weakref import WeakValueDictionary

from msgspec.structs import replace

from bot.inputs.actions import PlayerActions
from bot.inputs.place import Place, place_of, place_of_rematch, prove_access
from bot.messages.notices import mute_button, tell_by_dm
from bot.screens.lobby import lobby_screen
from bot.screens.scene import table_control
from bot.store import nudges, people, servers
from bot.store.database import StorageError
from bot.store.servers import ServerSettings
from bot.tables import choices, latecomers, lobby, queries
from bot.tables.match import Change, Match
from bot.tables.model import Guided, Player, Private, Public, Table
from bot.tables.names import NAME_COUNT, name_number, thread_title
from bot.tables.queries import Listing
from bot.tables.writer import Edit, table_id_from
from bot.ui.markup import escape
from bot.ui.screen import Button, Screen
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
    async def _one_at_a_time(self, user_id: int, guild_id: int) -> AsyncIterator[None]:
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

    async def seat_for(self, call: Call) -> Player:
        """The caller as a player, if they may sit at one more table."""
        database, most = self._services.database, self._services.config.limits.tables_per_user
        if len(await queries.tables_of(database, call.user_id)) >= most:
            raise RefusedError("too_many_seats", most=most)
        flags = await people.preferences(database, call.user_id)
        return Player(call.user_id, call.name, call.language, preferences=flags)

    async def _check_place(self, call: Call, place: Place) -> ServerSettings:
        database, most = self._services.database, self._services.config.limits.tables_per_server
        settings = await servers.load_settings(database, place.guild_id)
        is_allowed = not {place.channel_id, place.parent_id}.isdisjoint(settings.channels)
        if settings.channels and not place.is_private and not is_allowed:
            guild = call.interaction.client.get_guild(place.guild_id)
            left = [each for each in settings.channels if not guild or guild.get_channel(each)]
            raise (
                RefusedError("wrong_channel", channel=left[0])
                if left
                else RefusedError("no_channel")
            )
        if place.guild_id and await queries.count_in_use(database, place.guild_id) >= most:
            raise RefusedError("too_many_tables", most=most)
        if not place.is_private:
            await prove_access(self._services.api, call, place)
        return settings

    async def _new_id(self, user_id: int, guild_id: int) -> str:
        """One whose name no other table of this person or server has, while names last."""
        database = self._services.database
        near = await queries.tables_of(database, user_id)
        near += await queries.open_in_server(database, guild_id) if guild_id else []
        taken = {name_number(listing.id) for listing in near[: NAME_COUNT * 3 // 4]}
        ids = (table_id_from(secrets.token_bytes()) for _ in count())
        return next(each for each in ids if name_number(each) not in taken)

    async def _table_in(
        self, call: Call, game: str, place: Place, earlier: Table | None = None
    ) -> Table:
        """A rematch takes its rules and CPUs from the `earlier` table, and all else from today."""
        settings, presenter = await self._check_place(call, place), self._services.presenters[game]
        options = choices.opening_options(presenter.game, settings)
        if earlier is not None:
            options = replace(earlier.options, extras=earlier.options.extras | options.extras)
        chosen = self.chosen_language(settings) if place.guild_id else None
        cpus = (player for player in earlier.players if player.level) if earlier else ()
        return Table(
            id=await self._new_id(call.user_id, place.guild_id),
            game=game,
            guild_id=place.guild_id,
            channel_id=place.channel_id,
            parent_id=place.parent_id,
            language=chosen or (earlier or call).language,
            created_at=self._services.clock.now(),
            seed=secrets.token_bytes(32),
            options=options,
            players=(await self.seat_for(call), *cpus),
            can_attach=place.can_attach,
            can_thread=self._services.config.play.threads and place.can_thread,
            purpose=Private() if place.is_private else Public(),
            hints_allowed=earlier.hints_allowed if earlier else True,
            clock_chosen=earlier.clock_chosen if earlier else False,
        )

    async def new_table(self, call: Call, game: str, *, is_private: bool = False) -> Table:
        """A lobby with the caller seated, checked against the limits but not yet stored."""
        return await self._table_in(call, game, place_of(call, is_private=is_private))

    async def open_lobby(self, call: Call, game: str, invited: tuple[int, ...] = ()) -> Match:
        async with self._one_at_a_time(call.user_id, call.guild_id):
            table = replace(await self.new_table(call, game), invited=invited)
            match = await self._services.writer.create(table)
        live = self._actions.messages.tables[match.table.id]
        screen = lobby_screen(live.presenter, match.table)
        await live.channel.open_with(call, screen, call.text("lobby.opened"))
        return match

    async def join(self, call: Call, table_id: str) -> Match:
        async with self._one_at_a_time(call.user_id, 0):
            return await self._services.writer.change(table_id, _joining(await self.seat_for(call)))

    async def open_at_once(self, call: Call, table: Table) -> None:
        """Store a table, deal with no lobby, and answer with the caller's panel."""
        await self._actions.answer_with_panel(
            call, await self._services.writer.create(table, _deal)
        )

    async def open_guided(self, call: Call, game: str) -> None:
        """Or go back to the one that the caller has under way."""
        async with self._one_at_a_time(call.user_id, call.guild_id):
            match = await self._guided_under_way(call, game) or await self._deal_guided(call, game)
        await self._actions.answer_with_panel(call, match)

    async def _guided_under_way(self, call: Call, game: str) -> Match | None:
        def is_near(table: Listing) -> bool:
            is_paused = table.id in self._services.writer.paused
            return table.game == game and call.guild_id in (0, table.guild_id) and not is_paused

        matches = await self._actions.sessions.tables_of(call.user_id, is_near)
        return next((match for match in matches if match.table.is_guided), None)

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

    async def rematch(self, call: Call, finished: Match) -> Match:
        """Seat the caller at the next match. It starts once the last one's people are all in.

        An onlooker who comes after that waits for a CPU's seat, and is not answered here.
        """
        old = finished.table
        if old.status != "finished" or old.is_scheduled:
            raise RefusedError("stale")
        has_played = old.seat_of(call.user_id) is not None
        if not old.is_public and not has_played:
            raise RefusedError("not_seated")
        async with self._one_at_a_time(call.user_id, old.guild_id):
            match, is_new = await self._sit_at_rematch(call, old)
        if match.table.has_started and call.on_private_message:
            await self._actions.answer_with_panel(call, match)
        elif match.table.seat_of(call.user_id) is not None:
            await call.tell(call.text("lobby.rejoined" if match.table.awaited else "lobby.dealt"))
        if is_new and has_played:
            await self._offer_rematch(call, old, match.table)
        return match

    async def _next_match(self, old: Table) -> tuple[str, Match | None]:
        """The open rematch, or else the id for one. Every process comes to the same id."""
        for attempt in count():
            table_id = table_id_from(old.seed, "rematch", *[attempt] * bool(attempt))
            if not await queries.find(self._services.database, table_id):
                break
            table = await queries.load(self._services.database, table_id)
            if table and table.is_open:
                return table_id, await self._services.writer.load(table_id)
        return table_id, None

    async def _sit_at_rematch(self, call: Call, old: Table) -> tuple[Match, bool]:
        writer = self._services.writer
        table_id, match = await self._next_match(old)
        if match is None:
            table = await self._table_in(call, old.game, place_of_rematch(call, old), old)
            caller, *cpus = table.players
            awaited = tuple(p.user_id for p in old.people if p.absence is None or not old.is_public)
            table = replace(
                table,
                id=table_id,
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
        elif match.table.seat_of(call.user_id) is not None:
            return match, False
        return await writer.change(table_id, _joining(await self.seat_for(call))), False

    async def _offer_rematch(self, call: Call, old: Table, new: Table) -> None:
        database, occasion = self._services.database, str(call.interaction.id)
        awaited = [user_id for user_id in new.awaited if new.seat_of(user_id) is None]
        asked: list[int] = []
        with suppress(StorageError):
            asked = await nudges.take(database, call.user_id, awaited, occasion, call.at)
        for player in old.people:
            if player.user_id in asked:
                text = self._services.presenters[old.game].catalog[player.language]
                line = text("dm.rematch", name=escape(call.name), game=thread_title(new, text))
                accept = Button(text("button.rematch"), table_control(old.id, "rematch"), "success")
                offer = Screen(content=line, rows=((accept, mute_button(call.user_id, text)),))
                await tell_by_dm(self._services, player.user_id, offer, f"{new.id}-offer")


def _deal(blank: Match) -> Change:
    return lobby.deal(blank.game, blank.table)


def _joining(player: Player) -> Edit:
    return partial(latecomers.join, player=player)
