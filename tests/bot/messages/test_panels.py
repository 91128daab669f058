"""The lowest panel in a DM is the live one, whatever was cut short or is waiting for the budget."""

from collections import OrderedDict
from contextlib import asynccontextmanager

import pytest

from bot.store import people
from bot.ui.screen import Card, Picture, Screen
from bot.wire.budget import Ticket, Urgency
from tests.harness.club import control, controls
from tests.harness.monkey import Monkey


@pytest.fixture
async def table(club):
    """Mad Tanen, with fox to speak."""
    seated = club.people[:3]
    table = Monkey(club, await club.table("tanen", seated), seated)
    await table.until_turn_of(club.fox)
    return table


def panels(person):
    return [message for message in person.dm.messages if message.embeds]


async def pass_turn(club, person):
    """Without waiting for the bot to come to rest."""
    await club.discord.until(lambda: controls(club.panel(person), "pass"))
    await person.click(club.panel(person), control(club.panel(person), "pass"))


@asynccontextmanager
async def no_budget_for_refreshes(club):
    class Unserved(OrderedDict):
        def __bool__(self):
            return False

    budget = club.bot.services.api.budget
    budget.queues[Urgency.REFRESH] = Unserved()
    try:
        yield
    finally:
        budget.queues[Urgency.REFRESH] = OrderedDict(budget.queues[Urgency.REFRESH].items())
        await Ticket().wait_in(budget)
        await club.settle()


async def test_a_panel_sent_just_before_a_crash_is_kept_up(club, table):
    club.discord.age_tokens()
    club.discord.faults.fail_next(f"POST /channels/{club.fox.dm.id}/messages", 503, after=True)
    await club.type(club.fox, "?")
    old, new = panels(club.fox)
    await club.restart()
    assert panels(club.fox) == [new] and old.deleted
    await pass_turn(club, club.fox)
    await club.settle()
    await table.until_turn_of(club.fox)
    assert panels(club.fox) == [new] and controls(new, "say")


async def test_a_follow_up_whose_fate_is_unknown_is_taken_up_even_if_new_dms_are_barred(
    club, table
):
    club.discord.faults.fail_next("POST /webhooks/", 503, after=True)
    await club.type(club.fox, "?")
    club.discord.faults.fail_next(f"POST /channels/{club.fox.dm.id}/", 403, 20026)
    _, new = panels(club.fox)
    await club.restart()
    await pass_turn(club, club.fox)
    await table.until_turn_of(club.fox)
    assert panels(club.fox) == [new] and controls(new, "say")


async def test_an_old_panel_is_deleted_even_after_a_crash(club, table):
    club.discord.age_tokens()
    club.discord.faults.fail_next(f"DELETE /channels/{club.fox.dm.id}/", 503)
    await club.type(club.fox, "?")
    _, new = panels(club.fox)
    await club.restart()
    assert panels(club.fox) == [new]


async def test_a_prompt_does_not_wait_behind_a_deletion_or_a_refresh(club, table):
    club.discord.age_tokens()
    async with no_budget_for_refreshes(club):
        club.cat.type(club.cat.dm, "?")
        await club.discord.until(lambda: len(panels(club.cat)) == 2)
        for person in (club.fox, club.owl, club.cat):
            await pass_turn(club, person)
    assert len(panels(club.cat)) == 1


async def test_a_fresh_token_ends_a_wait_for_the_budget(club, table):
    club.discord.age_tokens()
    waiting = club.panel(club.cat)
    async with no_budget_for_refreshes(club):
        await pass_turn(club, club.fox)
        await club.discord.until(lambda: len(club.bot.services.api.budget.queues[Urgency.REFRESH]))
        await club.cat.click(waiting, f"t:{table.table_id}:0:hand:")
        await club.owl.click(club.panel(club.owl), f"t:{table.table_id}:0:take_hint:")
        await club.discord.until(lambda: "used a hint" in waiting.content)


async def test_screens_whose_hashes_collide_are_told_apart(club, table):
    panel = club.bot.messages.of(table.table_id).panels[club.fox.id].in_dm.showing
    one, other = (Screen(cards=(Card(picture=Picture("", bytes, (n,))),)) for n in (-1, -2))
    assert hash(one) == hash(other)
    with panel.writing() as write:
        write.screen = one
    assert panel.shows(one) and not panel.shows(other)


async def test_a_preference_keeps_those_set_at_other_tables(club):
    table = Monkey(club, await club.table("majoris", [club.fox]), [club.fox])
    await people.set_preference(club.database, club.fox.id, "from_elsewhere", on=True)
    for choice, flags in (("off", {"majoris_skip_confirming"}), ("on", set())):
        await club.force(
            club.fox, table.panel(club.fox), f"g:{table.table_id}:0:confirming:{choice}"
        )
        stored = await people.preferences(club.database, club.fox.id)
        assert set(stored) == {"from_elsewhere", *flags}


async def test_a_tap_on_a_panel_that_awaits_deletion_leaves_the_lowest_one_live(club, table):
    club.discord.age_tokens()
    async with no_budget_for_refreshes(club):
        club.fox.type(club.fox.dm, "?")
        await club.discord.until(lambda: len(panels(club.fox)) == 2)
        old, new = panels(club.fox)
        await club.discord.until(lambda: len(club.bot.services.api.budget.queues[Urgency.REFRESH]))
        await club.fox.click(old, control(old, "pass"))
        for person in (club.owl, club.cat):
            await pass_turn(club, person)
    assert panels(club.fox) == [new] and "fox passes" in club.public_text()
