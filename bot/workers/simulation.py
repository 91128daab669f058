"""Matches among CPUs, played on several cores and added up in a fixed order."""

import math
import multiprocessing
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from fractions import Fraction
from functools import cache
from hashlib import blake2b
from time import process_time
from typing import Literal

from msgspec import Struct

from bot.workers import SPAWN, prepare_worker
from engine.catalog import load_game
from engine.game import Level, Refusal
from engine.options import Options, Preset
from engine.rng import Rng, derive_seed
from engine.saves import encode

_LARGEST_BATCH = 8
_WARM_UP_MOVES = 16
_Z_95 = 1.959964


class Plan(Struct, frozen=True):
    game: str
    entries: tuple[Level, ...]
    """They move one seat on with each match."""
    matches: int
    seed: str = "0"
    preset: Preset | Literal["short"] = "full"
    """`short` is the match that a lobby opens on."""


class Played(Struct, frozen=True):
    """One match. Ranks and scores are by entry, not by seat."""

    ranks: tuple[int, ...]
    scores: tuple[int, ...]
    games: int
    moves: int
    seconds: float
    think_seconds: list[float]
    digest: bytes


class Tally:
    """The sum of the matches so far."""

    def __init__(self, entries: int) -> None:
        self.matches = self.games = self.moves = self.scoreless_seats = 0
        self.seconds = 0.0
        self.wins = [Fraction()] * entries
        self.scores = [0] * entries
        self._think_seconds: list[float] = []
        self._digest = blake2b(digest_size=16)

    def add(self, played: Played) -> None:
        self.matches += 1
        self.games += played.games
        self.moves += played.moves
        self.seconds += played.seconds
        self.scoreless_seats += sum(score <= 0 for score in played.scores)
        for entry, rank in enumerate(played.ranks):
            self.scores[entry] += played.scores[entry]
            if rank == 1:
                self.wins[entry] += Fraction(1, played.ranks.count(1))
        self._think_seconds += played.think_seconds
        self._digest.update(played.digest)

    @property
    def digest(self) -> str:
        return self._digest.hexdigest()

    @property
    def scoreless(self) -> float:
        return self.scoreless_seats / (self.matches * len(self.wins))

    @property
    def think_ms_p99(self) -> float:
        """Over the first entry's unforced moves."""
        times = sorted(self._think_seconds)
        return 1000 * times[math.ceil(0.99 * len(times)) - 1] if times else 0.0


def share_interval(wins: float, matches: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share of wins."""
    squared = _Z_95**2
    centre = wins + squared / 2
    spread = _Z_95 * math.sqrt(wins * (matches - wins) / matches + squared / 4)
    scale = matches + squared
    return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)


def play_match(plan: Plan, number: int) -> Played:
    """The same plan and number give the same match in any process."""
    started = process_time()
    game, count = load_game(plan.game), len(plan.entries)
    seats = [(entry + number) % count for entry in range(count)]
    levels = dict(zip(seats, plan.entries, strict=True))
    seed = derive_seed("simulate", plan.seed.encode(errors="backslashreplace"), number)
    rngs = [Rng(derive_seed(seed, "cpu", seat)) for seat in range(count)]
    options = game.lengths[game.opening_length] if plan.preset == "short" else Options(plan.preset)
    state = game.setup(options, [False] * count, seed).state
    digest, moves, think_seconds = blake2b(digest_size=16), 0, []
    while prompts := game.prompts(state):
        seat = prompts[0].seat
        view = game.view(state, seat)
        timed = seat == seats[0] and not game.is_forced(view)
        asked = process_time() if timed else 0.0
        action = game.choose(view, levels[seat], rngs[seat])
        if timed:
            think_seconds.append(process_time() - asked)
        step = game.apply(state, seat, action)
        if isinstance(step, Refusal):
            raise RuntimeError(f"match {number}: {levels[seat]} played {action}: {step.code}")
        digest.update(encode((seat, action)))
        state, moves = step.state, moves + 1
    outcome = game.outcome(state)
    assert outcome is not None
    digest.update(encode(outcome.scores))
    return Played(
        ranks=tuple(outcome.ranks[seat] for seat in seats),
        scores=tuple(outcome.scores[seat] for seat in seats),
        games=outcome.games,
        moves=moves,
        seconds=process_time() - started,
        think_seconds=think_seconds,
        digest=digest.digest(),
    )


@cache
def _warm_up(name: str, level: Level, seats: int) -> None:
    """Let a level load its word lists and tables before anything is timed."""
    game, seed = load_game(name), derive_seed("warm-up")
    state, rng = game.setup(Options(), [False] * seats, seed).state, Rng(seed)
    for _ in range(_WARM_UP_MOVES):
        for prompt in game.prompts(state)[:1]:
            action = game.choose(game.view(state, prompt.seat), level, rng)
            step = game.apply(state, prompt.seat, action)
            state = state if isinstance(step, Refusal) else step.state


def _play_batch(plan: Plan, numbers: range) -> list[Played]:
    for level in plan.entries:
        _warm_up(plan.game, level, len(plan.entries))
    return [play_match(plan, number) for number in numbers]


def play_all(plan: Plan, jobs: int) -> Iterator[Played]:
    """Every match of the plan, in order whatever the number of processes."""
    numbers, jobs = range(plan.matches), min(jobs, plan.matches)
    if jobs == 1:
        for number in numbers:
            yield from _play_batch(plan, range(number, number + 1))
        return

    size = max(1, min(_LARGEST_BATCH, plan.matches // (jobs * 16)))
    pending: deque[Future[list[Played]]] = deque()
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, SPAWN, prepare_worker) as pool:
        try:
            for first in numbers[::size]:
                pending.append(pool.submit(_play_batch, plan, numbers[first : first + size]))
                if len(pending) > 4 * jobs:
                    yield from pending.popleft().result()
            while pending:
                yield from pending.popleft().result()
        except BaseException:
            # Workers ignore Ctrl-C, and the pool would wait for their matches to end.
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise
