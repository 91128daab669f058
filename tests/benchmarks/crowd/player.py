"""One person at a table: reads their panel, taps or types, and remembers what came of it."""

import asyncio
import math
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from bot.playground import NoAnswerError
from bot.playground.filling import NotPossibleError
from bot.playground.interactions import Response
from bot.wire.stillness import SEEING_SECONDS
from tests.benchmarks.crowd.reading import controls_in, table_of
from tests.benchmarks.crowd.tactics import TACTICS, Step

# The bot defers an answer by itself after 1.5 s. An earlier acknowledgement means "done".
_DELIBERATE_SECONDS = 1.4
_RETRY_SECONDS = 3.0
_LOOKING_SECONDS = SEEING_SECONDS + 0.1
_LONGEST_WAIT_FOR_A_TYPED_LINE = 30.0


class Habits(NamedTuple):
    """Chances run from 0 to 1."""

    seconds_a_move: float = 0.0
    between_taps: tuple[float, float] = (0.3, 0.8)
    whim: float = 0.0
    typing: float = 0.0
    """That a word of Mad Tanen is typed in the DM, and not into the modal."""
    double_tap: float = 0.0
    junk: float = 0.0
    in_channel: float = 0.0
    """That a vote is cast on the channel's message."""


@dataclass
class Attempt:
    """One try at an action. Tries of the same `wish` may be stored once in all."""

    table: str
    user_id: int
    wish: object
    action: str
    mark: str
    sent: float
    answered: float = math.inf
    confirmed: bool = False
    reply: str = ""
    """What came back, for whoever looks into a fault."""


class Bell:
    """Rung whenever what someone is looking at changes."""

    def __init__(self):
        self._rung = asyncio.Event()

    def ring(self):
        self._rung.set()
        self._rung = asyncio.Event()

    async def until(self, condition, seconds):
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    await self._rung.wait()
        return condition()


async def tried(action):
    """The interaction, or None if it failed."""
    with suppress(NoAnswerError, NotPossibleError):
        return await action
    return None


def junk_of(person):
    """Text that is no move in any game, and tells whose it is."""
    return f"zq{person.id}qz"


def _accepts(interaction, step):
    if interaction.response is Response.ACKNOWLEDGE:
        return interaction.seconds < _DELIBERATE_SECONDS
    answer = str(interaction.answer)
    is_asked_again = step.control.prompt and repr(step.control.id) in answer
    is_panel = interaction.response is Response.UPDATE and ":leaving:" in answer
    return is_panel and "⚠️" not in answer and not is_asked_again


def _reply_in(interaction):
    said = [card.get("description") for card in interaction.answer.get("embeds") or ()]
    said.append(interaction.answer.get("content"))
    return f"{interaction.response.name} after {interaction.seconds:.3f} s: {said}"


class Player:
    def __init__(self, party, person, rng):
        self.person = person
        self.bell = Bell()
        self.attempts = []
        self._party, self._rng, self._habits = party, rng, party.habits
        self._paced = None
        self.was_pointed_to_channel = False

    def panel(self):
        """The lowest panel of the party's table, which is the one that a phone shows."""
        party, person = self._party, self.person

        def lowest(seen):
            panels = (m for m in seen if party.table and table_of(m) == party.table)
            return max(panels, key=lambda message: message.id, default=None)

        if (in_dm := lowest(person.dm.posts.values())) or not party.message:
            return in_dm
        return lowest(m for m in party.message.channel.ephemerals.values() if m.only_for is person)

    def _is_in_dm(self):
        return (panel := self.panel()) is not None and not panel.ephemeral

    def _next_step(self):
        if (panel := self.panel()) is None:
            return None
        if back := controls_in(panel.components, "t").get("back"):
            return Step(back[0])
        return TACTICS[self._party.game](panel, self._rng, self._habits.whim)

    def _happens(self, chance):
        return self._rng.random() < chance

    async def play(self):
        while True:
            step = await self.bell.until(self._next_step, _RETRY_SECONDS)
            if step is None:
                if self.person.dms_closed or (self.was_pointed_to_channel and not self._is_in_dm()):
                    await self._party.open_hand(self.person)
                continue
            seen_at = time.monotonic()
            if step.is_turn and self._paced != (turn := (step.control.table, step.control.prompt)):
                self._paced = turn
                await self._party.next_beat()
            await asyncio.sleep(self._rng.uniform(*self._habits.between_taps))
            if step.action and not step.text:
                await asyncio.sleep(seen_at + _LOOKING_SECONDS - time.monotonic())
            if step := self._next_step():
                await self._take(step, self.panel())

    async def _take(self, step, panel):
        habits, rows = self._habits, panel.components
        if self._is_in_dm() and self._happens(habits.junk):
            await self._type_junk(step)
        elif step.action == "Say" and self._is_in_dm() and self._happens(habits.typing):
            await self._type(step, panel)
        else:
            table = self._party.message
            is_shared = table and repr(step.control.id) in str(table.components)
            message = table if is_shared and self._happens(habits.in_channel) else panel
            taps = 1 if step.text or not self._happens(habits.double_tap) else 2
            await asyncio.gather(*(self._tap(step, message, 0.03 * n) for n in range(taps)))
            await self.bell.until(lambda: panel.components is not rows, _RETRY_SECONDS)

    def _attempt(self, step, wish=None):
        control = step.control
        wish = wish or (control.prompt, step.action, step.mark, step.text)
        attempt = Attempt(control.table, self.person.id, wish, step.action, step.mark, time.time())
        if step.action:
            self.attempts.append(attempt)
        return attempt

    async def _tap(self, step, message, delay):
        await asyncio.sleep(delay)
        # The second half of a double tap leaves before the first has changed the message.
        action = (self.person.click if delay else self.person.use)(
            message, step.control.id, step.values
        )
        if step.text:
            opened = await tried(action)
            if opened is None or opened.modal is None:
                return
            await asyncio.sleep(self._rng.uniform(*self._habits.between_taps))
            action = self.person.submit(opened, step.text)
        attempt = self._attempt(step, object() if step.is_repeatable else None)
        if interaction := await tried(action):
            attempt.reply = _reply_in(interaction)
            attempt.confirmed = step.is_certain and _accepts(interaction, step)
            if attempt.confirmed or interaction.response is not Response.ACKNOWLEDGE:
                attempt.answered = time.time()

    async def _type(self, step, panel):
        attempt, before = self._attempt(step), panel.content
        for _ in range(1 + self._happens(self._habits.double_tap)):
            self.person.type(self.person.dm, step.text)
        patience = _RETRY_SECONDS if self._habits.junk else _LONGEST_WAIT_FOR_A_TYPED_LINE
        await self.bell.until(lambda: self.panel() is not panel, patience)
        shown = f"{self.person.name}: **{step.text}**"
        if (panel := self.panel()) and shown in panel.content and shown not in before:
            attempt.confirmed, attempt.answered = True, time.time()

    async def _type_junk(self, step):
        junk = junk_of(self.person)
        line = self._rng.choice((junk, f"@everyone **{junk}**", f"{junk}'; --", junk * 30))
        # Mahjong keeps any line as an attempt at arranging.
        self._attempt(Step(step.control, "Arrange", junk), object())
        self.person.type(self.person.dm, line)
