"""Opening tables: from a command, as a rematch, or straight into play for one person."""

import secrets
from functools import partial

from msgspec.structs import replace

from bot.inputs.actions import PlayerActions
from bot.refusals import RefusedError
from bot.store import people, servers, words
from bot.store.servers import ServerSettings
from bot.tables import choices, lobby, queries
from bot.tables.match import Match
from bot.tables.model import Player, Table
from bot.tables.writer import table_id_from
from bot.ui.text import Language
from bot.wire.call import Call
from engine.options import Options


class Opener:
    def __init__(self, actions: PlayerActions) -> None:
        self._actions = actions
        self._services = actions.services

    def public_language(self, call: Call, settings: ServerSettings) -> Language:
        chosen = settings.language or self._services.config.play.language
        return call.language if chosen == "auto" or not call.guild_id else chosen

    async def seat_for(self, call: Call) -> Player:
        """The caller as a player, if they may sit at one more table."""
        database, most = self._services.database, self._services.config.limits.tables_per_user
        if len(await queries.seating(database, call.user_id)) >= most:
            raise RefusedError("too_many_seats", most=most)
        flags = await people.preferences(database, call.user_id)
        return Player(call.user_id, call.name, call.language, preferences=flags)

    async def _check_limits(self, guild_id: int, channel_ids: set[int]) -> ServerSettings:
        database, most = self._services.database, self._services.config.limits.tables_per_server
        settings = await servers.load_settings(database, guild_id)
        if settings.channels and channel_ids and channel_ids.isdisjoint(settings.channels):
            raise RefusedError("wrong_channel", channel=settings.channels[0])
        if guild_id and len(await queries.open_in_server(database, guild_id)) >= most:
            raise RefusedError("too_many_tables", most=most)
        return settings

    async def _with_bans(self, options: Options, guild_id: int) -> Options:
        rulings = await words.rulings(self._services.database, guild_id)
        banned = tuple(sorted(key for key, allowed in rulings.items() if not allowed))
        extras = {key: value for key, value in options.extras.items() if key != "banned_words"}
        return replace(options, extras=extras | ({"banned_words": banned} if banned else {}))

    async def new_table(self, call: Call, game: str, *, unlisted: bool = False) -> Table:
        """A lobby with the caller seated, checked against the limits but not yet stored."""
        parent_id = getattr(call.interaction.channel, "parent_id", None)
        unlisted = unlisted or not call.guild_id
        where = set() if unlisted else {call.channel_id, parent_id or 0}
        settings = await self._check_limits(call.guild_id, where)
        sending = "send_messages_in_threads" if parent_id else "send_messages"
        if not unlisted and not (call.bot_may(sending) and call.bot_may("embed_links")):
            raise RefusedError("cannot_post")
        options = choices.opening_options(self._services.presenters[game], settings)
        if self._services.presenters[game].uses_words:
            options = await self._with_bans(options, call.guild_id)
        may_thread = all(map(call.bot_may, ("create_public_threads", "send_messages_in_threads")))
        return Table(
            id=table_id_from(secrets.token_bytes()),
            game=game,
            guild_id=call.guild_id,
            channel_id=call.channel_id,
            language=self.public_language(call, settings),
            created_at=self._services.clock.now(),
            seed=secrets.token_bytes(32),
            options=options,
            players=(await self.seat_for(call),),
            can_attach=call.bot_may("attach_files"),
            can_thread=self._services.config.play.threads and may_thread and not parent_id,
            unlisted=unlisted,
        )

    async def open_lobby(self, call: Call, game: str) -> None:
        match = await self._services.writer.create(await self.new_table(call, game))
        await self._actions.live.tables[match.table.id].channel.answer_with_lobby(call)

    async def open_at_once(self, call: Call, table: Table) -> None:
        """Store a table, deal with no lobby, and answer with the caller's panel."""
        match = await self._services.writer.create(
            table, lambda blank: lobby.deal(blank.game, blank.table)
        )
        await self._actions.answer_with_panel(call, match)

    async def open_guided(self, call: Call, game: str) -> None:
        table = await self.new_table(call, game, unlisted=True)
        cpus = max(self._services.writer.games[game].seat_counts[0], 2) - 1
        players = (*table.players, *[Player(level="easy")] * cpus)
        presenter = self._services.presenters[game]
        shortest = next(iter(presenter.lengths))
        options = choices.with_length(presenter, Options(extras=table.options.extras), shortest)
        await self.open_at_once(call, replace(table, players=players, options=options, guided=True))

    async def rematch(self, call: Call, finished: Match) -> None:
        """Seat the caller at the next match. It starts once the last one's people are all in."""
        old = finished.table
        if old.status != "finished" or old.tag:
            raise RefusedError("stale")
        if old.seat_of(call.user_id) is None:
            raise RefusedError("not_seated")
        table_id, player = table_id_from(old.seed, "rematch"), await self.seat_for(call)
        join = partial(lobby.join, player=player)
        try:
            if await queries.find(self._services.database, table_id):
                raise RefusedError("already_open")
            match = await self._services.writer.create(await self._next_table(old, table_id), join)
        except RefusedError as error:
            if error.refusal.code != "already_open":
                raise
            match = await self._services.writer.change(table_id, join)
        if match.table.has_started and call.on_private_message:
            await self._actions.answer_with_panel(call, match)
        else:
            await call.tell(call.text("lobby.rejoined" if match.table.awaited else "lobby.dealt"))

    async def _next_table(self, old: Table, table_id: str) -> Table:
        await self._check_limits(old.guild_id, set())
        return Table(
            id=table_id,
            game=old.game,
            guild_id=old.guild_id,
            channel_id=old.thread_id or old.channel_id,
            language=old.language,
            created_at=self._services.clock.now(),
            seed=secrets.token_bytes(32),
            options=old.options,
            players=tuple(player for player in old.players if player.level),
            awaited=tuple(p.user_id for p in old.people if p.absence is None or old.unlisted),
            can_attach=old.can_attach,
            unlisted=old.unlisted,
            hints_allowed=old.hints_allowed,
        )
