"""A round's tables: dealing them, reading their results, and closing those that run late."""

from contextlib import suppress
from functools import partial

import msgspec
from msgspec.structs import replace

from bot.messages.services import Services
from bot.screens.presenter import Presenter
from bot.store import people
from bot.store.servers import ServerSettings
from bot.tables import choices, lobby, queries, upkeep
from bot.tables.match import Match
from bot.tables.model import Player, Table
from bot.tables.purpose import NightRound
from bot.tables.result import seat_results
from cogs.night import flow, storage
from cogs.night.flow import DRAW, WALKED_OUT, Score, points_for
from cogs.night.model import Night
from engine.game import RefusedError
from engine.options import Options
from engine.rng import Rng, derive_seed

_SLOWEST_PACE = "relaxed"


def night_options(presenter: Presenter, settings: ServerSettings) -> Options:
    """The server's house rules, at a length and a pace that fit in a round."""
    options = choices.opening_options(presenter.game, settings)
    options = choices.with_length(presenter.game, options, presenter.game.opening_length)
    if slowest := presenter.game.paces.get(_SLOWEST_PACE):
        seconds = options.resolve(presenter.game.house_rules)["turn_seconds"]
        if int(seconds) > int(slowest["turn_seconds"]):
            return choices.with_pace(presenter.game, options, _SLOWEST_PACE)
    return options


async def _table(services: Services, night: Night, table_id: str) -> Table:
    players = [
        Player(
            entrant.user_id,
            entrant.name,
            entrant.language,
            preferences=await people.preferences(services.database, entrant.user_id),
            titles=await people.titles(services.database, entrant.user_id),
        )
        for entrant in night.entrants
        if entrant.table_id == table_id
    ]
    return Table(
        id=table_id,
        game=night.game,
        guild_id=night.guild_id,
        channel_id=night.channel_id,
        parent_id=night.parent_id,
        language=night.language,
        created_at=services.clock.now(),
        seed=derive_seed(night.seed, "deal", table_id),
        options=night.options,
        players=tuple(Rng(derive_seed(night.seed, table_id)).sample(players, len(players))),
        can_attach=night.can_attach,
        can_thread=night.can_thread,
        purpose=NightRound(night.id),
        hints_allowed=False,
    )


async def deal(services: Services, night: Night) -> Night:
    """Safe to repeat if it is cut short, as the tables' ids are stored first."""
    for table_id in night.table_ids:
        table = await _table(services, night, table_id)
        if table.people:
            with suppress(RefusedError), services.writer.guard(table_id):
                await services.writer.create(table, lambda new: lobby.deal(new.game, new.table))
    return await storage.change(services.database, night.id, partial(replace, is_dealt=True))


def _scores(match: Match) -> dict[int, Score]:
    """A match that was cut short is a draw among those who stayed."""
    table = match.table
    places = (1,) * len(table.players)
    if match.outcome:
        places = tuple(seat.place for seat in seat_results(table, match.outcome))
    return {
        player.user_id: Score(points_for(places, seat))
        if player.is_present
        else Score(WALKED_OUT, player.absence, player.away_since)
        for seat, player in enumerate(table.players)
        if player.user_id
    }


async def _result(services: Services, table_id: str) -> dict[int, Score] | None:
    """None while the table plays. One that is paused or gone has no scores."""
    if table_id in services.writer.paused:
        return {}
    query = "SELECT 1 FROM tables WHERE id = $1 AND status = 'playing'"
    if await services.database.fetch(query, table_id):
        return None
    try:
        return _scores(await services.writer.refresh(table_id))
    except RefusedError:
        return {}


async def collect(services: Services, night: Night) -> Night:
    """Count the tables that have ended. It reads the database, so any process may end one."""
    for table_id in night.unscored if night.is_dealt else ():
        if (scores := await _result(services, table_id)) is not None:
            count = partial(flow.score, table_id=table_id, scores=scores, otherwise=Score(DRAW))
            night = await storage.change(services.database, night.id, count)
    return night


async def still_playing(services: Services, night: Night) -> list[Table]:
    tables = []
    for table_id in night.unscored:
        with suppress(msgspec.DecodeError):
            tables.append(await queries.load(services.database, table_id))
    return [table for table in tables if table and table.is_open]


async def close_late_tables(services: Services, night: Night) -> None:
    for table_id in night.unscored:
        with suppress(RefusedError):
            await services.writer.change(table_id, partial(upkeep.close, reason="time_up"))
