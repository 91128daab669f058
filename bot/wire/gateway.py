"""Notices a gateway that has gone quiet, which discord.py takes a minute or more to do."""

import asyncio
import logging
import math
from collections.abc import Callable
from dataclasses import dataclass

import discord

log = logging.getLogger(__name__)

USUAL_INTERVAL_SECONDS = 41.25
OVERDUE_SECONDS = 4.0


@dataclass
class _LastAck:
    latency: float
    at: float
    interval: float
    is_overdue: bool = False


class GatewayWatch:
    """discord.py shows no heartbeat, but each acknowledgement changes a shard's latency."""

    def __init__(
        self,
        client: discord.AutoShardedClient,
        on_quiet: Callable[[int, float], None],
        on_heard: Callable[[int], None],
    ) -> None:
        """Each is given a shard's id, and `on_quiet` the seconds since it was last heard."""
        self._client, self._on_quiet, self._on_heard = client, on_quiet, on_heard
        self._acks: dict[int, _LastAck] = {}
        self._timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        # Heartbeats keep real time, whatever clock the tables use.
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(OVERDUE_SECONDS / 4, self.start)
        for shard_id, latency in self._client.latencies:
            self._look(shard_id, latency, loop.time())

    def stop(self) -> None:
        if self._timer is not None:
            self._timer.cancel()

    def _look(self, shard_id: int, latency: float, now: float) -> None:
        last = self._acks.setdefault(shard_id, _LastAck(latency, now, USUAL_INTERVAL_SECONDS))
        if latency != last.latency:
            # Should Discord ask for slower heartbeats, the second is no longer taken for late.
            gap = now - last.at if math.isfinite(latency + last.latency) else 0.0
            self._acks[shard_id] = _LastAck(latency, now, max(gap, USUAL_INTERVAL_SECONDS))
            if last.is_overdue:
                self._on_heard(shard_id)
        elif not last.is_overdue and now - last.at > last.interval + OVERDUE_SECONDS:
            last.is_overdue = True
            log.warning("The heartbeat of shard %d is overdue. Clocks are on hold", shard_id)
            self._on_quiet(shard_id, now - last.at)
