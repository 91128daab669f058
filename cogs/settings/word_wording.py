"""How the settings name a server's words, and what is wrong with a list of them."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from bot.ui.markup import clip, escape
from bot.ui.text import Text
from cogs.settings.page import Visit
from engine.kana import to_hiragana
from engine.words.list_errors import MOST_BYTES, MOST_WORDS, WordListError
from engine.words.senses import MOST_KANA
from engine.words.wordlist import ListedWord

_LONGEST_NOTICE = 1200


def named(spelling: str, readings: Sequence[str], text: Text) -> str:
    if list(readings) == [to_hiragana(spelling)]:
        return escape(spelling)
    return text("words.read", spelling=escape(spelling), reading=text("words.comma").join(readings))


def summary(groups: Mapping[str, Sequence[ListedWord]], text: Text) -> str:
    """Each group under its text, and each word with its readings, so that a misreading shows."""
    groups, lines = {key: group for key, group in groups.items() if group}, []
    for key, group in groups.items():
        readings: dict[str, list[str]] = {}
        for word in group:
            readings.setdefault(word.spelling, []).append(word.reading)
        names = [named(spelling, kana, text) for spelling, kana in readings.items()]
        ends = accumulate(len(name) + 2 for name in names)
        shown = names[: sum(end <= _LONGEST_NOTICE // len(groups) for end in ends)]
        if len(shown) < len(names):
            shown.append(text("words.more", count=len(names) - len(shown)))
        lines += [text(key, count=len(names)), text("words.comma").join(shown)]
    return "\n".join(lines) or text("words.saved", count=0)


def warn_of(visit: Visit, error: WordListError) -> None:
    text = visit.text
    problem = text(
        f"problem.{error.problem}",
        value=escape(clip(error.value, 80)),
        megabytes=MOST_BYTES // 1_000_000,
        words=MOST_WORDS,
        kana=MOST_KANA["mahjong"],
    )
    where = text("problem.line", line=error.line) if error.line else ""
    visit.warn(f"{where}{problem}\n{text('problem.unchanged')}")
