"""The server's own words: listing, adding, banning, removing, importing and exporting them."""

import asyncio
import logging
import math
from collections.abc import Mapping, Sequence
from itertools import accumulate

import discord

from bot.refusals import RefusedError
from bot.store import words
from bot.tables.presenter import whole_number
from bot.ui.markup import clip, escape
from bot.ui.screen import WARNING, Button, Card, Download, Form, Screen, TextBox
from bot.ui.text import Text
from bot.wire import errors
from cogs.settings.page import Verbs, Visit, control
from engine.kana import sound_key, to_hiragana
from engine.words.senses import MOST_KANA
from engine.words.wordlist import (
    MOST_BYTES,
    MOST_WORDS,
    ListedWord,
    Readings,
    WordListError,
    export_word_list,
    parse_word_list,
)

log = logging.getLogger(__name__)

PAGE_SIZE = 20

_LONGEST_NOTICE = 1200
_PASTED = ("add", "ban", "remove")


def _line(word: ListedWord, text: Text) -> str:
    return f"{'✅' if word.allowed else '🚫'} {_named(word.spelling, [word.reading], text)}"


def _named(spelling: str, readings: Sequence[str], text: Text) -> str:
    if list(readings) == [to_hiragana(spelling)]:
        return escape(spelling)
    return text("words.read", spelling=escape(spelling), reading=text("words.comma").join(readings))


