"""What a guided game says next. Advice that asks for a tap ends with that control, in bold."""

from bot.screens.scene import Scene
from bot.ui.markup import escape
from cogs.mahjong import wording
from cogs.mahjong.spelling import free_tiles
from cogs.mahjong.steps import Doubt, Draft, Spelling, aims, spelling_of, step_of
from engine.game import Refusal
from engine.mahjong import lesson
from engine.mahjong.checks import listed_declaration, preview
from engine.mahjong.layout import concealed
from engine.mahjong.model import SEATS, Declaration, Word
from engine.mahjong.tiles import tiles_of
from engine.mahjong.view import View
from engine.mahjong.yaku import chain_order


def _general_topic(view: View, scene: Scene) -> str:
    step = step_of(scene)
    if isinstance(step, Draft):
        return "riichi_sheet" if step.aim == "riichi" else "sheet"
    if spelling_of(view, scene):
        return "spelling"
    if view.asked == "typing":
        return "call" if view.hand.standing == "call" else "sheet"
    if view.hand.standing == "asked":
        return "asked"
    if view.me.riichi:
        return "riichi"
    if view.hand.standing == "held":
        return "held"
    if view.asked != "turn":
        return "wanted_only" if view.hand.layout else "first_look"
    if not view.hand.drawn:
        return "after_call"
    if not view.hand.layout:
        return "arrange"
    return "discard" if len(view.me.discards) < 3 else "win"


def on_any_deal(view: View, scene: Scene) -> str:
    """It follows what the player has done, never their tiles."""
    return scene.text(f"guide.{_general_topic(view, scene)}")


def in_the_lesson(view: View, scene: Scene) -> str:
    text, step = scene.text, step_of(scene)
    if isinstance(step, Doubt):
        is_a_win = _ready_for(view) == "tsumo"
        return text("lesson.doubt_a_win" if is_a_win else "lesson.doubt", tile=step.tile)
    if isinstance(step, Draft) and step.aim in aims(view):
        return _on_the_sheet(view, step, scene)
    if view.asked in ("claim", "typing") and not (
        view.asked == "typing" and spelling_of(view, scene)
    ):
        return _on_a_discard(view, scene)
    if spelling := spelling_of(view, scene):
        is_guided = lesson.is_on_course(view) and not _ready_for(view)
        if is_guided:
            return _while_spelling(view, spelling, scene)
        return text("lesson.finish" if spelling.menu == "tiles" else "lesson.go_back")
    # The CPUs' turns go by too fast to read anything.
    return _on_a_turn(view, scene) if view.asked == "turn" else ""


def _laid_out(view: View) -> Declaration | None:
    """The learner's words as the check would offer them, unless one would not pass."""
    if any(note.decision != "accept" or note.is_rare_pair for note in view.hand.notes):
        return None
    laid = (Word(word.spelling, word.reading) for word in view.me.open_words)
    words = [*concealed(view.hand.layout, view.me.open_words), *laid]
    order = chain_order([word.reading for word in words]) or range(len(words))
    return listed_declaration(view, [words[index] for index in order])


def _ready_for(view: View) -> str:
    """What the learner's words, the model's or their own, could be declared as now."""
    for declaration in filter(None, (_laid_out(view), view.hand.registered)):
        for aim in aims(view) if view.asked == "turn" else ("ron",):
            if not isinstance(preview(view, Draft(aim, "", declaration).action), Refusal):
                return aim
    return ""


def _on_the_sheet(view: View, draft: Draft, scene: Scene) -> str:
    if isinstance(preview(view, draft.action), Refusal):
        return scene.text("lesson.unsound_ron" if draft.aim == "ron" else "lesson.unsound")
    return scene.text(f"lesson.{draft.aim}_sheet")


def _on_a_discard(view: View, scene: Scene) -> str:
    text = scene.text
    if _ready_for(view):
        return text("lesson.ron", tile=view.tile)
    if view.asked == "typing":
        return text("guide.call" if view.hand.standing == "call" else "lesson.unsound_ron")
    if view.hand.standing == "asked":
        return text("guide.asked")
    return text("guide.held" if view.me.open_words else "lesson.held", tile=view.tile)


