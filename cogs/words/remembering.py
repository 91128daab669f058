"""Adds the words that passed a vote to a server's own."""

from msgspec.structs import replace

from bot.client import Chabudai
from bot.screens.presenter import whole_number
from bot.screens.remembering import unlisted_words, voted_words
from bot.store import words
from bot.store.database import Database
from bot.tables.match import Match
from bot.ui.markup import clip, escape
from bot.ui.screen import Option, Screen, Select
from bot.ui.text import Text, catalog_beside
from bot.wire.call import Call
from engine.game import RefusedError
from engine.kana import sound_key
from engine.voting import ThemeWord
from engine.words.list_rows import MOST_WORDS
from engine.words.wordlist import ListedWord

TEXT = catalog_beside(__file__)

_OUTCOMES = {None: "done", True: "known", False: "banned"}
_IN_A_MENU, _MENUS = 25, 5


def _option(number: int, word: ThemeWord, text: Text) -> Option:
    spelling = clip(word.spelling, 40)
    label = text("remember.for_theme", word=spelling, theme=word.theme) if word.theme else spelling
    return Option(label, str(number), word.reading)


def _menus(table_id: str, voted: dict[int, ThemeWord], text: Text) -> Screen:
    options = [_option(number, word, text) for number, word in reversed(voted.items())]
    pages = [options[at : at + _IN_A_MENU] for at in range(0, len(options), _IN_A_MENU)]
    rows = tuple(
        Select(f"remember:{table_id}:w{number}", text("remember.pick"), tuple(page), 1, len(page))
        for number, page in enumerate(pages[:_MENUS])
    )
    return Screen(content=text("remember.which"), rows=rows)


async def on_remember(bot: Chabudai, call: Call, rest: str) -> None:
    """`w` and a number names one of the match's voted words, and `all` asks for the list."""
    table_id, _, which = rest.partition(":")
    match = await bot.actions.load(call, table_id)
    if match.table.seat_of(call.user_id) is None and not call.is_manager:
        raise RefusedError("not_seated")
    if not match.table.has_started:
        raise RefusedError("unknown_control")
    voted, unlisted = voted_words(match), unlisted_words(match)
    if which.startswith("w"):
        picked = [voted.get(whole_number(number)) for number in call.values or (which[1:],)]
        await _remember(bot, call, match, [word for word in picked if word])
    elif voted and not unlisted:
        await call.tell(TEXT[call.language]("remember.all_known"))
    elif voted:
        menus = _menus(table_id, unlisted, TEXT[call.language])
        why = "" if which == "all" else f"⚠️ {call.text('refusal.unknown_control')}\n"
        await call.aside(replace(menus, content=why + menus.content))
    else:
        raise RefusedError("unknown_control")


async def _save(database: Database, guild_id: int, voted: list[ThemeWord], text: Text) -> list[str]:
    """A line on what became of each."""
    try:
        plain = [ListedWord(word.spelling, word.reading) for word in voted if not word.theme]
        before = await words.save(database, guild_id, plain)
        lines = [
            text(f"remember.{_OUTCOMES[before.get(sound_key(reading))]}", word=escape(spelling))
            for spelling, reading, _ in plain
        ]
    except words.ListFullError:
        lines = [text("remember.full", most=MOST_WORDS)]
    try:
        if themed := [word for word in voted if word.theme]:
            await words.save_for_themes(database, guild_id, themed)
    except words.ListFullError:
        return [*lines, text("remember.full", most=words.MOST_THEME_WORDS)]
    return lines + [
        text("remember.themed", word=escape(word.spelling), theme=escape(word.theme))
        for word in themed
    ]


async def _remember(bot: Chabudai, call: Call, match: Match, voted: list[ThemeWord]) -> None:
    if not voted:
        raise RefusedError("unknown_control")
    guild_id = match.table.guild_id
    lines = await _save(bot.services.database, guild_id, voted, TEXT[call.language])
    await bot.sessions.words_changed(guild_id)
    match = await bot.services.writer.load(match.table.id)
    if match.table.is_open or call.values or unlisted_words(match):
        await call.tell("\n".join(lines))
    else:
        # Nothing else draws a table that has ended.
        await call.tell_and_remove_control("\n".join(lines))
