"""What a player does in private shows on nobody else's screen, however often they do it."""

import pytest

from bot.screens.panel import panel_screen
from bot.screens.panel_state import PanelState
from bot.screens.table import channel_screen
from bot.tables import play
from engine.catalog import NAMES
from engine.rng import Rng, derive_seed
from tests.cogs.mahjong.support import Seated, snapshot
from tests.harness.club import control
from tests.harness.monkey import Monkey


def others_messages(club, actor):
    places = [club.channel, *(person.dm for person in club.people if person is not actor)]
    return [(m.id, m.edited, snapshot(m)) for place in places for m in place.messages]


async def test_spelling_changes_no_other_message_even_across_a_restart(club):
    table = Seated(club, await club.table("mahjong", club.people[:4]), club.people[:4])
    await table.discard_drawn((await table.state()).turn)
    await club.wait(10)
    waiting = min({0, 1, 2, 3} - (await table.match()).prompts.keys())
    actor, in_channel = club.people[waiting], club.channel.messages[-1]
    await club.press(club.elk, in_channel, control(in_channel, "stamp"))
    await club.wait(9)
    before = others_messages(club, actor)
    assert "discard" in str(before) and "elk: 👏" in str(before)

    tiles = (await table.state()).hands[waiting].tiles
    for number in range(60):
        await club.force(actor, table.panel(waiting), f"g:{table.id}:0:spell:{tiles[number % 9]}")
        await club.force(actor, table.panel(waiting), f"g:{table.id}:0:undo:")
    assert sum(entry.seat == waiting for entry in await club.log(table.id)) >= 100
    assert others_messages(club, actor) == before
    await club.restart(downtime=0)
    assert [seen for *_, seen in others_messages(club, actor)] == [seen for *_, seen in before]


def screens_but(seat, presenter, match):
    seats = set(range(len(match.table.players))) - {seat}
    panels = (panel_screen(presenter, match, each, PanelState(), in_dm=True) for each in seats)
    return [channel_screen(presenter, match), *panels]


@pytest.mark.parametrize("game", NAMES)
async def test_no_run_of_hidden_changes_alters_another_screen_at_any_point(club, game):
    table = Monkey(club, await club.table(game, club.people[:4], preset="quick"), club.people[:4])
    rng = Rng(derive_seed(game))
    for _ in range(6):
        if not (match := await table.play(4)).table.is_open:
            break
        await club.force(club.fox, table.panel(club.fox), f"t:{table.table_id}:0:stamp:clap")
        match, seat = await table.match(), rng.below(4)
        presenter = club.bot.actions.presenter(match)
        before = screens_but(seat, presenter, match)
        for number in range(60):
            hidden = play.prefer(match, club.people[seat].id, "confirm", on=bool(number % 2))
            match = match.after(hidden, club.clock.now() + number)
        assert screens_but(seat, presenter, match) == before
