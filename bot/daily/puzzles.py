"""A day's seeds, and what is worked out from them once and then kept."""

import asyncio
import secrets
from collections.abc import Callable
from datetime import date
from typing import Literal, TypeVar
from weakref import WeakValueDictionary

import msgspec

from bot.store.database import Database
from bot.workers.cpus import CpuPool
from engine.rng import derive_seed

T = TypeVar("T")
Part = Literal["puzzle", "best"]


class Puzzles:
    def __init__(self, database: Database, cpus: CpuPool) -> None:
        self._database = database
        self._cpus = cpus
        self._locks: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()

    async def seed(self, day: date, game: str) -> bytes:
        """The first call makes the secret. If two processes race, both use the winner's."""
        while not (rows := await self._database.fetch("SELECT secret FROM daily_secret")):
            await self._database.execute(
                "INSERT INTO daily_secret VALUES (1, $1) ON CONFLICT DO NOTHING",
                secrets.token_hex(32),
            )
        return derive_seed(rows[0][0], day.isoformat(), game)

    async def once(
        self, day: date, game: str, part: Part, kind: type[T], work: Callable[..., T], given: object
    ) -> T:
        """What `work(given)` returned in a worker, the first time. Raises CpuError."""
        key = (day.isoformat(), game, part)
        query = "SELECT data FROM daily_puzzles WHERE day = $1 AND game = $2 AND part = $3"
        async with self._locks.setdefault(key, asyncio.Lock()):
            while not (rows := await self._database.fetch(query, *key)):
                data = msgspec.json.encode(await self._cpus.run(work, given)).decode()
                await self._database.execute(
                    "INSERT INTO daily_puzzles VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
                    *(*key, data),
                )
        return msgspec.json.decode(rows[0][0], type=kind)
