"""People who play through their DMs, in real time, against bots in other processes.

The database tells them whose turn it is. Whether a move is confirmed, they read off the screen.
"""

import asyncio
import random
from contextlib import suppress
from types import SimpleNamespace

from bot.store.database import StorageError
from bot.tables import queries
from engine.words.vocabulary import vocabulary
from tests.bot.playground.tanen import next_word
from tests.harness.club import control
from tests.harness.monkey import Monkey, game_controls, random_press
from tests.harness.postgres import eventually

WAIT = 120
STORAGE_REFUSAL, _UNSURE = "can't save", "can't tell yet"
_DETOURS, _PLAIN_MOVES = ("say", "type_call", "cancel"), ("pass", "discard")
_UPDATED = 7


def _verb(found):
    return found["custom_id"].split(":")[3]


class Outsiders:
    """The players of one table. `bot` never connects: it only reads and narrates tables."""

    def __init__(self, discord, bot, guild, game, count):
        self.discord, self.bot, self.game = discord, bot, game
        self.channel = discord.add_channel(guild, game)
        self.people = [discord.add_person(f"{game}{n}", guild) for n in range(count)]
        self.table_id = None
        self.confirmed = []
        """The log's entry of each move that a screen confirmed."""
        self.in_doubt = 0
        """Requests whose screens did not say for sure whether they had made a move."""
        self.said = []
        self.is_hurried = False
        """Whether to say words that end a game of Mad Tanen soon."""
        self._rng = random.Random(game)

    @staticmethod
    async def _read(read):
        async def attempt():
            with suppress(StorageError):
                return await read()

        return await eventually(attempt)

    async def match(self, table_id=None):
        return await self._read(lambda: self.bot.services.writer.load(table_id or self.table_id))

    async def log(self, table_id=None):
        database = self.bot.services.database
        return await self._read(lambda: queries.entries(database, self.table_id, 0, 1 << 30))

    async def until(self, condition):
        async def holds():
            return condition(match := await self.match()) and match

        return await eventually(holds)

    async def open(self):
        host, *guests = self.people
        await host.slash(self.channel, self.game)
        lobby = await eventually(lambda: next((m for m in self.channel.messages if m.controls), 0))
        self.table_id = control(lobby, "start").split(":")[1]
        requests = [(guest, "join", None) for guest in guests]
        requests += [(host, "preset", ["quick"]), (host, "pace", ["relaxed"])]
        for seq, (person, verb, values) in enumerate([*requests, (host, "start", None)], 1):
            await person.click(lobby, f"t:{self.table_id}:0:{verb}:", values)
            await self.until(lambda match, seq=seq: match.table.seq > seq)

    def panel(self, person):
        posts = (m for m in reversed(person.sees(person.dm)) if not m.ephemeral)
        return next((m for m in posts if self.table_id in str(m.components)), None)

    def _offered(self, person, prompt_id):
        panel = self.panel(person)
        return [
            found
            for found in (game_controls(panel) if panel else ())
            if found["custom_id"].split(":")[2] == str(prompt_id) and _verb(found) not in _DETOURS
        ]

    def _asked(self, match):
        """Someone whose DM offers the controls of the prompt that they have."""
        for person in self.people:
            prompt = match.prompts.get(match.table.seat_of(person.id))
            if prompt and self._offered(person, prompt.id):
                return person, prompt
        return None

    async def _press(self, person, prompt):
        """The screen that answers, and whether it is surely the answer to this press."""
        offered = self._offered(person, prompt.id)
        plain = [found for found in offered if _verb(found) in _PLAIN_MOVES]
        press = random_press(SimpleNamespace(controls=plain or offered), self._rng)
        pressed = await person.click(self.panel(person), *press)
        return await pressed.reply(WAIT), pressed.response == _UPDATED

    async def _type(self, person, prompt, word):
        typed = person.type(person.dm, word)

        def shown():
            last = person.sees(person.dm)[-1]
            if last.id > typed.id:
                return last
            return not self._offered(person, prompt.id) and self.panel(person)

        return await self.discord.until(shown, WAIT), False

    def _word(self, kana):
        long_words = [word.reading for word in vocabulary() if len(word.reading) > 2]
        return next_word(kana, self.said if self.is_hurried else self.said + long_words)

    async def _try_to_move(self, match, person, prompt):
        word = prompt.kind == "speak" and self._word(match.view(prompt.seat).kana)
        self.in_doubt += 1
        if word:
            self.said.append(word)
        request = self._type(person, prompt, word) if word else self._press(person, prompt)
        shown, is_the_answer = await request
        if STORAGE_REFUSAL in shown.text:
            # The bot replies to only two typed lines a second, and nobody types faster.
            await asyncio.sleep(0.6)
        if any(sign in shown.text for sign in ("⚠️", STORAGE_REFUSAL, _UNSURE)):
            return False
        if not (shown.controls or shown.ephemeral):
            # A result is a new message, and the panel above it loses its buttons a moment later.
            await self.discord.until(lambda: not self._offered(person, prompt.id), WAIT)
        if self._offered(person, prompt.id):
            self.in_doubt -= is_the_answer
            return False
        made = [
            entry
            for entry in await self.log()
            if entry.seq > match.table.seq and (entry.cause, entry.seat) == ("player", prompt.seat)
        ]
        # A chance to claim or object can also just run out.
        assert len(made) == 1 or not (made or prompt.required), (made, shown.text)
        self.confirmed += made
        self.in_doubt -= len(made)
        return bool(made)

    async def play(self, moves):
        """Make this many moves, or fewer if the match ends."""
        while moves:
            match = await self.until(lambda match: self._asked(match) or not match.table.is_open)
            if not match.table.is_open:
                return
            if asked := self._asked(match):
                moves -= await self._try_to_move(match, *asked)

    async def assert_nothing_is_lost(self):
        log = await self.log()
        assert [entry.seq for entry in log] == list(range(1, len(log) + 1))
        moves = [entry for entry in log if entry.cause == "player"]
        assert [entry for entry in moves if entry in self.confirmed] == self.confirmed
        assert len(moves) - len(self.confirmed) <= self.in_doubt
        assert not [note for entry in log for note in entry.notes if note.kind == "timeout"]

        check = Monkey(self, self.table_id, self.people).assert_told_once_and_in_order

        async def has_caught_up():
            with suppress(AssertionError):
                await check()
                return True

        try:
            await eventually(has_caught_up)
        except TimeoutError:
            await check()
