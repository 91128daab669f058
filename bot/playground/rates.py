"""Discord's rate limits. Only the global one and the ban are published; the rest are reported."""

import re
from collections import defaultdict

from bot.playground.faults import Bucket, Faults
from bot.playground.model import Channel

_CHANNEL_WRITE = re.compile(r"(POST|PATCH|DELETE) /channels/\{channel\}/messages(/\{message\})?$")
_MOST_TOKENS = 20_000


class RateLimits:
    def __init__(self) -> None:
        self.everywhere = Bucket(50, 1)
        self.refusals = Bucket(10_000, 600)
        """Replies of 401, 403 and 429. An address that uses them up is banned."""
        self._channels: defaultdict[str, Bucket] = defaultdict(lambda: Bucket(5, 5))
        self._tokens: defaultdict[str, Bucket] = defaultdict(lambda: Bucket(5, 2))
        self._token_posts: defaultdict[Channel, Bucket] = defaultdict(lambda: Bucket(30, 60))

    def of_counted(self, route: str, channel_id: str) -> list[Bucket]:
        return [self._channels[channel_id]] if _CHANNEL_WRITE.match(route) else []

    def of_token(self, method: str, token: str, channel: Channel, faults: Faults) -> list[Bucket]:
        if len(self._tokens) > _MOST_TOKENS:
            del self._tokens[next(iter(self._tokens))]
        is_post = method == "POST" or (method == "PATCH" and faults.token_edits_count)
        return [self._tokens[token], *[self._token_posts[channel]] * is_post]
