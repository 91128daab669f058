"""Notices a gateway that has gone quiet, which discord.py takes a minute or more to do."""

import asyncio
import logging
import math
from dataclasses import dataclass

import discord

from bot.timing.clock import Clock
from bot.timing.downtime import QUIET, Downtime
from bot.wire.login import send_heartbeat

log = logging.getLogger(__name__)

USUAL_INTERVAL_SECONDS = 41.25
OVERDUE_SECONDS = 4.0
# Also what keeps our own heartbeats well under Discord's 120 frames a minute.
_FRESH_SECONDS = 1.5
_LISTEN_SECONDS = 0.01


@dataclass
class _LastAck:
    latency: float
    at: float
    """In real time, which heartbeats keep whatever clock the tables use."""
    on_the_clock: float
    """The earliest that it can have come."""
    interval: float


class GatewayWatch:
    """discord.py shows no heartbeat, but each acknowledgement changes a shard's latency."""

    def __init__(self, client: discord.AutoShardedClient, clock: Clock, downtime: Downtime) -> None:
        self._client, self._clock, self._downtime = client, clock, downtime
        downtime.checks.append(self.check)
        self._acks: dict[int, _LastAck] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._looked_at = clock.now()
        self._checking = asyncio.Lock()

    def start(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(OVERDUE_SECONDS / 4, self.start)
        self._look()

    def stop(self) -> None:
        if self._timer is not None:
            self._timer.cancel()

    async def check(self) -> None:
        """Return once every shard has just been heard, or has been reported quiet.

        Frames arrive in order, so the answer to a heartbeat proves that no press is held up.
        """
        loop, fresh = asyncio.get_running_loop(), self._clock.now() - _FRESH_SECONDS

        def unheard() -> list[int]:
            self._look()
            acks = self._acks.items()
            return [n for n, ack in acks if ack.on_the_clock < fresh and not self._is_quiet(n)]

        async with self._checking:
            for shard_id in unheard():
                await send_heartbeat(self._client, shard_id)
            overdue_at = loop.time() + OVERDUE_SECONDS
            while unheard() and loop.time() < overdue_at:
                await asyncio.sleep(_LISTEN_SECONDS)
            for shard_id in unheard():
                self._report(shard_id)

    def _look(self) -> None:
        now = asyncio.get_running_loop().time()
        since, self._looked_at = self._looked_at, self._clock.now()
        for shard_id, latency in self._client.latencies:
            last = self._acks.get(shard_id)
            if last is None or latency != last.latency:
                self._acks[shard_id] = ack = _LastAck(latency, now, since, USUAL_INTERVAL_SECONDS)
                if last and math.isfinite(latency + last.latency):
                    # Should Discord ask for slower heartbeats, the second is not taken for late.
                    ack.interval = max(now - last.at, USUAL_INTERVAL_SECONDS)
                self._downtime.end((QUIET, shard_id))
            elif not self._is_quiet(shard_id) and now - last.at > last.interval + OVERDUE_SECONDS:
                self._report(shard_id)

    def _is_quiet(self, shard_id: int) -> bool:
        return self._downtime.has((QUIET, shard_id))

    def _report(self, shard_id: int) -> None:
        log.warning("The heartbeat of shard %d is overdue. Clocks are on hold", shard_id)
        self._downtime.begin((QUIET, shard_id), self._acks[shard_id].on_the_clock)