def _on_a_turn(view: View, scene: Scene) -> str:
    text, ready = scene.text, _ready_for(view)
    draws = (
        text("lesson.draws", count=view.wall // SEATS)
        if view.wall >= SEATS
        else text("lesson.no_draws")
    )
    if ready == "tsumo":
        extras = text("lesson.ippatsu") * view.me.ippatsu + text("lesson.last_tile") * (
            not view.wall
        )
        return text("lesson.open_tsumo" if view.me.open_words else "lesson.tsumo", extras=extras)
    if ready:
        return text("lesson.riichi", tile=view.layout.missing)
    if view.me.riichi:
        return draws + text("lesson.locked", tile=view.hand.drawn)
    if not lesson.is_on_course(view):
        tiles = wording.kana(lesson.thrown_away(view))
        return draws + text("lesson.thrown_away" if tiles else "lesson.other_call", tiles=tiles)
    if strays := lesson.strays(view):
        return draws + _about_a_stray(strays[0], scene) + text("lesson.tap_spell")
    if due := lesson.words_due(view):
        topic, word = next(iter(due.items()))
        lead = draws if view.me.discards else text("lesson.goal") * (not view.hand.layout)
        return lead + text(f"teach.{topic}", word=word) + text("lesson.tap_spell")
    return _what_to_discard(view, scene, draws)


def _what_to_discard(view: View, scene: Scene, draws: str) -> str:
    text = scene.text
    spare = [tile for tile in lesson.model_layout(view).leftover if tile in view.legal_discards]
    if not view.hand.drawn:
        lead = text("lesson.after_call")
    elif not view.me.discards:
        lead = text("lesson.long_words")
    elif view.wanted and view.wall:
        lead = text("lesson.wanted", tiles=wording.kana(view.wanted))
    else:
        lead = draws
    return lead + text("lesson.discard", tile=(spare or view.legal_discards)[0])


def _about_a_stray(word: Word, scene: Scene) -> str:
    return scene.text("lesson.stray", word=escape(word.spelling))


def _while_spelling(view: View, step: Spelling, scene: Scene) -> str:
    text, due, strays = scene.text, lesson.words_due(view), lesson.strays(view)
    if step.menu in ("join", "join_drawn"):
        return text("lesson.go_back")
    last = view.hand.layout[-1] if step.is_word_open and view.hand.layout else None
    begun = tiles_of(last.reading) if last and last in strays else ""
    going_on = [
        w.reading for w in lesson.MODEL if begun and tiles_of(w.reading)[:-1].startswith(begun)
    ]
    if going_on and step.menu != "break":
        return _next_kana(view, step, going_on[0], len(begun), scene)
    if strays and step.menu == "break":
        return text("lesson.break_this", word=escape(strays[0].spelling))
    if step.menu == "break" or (step.menu == "missing" and (strays or last or not due)):
        return text("lesson.go_back")
    if begun and view.hand.earlier and len(begun) > 1 and begun[:-1] in _beginnings():
        return text("lesson.slip", tile=begun[-1])
    if strays:
        return _about_a_stray(strays[0], scene) + text("lesson.tap_break")
    if last:
        return text("lesson.next_word" if due else "lesson.word_done", word=escape(last.spelling))
    if not due:
        return text("lesson.finish")
    topic, word = next(iter(due.items()))
    # A turn's first word was taught before ✏️ was tapped, so a reminder will do.
    lead = text(f"remind.{topic}" if f"remind.{topic}" in text else f"teach.{topic}", word=word)
    return (lead if step.menu == "tiles" else "") + _next_kana(view, step, word, 0, scene)


def _beginnings() -> set[str]:
    words = [tiles_of(word.reading) for word in lesson.MODEL]
    return {word[: index + 1] for word in words for index in range(len(word))}


def _next_kana(view: View, step: Spelling, word: str, place: int, scene: Scene) -> str:
    tile = tiles_of(word)[place]
    if step.menu == "missing":
        key = "pick_missing"
    elif tile not in free_tiles(view, step):
        key = "missing"
    else:
        key = "next_kana" if place else "first_kana"
    is_small = tile != word[place] and step.menu == "tiles"
    return scene.text("lesson.small_kana") * is_small + scene.text(
        f"lesson.{key}", word=word, tile=tile
    )
