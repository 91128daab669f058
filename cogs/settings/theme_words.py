"""The words that tables have remembered for mahjong's themes."""

from msgspec.structs import replace

from bot.screens.presenter import whole_number
from bot.store.words import MOST_THEME_WORDS
from bot.ui.markup import clip, escape
from bot.ui.screen import Button, Card, Option, Select
from cogs.settings.page import Verbs, Visit, control

_ON_A_PAGE = 15


async def _page(visit: Visit) -> None:
    text, words = visit.text, (await visit.settings()).theme_words[::-1]
    last = max(0, len(words) - 1) // _ON_A_PAGE
    page = max(0, min(whole_number(visit.argument or "0"), last))
    shown = words[page * _ON_A_PAGE :][:_ON_A_PAGE]
    options = tuple(Option(clip(word.spelling, 40), str(word), word.theme) for word in shown)
    drop = Select(
        control("drop_theme_words", page), text("theme_words.drop"), options, 1, len(shown)
    )
    turns = (
        Button(text(f"button.{name}"), control("theme_words", to), disabled=not 0 <= to <= last)
        for name, to in (("previous", page - 1), ("next", page + 1))
    )
    await visit.show(
        Card(
            title=text("theme_words.title", count=len(words), most=MOST_THEME_WORDS),
            text="\n".join(f"・{escape(word.theme)}：{escape(word.spelling)}" for word in shown),
            footer=text("theme_words.footer"),
        ),
        drop if shown else (),
        (*(turns if last else ()), Button(text("button.back"), control("themes"))),
    )


async def _drop(visit: Visit) -> None:
    picked = visit.call.values
    await visit.change(
        lambda old: replace(
            old, theme_words=tuple(w for w in old.theme_words if str(w) not in picked)
        )
    )
    await visit.bot.sessions.words_changed(visit.call.guild_id)
    await _page(visit)


VERBS: Verbs = {"theme_words": _page, "drop_theme_words": _drop}
