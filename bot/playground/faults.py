"""What can go wrong between a bot and Discord, and a count of what the bot asked."""

import asyncio
import random
import re
import time
from collections import Counter, deque
from dataclasses import dataclass, field

from bot.playground.errors import ApiError, Code, RateLimitError

_SERVER_ERRORS = (500, 502, 503, 504)
_BRIEF_WAIT = 0.2


@dataclass
class Planned:
    """An error that waits for a request to match it."""

    request: re.Pattern[str]
    error: ApiError
    after: bool
    times: int = 1


@dataclass
class Faults:
    """All off by default. Fields may be changed at any time; chances run from 0 to 1."""

    seed: int = 0
    latency: tuple[float, float] = (0, 0)
    """The range of a request's round trip, in seconds. It takes effect halfway."""
    rate_limited: float = 0
    error_before: float = 0
    error_after: float = 0
    """The chance of a 5xx reply to a request that did take effect."""
    gateway_drop: float = 0
    """The chance, for each event, that the connection breaks before it is sent."""
    enforce_limits: bool = False
    """The rate limits on counted requests and on tokens, and the ban for too many refusals."""
    token_edits_count: bool = False
    """Whether edits count toward the 30 messages a minute that tokens may send to a channel."""
    is_down: bool = False
    """Every request gets a 503, while the gateway stays up."""
    is_banned: bool = False
    """Every request gets a 429 with no retry time."""
    new_dms_refused: int = 0
    """The code with which opening a DM, and a first message there, are refused."""
    picture_lost: float = 0
    """The chance that an edit succeeds without the pictures that it keeps by their ids."""

    def __post_init__(self) -> None:
        self._random = random.Random(self.seed)
        self._planned: list[Planned] = []
        self._stalls: list[tuple[re.Pattern[str], asyncio.Event]] = []

    def fail_next(
        self,
        request: str,
        status: int,
        code: int = 0,
        *,
        after: bool = False,
        times: int = 1,
        retry_after: float = _BRIEF_WAIT,
    ) -> None:
        """Fail the next requests whose "METHOD /path" holds the regular expression `request`."""
        self._planned.append(
            Planned(re.compile(request), _error(status, code, retry_after), after, times)
        )

    def stall_next(self, request: str) -> asyncio.Event:
        """Hold the next such request, before it takes effect, until the event is set."""
        self._stalls.append((re.compile(request), release := asyncio.Event()))
        return release

    async def wait_if_stalled(self, request: str) -> None:
        if stall := next((each for each in self._stalls if each[0].search(request)), None):
            self._stalls.remove(stall)
            await stall[1].wait()

    def happens(self, chance: float) -> bool:
        return chance > 0 and self._random.random() < chance

    def one_way_delay(self) -> float:
        return self._random.uniform(*self.latency) / 2 if self.latency[1] else 0

    def draw(self, request: str, *, at_random: bool) -> Planned | None:
        """The fault that this request meets, if any."""
        for planned in self._planned:
            if planned.request.search(request):
                planned.times -= 1
                self._planned = [other for other in self._planned if other.times > 0]
                return planned
        if not at_random:
            return None
        for chance, statuses, after in (
            (self.rate_limited, (429,), False),
            (self.error_before, _SERVER_ERRORS, False),
            (self.error_after, _SERVER_ERRORS, True),
        ):
            if self.happens(chance):
                return Planned(re.compile(""), _error(self._random.choice(statuses)), after)
        return None


def _error(status: int, code: int = 0, retry_after: float = _BRIEF_WAIT) -> ApiError:
    if status == 429:
        return RateLimitError(retry_after, code)
    return ApiError(status, code, "Injected fault")


class Bucket:
    """So many requests in a window that opens with the first of them."""

    def __init__(self, limit: int, seconds: float) -> None:
        self._limit = limit
        self._seconds = seconds
        self._left = limit
        self._closes = 0.0

    @property
    def reset_after(self) -> float:
        return max(self._closes - time.monotonic(), 0)

    @property
    def left(self) -> int:
        return self._left if self.reset_after else self._limit

    def take(self) -> bool:
        if not self.reset_after:
            self._left, self._closes = self._limit, time.monotonic() + self._seconds
        self._left -= 1
        return self._left >= 0

    def headers(self, name: str) -> dict[str, str]:
        wait = self.reset_after + 0.001  # never rounded down
        return {
            "X-RateLimit-Bucket": name,
            "X-RateLimit-Limit": str(self._limit),
            "X-RateLimit-Remaining": str(max(self._left, 0)),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": f"{wait:.3f}",
        }


@dataclass
class Traffic:
    counted: int = 0
    """Requests that count toward the global limit, refused ones included."""
    counted_in: Counter[int] = field(default_factory=Counter)
    """Those of them whose path names a channel, by its id."""
    exempt: int = 0
    """Interaction callbacks, and requests made with an interaction's token."""
    routes: Counter[str] = field(default_factory=Counter)
    statuses: Counter[int] = field(default_factory=Counter)
    refusals: deque[tuple[str, int, str]] = field(default_factory=lambda: deque(maxlen=1000))
    """The route, code and message of the latest errors that were not injected."""
    answer_seconds: deque[float] = field(default_factory=lambda: deque(maxlen=200_000))
    unanswered: int = 0
    identifies: int = 0
    resumes: int = 0
    over_limit: int = 0
    """429s that the bot brought on itself."""
    edits_of_old_messages: int = 0
    uploads: int = 0
    uploaded_bytes: int = 0
    repeated_uploads: int = 0
    """Of a file that the message already had."""

    @property
    def malformed(self) -> list[tuple[str, int, str]]:
        """Requests that broke a limit. Keeping a file that another edit just dropped is not one."""
        invalid = (each for each in self.refusals if each[1] == Code.INVALID_FORM_BODY.value[1])
        return [each for each in invalid if "no attachment has the id" not in each[2]]
