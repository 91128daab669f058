"""Every button of every kind of panel is tapped twice, at one spot on a phone's screen."""

import copy

import pytest
from msgspec.structs import replace

from bot.tables.match import Change
from engine.game import Step
from tests.cogs.mahjong.support import LACKING_E, THEMED, Seated
from tests.cogs.majoris.support import Seat
from tests.cogs.tanen.support import keep_cards, say
from tests.engine.majoris.support import position
from tests.harness.club import control, controls
from tests.harness.phone import club_on_a_phone
from tests.harness.setup import guarded

BETWEEN_TAPS, A_LOOK = 0.4, 1.1

_SPOTS = """() => Object.fromEntries(
  [...document.querySelectorAll("#measured > :last-child button.control:enabled")].map((button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    return [button.dataset.id, [x + width / 2, y + height / 2]];
  }))"""
_UNDER = """([x, y]) => {
  const button = document.elementFromPoint(x, y)?.closest("button.control:enabled");
  return button?.dataset.id;
}"""


class Fidget:
    """Tries each button of a panel twice, and puts the table back as it was after each."""

    def __init__(self, phone, table_id):
        self.phone, self.club, self.id = phone, phone.club, table_id
        self.tried, self.refused = set(), set()

    async def _in_page(self, person, script, *arguments):
        await self.phone.measure(*person.dm.messages[-2:])
        return await self.phone.page.evaluate(script, *arguments)

    async def _stakes(self):
        """All that a tap could cost. Words that were only laid out can be undone."""
        match, log = await self.club.match(self.id), await self.club.log(self.id)
        moves = [entry.seq for entry in log if b'"Arrange"' not in bytes(entry.action)]
        tables = await self.club.database.fetch("SELECT COUNT(*) FROM tables")
        return moves, match.table.players, match.table.sleep, tables

    async def _twice(self, person, button, spot):
        club = self.club
        if (await club.click(person, club.panel(person), button)).modal:
            return
        await club.wait(BETWEEN_TAPS)
        stakes = await self._stakes()
        second = await self._in_page(person, _UNDER, spot)
        if second and second != button:
            message = next(m for m in person.dm.messages[::-1] if second in str(m.components))
            with guarded():
                answer = await club.click(person, message, second)
            assert await self._stakes() == stakes, (button, second)
            if "only just changed" in str(answer.answer):
                self.refused.add((verb_of(button), verb_of(second)))

    async def try_everything(self, person):
        club, states = self.club, self.club.bot.services.panel_states
        await club.wait(A_LOOK)
        before, shown = await club.match(self.id), copy.copy(states.of(self.id, person.id))
        began = club.clock.now()

        def put_back(match):
            late = club.clock.now() - began
            timers = tuple(replace(t, deadline=t.deadline + late) for t in before.table.timers)
            table = replace(before.table, seq=match.table.seq, timers=timers)
            return Change(table, Step(before.state))

        for button in await self._in_page(person, _SPOTS):
            await self._twice(person, button, (await self._in_page(person, _SPOTS))[button])
            self.tried.add(verb_of(button))
            match = await club.bot.services.writer.change(self.id, put_back)
            await club.slash(person, "hand", person.dm)
            state = states.touch(self.id, person.id)
            state.show(shown.shown, shown.prompt_id)
            state.last_move = None
            await club.bot.messages.update_panels(match, person.id)
            await club.wait(A_LOOK)


def verb_of(button):
    parts = button.split(":")
    return parts[3] if parts[0] in "gt" else parts[0]


@pytest.fixture
async def phone(tmp_path):
    async with club_on_a_phone(tmp_path, "en") as (_, found):
        yield found


async def test_mahjong(phone):
    club = phone.club
    table = await Seated.at(club, {0: LACKING_E + "ぽ"}, "えぴぷ", humans=2)
    fidget = Fidget(phone, table.id)

    async def after(step, seat=0):
        await step
        await fidget.try_everything(table.people[seat])

    await after(table.type(0, "りんご しじみ ひかり たぬき"))
    await after(table.tap(0, "attach"))
    await table.tap(0, "done")
    await table.type(0, THEMED)
    await after(table.tap(0, "spell"))
    await after(table.tap(0, "break"))
    await table.tap(0, "spell")
    await table.tap(0, "done")
    await after(club.press(club.fox, table.panel(0), control(table.panel(0), "hint")))
    await after(club.press(club.fox, table.panel(0), control(table.panel(0), "take_hint")))
    await after(table.tap(0, "riichi"))
    await table.tap(0, "back")
    await after(table.tap(0, "discard", "ぽ"), 1)
    await after(table.tap(1, "call"), 1)
    await after(table.tap(1, "call_tile", "ぽ"), 1)
    await table.tap(1, "pass")
    await after(table.tap(1, "discard", "え"))
    await after(table.tap(0, "ron"))
    await table.pick(0, "themed", 0)
    await after(table.tap(0, "declare"), 1)
    assert fidget.tried >= {
        "discard",
        "done",
        "attach",
        "ron",
        "pass",
        "declare",
        "accept",
        "pause",
    }
    assert ("done", "riichi") in fidget.refused


async def test_majoris(phone):
    club = phone.club
    fox = Seat(club, club.fox, await club.table("majoris", [club.fox, club.owl]))
    fidget = Fidget(phone, fox.table_id)
    await fox.face(position("SFFOO", "OKF", "MMM", deck="MMMMMM"))
    await fidget.try_everything(club.owl)
    for step in ("", "F", "F@1,1", "O@5,0", "K", "K@1,0", "K@1,0>5,0"):
        if step:
            await fox.forge("pick", step)
        await fidget.try_everything(club.fox)
    await club.slash(club.fox, "leave", club.fox.dm)
    await fidget.try_everything(club.fox)
    await club.hint(club.fox, (await club.slash(club.fox, "hand", club.fox.dm)).message)
    await fidget.try_everything(club.fox)
    assert fidget.tried >= {"pick", "play", "back", "cancel", "look", "confirming", "leave"}
    assert ("pick", "play") in fidget.refused


async def test_mad_tanen(phone):
    club, people = phone.club, phone.club.people[:3]
    fidget = Fidget(phone, await club.table("tanen", people))
    await fidget.try_everything(club.fox)
    await keep_cards(club, people)
    state = (await club.match(fidget.id)).state
    speaker, other = people[state.turn], people[state.turn - 1]
    for person in (speaker, other):
        await fidget.try_everything(person)
    await say(club, speaker, state.kana + "ぬへもら")
    assert controls(club.panel(other), "yes")
    for person in (speaker, other):
        await fidget.try_everything(person)
    await club.press(other, club.panel(other), control(club.panel(other), "pause"))
    await fidget.try_everything(other)
    assert fidget.tried >= {"keep", "say", "pass", "yes", "no", "argue", "hint", "back"}
