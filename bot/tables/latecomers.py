"""Joining a match that has begun: an onlooker waits for the next deal, and takes a CPU's seat."""

from typing import Literal

from msgspec.structs import replace

from bot.tables import lobby
from bot.tables.log import Note
from bot.tables.match import Change, Match
from bot.tables.model import Player, Table
from bot.tables.purpose import Public
from engine.game import RefusedError, Step, with_entry


def may_be_joined(table: Table) -> bool:
    return table.status == "playing" and table.purpose == Public() and bool(table.cpu_seats)


def is_waiting(table: Table, user_id: int) -> bool:
    return any(player.user_id == user_id for player in table.latecomers)


def join(match: Match, player: Player) -> Change | None:
    """Sit down in a lobby, or wait for a seat in a match."""
    table = match.table
    if table.status != "playing":
        return lobby.join(match, player)
    if is_waiting(table, player.user_id):
        return None
    lobby.check_welcome(table, player.user_id)
    if not may_be_joined(table) or len(table.latecomers) >= len(table.cpu_seats):
        raise RefusedError("table_full")
    return Change(replace(table, latecomers=(*table.latecomers, player)))


def stop_waiting(match: Match, user_id: int) -> Change | None:
    table = match.table
    if not (table.is_open and is_waiting(table, user_id)):
        return None
    others = tuple(player for player in table.latecomers if player.user_id != user_id)
    return Change(replace(table, latecomers=others))


def seated_at_a_deal(match: Match, change: Change) -> Change:
    """Add to a change that deals anew that each latecomer takes a seat."""
    table, step, game, notes = change.table, change.step, match.game, change.notes
    if not (table.latecomers and step and any(type(e.fact) is game.deal_fact for e in step.events)):
        return change
    # From the last seat back, so that CPUs with no name keep their numbers.
    for player, seat in zip(table.latecomers, reversed(table.cpu_seats), strict=False):
        handed = game.hand_over(step.state, seat, human=True)
        step = Step(handed.state, step.events + handed.events)
        seated = replace(player, joined_at=match.table.seq + 1)
        table = replace(table, players=with_entry(table.players, seat, seated))
        notes += (Note("joined", seat),)
    return replace(change, table=replace(table, latecomers=()), step=step, notes=notes)


def awaited_by_latecomers(match: Match) -> Literal["deal", "rematch"]:
    return "deal" if match.game.may_deal_again(match.state) else "rematch"
