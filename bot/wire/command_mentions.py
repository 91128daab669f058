"""Makes each `/command` in a text a mention, which can be tapped whatever its local name."""

import re
from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from bot.ui.screen import Card, Screen

# What a player wrote has its backticks escaped, and so never matches.
_COMMAND = re.compile(r"(?<!\\)`/([a-z-]+)`")


def with_mentions(screen: Screen, ids: Mapping[str, int]) -> Screen:
    def mention(found: re.Match[str]) -> str:
        return f"</{found[1]}:{ids[found[1]]}>" if found[1] in ids else found[0]

    linked = partial(_COMMAND.sub, mention)

    def in_card(card: Card) -> Card:
        fields = tuple(replace(field, text=linked(field.text)) for field in card.fields)
        return replace(card, text=linked(card.text), fields=fields)

    return replace(screen, content=linked(screen.content), cards=tuple(map(in_card, screen.cards)))
