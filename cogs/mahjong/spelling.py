"""What each control means while the tiles' buttons spell words.

Every tap is stored as it is made, so a word needs no confirming and outlasts a restart.
"""

from msgspec.structs import replace

from bot.screens.presenter import Intent, Play, Press, Show
from bot.screens.scene import Scene
from cogs.mahjong.steps import Spelling, draft_of, new_draft, show, spelling_of
from engine.kana import LONG
from engine.mahjong.actions import UndoArrange
from engine.mahjong.layout import concealed, lay_out
from engine.mahjong.requests import AddKana, BreakWord, LayTiles
from engine.mahjong.tiles import COPIES, MIN_WORD, tiles_of
from engine.mahjong.view import View
from engine.mahjong.word_list import WordList

VERBS = ("spell", "missing", "next_word", "break", "undo", "done", "attach")


def free_tiles(view: View, step: Spelling) -> str:
    """The tiles that a tap could add to a word."""
    words = concealed(view.hand.layout, view.me.open_words)
    free = lay_out(words, view.hand.tiles + view.offered).leftover
    return free if step.is_word_open else free.replace(LONG, "")


def piece_to_join(view: View, step: Spelling | None) -> str:
    """The word being spelt or else the newest tile, if it is spare and has a word to join."""
    layout, fresh = view.claiming_layout, view.offered or view.hand.drawn
    if step and step.is_word_open:
        return layout.groups[-1].tiles if len(layout.groups) > 1 else ""
    return fresh if fresh and fresh in layout.leftover and layout.groups else ""


def joins(view: View, step: Spelling) -> list[tuple[str, str]]:
    """Each way to put the piece at an end of a word, as the left part and the right."""
    piece, rows = piece_to_join(view, step), [g.tiles for g in view.claiming_layout.groups]
    words = dict.fromkeys(rows[:-1] if step.is_word_open else rows) if piece else {}
    pairs = (pair for word in words for pair in ((piece, word), (word, piece)))
    return list(dict.fromkeys(pair for pair in pairs if not pair[0].startswith(LONG)))


def _join(view: View, step: Spelling, choice: str) -> Intent:
    left, _, right = choice.partition("+")
    then = Show() if step.menu == "join_drawn" else show(replace(step, menu="tiles"))
    if (left, right) not in joins(view, step):
        # A double tap, or the tiles have changed.
        return then
    rows = [group.tiles for group in view.claiming_layout.groups]
    piece = piece_to_join(view, step)
    if step.is_word_open:
        rows.pop()
        then = show(replace(step, menu="tiles", is_word_open=False))
    rows[rows.index(right if left == piece else left)] = left + right
    return Play(LayTiles(tuple(rows)), then)


def _undo(view: View, step: Spelling) -> Play:
    """A word that loses its last kana can be gone on with."""
    now = [tiles_of(word.reading) for word in view.hand.layout]
    before = [tiles_of(w.reading) for each in view.hand.earlier[-1:] for w in each.layout]
    is_open = bool(before) and (
        len(before[-1]) < MIN_WORD or (len(now) == len(before) and now[-1][:-1] == before[-1])
    )
    return Play(UndoArrange(), show(replace(step, is_word_open=is_open)))


def _done(word_list: WordList, step: Spelling) -> Intent:
    then = Show()
    if step.draft:
        typed = " ".join(word.spelling for word in word_list.finished)
        then = show(new_draft(word_list, step.draft.aim, typed, step.draft))
    return _tidied(word_list, then)


def _tidied(word_list: WordList, then: Show) -> Intent:
    layout = word_list.view.hand.layout
    if word_list.finished == layout:
        return then
    return Play(BreakWord(layout[-1].reading), then, needs_a_look=False)


def press(word_list: WordList, scene: Scene, pressed: Press) -> Intent:
    view, choice = word_list.view, pressed.choice
    current = spelling_of(view, scene)
    step = replace(current or Spelling(view.deal.number, draft=draft_of(view, scene)), menu="tiles")
    match pressed.verb:
        case "spell" | "missing" if choice:
            if (
                pressed.verb == "spell"
                and choice in COPIES
                and choice not in free_tiles(view, step)
            ):
                # A double tap: the first one took the tile.
                return show(step)
            request = AddKana(choice, on_last_word=step.is_word_open)
            return Play(request, show(replace(step, is_word_open=True)), needs_a_look=False)
        case "missing":
            return show(replace(step, menu="missing"))
        case "break" if choice:
            return Play(BreakWord(choice), show(replace(step, is_word_open=False)))
        case "break":
            return show(replace(step, menu="break"))
        case "attach" if choice:
            return _join(view, current, choice) if current else Show()
        case "attach":
            return show(replace(step, menu="join" if current else "join_drawn"))
        case "next_word":
            return _tidied(word_list, show(replace(step, is_word_open=False)))
        case "undo":
            return _undo(view, step) if current else Play(UndoArrange())
        case "done":
            return _done(word_list, step)
    return show(step)
