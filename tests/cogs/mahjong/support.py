"""A mahjong table in a staged position, played through its real controls."""

from msgspec.structs import replace

from bot.tables.match import Change
from cogs.mahjong.tile_buttons import TWIN
from engine import saves
from engine.game import Step
from tests.engine.mahjong.support import position
from tests.harness.club import control, controls

THEMED = "りんご しじみ ひかり たぬき いえ"
"""A win under the theme 速い."""
LACKING_E = THEMED[:-1]


class Seated:
    def __init__(self, club, table_id, people):
        self.club, self.id, self.people = club, table_id, people

    @classmethod
    async def at(cls, club, hands, wall="", *, humans=4, preset="quick", **table):
        """Start a match, and put it in the engine tests' `position`."""
        people = club.people[:humans]
        seated = cls(club, await club.table("mahjong", people, preset=preset), people)
        await seated.stage(position(hands, wall, humans=range(humans), preset=preset, **table))
        return seated

    async def stage(self, state):
        def change(match):
            return Change(match.table, Step(replace(state, serial=match.state.serial + 1)))

        await self.club.bot.services.writer.change(self.id, change)
        await self.club.settle()

    async def match(self):
        return await self.club.match(self.id)

    async def state(self):
        return (await self.match()).state

    async def facts(self, kind=object):
        game = (await self.match()).game
        told = (
            saves.decode_fact(game, event.fact, entry.version)
            for entry in await self.club.log(self.id)
            for event in entry.events
        )
        return [fact for fact in told if isinstance(fact, kind)]

    def panel(self, seat):
        return self.club.panel(self.people[seat])

    def offers(self, seat, verb):
        """The arguments of the seat's usable controls with this verb."""
        return [
            found.split(":", 4)[4].removesuffix(TWIN) for found in controls(self.panel(seat), verb)
        ]

    def control(self, seat, verb, argument=None):
        if argument is None:
            return control(self.panel(seat), verb)
        return controls(self.panel(seat), verb)[self.offers(seat, verb).index(argument)]

    async def tap(self, seat, verb, argument=None):
        custom_id = self.control(seat, verb, argument)
        return await self.club.press(self.people[seat], self.panel(seat), custom_id)

    async def pick(self, seat, verb, *indexes):
        menu, person = self.control(seat, verb), self.people[seat]
        await self.club.select(person, self.panel(seat), *map(str, indexes), menu=menu)

    async def fill(self, seat, verb, text):
        await self.club.submit(self.people[seat], await self.tap(seat, verb), text)

    async def type(self, seat, text):
        await self.club.type(self.people[seat], text)

    async def spell(self, seat, *words, verb="spell"):
        """Tap out words, in a panel whose tiles already spell."""
        for word in words:
            for kana in word:
                await self.tap(seat, verb, kana)
            if verb == "spell":
                await self.tap(seat, "next_word")

    async def words(self, seat):
        return [word.spelling for word in (await self.state()).hands[seat].layout]

    def hand(self, seat):
        """The hand's picture, as its alt text."""
        return self.panel(seat).attachments[-1].description

    def dm_text(self, seat):
        return "\n".join(message.text for message in self.people[seat].dm.messages)

    async def all_tap(self, verb):
        for seat in range(len(self.people)):
            if self.offers(seat, verb):
                await self.tap(seat, verb)

    async def discard_drawn(self, seat):
        await self.tap(seat, "discard", (await self.state()).hands[seat].drawn)


def prefilled(opened):
    return opened.modal["components"][0]["component"].get("value", "")


def snapshot(message):
    return message.text, str(message.components), [file.data for file in message.attachments]
