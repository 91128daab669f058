"""Finds a game by any of its names, however that is typed."""

import re
import unicodedata
from collections.abc import Collection

from bot.refusals import RefusedError
from bot.tables.presenter import AnyPresenter
from bot.ui.text import LANGUAGES
from engine.kana import enlarge, spell_out_long_vowels, to_hiragana


def _plain(name: str) -> str:
    """Without case, width, punctuation or the kind of kana."""
    letters = filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold())
    return spell_out_long_vowels(enlarge(to_hiragana("".join(letters))))


def _names(presenter: AnyPresenter) -> set[str]:
    """Its key, its titles and the comma-separated `game.aliases` of its text, if it has any."""
    names = [presenter.game.name]
    for text in (presenter.catalog[language] for language in LANGUAGES):
        names.append(text("game.title"))
        names += re.split("[、,]", text("game.aliases")) if "game.aliases" in text else ()
    return set(map(_plain, names))


def game_named(presenters: Collection[AnyPresenter], name: str) -> AnyPresenter:
    plain = _plain(name)
    for presenter in presenters:
        if name == presenter.game.name or plain in _names(presenter):
            return presenter
    raise RefusedError("unknown_game", name=name)


def games_like(presenters: Collection[AnyPresenter], typed: str) -> list[AnyPresenter]:
    """Those with this in one of their names or, if there are none, all."""
    plain = _plain(typed)
    return [p for p in presenters if any(plain in name for name in _names(p))] or [*presenters]