def _report(visit: Visit, changes: Mapping[str, Sequence[ListedWord]]) -> None:
    """Name each word with its readings, so that one that was misread is noticed."""
    text, lines = visit.text, []
    changes = {key: changed for key, changed in changes.items() if changed}
    for key, changed in changes.items():
        readings: dict[str, list[str]] = {}
        for word in changed:
            readings.setdefault(word.spelling, []).append(word.reading)
        names = [_named(spelling, kana, text) for spelling, kana in readings.items()]
        ends = accumulate(len(name) + 2 for name in names)
        shown = names[: sum(end <= _LONGEST_NOTICE // len(changes) for end in ends)]
        if len(shown) < len(names):
            shown.append(text("words.more", count=len(names) - len(shown)))
        lines += [text(key, count=len(names)), text("words.comma").join(shown)]
    visit.note("\n".join(lines) or text("words.saved", count=0))


async def _listed(visit: Visit) -> list[ListedWord]:
    return await words.listed(visit.database, visit.call.guild_id)


async def _show(visit: Visit, wanted: int = 1) -> None:
    text, listed = visit.text, await _listed(visit)
    pages = max(1, math.ceil(len(listed) / PAGE_SIZE))
    page = min(max(wanted, 1), pages)
    lines = [_line(word, text) for word in listed[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]]
    added = sum(word.allowed for word in listed)
    counts = text("words.counts", added=added, banned=len(listed) - added)
    turning = (
        Button(text("button.previous"), control("words", page - 1), disabled=page == 1),
        Button(f"{page} / {pages}", control("ask_page")),
        Button(text("button.next"), control("words", page + 1), disabled=page == pages),
    )
    await visit.show(
        Card(
            title=text("words.button"),
            text="\n".join((f"**{counts}**", *lines)) if lines else text("words.none"),
            footer=text("words.footer", most=MOST_WORDS),
        ),
        turning if pages > 1 else (),
        (
            Button(text("words.add.button"), control("ask_words", "add"), "primary"),
            Button(text("words.ban.button"), control("ask_words", "ban")),
            Button(
                text("words.remove.button"),
                control("ask_words", "remove"),
                "danger",
                disabled=not listed,
            ),
        ),
        (
            Button(text("words.export"), control("export_words"), disabled=not listed),
            Button(text("words.clear"), control("ask_clear"), "danger", disabled=not listed),
            visit.back,
        ),
    )


async def _turn_page(visit: Visit) -> None:
    typed = visit.call.input("page").strip()[:4]
    await _show(visit, int(typed) if typed.isdecimal() else whole_number(visit.argument or "1"))


async def _ask_page(visit: Visit) -> None:
    box = TextBox("page", visit.text("words.page"), max_length=4)
    await visit.call.form(Form(control("words"), visit.text("words.button"), (box,)))


def _purpose(visit: Visit) -> str:
    if visit.argument not in _PASTED:
        raise RefusedError("unknown_control")
    return visit.argument


async def _ask_words(visit: Visit) -> None:
    text, purpose = visit.text, _purpose(visit)
    box = TextBox(
        "words",
        text("words.label"),
        placeholder=text("words.example"),
        description=text(f"words.{purpose}.help"),
        max_length=4000,
        multiline=True,
    )
    await visit.call.form(Form(control("pasted", purpose), text(f"words.{purpose}.title"), (box,)))


def _warn_of(visit: Visit, error: WordListError) -> None:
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


async def _parse(data: bytes, read_now: Readings, *, ban: bool) -> list[ListedWord]:
    """In a thread, so that tables play on. The referee stays on the loop, a word at a time."""
    loop = asyncio.get_running_loop()

    async def read(text: str) -> Sequence[str]:
        return read_now(text)

    def readings(text: str) -> Sequence[str]:
        return asyncio.run_coroutine_threadsafe(read(text), loop).result()

    return await asyncio.to_thread(parse_word_list, data, readings, ban=ban)


async def _save(visit: Visit, data: bytes, *, ban: bool = False) -> None:
    try:
        parsed = await _parse(data, visit.bot.services.referee.readings, ban=ban)
        await words.save(visit.database, visit.call.guild_id, parsed)
    except WordListError as error:
        _warn_of(visit, error)
    except words.ListFullError:
        _warn_of(visit, WordListError("too_many"))
    else:
        added = [word for word in parsed if word.allowed]
        banned = [word for word in parsed if not word.allowed]
        _report(visit, {"words.saved": added, "words.banned": banned})


async def _remove(visit: Visit, pasted: str) -> None:
    """A word goes by its spelling as listed, or failing that by any of its readings."""
    listed, referee = await _listed(visit), visit.bot.services.referee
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
        named = (
            await _parse(rest.encode(errors="replace"), readings, ban=True) if rest.strip() else []
        )
    except WordListError as error:
        _warn_of(visit, error)
        return
    hits = [(word.spelling, by_key.get(sound_key(word.reading))) for word in named]
    matched = {spelling for spelling, hit in hits if hit}
    if missing := next((spelling for spelling, _ in hits if spelling not in matched), ""):
        visit.warn(visit.text("words.not_listed", word=escape(clip(missing, 80))))
        return
    found = list(dict.fromkeys([*found, *(hit for _, hit in hits if hit)]))
    await words.remove(visit.database, visit.call.guild_id, found)
    _report(visit, {"words.removed": found})


async def _pasted(visit: Visit) -> None:
    purpose, pasted = _purpose(visit), visit.call.input("words")
    if not pasted.strip():
        _warn_of(visit, WordListError("empty"))
    elif purpose == "remove":
        await _remove(visit, pasted)
    else:
        await _save(visit, pasted.encode(errors="replace"), ban=purpose == "ban")
    await _show(visit)


async def import_file(visit: Visit, file: discord.Attachment) -> None:
    if file.size > MOST_BYTES:
        _warn_of(visit, WordListError("too_large"))
    else:
        try:
            data = await file.read()
        except errors.REQUEST_ERRORS as error:
            log.warning("Could not download a word list: %s", errors.describe(error))
            visit.warn(visit.text("problem.download"))
        else:
            await _save(visit, data)
    await _show(visit)


async def _export(visit: Visit) -> None:
    call, text = visit.call, visit.text
    if not call.bot_may("attach_files"):
        await call.tell(f"⚠️ {text('words.cannot_attach')}")
        return
    file = Download("words.csv", export_word_list(await _listed(visit)))
    await call.private(Screen(content=text("words.exported"), downloads=(file,)))


async def _ask_clear(visit: Visit) -> None:
    text = visit.text
    await visit.show(
        Card(text=text("words.clear_question", count=len(await _listed(visit))), colour=WARNING),
        (
            Button(text("button.back"), control("words")),
            Button(text("words.clear"), control("clear_words"), "danger"),
        ),
    )


async def _clear(visit: Visit) -> None:
    await words.remove(visit.database, visit.call.guild_id, await _listed(visit))
    await _show(visit)


VERBS: Verbs = {
    "words": _turn_page,
    "ask_page": _ask_page,
    "ask_words": _ask_words,
    "pasted": _pasted,
    "export_words": _export,
    "ask_clear": _ask_clear,
    "clear_words": _clear,
}
