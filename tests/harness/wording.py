"""Recognises the bot's texts by their keys, in either language."""

from functools import cache
from pathlib import Path
from string import Formatter

import bot
import cogs
from bot.ui.text import LANGUAGES, Catalog


@cache
def _wordings():
    """By key, the longest fixed part of each text that has it, in either language."""
    wordings = {}
    for package in (bot, cogs):
        for path in Path(package.__file__).parent.rglob("text.toml"):
            catalog = Catalog(path)
            for key, template in (p for lang in LANGUAGES for p in catalog[lang].templates.items()):
                parts = (fixed for fixed, *_ in Formatter().parse(template))
                wordings.setdefault(key, set()).add(max(parts, key=len, default="").split("`")[0])
    return wordings


def says(text, *keys):
    return any(wording in text for key in keys for wording in _wordings()[key])
