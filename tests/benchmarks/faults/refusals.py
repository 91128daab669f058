"""Spells in which Discord refuses what it usually allows. None may end a match or cost a turn."""

import asyncio
from collections import Counter
from contextlib import contextmanager


@contextmanager
def _set(holder, name, value):
    setattr(holder, name, value)
    try:
        yield
    finally:
        setattr(holder, name, False)


class Refusals:
    def __init__(self, discord, crowd, rng):
        self._discord, self._crowd, self._rng = discord, crowd, rng
        self.counts = Counter()
        self.has_logged_in = False

    def let_a_bot_log_in(self):
        """Waiting for Discord at start-up would take most of the run."""
        self.has_logged_in = self._discord.faults.is_down = self._discord.faults.is_banned = False

    async def _spell(self, shortest, longest):
        await asyncio.sleep(self._rng.uniform(shortest, longest))

    async def lost_permission(self, party):
        lost = self._rng.choice(("view_channel", "send_messages", "embed_links", "attach_files"))
        self._discord.deny(party.channel, lost)
        try:
            await self._spell(2, 10)
        finally:
            self._discord.deny(party.channel)

    async def limited_uploads(self, party):
        with _set(party.channel, "refuses_uploads", True):
            await self._spell(2, 10)

    async def one_refusal(self, party):
        channel = self._rng.choice([party.channel, *(p.person.dm for p in party.players)])
        refusal = self._rng.choice(((400, 50068), (403, 0), (403, 40004), (429, 30046)))
        self._discord.faults.fail_next(f"PATCH /channels/{channel.id}/", *refusal, retry_after=6)

    async def throttled_tokens(self, party):
        self._discord.faults.fail_next("/webhooks/", 429, retry_after=10, times=3)

    async def barred_dms(self, party):
        player = self._rng.choice(party.players).person
        code = self._rng.choice((40003, 20026))
        self._discord.faults.fail_next(f"POST /channels/{player.dm.id}/", 403, code)

    async def outage(self, party, seconds=(1, 4)):
        with _set(self._discord.faults, "is_down", self.has_logged_in):
            await self._spell(*seconds)

    async def ban(self, party):
        with _set(self._discord.faults, "is_banned", self.has_logged_in):
            await self._spell(1, 3)

    async def run(self):
        """One spell at a time, until cancelled."""
        weights = {
            self.lost_permission: 4,
            self.limited_uploads: 2,
            self.one_refusal: 8,
            self.throttled_tokens: 2,
            self.barred_dms: 1,
            self.outage: 1,
            self.ban: 1,
        }
        while True:
            await self._spell(0.2, 1.5)
            (spell,) = self._rng.choices(list(weights), list(weights.values()))
            self.counts[spell.__name__] += 1
            await spell(self._rng.choice(self._crowd.parties))
