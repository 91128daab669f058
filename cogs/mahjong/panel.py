"""A player's panel: the table, their hand, and what they can do now."""

from bot.screens.scene import Scene
from bot.ui.markup import clip, escape, joined
from bot.ui.screen import Card, Screen
from bot.ui.tiles import tiles_picture
from cogs.mahjong import buttons, coaching, table, wording
from cogs.mahjong.narration import result_card
from cogs.mahjong.pictures import hand_groups
from cogs.mahjong.sheet import sheet
from cogs.mahjong.spelling import piece_to_join
from cogs.mahjong.steps import (
    CallWord,
    Draft,
    Spelling,
    aims,
    is_alone,
    open_tip,
    spelling_of,
    step_of,
)
from engine.mahjong.cards import is_listed
from engine.mahjong.model import Result, Word
from engine.mahjong.tiles import MIN_WORD
from engine.mahjong.view import View
from engine.mahjong.word_list import split_words
from engine.words.cleaning import clean

_MARKS = ("theme", "accept", "vote", "rare", "unknown", "reject", "unjudged")
_ON_EXPIRY = {
    "turn": "discard",
    "locked": "discard",
    "useless": "discard",
    "after_call": "discard",
    "asked": "pass",
    "held": "pass",
    "call": "back_out",
    "ron": "back_out",
    "tenpai": "noten",
}


def _call_so_far(view: View, scene: Scene) -> str:
    step = step_of(scene)
    return step.tiles if isinstance(step, CallWord) and view.hand.standing == "call" else ""


def _situation(view: View, scene: Scene, wording_for: str = "ask") -> str:
    if view.asked is None:
        return scene.text("now.claimed") if view.hand.claim else table.whose_move(view, scene)
    key: str = view.asked
    if view.phase == "window":
        key = view.hand.standing
    elif view.asked == "turn" and view.me.riichi:
        goes_by_itself = scene.clock(view.seat) and not view.hand.is_declaring
        key = "useless" if view.has_useless_draw and goes_by_itself else "locked"
    elif view.asked == "turn" and not view.hand.drawn:
        key = "after_call"
    tile = view.hand.drawn or view.tile
    going = view.default_discard if view.asked == "turn" else ""
    deadline = wording.clock(_ON_EXPIRY[key], view.seat, scene, going)
    if (wording_for, key) == ("ask", "turn"):
        # There is room for one line. The picture marks the drawn tile too.
        deadline = deadline or scene.text("ask.drew", tile=tile)
    name, word = scene.name(view.turn), _call_so_far(view, scene)
    key = f"{wording_for}.{'calling' if word else key}"
    return scene.text(key, name=name, tile=tile, word=word, deadline=deadline).rstrip()


def _spelling_question(view: View, step: Spelling, scene: Scene) -> str:
    text, words = scene.text, view.hand.layout
    if step.menu in ("join", "join_drawn"):
        asked = text("spelling.join", tile=piece_to_join(view, step) or "　")
    elif step.is_word_open and words and step.menu != "break":
        asked = text("spelling.word", word=escape(words[-1].spelling))
    else:
        asked = text(f"spelling.{step.menu}")
    if step.draft:
        deadline = wording.clock("undeclared", view.seat, scene)
        return joined(asked, text("meanwhile.declaring", deadline=deadline).rstrip())
    return joined(asked, _situation(view, scene, "meanwhile"))


def _unlaid(view: View) -> str:
    """What was typed but could not be laid out."""
    pieces = split_words(view.hand.typed)
    if len(pieces) <= len(view.hand.layout):
        return ""
    laid = {word.spelling for word in view.hand.layout}
    return " ".join(piece for piece in pieces if clean(piece)[0] not in laid)


def mark_of(word: Word, view: View) -> str:
    note = next((note for note in view.hand.notes if note.reading == word.reading), None)
    decision = note.decision if note else "unjudged"
    if decision != "reject" and is_listed(word.reading, view.deal.themes):
        return "theme"
    if not (note and is_alone(view)):
        return decision
    if note.is_rare_pair:
        return "rare"
    return "unknown" if decision == "vote" else decision


def _marked_words(view: View, scene: Scene) -> str:
    """What is known of each word. It never says whether they add up to a win."""
    words = [group.word for group in view.layout.groups if len(group.word.reading) >= MIN_WORD]
    marks = [mark_of(word, view) for word in words]
    return "　".join(
        scene.text(
            f"mark.{mark}",
            words=scene.text("between").join(
                escape(word.spelling) for word, its in zip(words, marks, strict=True) if its == mark
            ),
        )
        for mark in _MARKS
        if mark in marks
    )


def _notes(view: View, scene: Scene) -> list[str]:
    text, layout = scene.text, view.layout
    is_due = wording.is_over_limit(view) or spelling_of(view, scene)
    limit = wording.short_word_limit(view, text) if is_due else ""
    marks = f"{_marked_words(view, scene)}　{limit}".strip()
    notes = [f"-# {marks}"] if marks else []
    if layout.groups and not scene.pictures:
        leftover, wanted = layout.leftover or text("none"), " ".join(view.wanted) or text("none")
        notes.append(text("hand.notes", leftover=leftover, wanted=wanted))
    if unlaid := _unlaid(view):
        notes.append(text("hand.unlaid", words=escape(clip(unlaid, 60))))
    return notes


def _hand_card(view: View, question: str, scene: Scene) -> Card:
    text, hand, extra = scene.text, view.hand, view.offered
    calling = tuple(Word(word, word) for word in [_call_so_far(view, scene)] if word)
    groups = hand_groups(
        calling + hand.layout, hand.tiles + extra, view.me.open_words, extra or hand.drawn
    )
    spelt = wording.spelt(groups, text)
    return Card(
        text=joined(
            question,
            wording.themes(view.deal.themes, text),
            "" if scene.pictures else f"**{spelt}**",
            *_notes(view, scene),
        ),
        picture=tiles_picture(groups, spelt) if scene.pictures else None,
        colour=wording.COLOUR,
    )


def _after_a_hand(view: View, result: Result, scene: Scene) -> Screen:
    cards: tuple[Card, ...] = () if scene.result_is_posted else (result_card(result, scene),)
    if view.phase != "over" or scene.result_is_posted:
        cards += (table.interval_card(view, result, scene),)
    return Screen(cards=cards, rows=((table.go_on_button(view, scene),),) if view.asked else ())


def panel(view: View, scene: Scene) -> Screen:
    if view.result:
        return _after_a_hand(view, view.result, scene)
    if view.ballot:
        rows = buttons.vote_rows(view, view.ballot, scene)
        return Screen(cards=table.ballot_cards(view, view.ballot, scene), rows=rows)
    step = step_of(scene)
    if isinstance(step, Draft) and step.aim in aims(view):
        return sheet(view, step, scene)
    above = [table.table_card(view, scene)]
    if spelling := spelling_of(view, scene):
        question = _spelling_question(view, spelling, scene)
        rows = buttons.spelling_rows(view, spelling, scene)
    else:
        question, rows = _situation(view, scene), buttons.hand_rows(view, scene)
        if not view.hand.layout and view.asked != "typing":
            how = "hand.unarranged_in_dm" if scene.result_is_posted else "hand.unarranged"
            how = "hand.unarranged_with_limit" if view.rules.one_short_word else how
            question = joined(question, scene.text(how))
    if tip := open_tip(view, scene):
        above.append(coaching.hint_card(tip.hint, scene))
    return Screen(cards=(*above, _hand_card(view, question, scene)), rows=rows)
