"""Changes to a table before play. Each returns a Change, or raises RefusedError."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from bot.tables.cpus import next_cpu
from bot.tables.log import Note
from bot.tables.match import Change, Match
from bot.tables.model import Player, Table
from bot.ui.text import Language
from engine.game import AnyGame, Level, RefusedError
from engine.options import Options

CPU_LEVELS: tuple[Level, ...] = ("easy", "normal", "hard")
HINTS_RULE = "hints"
NO_CLOCK = "none"
MOST_INVITED = 20


def _in_lobby(match: Match) -> Table:
    if match.table.status != "lobby":
        raise RefusedError("already_started" if match.table.is_open else "table_over")
    return match.table


def _as_member(match: Match, user_id: int) -> Table:
    """Anyone seated may arrange the table, so that it never waits on one absent host."""
    table = _in_lobby(match)
    if table.seat_of(user_id) is None:
        raise RefusedError("join_first")
    return table


def check_welcome(table: Table, user_id: int) -> None:
    if table.seat_of(user_id) is not None:
        raise RefusedError("already_seated")
    if table.invitees_only and user_id not in table.expected:
        raise RefusedError("invitees_only")


def join(match: Match, player: Player) -> Change:
    table, most = _in_lobby(match), match.game.seat_counts[-1]
    check_welcome(table, player.user_id)
    # A rematch keeps a seat for each person of the last match.
    kept = set() if player.user_id in table.awaited else set(table.awaited)
    if len(kept | {other.user_id for other in table.people}) >= most:
        raise RefusedError("table_full")
    cpus = tuple(other for other in table.players if other.level)
    if len(table.players) == most:
        cpus = cpus[:-1]
    table = replace(table, players=(*table.people, player, *cpus))
    if table.awaited and all(table.seat_of(user) is not None for user in table.awaited):
        return deal(match.game, table)
    return Change(table)


def leave(match: Match, user_id: int) -> Change:
    table = _as_member(match, user_id)
    table = replace(table, players=tuple(p for p in table.players if p.user_id != user_id))
    if table.invitees_only and user_id not in table.invited:
        table = replace(table, invited=(*table.invited, user_id))
    if not table.people:
        table = replace(table, status="closed", close_reason="empty")
    return Change(table)


def invite(match: Match, user_id: int, invitees: Sequence[int]) -> Change:
    table = _as_member(match, user_id)
    invited = tuple(dict.fromkeys((*table.invited, *invitees)))
    if len(invited) > MOST_INVITED:
        raise RefusedError("too_many_invited", most=MOST_INVITED)
    return Change(replace(table, invited=invited))


def set_invitees_only(match: Match, user_id: int, *, on: bool) -> Change:
    return Change(replace(_as_member(match, user_id), invitees_only=on))


def add_cpu(match: Match, user_id: int) -> Change:
    table = _as_member(match, user_id)
    if len(table.players) == match.game.seat_counts[-1]:
        raise RefusedError("table_full")
    return Change(replace(table, players=(*table.players, next_cpu("normal", table.players))))


def set_cpu(match: Match, user_id: int, index: int, level: Level | None) -> Change:
    """Swap the table's `index`th CPU for another of this level, or remove it."""
    table = _as_member(match, user_id)
    cpus = [player for player in table.players if player.level]
    if index not in range(len(cpus)):
        raise RefusedError("stale")
    cpus[index : index + 1] = [next_cpu(level, cpus, cpus[index].regular)] if level else []
    return Change(replace(table, players=(*table.people, *cpus)))


def set_options(match: Match, user_id: int, choose: Callable[[Options], Options]) -> Change:
    table = _as_member(match, user_id)
    return Change(replace(table, options=choose(table.options)))


def set_pace(match: Match, user_id: int, choose: Callable[[Options], Options] | None) -> Change:
    """None asks for no clock, which holds for as long as the player is alone."""
    table = _as_member(match, user_id)
    options = choose(table.options) if choose else table.options
    return Change(replace(table, options=options, clock_chosen=choose is not None))


def with_rule(game: AnyGame, options: Options, choice: str) -> Options:
    """Set a house rule from a menu's `key=value`."""
    for rule in game.house_rules:
        for value in rule.choices:
            if choice == f"{rule.key}={value}":
                return replace(options, rules=options.rules | {rule.key: value})
    raise RefusedError("unknown_control")


def set_rule(match: Match, user_id: int, choice: str) -> Change:
    table = _as_member(match, user_id)
    if choice in (f"{HINTS_RULE}={True}", f"{HINTS_RULE}={False}"):
        return Change(replace(table, hints_allowed=choice.endswith(str(True))))
    table = replace(table, options=with_rule(match.game, table.options, choice))
    is_clock = choice.startswith("turn_seconds=")
    return Change(replace(table, clock_chosen=True) if is_clock else table)


def set_language(match: Match, user_id: int, language: Language) -> Change:
    return Change(replace(_as_member(match, user_id), language=language))


def start(match: Match, user_id: int, thread_id: int = 0) -> Change:
    return deal(match.game, replace(_as_member(match, user_id), thread_id=thread_id))


def deal(game: AnyGame, table: Table) -> Change:
    """Begin play, with a CPU in each seat that the game needs and nobody took."""
    players = table.players
    while len(players) < game.seat_counts[0]:
        players += (next_cpu("normal", players),)
    options = table.options.with_preferences(
        {seat: player.preferences for seat, player in enumerate(players) if player.user_id}
    )
    step = game.setup(options, [player.is_present for player in players], table.seed)
    table = replace(table, status="playing", options=options, players=players, awaited=())
    return Change(table, step, notes=(Note("started"),))
