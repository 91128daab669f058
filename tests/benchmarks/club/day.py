"""Runs a club step by step, and shows each step to every rule."""

import logging
import random
import sqlite3
from collections import Counter
from contextlib import AsyncExitStack, closing
from unittest.mock import patch

from bot.tables.writer import TableWriter
from tests.benchmarks.club.answers import Answers
from tests.benchmarks.club.clocks import Clocks
from tests.benchmarks.club.consent import Consent
from tests.benchmarks.club.members import Members
from tests.benchmarks.club.pages import Pages
from tests.benchmarks.club.promises import Promises
from tests.benchmarks.club.records import Records
from tests.benchmarks.club.secrecy import Secrecy
from tests.benchmarks.club.step import Look, Move, Sight, Step
from tests.harness.tabs import TouchClub

RULES = (Answers, Consent, Promises, Clocks, Records, Secrecy, Pages)
"""Each is made with the day. Its `check` is given every step, and yields what is wrong."""
_NONCE_SECONDS = 300


class BrokenRuleError(AssertionError):
    pass


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.found = []

    def emit(self, record):
        self.found.append(self.format(record))


class Day:
    def __init__(self, folder, seed):
        self.club, self.rng = TouchClub(folder, seed=seed), random.Random(seed)
        self.tables = {}
        """The latest match of every table so far."""
        self.trace, self.counts = [], Counter()
        self.downtime = 0.0
        self._looks, self._step, self._errors = {}, Step("start"), _Errors()
        self._stack = AsyncExitStack()

    async def __aenter__(self):
        stack, publish = self._stack, TableWriter.publish

        def watched(writer, match):
            self._note_move(match)
            publish(writer, match)

        stack.enter_context(patch.object(TableWriter, "publish", watched))
        logging.getLogger().addHandler(self._errors)
        stack.callback(logging.getLogger().removeHandler, self._errors)
        await stack.enter_async_context(self.club)
        self.database = stack.enter_context(closing(sqlite3.connect(self.club.config.storage.url)))
        self.members = Members(self)
        self.rules = [rule(self) for rule in RULES]
        await self.club.settle()
        self.club.discord.subscribe(self._note_sight)
        return self

    async def __aexit__(self, *_):
        await self._stack.aclose()

    def _note_move(self, match):
        old = self.tables.get(match.table.id)
        if old and match.table.seq == 1 and match.table.created_at != old.table.created_at:
            # A rematch takes the id of one that never started and has been deleted.
            old = None
        if old is None or match.table.seq > old.table.seq:
            self.tables[match.table.id] = match
            self._step.moves.append(Move(old, match))

    def _note_sight(self, change):
        message = change.message
        if change.kind in ("create", "edit") and message.author.bot:
            look = Look.of(message)
            self._step.sights.append(Sight(message, look, self._looks.get(message.id)))
            self._looks[message.id] = look

    def person(self, user_id):
        return self.club.discord.users[user_id]

    async def take(self, step, action):
        """Await an action and all that it sets off, and then check every rule."""
        self._step, step.number = step, len(self.trace)
        self.trace.append(f"{' '.join(person.name for person in step.actors)}: {step.what}")
        began = self.club.clock.now()
        before = {tab: len(tab.heard) for tab in self.club.tabs}
        outcome = await action
        step.interaction, step.done = (
            (None, outcome) if isinstance(outcome, dict) else (outcome, None)
        )
        if self.club.clock.now() - began > _NONCE_SECONDS:
            self._forget_nonces()
        await self.club.settle()
        step.heard = {tab: tab.heard[before.get(tab, 0) :] for tab in self.club.tabs}
        self._step = Step("the rules' own questions")
        self.counts["steps"] += 1
        self.counts["tables"] += sum(move.old is None for move in step.moves)
        self.counts["tables of nights"] += sum(
            move.old is None and bool(move.new.table.night) for move in step.moves
        )
        for rule in self.rules:
            async for fault in rule.check(step):
                self._fail(step, f"{type(rule).__name__}: {fault}")
        if self._errors.found:
            self._fail(step, f"Logged: {self._errors.found[0]}")
        return step.interaction

    def _forget_nonces(self):
        """The stand-in goes by the real time, and not by the club's."""
        for channel in self.club.discord.channels.values():
            for message in channel.posts.values():
                message.nonce = None

    def _fail(self, step, fault):
        seen = (
            f"  {sight.message.channel.name}: {sight.look.text[:200]!r}" for sight in step.sights
        )
        lines = (fault, f"at step {step.number}, after:", *self.trace[-12:], "and showing:", *seen)
        raise BrokenRuleError("\n".join(lines))

    async def run(self, steps):
        while len(self.trace) < steps:
            await self.members.do_something()
