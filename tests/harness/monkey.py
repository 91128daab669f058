"""Plays any game by pressing its real controls at random, and never a red one."""

import random
from dataclasses import replace

from bot.screens.recap import tell
from bot.screens.table import public_scene

_RED = 4


def game_controls(message):
    return [
        control
        for control in message.controls
        if control["custom_id"].startswith("g:")
        and not control.get("disabled")
        and control.get("style") != _RED
    ]


def random_press(message, rng):
    """A custom id and, for a menu, its values. Controls tied to the prompt come first."""
    offered = game_controls(message)
    control = rng.choice([c for c in offered if c["custom_id"].split(":")[2] != "0"] or offered)
    if "options" not in control:
        return control["custom_id"], None
    picked = rng.sample(control["options"], max(1, control.get("min_values", 1)))
    return control["custom_id"], [option["value"] for option in picked]


class Monkey:
    """Plays for the people at one table of a Club."""

    def __init__(self, club, table_id, people):
        self.club, self.table_id, self.people = club, table_id, people
        self.places = {}
        """Where a person reads their panel, if not in their DM."""
        self.last_press = None
        self._rng = random.Random(table_id)

    async def match(self):
        return await self.club.match(self.table_id)

    def panel(self, person):
        seen = person.sees(self.places.get(person.id, person.dm))
        mine = [m for m in seen if m.embeds and (m.ephemeral or m.channel is person.dm)]
        return next((m for m in reversed(mine) if self.table_id in str(m.components)), mine[-1])

    async def press(self, person):
        await self.club.let_screens_catch_up()
        panel = self.panel(person)
        self.last_press = (person, panel, *random_press(panel, self._rng))
        await self.club.click(*self.last_press)

    async def answer(self, person):
        """Press until the person's prompt is answered."""
        seat = (await self.match()).table.seat_of(person.id)
        asked = (await self.match()).prompts[seat]
        for _ in range(200):
            await self.press(person)
            now = (await self.match()).prompts.get(seat)
            if now is None or (now.id, now.kind) != (asked.id, asked.kind):
                return
        raise AssertionError(f"no control answers {asked}: {self.panel(person).text}")

    async def _step(self, match):
        if match.table.sleep and self.people:
            person = self.people[0]
            await self.club.force(person, self.panel(person), f"t:{self.table_id}:0:back:")
            return
        for person in self.people:
            seat = match.table.seat_of(person.id)
            if seat in match.prompts and match.table.players[seat].is_present:
                await self.answer(person)
                return
        await self.club.wait(2.5)

    async def play(self, steps=3000, until=lambda match: False):
        """Play on to the end, or for some steps, or until the condition holds."""
        for _ in range(steps):
            match = await self.match()
            if not match.table.is_open or until(match):
                return match
            await self._step(match)
        return await self.match()

    async def until_turn_of(self, person):
        """Play until this person, and nobody else, owes a move."""

        def is_turn(match):
            seat = match.table.seat_of(person.id)
            return list(match.prompts) == [seat] and match.prompts[seat].required

        match = await self.play(until=is_turn)
        assert match.table.is_open
        return match

    async def told(self, seat=None):
        """Every line and card that the log holds for a seat, or for the channel."""
        match = await self.match()
        presenter = self.club.bot.actions.presenter(match)
        scene = replace(public_scene(presenter, match.table), seat=seat)
        log = await self.club.log(self.table_id)
        told = (tell(presenter, heard, scene) for e in log for heard in match.heard(e, seat))
        return [item for item in told if item]

    async def assert_told_once_and_in_order(self, *channels):
        told = await self.told()
        posts = [
            message for channel in channels or [self.club.channel] for message in channel.messages
        ]
        posted = [post.content for post in posts if post.content and not post.pinged]
        assert "\n".join(posted) == "\n".join(t for t in told if isinstance(t, str))
        titles = [card.title for card in told if not isinstance(card, str)]
        kept = [
            post.embeds[0].get("title", "") for post in posts if post.embeds and not post.controls
        ]
        assert kept == titles
