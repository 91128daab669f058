"""Adds, bans and removes a server's words. It asks before it guesses, or lifts a ban."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from typing import TypeVar

from bot.store import words
from bot.ui.markup import clip, escape
from bot.ui.screen import WARNING, Button, Card
from bot.ui.text import Text
from cogs.settings.page import Offer, Visit, control
from engine.kana import sound_key, to_hiragana
from engine.words.list_rows import MOST_BYTES, MOST_WORDS, Dictionary, Readings, WordListError
from engine.words.senses import MOST_KANA
from engine.words.wordlist import ListedWord, WordList, parse_word_list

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


T = TypeVar("T")


async def _parse(
    visit: Visit, text: str, readings: Readings | None = None, *, ban: bool
) -> WordList:
    """In a thread, so that tables play on. The referee stays on the loop, a word at a time."""
    loop, referee = asyncio.get_running_loop(), visit.bot.services.referee

    def on_the_loop(ask: Callable[[str], T]) -> Callable[[str], T]:
        async def asking(word: str) -> T:
            return ask(word)

        return lambda word: asyncio.run_coroutine_threadsafe(asking(word), loop).result()

    dictionary = Dictionary(
        on_the_loop(readings or referee.readings),
        on_the_loop(referee.knows),
        on_the_loop(referee.is_guessed),
    )
    return await asyncio.to_thread(parse_word_list, text, dictionary, ban=ban)


async def _ask(visit: Visit, offer: Offer, question: str, *answers: str) -> None:
    call, text = visit.call, visit.text
    visit.offers[call.guild_id, call.interaction.id] = offer
    buttons = (
        Button(text(f"words.answer.{answer}"), control("offer", f"{answer}:{call.interaction.id}"))
        for answer in answers
    )
    cancel = Button(text("words.answer.cancel"), control("words"))
    await visit.show(Card(text=question, colour=WARNING), tuple(buttons), (cancel,))


async def save(visit: Visit, offer: Offer, answer: str = "") -> bool:
    """`answer` is `add`, `ban`, `lift` or `keep`. False if it has asked for one instead."""
    text, guild_id = visit.text, visit.call.guild_id
    try:
        parsed, is_plain = await _parse(visit, offer.text, ban=answer == "ban")
        if parsed and is_plain and not answer:
            await _ask(visit, offer, summary({"words.which": parsed}, text), "add", "ban")
            return False
        added = {sound_key(word.reading): word for word in parsed if word.allowed}
        listed = await words.listed(visit.database, guild_id)
        bans = [word for word in listed if not word.allowed and sound_key(word.reading) in added]
        if bans and answer not in ("lift", "keep"):
            offer = offer._replace(bans_named=frozenset(sound_key(word.reading) for word in bans))
            await _ask(visit, offer, summary({"words.would_lift": bans}, text), "keep", "lift")
            return False
        lifting = offer.bans_named if answer == "lift" else frozenset()
        before = await words.save(visit.database, guild_id, parsed, lifting)
    except WordListError as error:
        warn_of(visit, error)
    except words.ListFullError:
        warn_of(visit, WordListError("too_many"))
    else:
        kept = {key for key in added.keys() - lifting if before.get(key) is False}
        groups = {
            "words.saved": [word for key, word in added.items() if key not in kept],
            "words.banned": [word for word in parsed if not word.allowed],
            "words.still_banned": [word for key, word in added.items() if key in kept],
        }
        visit.note(summary(groups, text))
        await visit.bot.sessions.words_changed(visit.call.guild_id)
    return True


async def remove(visit: Visit, pasted: str) -> None:
    """A word goes by its spelling as listed, or failing that by any of its readings."""
    listed, referee = (
        await words.listed(visit.database, visit.call.guild_id),
        visit.bot.services.referee,
    )
    by_key = {sound_key(word.reading): word for word in listed}
    by_spelling: dict[str, list[ListedWord]] = {}
    for word in listed:
        by_spelling.setdefault(word.spelling, []).append(word)

    def readings(typed: str) -> Sequence[str]:
        return [word.reading for word in by_spelling.get(typed, ())] or referee.readings(typed)

    # A line that is a listed spelling needs no reading, and may have been stored with a bad one.
    lines = [line.strip() for line in pasted.splitlines()]
    found = [word for line in lines for word in by_spelling.get(line, ())]
    rest = "\n".join("" if line in by_spelling else line for line in lines)
    try:
        named = (await _parse(visit, rest, readings, ban=True)).words if rest.strip() else []
    except WordListError as error:
        warn_of(visit, error)
        return
    hits = [(word.spelling, by_key.get(sound_key(word.reading))) for word in named]
    matched = {spelling for spelling, hit in hits if hit}
    if missing := next((spelling for spelling, _ in hits if spelling not in matched), ""):
        visit.warn(visit.text("words.not_listed", word=escape(clip(missing, 80))))
        return
    found = list(dict.fromkeys([*found, *(hit for _, hit in hits if hit)]))
    await words.remove(visit.database, visit.call.guild_id, found)
    visit.note(summary({"words.removed": found}, visit.text))
    await visit.bot.sessions.words_changed(visit.call.guild_id)
