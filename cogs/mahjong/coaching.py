"""Hints, and the guided game's explanations."""

from bot.screens.presenter import Show
from bot.screens.scene import Scene
from bot.ui.markup import joined
from bot.ui.screen import GUIDANCE, Button, Card
from cogs.mahjong import advice, wording
from cogs.mahjong.steps import Tip, show
from engine.mahjong import lesson
from engine.mahjong.hints import Hint
from engine.mahjong.model import Claim, Result
from engine.mahjong.view import View
from engine.mahjong.yaku import BONUSES, base_points, is_palindrome


def hint(found: Hint, view: View, scene: Scene) -> Show:
    return show(Tip(view.hand.tiles, found))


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
    return Card(text=joined(reason, discard), colour=GUIDANCE)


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


def _sources(result: Result, claim: Claim, scene: Scene) -> list[str]:
    """A line for each yaku that made the win, and one for all the additions."""
    text, score = scene.text, result.score
    themed = (t.line.words[0] for t in result.tallies if t.passed and t.line.kind == "theme")
    words = {
        "theme": [claim.words[index] for index in themed],
        "palindrome": [word for word in claim.words if is_palindrome(word.reading)],
    }
    lines = [
        text(
            f"why.{key}" if f"why.{key}" in text else "why.yaku",
            words=wording.words(words.get(key, ()), text),
            yaku=text(f"yaku.{key}"),
            points=points,
        )
        for key, points in score.yaku
        if key not in BONUSES
    ]
    if extras := [text(f"yaku.{key}") for key, _ in score.yaku if key in BONUSES]:
        points = score.points - base_points(score)
        lines.append(text("why.yaku", yaku=text("between").join(extras), points=points))
    return lines


def _no_win(view: View, scene: Scene) -> str:
    text = scene.text
    if not view.deal.is_prepared:
        return text("why.draw")
    tiles = wording.kana(lesson.thrown_away(view))
    return joined(
        text("why.draw"),
        text("why.model", words=wording.words(lesson.MODEL, text)),
        tiles and text("why.thrown_away", tiles=tiles),
        text("why.again"),
    )


def why(view: View, scene: Scene) -> str:
    text, result = scene.text, view.result
    if result is None or result.claim is None or result.winner is None:
        return _no_win(view, scene)
    claim, role = result.claim, "dealer" if result.winner == result.deal.dealer else "other"
    return joined(
        text("why.won", name=scene.name(claim.seat), points=result.score.points),
        *_sources(result, claim, scene),
        text("why.open") * any(word.open for word in claim.words),
        text(
            f"why.{role}_{claim.purpose}",
            each=-min(result.payments),
            gain=max(result.payments),
        ),
    )
