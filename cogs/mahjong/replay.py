"""A finished match, one card a step, with every hand shown."""

from collections.abc import Sequence
from typing import overload

from bot.tables.scene import Scene
from bot.ui.screen import Card
from cogs.mahjong import wording
from cogs.mahjong.narration import narrate, result_card
from cogs.mahjong.pictures import Band, discard_groups, hand_groups, seats_picture
from engine.mahjong import facts
from engine.mahjong.replay import Frame


def _told(fact: facts.Fact, scene: Scene) -> str:
    if isinstance(fact, facts.Drew):
        return scene.text("replay.drew", name=scene.name(fact.seat), tile=fact.tile)
    if isinstance(fact, facts.BackedOut | facts.Outranked):
        key = "replay.backed_out" if isinstance(fact, facts.BackedOut) else "replay.outranked"
        return scene.text(key, name=scene.name(fact.seat))
    told = narrate(fact, scene)
    return told if isinstance(told, str) else ""


def _card(frame: Frame, scene: Scene) -> Card:
    for fact in frame.facts:
        if isinstance(fact, facts.HandEnded):
            # The server may have banned an example since.
            return result_card(fact.result, scene, with_examples=False)
    text = scene.text
    discarders = [fact.seat for fact in frame.facts if isinstance(fact, facts.Discarded)]
    bands = [
        Band(
            seat,
            player.points,
            hand_groups(player.layout, player.tiles, player.open_words),
            discard_groups(player.discards, is_latest=seat in discarders),
            text("table.riichi_mark") if player.riichi else "",
            scene.picture_name(seat),
            text("replay.discards"),
        )
        for seat, player in enumerate(frame.players)
    ]
    hands = [
        text(
            "replay.tiles",
            hand=wording.spelt(band.hand, text),
            discards=wording.spelt(band.small, text) or text("none"),
        )
        for band in bands
    ]
    seats = [
        text("result.unpaid", name=scene.name(band.seat), points=band.points)
        + ("" if scene.pictures else f"\n{hands[band.seat]}")
        for band in bands
    ]
    alt = "\n".join(f"{scene.label(seat)}: {hand}" for seat, hand in enumerate(hands))
    return Card(
        title=wording.table_title(frame.deal, frame.wall, scene),
        text=wording.lines(
            wording.themes(frame.deal.themes, text),
            *(_told(fact, scene) for fact in frame.facts),
            *seats,
        ),
        picture=seats_picture(bands, alt) if scene.pictures else None,
        colour=wording.COLOUR,
    )


class ReplayCards(Sequence[Card]):
    """A full match has hundreds of steps and a reader sees one, so each is made when asked for."""

    def __init__(self, frames: Sequence[Frame], scene: Scene) -> None:
        self._frames = frames
        self._scene = scene

    def __len__(self) -> int:
        return len(self._frames)

    @overload
    def __getitem__(self, index: int) -> Card: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[Card]: ...

    def __getitem__(self, index: int | slice) -> Card | Sequence[Card]:
        if isinstance(index, slice):
            return ReplayCards(self._frames[index], self._scene)
        return _card(self._frames[index], self._scene)
