"""What a tap or a typed number means."""

import re
import unicodedata

from msgspec.structs import replace

from bot.screens.presenter import Intent, Play, Prefer, Press, Show
from bot.screens.scene import Scene
from cogs.majoris.choices import choices_for
from cogs.majoris.draft import (
    SKIP_CONFIRMING,
    Draft,
    Suggestions,
    last_cell_question,
    read_draft,
    stage_of,
    with_only_discard,
)
from cogs.majoris.turn import current_draft, effect_of
from engine.game import RefusedError
from engine.majoris.legal import default_payment
from engine.majoris.model import Action, Ready, Scrap, View
from engine.words.referee import Words

_TYPED_NUMBER = re.compile(r"(?:#|no\.?)?\s*([0-9]+)\s*(?:番|ばん)?[.。]?", re.IGNORECASE)


def _advance(view: View, scene: Scene, draft: Draft) -> Intent:
    """Ask the next question. With confirming off, only a move with a warning still asks."""
    draft = with_only_discard(view, draft)
    is_final = scene.prefers(SKIP_CONFIRMING) and stage_of(view, draft) == "confirm"
    if is_final and not effect_of(view, draft).deserves_a_warning:
        return Play(draft.move())
    return Show(draft)


def pressed(view: View, scene: Scene, press: Press, words: Words) -> Intent:
    match press.verb:
        case "pick":
            return _advance(view, scene, read_draft(press.choice))
        case "look":
            return Show(with_only_discard(view, read_draft(press.choice)))
        case "play":
            return Play(read_draft(press.choice).move())
        case "scrap":
            return Play(Scrap(read_draft(press.choice).tile))
        case "back":
            return Show(read_draft(press.choice), needs_a_look=True)
        case "cancel":
            return Show(needs_a_look=True)
        case "next":
            return Play(Ready())
        case "confirming" if press.choice in ("on", "off"):
            notice = scene.text(f"confirming.{press.choice}")
            return Prefer(SKIP_CONFIRMING, press.choice == "off", Show(scene.step, notice))
    raise RefusedError("unknown_control")


def _typed_number(line: str) -> int | None:
    found = _TYPED_NUMBER.fullmatch(unicodedata.normalize("NFKC", line).strip())
    return int(found[1]) if found else None


def typed(view: View, scene: Scene, line: str, words: Words) -> Intent:
    """A number picks a cell. Typed after a cell has been picked, it picks another instead."""
    if not view.on_turn:
        raise RefusedError("between_games" if view.table.phase == "scored" else "not_your_turn")
    current = current_draft(view, scene)
    if current is None:
        raise RefusedError("choose_tile_first")
    choices = [choice.draft for choice in choices_for(view, last_cell_question(view, current[0]))]
    number = _typed_number(line)
    if number is None or not 1 <= number <= len(choices):
        raise RefusedError("no_such_number", most=len(choices))
    return _advance(view, scene, choices[number - 1])


def pending(view: View, scene: Scene) -> Action | None:
    match current_draft(view, scene):
        case (draft, "confirm"):
            return draft.move()
        case (draft, "discard"):
            return replace(draft, discard=default_payment(view.table, view.hand)).move()
    return None


def fits(view: View, line: str, words: Words) -> bool:
    return _typed_number(line) is not None


def is_mid_move(view: View, scene: Scene) -> bool:
    is_hinting = isinstance(scene.step, Suggestions) and view.on_turn
    return is_hinting or current_draft(view, scene) is not None
