"""What a panel retells of the latest log entries."""

from typing import Any, NamedTuple

from bot.tables.match import Match
from bot.tables.model import Entry, Note
from bot.tables.presenter import AnyPresenter
from bot.tables.scene import Scene
from bot.ui.screen import Card

_MOST_OWN_LINES = 2


class Recap(NamedTuple):
    moves: str
    """The last few lines, which may scroll away."""
    own: str
    """What has happened to the player since they last acted."""


def tell(presenter: AnyPresenter, heard: Any, scene: Scene) -> str | Card | None:
    """Put a note or a fact into words."""
    if not isinstance(heard, Note):
        return presenter.narrate(heard, scene)
    name = "" if heard.seat is None else scene.name(heard.seat)
    return scene.text(f"note.{heard.kind}", name=name, game=scene.text("game.title"))


def _concerns(presenter: AnyPresenter, heard: Any, seat: int) -> bool:
    if isinstance(heard, Note):
        return heard.kind == "timeout" and heard.seat == seat
    return presenter.concerns(heard, seat)


def recap(presenter: AnyPresenter, match: Match, seat: int, scene: Scene) -> Recap:
    """Goes back no further than the last result, which is a message of its own."""
    moves: list[str] = []
    own: list[str] = []
    has_acted = False
    for entry in reversed(match.recent):
        for heard in reversed(list(match.heard(entry, seat))):
            is_own = not has_acted and len(own) < _MOST_OWN_LINES
            is_own = is_own and _concerns(presenter, heard, seat)
            told = tell(presenter, heard, scene)
            if isinstance(told, Card):
                return Recap("\n".join(moves), "\n".join(own))
            if told and (is_own or len(moves) < presenter.recent_lines):
                (own if is_own else moves).insert(0, told)
        has_acted |= (entry.cause, entry.seat) == ("player", seat)
        if has_acted and len(moves) >= presenter.recent_lines:
            break
    return Recap("\n".join(moves), "\n".join(own))


def told_in(presenter: AnyPresenter, match: Match, entry: Entry, scene: Scene) -> list[str | Card]:
    told = (tell(presenter, heard, scene) for heard in match.heard(entry, scene.seat))
    return [item for item in told if item]
