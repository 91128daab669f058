"""Lets a player look a word up."""

from urllib.parse import quote

from bot.ui.markup import escape, one_line

# It searches many dictionaries at once, so it also has the names and slang that any one lacks.
_SEARCH = "https://www.weblio.jp/content/"


def dictionary_link(written: str) -> str:
    """A spelling as a link to its entry, with no preview. No spelling gives an empty string."""
    word = one_line(written)
    return f"[{escape(word)}](<{_SEARCH}{quote(word, safe='')}>)" if word else ""
