"""Hands as groups of tiles, and the picture of all four seats."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.ui.screen import Picture
from bot.ui.tiles import GOLD, Felt, TileGroup
from engine.mahjong.layout import concealed, lay_out
from engine.mahjong.model import Claim, Laid, Word

Groups = tuple[TileGroup, ...]

_LEFT = 88
_HAND_TILE = 48
_SMALL_TILE = 40
_LEAST_BAND = 50


def open_groups(words: Sequence[Laid]) -> Groups:
    return tuple(TileGroup(word.tiles, "open") for word in words)


def _picking_out(groups: Groups, tile: str) -> Groups:
    """Mark the last copy of a tile, which is a leftover if there is one."""
    for place, group in reversed(list(enumerate(groups))):
        held = [i for i, kana in enumerate(group.tiles) if kana == tile and i not in group.gaps]
        if held and group.face != "open":
            return (*groups[:place], group._replace(fresh=held[-1]), *groups[place + 1 :])
    return groups


def hand_groups(
    words: Sequence[Word], tiles: str, open_words: Sequence[Laid], fresh: str = ""
) -> Groups:
    """Open words, then the player's own words with their gaps, then what is left over."""
    layout = lay_out(concealed(words, open_words), tiles)
    groups = [TileGroup(group.tiles, gaps=group.gaps) for group in layout.groups]
    if layout.leftover:
        groups.append(TileGroup(layout.leftover, "loose"))
    return _picking_out((*open_groups(open_words), *groups), fresh)


def claim_groups(claim: Claim) -> Groups:
    """A claim's words in its own order. The tile that a dealer waits for is shown as a gap."""
    groups = tuple(TileGroup(word.tiles, "open" if word.open else "word") for word in claim.words)
    groups = _picking_out(groups, claim.tile)
    if claim.purpose != "tenpai":
        return groups
    return tuple(g if g.fresh is None else TileGroup(g.tiles, gaps=(g.fresh,)) for g in groups)


def discard_groups(discards: str, *, is_latest: bool) -> Groups:
    fresh = len(discards) - 1 if is_latest else None
    return (TileGroup(discards, "loose", fresh=fresh),) if discards else ()


class Band(NamedTuple):
    """One seat's part of the picture. The font has no names, so seats go by their numbers."""

    seat: int
    points: int
    hand: Groups = ()
    small: Groups = ()
    mark: str = ""


def _draw_seats(bands: tuple[Band, ...]) -> bytes:
    felt, top = Felt(), 0
    for band in bands:
        felt.badge(band.seat + 1, 0, top + 6, 34)
        felt.label(str(band.points), 39, top + 8, 24)
        if band.mark:
            felt.label(band.mark, 0, top + 42, 22, GOLD)
        felt.lay(band.hand, _LEFT, top, _HAND_TILE)
        felt.lay(band.small, _LEFT, felt.bottom + 8 if band.hand else top, _SMALL_TILE)
        felt.bottom = max(felt.bottom, top + _LEAST_BAND)
        if band is not bands[-1]:
            felt.rule(felt.bottom + 5)
        top = felt.bottom + 5
    return felt.png()


def seats_picture(bands: Sequence[Band], alt: str) -> Picture:
    return Picture(alt, _draw_seats, (tuple(bands),))
