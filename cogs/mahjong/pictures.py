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

_NAME_WIDTH, _TEXT, _SMALL_TEXT = 140, 22, 16
_LINE = _TEXT * 5 // 4
_HAND_TILE = 36
_RIVER_TILES = (40, 36, 32, 28, 24)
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


def _river_tile(bands: tuple[Band, ...], width: int) -> int:
    """The largest size at which each seat's tiles take one line, if any does."""
    longest = max(sum(len(group.tiles) + 0.4 for group in band.small) for band in bands)
    return next((s for s in _RIVER_TILES if longest * s * 1.05 <= width), _RIVER_TILES[-1])


def _draw_band(felt: Felt, band: Band, top: int, river_tile: int) -> None:
    """A hand needs the whole width, so its name goes above it and not beside."""
    name, points = band.name or f"P{band.seat + 1}", str(band.points)
    if band.hand:
        name = shortened(name, _TEXT, WIDTH / 2)
        felt.label(name, 0, top, _TEXT)
        left = round(font(_TEXT).getlength(name)) + _TEXT
        felt.label(f"{points} {band.mark}", left, top, _TEXT, GOLD)
        felt.lay(band.hand, 0, felt.bottom + _GAP, _HAND_TILE)
        if band.small:
            below = felt.bottom + 2 * _GAP
            felt.label(band.caption, 0, below, _TEXT, GOLD)
            left = round(font(_TEXT).getlength(band.caption)) + 3 * _GAP
            felt.lay(band.small, left, below, _RIVER_TILES[-1])
    else:
        felt.label(shortened(name, _TEXT, _NAME_WIDTH - _GAP), 0, top, _TEXT)
        standing, room = f"{points} {band.mark}", _NAME_WIDTH - _GAP
        size = _TEXT - 2 if font(_TEXT - 2).getlength(standing) <= room else _SMALL_TEXT
        felt.label(shortened(standing, size, room), 0, top + _LINE - _GAP, size, GOLD)
        felt.lay(band.small, _NAME_WIDTH, top, river_tile)


def _draw_seats(bands: tuple[Band, ...]) -> bytes:
    felt, river_tile = Felt(), _river_tile(bands, WIDTH - _NAME_WIDTH)
    for band in bands:
        if felt.bottom:
            felt.rule(felt.bottom + 1)
        _draw_band(felt, band, felt.bottom + bool(felt.bottom), river_tile)
    return felt.png()


def name_in_picture(seat: int, scene: Scene) -> str:
    return "CPU:" * scene.is_stood_in(seat) + scene.picture_name(seat)


def seats_picture(bands: Sequence[Band], alt: str) -> Picture:
    return Picture(alt, _draw_seats, (tuple(bands),))
