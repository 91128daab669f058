"""The offer to remember the words that a table has voted in."""

from bot.tables.match import Match
from bot.ui.markup import clip
from bot.ui.screen import Button
from bot.ui.text import Text
from engine.kana import sound_key
from engine.voting import ThemeWord

_FIRST_FOR_A_THEME = 1000


def voted_words(match: Match) -> dict[int, ThemeWord]:
    """By a number that stays theirs as more are voted in. A plain word has no theme."""
    if not match.game.uses_words or not match.table.guild_id:
        return {}
    game, view = match.game, match.view(None)
    plain = enumerate(ThemeWord("", *word) for word in game.voted_in(view))
    themed = enumerate(map(ThemeWord._make, game.voted_for_themes(view)), _FIRST_FOR_A_THEME)
    return dict((*plain, *themed))


def unlisted_words(match: Match) -> dict[int, ThemeWord]:
    """Those that the server has no ruling on yet. One theme is enough for a word."""
    voted, rulings = voted_words(match), match.rulings
    placed = {
        w.reading for w in voted.values() if (w.theme, sound_key(w.reading)) in rulings.for_themes
    }
    return {
        number: word
        for number, word in voted.items()
        if (word.reading not in placed if word.theme else sound_key(word.reading) not in rulings)
    }


def remember_button(match: Match, text: Text) -> tuple[Button, ...]:
    words, control = unlisted_words(match), f"remember:{match.table.id}:"
    spellings = {word.spelling for word in words.values()}
    if len(spellings) == 1:
        label = text("button.remember", word=clip(spellings.pop(), 16))
    else:
        label = text("button.remember_some", count=len(spellings))
    which = f"w{next(iter(words))}" if len(words) == 1 else "all"
    return (Button(label, control + which, emoji="📖"),) if words else ()
