"""Hints, and what a guided game says at each step and at its end."""

from collections.abc import Iterator

from bot.screens.presenter import Show
from bot.screens.scene import Scene
from cogs.tanen import narration
from cogs.tanen.narration import kana_cards
from engine.kana import to_hiragana
from engine.tanen import cards, hints, lesson, strategy
from engine.tanen.facts import GameScored, LapBonus, WordPlayed
from engine.tanen.view import View


def hint(advice: hints.Hint, view: View, scene: Scene) -> Show:
    return Show(notice=_hint_line(advice, scene))


def _hint_line(advice: hints.Hint, scene: Scene) -> str:
    text = scene.text
    if isinstance(advice, hints.PassHint):
        return text("hint.pass", kana=advice.kana)
    if isinstance(advice, hints.KeepHint):
        kept, risky = kana_cards(advice.cards), kana_cards(advice.too_risky)
        return text(f"hint.{advice.reason}", points=advice.points, cards=kept, risky=risky)
    word = narration.word(advice.spelling, advice.reading, scene)
    aim = text("hint.aim", cards=kana_cards(advice.targets)) if advice.targets else ""
    return text(f"hint.{advice.reason}", word=word, aim=aim)


def _opening(view: View, scene: Scene) -> str:
    text, kept = scene.text, strategy.best_keep(view)
    is_highest = kept == cards.highest(view.hand, view.keep_count)
    advice = text("guide.keep_high") if is_highest else text("guide.keep", cards=kana_cards(kept))
    return f"{text('guide.scoring')}\n{advice}"


def _in_kana(spelling: str, reading: str, scene: Scene) -> str:
    """The guide speaks of a word's kana, so it shows no kanji or romaji."""
    shown = spelling if to_hiragana(spelling) == reading else reading
    return narration.word(shown, shown, scene)


def _last_move(view: View, scene: Scene) -> str:
    """Short, as it stands only until the next CPU speaks."""
    text = scene.text
    moves = [move for move in view.history if not isinstance(move, LapBonus)]
    if not moves:
        return text("guide.dealer_starts")
    move = moves[-1]
    if not isinstance(move, WordPlayed):
        return text("guide.passed", name=scene.name(move.seat), kana=move.kana)
    word, taken = _in_kana(move.spelling, move.reading, scene), "".join(move.taken)
    if not taken:
        return text("guide.missed", word=word)
    if found := cards.stand_ins(move.reading, taken):
        return text("guide.stood_in", word=word, kana=found[0].kana, card=found[0].card)
    if view.seat is not None and (lost := move.taken[view.seat]):
        return text("guide.lost", cards=kana_cards(lost), points=cards.points(lost))
    points = cards.PILE_CARD_POINTS * move.pile
    return text("guide.took", name=scene.name(move.seat), pile=move.pile, points=points)


def _advice(view: View, scene: Scene) -> str:
    advice = lesson.advice(view)
    if advice is None:
        return scene.text("guide.pass")
    spelling, reading = advice.word.spelling, advice.word.reading
    return scene.text(
        "guide.say" if advice.targets else "guide.say_anyway",
        word=_in_kana(spelling, reading, scene),
        cards=kana_cards(advice.targets),
        how=narration.how_named(reading, advice.targets, scene),
    )


def _own_turn(view: View, scene: Scene) -> Iterator[str]:
    text, progress = scene.text, lesson.progress(view)
    yield text(f"guide.{progress.rule or ('deduction' if progress.turns else 'words')}")
    nearly_full = [scene.name(seat) for seat in hints.filled_by_the_lap(view)]
    if not progress.turns:
        yield text("guide.lap")
    elif nearly_full:
        yield text("guide.last_turn", names=text("comma").join(nearly_full))
    elif progress.turns == 1:
        yield text("guide.lap_came")
    else:
        yield text("guide.to_go", count=cards.FULL_PILE - view.piles[view.turn])
    yield _advice(view, scene)


def guide(view: View, scene: Scene) -> str:
    """The rules are told only while the table waits for the learner, who then has time to read."""
    is_asked = view.seat in view.waiting
    if view.phase == "keep" and is_asked:
        return _opening(view, scene)
    if view.phase != "speak":
        return ""
    return "\n".join(_own_turn(view, scene)) if is_asked else _last_move(view, scene)


def _margin(view: View, seat: int, result: GameScored, scene: Scene) -> Iterator[str]:
    """The learner's score against the best of the others."""
    text, lines = scene.text, result.lines
    rival = max((other for other in scene.seats if other != seat), key=lambda s: lines[s].points)
    own, other = lines[seat], lines[rival]
    lead = own.points - other.points
    yield text(
        "summary.won" if lead > 0 else "summary.lost" if lead else "summary.level",
        name=scene.name(rival),
        points=abs(lead),
    ) + text(
        "summary.parts",
        pile=own.pile_points,
        rivals_pile=other.pile_points,
        hand=own.hand_points,
        rivals_hand=other.hand_points,
    )
    words = [move for move in view.history if isinstance(move, WordPlayed)]
    won, lost = view.taken[seat], "".join(word.taken[seat] for word in words)
    yield text(
        "summary.took" if won else "summary.took_none", count=len(won), points=cards.points(won)
    ) + text(
        "summary.gave" if lost else "summary.gave_none",
        cards=kana_cards(lost),
        points=cards.points(lost),
    )


def summary(view: View, scene: Scene) -> str:
    if view.seat is None or view.result is None:
        return ""
    text, lines = scene.text, list(_margin(view, view.seat, view.result, scene))
    if laps := sum(isinstance(move, LapBonus) for move in view.history):
        ended = isinstance(view.history[-1], LapBonus)
        lines.append(text("summary.laps", count=laps) + text("summary.lap_ended") * ended)
    lines += [text(f"guide.{rule}") for rule in lesson.progress(view).untaught]
    return "\n".join([*lines, text("summary.real_match")])
