"""Discord's markup: keeping players' text out of it, and the little of it that we use."""

import math
import re
from functools import lru_cache

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

_MARKUP = re.compile(r"[\\*_~|`<>#\[\]:-]|(?<=\d)\.(?= )")
_SIGNS = re.compile(r"\\(?P<escaped>.)|\[(?P<label>[^]]*)\]\(<?http[^)]*\)|^-?#+ |\*\*|`")
# Controls, direction overrides and lone surrogates: none is text, and some cannot be stored.
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]+")


def one_line(text: str) -> str:
    return _INVISIBLE.sub(" ", text).strip()


@lru_cache(maxsize=4096)
def escape(text: str) -> str:
    """Make text show as typed, on one line, with no formatting, link or mention."""
    return _MARKUP.sub(r"\\\g<0>", one_line(text)).replace("@", "@\u200b")


def plain(markup: str) -> str:
    """One line of our own markup as bare text, for a place that would show its signs."""
    return _SIGNS.sub(lambda found: found["escaped"] or found["label"] or "", markup).strip()


def clip(text: str, limit: int) -> str:
    """Shorten to `limit` UTF-16 units, the strictest way in which Discord counts."""
    if len(text) * 2 <= limit:
        return text
    units = text.encode("utf-16-le", "replace")
    if len(units) <= limit * 2:
        return text
    return units[: (limit - 1) * 2].decode("utf-16-le", "ignore") + "…"


def day_and_time(moment: float) -> str:
    """Discord shows it in each reader's zone and language."""
    return f"<t:{int(moment)}:f>"


def countdown(moment: float) -> str:
    """A relative timestamp, which each reader's client keeps current with no edit."""
    return f"<t:{math.floor(moment)}:R>"


def joined(*parts: str) -> str:
    return "\n".join(filter(None, parts))
