"""Why a guided game came out as it did."""

from bot.tables.scene import Scene
from cogs.mahjong import lesson, wording
from engine.mahjong.model import Claim, Result
from engine.mahjong.view import View
from engine.mahjong.yaku import BONUSES, base_points, is_palindrome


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
    return wording.lines(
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
    return wording.lines(
        text("why.won", name=scene.name(claim.seat), points=result.score.points),
        *_sources(result, claim, scene),
        text("why.open") * any(word.open for word in claim.words),
        text(
            f"why.{role}_{claim.purpose}",
            each=-min(result.payments),
            gain=max(result.payments),
        ),
    )
