"""Hands as groups of tiles, and the picture of all four seats."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.screens.scene import Scene
from bot.ui.pictures import font, shortened
from bot.ui.screen import Picture
from bot.ui.tiles import GOLD, WIDTH, Felt, TileGroup
from engine.mahjong.layout import concealed, lay_out
from engine.mahjong.model import Claim, Laid, Word

Groups = tuple[TileGroup, ...]

_TEXT = 22
_HAND_TILE, _RIVER_TILE = 36, 24
_GAP = 4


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
    """One seat's part of the picture."""

    seat: int
    points: int
    hand: Groups = ()
    small: Groups = ()
    mark: str = ""
    name: str = ""
    caption: str = ""
    """What the small tiles under a hand are."""


def _draw_band(felt: Felt, band: Band, top: int) -> None:
    name = shortened(band.name or f"P{band.seat + 1}", _TEXT, WIDTH / 2)
    felt.label(name, 0, top, _TEXT)
    left = round(font(_TEXT).getlength(name)) + _TEXT
    felt.label(f"{band.points} {band.mark}", left, top, _TEXT, GOLD)
    felt.lay(band.hand, 0, felt.bottom + _GAP, _HAND_TILE)
    if band.small:
        below = felt.bottom + 2 * _GAP
        felt.label(band.caption, 0, below, _TEXT, GOLD)
        left = round(font(_TEXT).getlength(band.caption)) + 3 * _GAP
        felt.lay(band.small, left, below, _RIVER_TILE)


def _draw_seats(bands: tuple[Band, ...]) -> bytes:
    felt = Felt()
    for band in bands:
        if felt.bottom:
            felt.rule(felt.bottom + 1)
        _draw_band(felt, band, felt.bottom + bool(felt.bottom))
    return felt.png()


def name_in_picture(seat: int, scene: Scene) -> str:
    return "CPU:" * scene.is_stood_in(seat) + scene.picture_name(seat)


def seats_picture(bands: Sequence[Band], alt: str) -> Picture:
    return Picture(alt, _draw_seats, (tuple(bands),))
