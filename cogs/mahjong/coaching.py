"""Hints, and the guided game's explanations."""

from bot.tables.scene import Scene
from bot.ui.screen import GUIDANCE, Button, Card
from cogs.mahjong import wording
from cogs.mahjong.steps import Draft, spelling_of, step_of
from engine.mahjong.hints import Hint
from engine.mahjong.view import View


def hint_card(hint: Hint, scene: Scene) -> Card:
    text = scene.text
    reason = text(
        f"hint.{hint.reason}" if hint.aim or hint.reason != "build" else "hint.no_aim",
        words=wording.words(hint.words[:1] if hint.reason == "call" else hint.words, text),
        wanted=wording.kana(hint.wanted) or text("none"),
        yaku=text(f"yaku.{hint.aim}") if hint.aim else text("hint.a_yaku"),
        points=hint.points,
    )
    discard = text("hint.discard", tile=hint.discard) if hint.discard else ""
    return Card(text=wording.lines(reason, discard), colour=GUIDANCE)


def hint_buttons(hint: Hint, view: View, scene: Scene) -> tuple[Button, ...]:
    """One tap to follow a hint. The button holds the words, so it outlives a restart."""
    readings = [word.reading for word in hint.words]
    if hint.reason == "call":
        control = scene.control("call", readings[0])
    elif hint.reason == "win":
        control = scene.control("tsumo" if view.asked == "turn" else "ron", " ".join(readings))
    elif readings and readings != [word.reading for word in view.hand.layout]:
        control = scene.control("use", " ".join(readings), prompt_id=0)
    else:
        return ()
    return (Button(scene.text("button.use"), control, "success", "💡"),)


def _lesson(view: View, scene: Scene) -> str:
    step = step_of(scene)
    if isinstance(step, Draft):
        return "riichi_sheet" if step.aim == "riichi" else "sheet"
    if spelling_of(view, scene):
        return "spelling"
    if view.asked == "typing":
        return "call" if view.hand.standing == "call" else "sheet"
    if view.me.riichi:
        return "riichi"
    if view.asked != "turn":
        if not view.hand.layout:
            return "first_look"
        return "wanted_only" if view.hand.wanted_only else "claim"
    if not view.hand.drawn:
        return "after_call"
    if not view.hand.layout:
        return "arrange"
    return "discard" if len(view.me.discards) < 3 else "win"


def guide(view: View, scene: Scene) -> str:
    """It follows what the player has done, never their tiles, so it announces no win."""
    return "" if view.result or view.ballot else scene.text(f"guide.{_lesson(view, scene)}")
