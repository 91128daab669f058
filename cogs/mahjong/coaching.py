"""Hints, and the guided game's explanations."""

from bot.tables.scene import Scene
from bot.ui.screen import GUIDANCE, Button, Card
from cogs.mahjong import advice, wording
from engine.mahjong.hints import Hint
from engine.mahjong.view import View


def hint_card(hint: Hint, scene: Scene) -> Card:
    text = scene.text
    # One tile short, any one of the wanted tiles will do.
    joint = text("hint.or") if hint.reason == "one_away" else ""
    reason = text(
        f"hint.{hint.reason}" if hint.aim or hint.reason != "build" else "hint.no_aim",
        words=wording.words(hint.words[:1] if hint.reason == "call" else hint.words, text),
        wanted=joint.join(map(wording.kana, hint.wanted)) or text("none"),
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


def guide(view: View, scene: Scene) -> str:
    if view.result or view.ballot:
        return ""
    return (
        advice.in_the_lesson(view, scene)
        if view.deal.is_prepared
        else advice.on_any_deal(view, scene)
    )
