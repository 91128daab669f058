"""Tells whether a screen is the one that an earlier process drew."""

from hashlib import blake2b

from msgspec.structs import replace

from bot.ui.screen import Screen


def digest_of(screen: Screen) -> str:
    # A function's own repr holds its address, which differs in each process.
    pictures = [(p.alt, p.draw.__name__, p.args) for card in screen.cards if (p := card.picture)]
    cards = tuple(replace(card, picture=None) for card in screen.cards)
    described = repr((replace(screen, cards=cards), pictures))
    return blake2b(described.encode(errors="replace"), digest_size=8).hexdigest()
