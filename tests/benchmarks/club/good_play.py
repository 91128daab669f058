"""Brings a table to the brink of a result, which random presses would never reach."""

from contextlib import suppress
from unittest.mock import patch

from bot.tables import absence, play
from engine.game import RefusedError
from engine.rng import Rng, derive_seed


def _good_moves(match, rng):
    game, state, moves, turns = match.game, match.state, [], []
    most = rng.choice((5, 400, 400))
    while (prompts := game.prompts(state)) and len(moves) < most:
        seat, seed = prompts[0].seat, derive_seed(match.table.seq, len(moves))
        turns += [len(moves)] * prompts[0].required
        moves.append((seat, game.choose(game.view(state, seat), "easy", Rng(seed))))
        step = game.apply(state, *moves[-1])
        state = step.state
        if any(type(event.fact) is game.result_fact for event in step.events):
            break
    left = rng.choice((0, 0, 1, 2))
    return moves[: turns[-left]] if 0 < left <= len(turns) else moves


async def play_well(club, table_id, rng):
    writer, now = club.bot.services.writer, club.clock.now

    def edit(match):
        player = match.table.players[seat]
        if player.is_present:
            return play.move(match, player.user_id, 0, action)
        return absence.cpu_move(match, match.table.timer_of(seat), action, now())

    match = await writer.load(table_id)
    await club.bot.sessions.rouse(match.table)
    # Drawing every move would take most of the time.
    with patch.object(writer, "on_change", []), suppress(RefusedError):
        for seat, action in _good_moves(match, rng):  # noqa: B007
            match = await writer.change(table_id, edit)
    writer.publish(match)
