"""The page of a server's own words, with its forms, its import and its export."""

import logging
import math

import discord

from bot.screens.presenter import whole_number
from bot.store import words
from bot.ui.screen import WARNING, Button, Card, Download, Form, Screen, TextBox
from bot.ui.text import Text
from bot.wire import errors
from cogs.settings import word_changes
from cogs.settings.page import Offer, Verbs, Visit, control
from cogs.settings.word_changes import named, warn_of
from engine.game import RefusedError
from engine.words.list_rows import MOST_BYTES, MOST_WORDS, WordListError
from engine.words.wordlist import ListedWord, export_word_list, text_of_file

log = logging.getLogger(__name__)

PAGE_SIZE = 20

_PASTED = ("add", "ban", "remove")


def _line(word: ListedWord, text: Text) -> str:
    return f"{'✅' if word.allowed else '🚫'} {named(word.spelling, [word.reading], text)}"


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


async def _save(visit: Visit, offer: Offer, answer: str = "") -> None:
    if await word_changes.save(visit, offer, answer):
        await _show(visit)


async def _pasted(visit: Visit) -> None:
    purpose = _purpose(visit)
    # A lone surrogate could not be stored.
    pasted = visit.call.input("words").encode(errors="replace").decode()
    if purpose == "remove" and pasted.strip():
        await word_changes.remove(visit, pasted)
        await _show(visit)
    else:
        await _save(visit, Offer("\n".join(pasted.splitlines())), purpose)


async def _answer_offer(visit: Visit) -> None:
    answer, _, number = visit.argument.partition(":")
    if answer not in ("add", "ban", "lift", "keep"):
        raise RefusedError("unknown_control")
    if offer := visit.offers.get((visit.call.guild_id, whole_number(number))):
        await _save(visit, offer, answer)
    else:
        visit.warn(visit.text("problem.forgotten"))
        await _show(visit)


async def import_file(visit: Visit, file: discord.Attachment) -> None:
    try:
        if file.size > MOST_BYTES:
            raise WordListError("too_large")
        offer = Offer(text_of_file(await file.read()))
    except WordListError as error:
        warn_of(visit, error)
    except errors.REQUEST_ERRORS as error:
        log.warning("Could not download a word list: %s", errors.describe(error))
        visit.warn(visit.text("problem.download"))
    else:
        await _save(visit, offer)
        return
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
    await visit.bot.sessions.words_changed(visit.call.guild_id)
    await _show(visit)


VERBS: Verbs = {
    "words": _turn_page,
    "ask_page": _ask_page,
    "ask_words": _ask_words,
    "pasted": _pasted,
    "offer": _answer_offer,
    "export_words": _export,
    "ask_clear": _ask_clear,
    "clear_words": _clear,
}
