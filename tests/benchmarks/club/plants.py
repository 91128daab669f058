"""Faults that the club's rules must find. Each is a patch that takes one safeguard out."""

import pkgutil
from unittest.mock import AsyncMock, patch

from msgspec.structs import replace

from bot.tables.match import Match


def _wrap(target, wrapper):
    """Replace a function or method by `wrapper`, which is given the original first."""
    original = pkgutil.resolve_name(target)
    return patch(target, lambda *args, **named: wrapper(original, *args, **named))


def _with_table(match, **changes):
    return Match(
        replace(match.table, **changes), match.game, match.state, match.recent, match.rulings
    )


def second_time_out():
    return _wrap(
        "bot.tables.absence.time_out",
        lambda time_out, match, *rest: time_out(_with_table(match, is_quiet=False), *rest),
    )


def unwatched_result():
    return patch("bot.tables.absence._ends_a_game", return_value=False)


def endless_breaks():
    return _wrap(
        "bot.tables.absence.call_break",
        lambda call, match, *rest: call(_with_table(match, turns=match.table.turns + 1), *rest),
    )


def endless_votes():
    return _wrap(
        "engine.tanen.doubt._take_back",
        lambda take_back, state, *rest: take_back(replace(state, lost_votes=0), *rest),
    )


def silent_stand_in():
    return patch("bot.messages.reminders.Reminders._tell_of_a_stand_in", AsyncMock())


def deaf_channel():
    """A channel hears only the tables in memory."""

    async def hear(original, typed, table, message):
        is_running = table.match.table.id in typed._actions.sessions.running
        return await original(typed, table, message) if is_running else "chat"

    return _wrap("bot.inputs.typed.Typed._hear", hear)


def first_table_wins():
    return patch("bot.inputs.typed.meant", lambda tables: [tables[0].match])


def unasked_rematch():
    """An onlooker's rematch is offered to nobody."""

    async def offer(original, rematches, call, old, new):
        if old.seat_of(call.user_id) is not None:
            await original(rematches, call, old, new)

    return _wrap("bot.inputs.rematches.Rematches.offer", offer)


def untold_closing():
    return patch("bot.messages.channel.ChannelMessage._tell_who_waited", AsyncMock())


def kept_in_the_night():
    """A tap on Join at any time in a round outweighs leaving its table."""

    def score(original, night, table_id, scores, otherwise):
        scores = {user_id: each._replace(away_since=0) for user_id, each in scores.items()}
        return original(night, table_id, scores, otherwise)

    return _wrap("cogs.night.flow.score", score)


def untold_night():
    return patch("cogs.night.runner.tell_people", AsyncMock())


PLANTS = {
    plant.__name__: plant
    for plant in (
        *(second_time_out, unwatched_result, endless_breaks, endless_votes, silent_stand_in),
        *(deaf_channel, first_table_wins, unasked_rematch, untold_closing),
        *(kept_in_the_night, untold_night),
    )
}
