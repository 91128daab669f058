import re

from engine.rng import Rng, derive_seed
from engine.tanen.game import GAME
from tests.harness.club import control, controls


def a_word(match, seat):
    """What a CPU would say in this seat, as a person would type it. None if it would pass."""
    action = GAME.choose(match.view(seat), "normal", Rng(derive_seed(match.table.seq)))
    return action.verdict.reading if hasattr(action, "verdict") else None


async def keep_cards(club, people):
    for person in people:
        panel = club.panel(person)
        button = next(b for b in panel.buttons if ":keep:" in b["custom_id"])
        await club.press(person, panel, button)


async def until_a_person_speaks(club, table_id, people):
    """Keep cards, and wait out the CPUs. Returns the person on turn."""
    await keep_cards(club, people)
    while True:
        match = await club.match(table_id)
        if match.state.phase == "speak" and match.state.turn < len(people):
            return people[match.state.turn]
        assert match.state.phase in ("keep", "speak")
        await club.wait(1)


async def say(club, person, word):
    panel = club.panel(person)
    return await club.submit(person, await club.press(person, panel, control(panel, "say")), word)


class Learner:
    """The fox in a guided game, who goes by what the panel shows."""

    def __init__(self, club, table_id):
        self.club, self.table_id = club, table_id
        self.lessons, self.heard = [], []

    @classmethod
    async def begin(cls, club):
        rules = (await club.slash(club.fox, "rules", game="tanen")).message
        await club.press(club.fox, rules, "guided:tanen")
        return cls(club, control(club.panel(club.fox), "keep").split(":")[1])

    @property
    def panel(self):
        return self.club.panel(self.club.fox)

    @property
    def guide(self):
        texts = (card.get("description", "") for card in self.panel.embeds)
        return next((text for text in texts if "🔰" in text), "")

    async def match(self):
        return await self.club.match(self.table_id)

    async def follow(self):
        club, panel = self.club, self.panel
        self.lessons.append(self.guide)
        advice = self.guide.partition("👉")[2]
        if not (bold := re.search(r"\*\*(.+?)\*\*", advice)):
            await club.select(club.fox, panel, *re.findall("［(.)］", advice))
        elif named := [button for button in panel.buttons if button["label"].startswith(bold[1])]:
            await club.press(club.fox, panel, named[0])
        else:
            await club.type(club.fox, bold[1])

    async def wait_for_turn(self):
        """Or for the end. Notes each thing that the guide says meanwhile."""
        while True:
            if self.guide and [self.guide] != self.heard[-1:]:
                self.heard.append(self.guide)
            if any(controls(self.panel, verb) for verb in ("keep", "say", "another")):
                return
            await self.club.wait(1)

    async def finish(self, act):
        await self.wait_for_turn()
        while not (match := await self.match()).outcome:
            await act()
            assert (await self.match()).table.seq > match.table.seq, self.panel.text
            await self.wait_for_turn()
        return match
