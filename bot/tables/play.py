"""Changes to a table in play. Each returns a Change, or raises RefusedError."""

from msgspec.structs import replace

from bot.tables.log import Cause, Note
from bot.tables.match import Change, Match
from bot.tables.model import Onlookers, Player, Table
from engine.game import Refusal, RefusedError, with_entry
from engine.rng import derive_seed


def with_player(table: Table, seat: int, player: Player) -> Table:
    return replace(table, players=with_entry(table.players, seat, player))


def in_play(match: Match) -> Table:
    if match.table.status != "playing":
        raise RefusedError("not_started" if match.table.is_open else "table_over")
    return match.table


def insist_on_a_server(table: Table) -> None:
    if table.shut_out_at is not None:
        raise RefusedError("shut_out")


def seat_of(match: Match, user_id: int) -> int:
    seat = match.table.seat_of(user_id)
    if seat is None:
        raise RefusedError("not_seated")
    return seat


def acting_seat(match: Match, user_id: int, prompt_id: int) -> int:
    """The user's seat, if they may act now. A `prompt_id` of 0 is tied to no prompt."""
    seat = seat_of(match, user_id)
    if not in_play(match).players[seat].is_present:
        raise RefusedError("away")
    insist_on_a_server(match.table)
    if match.table.is_asleep:
        raise RefusedError("asleep")
    if prompt_id and prompt_id != match.prompt_id(seat):
        is_anothers = any(p.id == prompt_id and p.required for p in match.prompts.values())
        raise RefusedError("not_your_turn" if is_anothers else "stale")
    return seat


def applied(match: Match, seat: int, action: object, cause: Cause) -> Change:
    step = match.game.apply(match.state, seat, action)
    if isinstance(step, Refusal):
        raise RefusedError(step.code, **step.details)
    return Change(match.table, step, cause, seat, action)


def move(match: Match, user_id: int, prompt_id: int, action: object) -> Change:
    seat = acting_seat(match, user_id, prompt_id)
    return replace(applied(match, seat, action, "player"), table=_seen(match.table, seat))


def onlooker_move(match: Match, user_id: int, prompt_id: int, action: object) -> Change:
    """The rules and the log know an onlooker only by a number past the last seat."""
    table = in_play(match)
    if table.is_asleep or not table.is_public or table.seat_of(user_id) is not None:
        raise RefusedError("not_seated")
    if all(prompt.id != prompt_id for prompt in match.prompts.values()):
        raise RefusedError("stale")
    mark = derive_seed(table.seed, "onlooker", prompt_id, user_id).hex()[:16]
    marks = tuple(dict.fromkeys((*(table.onlookers.marks if table.onlookers else ()), mark)))
    number = len(table.players) + marks.index(mark)
    step = match.game.apply(match.state, number, action)
    if isinstance(step, Refusal):
        raise RefusedError("not_seated")
    table = replace(table, onlookers=Onlookers(prompt_id, marks))
    return Change(table, step, "player", number, action)


def _seen(table: Table, seat: int) -> Table:
    player = replace(table.players[seat], misses=0, called_until=0.0)
    return replace(with_player(table, seat, player), is_quiet=False)


def show_presence(match: Match, user_id: int) -> Change | None:
    """Whatever a player does shows that they are there. None unless that was in doubt."""
    table, seat = match.table, match.table.seat_of(user_id)
    if seat is None or table.status != "playing" or table.is_asleep:
        return None
    player = table.players[seat]
    is_doubted = player.is_present and (player.misses or player.called_until or table.is_quiet)
    return Change(_seen(table, seat)) if is_doubted else None


def use_hint(match: Match, user_id: int, prompt_id: int) -> Change | None:
    seat = acting_seat(match, user_id, prompt_id)
    if not match.table.hints_allowed:
        raise RefusedError("hints_off")
    player = match.table.players[seat]
    if player.hinted or match.table.is_guided:
        return None
    hinted = with_player(match.table, seat, replace(player, hinted=True))
    return Change(hinted, notes=(Note("hint", seat),))


def prefer(match: Match, user_id: int, flag: str, *, on: bool) -> Change:
    seat = acting_seat(match, user_id, 0)
    player = match.table.players[seat]
    flags = {*player.preferences, flag} if on else {*player.preferences} - {flag}
    return Change(with_player(match.table, seat, replace(player, preferences=tuple(sorted(flags)))))


STAMPS = ("clap", "wow", "laugh")
SECONDS_BETWEEN = 10.0
"""For each seat, and for all onlookers together."""
_MOST_BETWEEN_MOVES = 6


def stamp(match: Match, user_id: int, name: str, now: float) -> Change:
    table, seat = match.table, match.table.seat_of(user_id)
    if name not in STAMPS:
        raise RefusedError("unknown_control")
    if table.status != "playing" or table.is_asleep:
        raise RefusedError("stale")
    stamped = [e for e in match.recent if e.notes and e.notes[0].kind == "stamp"]
    is_too_soon = any(e.notes[0].seat == seat and now - e.at < SECONDS_BETWEEN for e in stamped)
    if is_too_soon or all(
        entry in stamped for entry in match.public_entries[-_MOST_BETWEEN_MOVES:]
    ):
        raise RefusedError("too_many_stamps")
    return Change(table, notes=(Note("stamp", seat, name),))
