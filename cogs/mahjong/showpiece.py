"""A winning hand for the picture that ends a match, and what a regular remarks on."""

from typing import Literal

from bot.screens.presenter import Showpiece
from bot.screens.scene import Scene
from bot.ui.tiles import showcase
from cogs.mahjong import wording
from cogs.mahjong.pictures import claim_groups
from engine.game import Taste
from engine.mahjong import facts


def showpiece(fact: facts.HandEnded, seat: int, scene: Scene) -> Showpiece | None:
    result, text = fact.result, scene.text
    if result.claim is None:
        return None
    yaku = text("between").join(text(f"yaku.{key}") for key, _ in result.score.yaku)
    captions = (
        text("showpiece.score", points=result.score.points, yaku=yaku),
        text("showpiece.themes", themes=wording.theme_names(result.deal.themes, text)),
    )
    return Showpiece(showcase(claim_groups(result.claim)), captions)


def remark(fact: facts.Fact, taste: Taste) -> Literal["", "move"]:
    is_riichi = isinstance(fact, facts.Discarded) and fact.riichi
    return "move" if is_riichi or isinstance(fact, facts.Called) else ""
