"""Which control of a player's panel leads towards a given move."""

from msgspec.structs import replace

from bot.tables.scene import Scene
from bot.ui.screen import Select
from cogs.majoris.draft import Draft
from cogs.majoris.pages import pages_of
from cogs.majoris.turn import current_draft, question_for
from engine.majoris.model import View


def _steps(move: Draft) -> list[Draft]:
    """The drafts on the way to a move, the whole of it first."""
    return list(dict.fromkeys((move, Draft(move.tile, move.cell), Draft(move.tile))))


def next_tap(view: View, scene: Scene, move: Draft) -> str:
    """The control's label. Empty if the player has begun another move."""
    steps, wanted = _steps(move), [scene.control("play", move)]
    if current := current_draft(view, scene):
        draft, stage = replace(current[0], page=0), current[1]
        if draft not in steps:
            return ""
        steps = steps[: steps.index(draft)]
        if stage not in ("discard", "confirm"):
            wanted += [
                scene.control("page", replace(draft, page=number))
                for number, page in enumerate(pages_of(view, draft))
                if any(choice.draft in steps for choice in page)
            ]
    wanted += [scene.control("pick", step) for step in steps]
    labels: dict[str, str] = {}
    for row in question_for(view, scene).rows:
        if isinstance(row, Select):
            labels |= {scene.control("page", option.value): option.label for option in row.options}
        else:
            labels |= {button.id: button.label for button in row}
    return next((labels[control] for control in wanted if control in labels), "")
