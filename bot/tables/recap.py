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
    if heard.kind == "stamp":
        return None
    name = "" if heard.seat is None else scene.name(heard.seat)
    kind = "hint_alone" if heard.kind == "hint" and scene.is_solitary else heard.kind
    return scene.text(f"note.{kind}", name=name, game=scene.text("game.title"))


def _concerns(presenter: AnyPresenter, heard: Any, seat: int) -> bool:
    if isinstance(heard, Note):
        return heard.kind == "timeout" and heard.seat == seat
    return presenter.concerns(heard, seat)


def _retold(
    presenter: AnyPresenter, match: Match, entry: Entry, scene: Scene
) -> list[tuple[str | Card, bool]]:
    """What an entry tells the scene's seat, and whether each item happened to that seat."""
    cache, seat = match.retold.setdefault(entry.seq, {}), scene.seat
    key = seat, scene.text.language, scene.pictures, match.table.players
    told: list[tuple[str | Card, bool]] | None = cache.get(key)
    if told is None:
        told = cache[key] = [
            (item, seat is not None and _concerns(presenter, heard, seat))
            for heard in match.heard(entry, seat)
            if (item := tell(presenter, heard, scene))
        ]
    return told


def recap(presenter: AnyPresenter, match: Match, seat: int, scene: Scene) -> Recap:
    """Goes back no further than the last result, which is a message of its own."""
    moves: list[str] = []
    own: list[str] = []
    has_acted = False
    for entry in reversed(match.recent):
        for told, concerns in reversed(_retold(presenter, match, entry, scene)):
            is_own = concerns and not has_acted and len(own) < _MOST_OWN_LINES
            if isinstance(told, Card):
                return Recap("\n".join(moves), "\n".join(own))
            if is_own or len(moves) < presenter.recent_lines:
                (own if is_own else moves).insert(0, told)
        has_acted |= (entry.cause, entry.seat) == ("player", seat)
        if has_acted and len(moves) >= presenter.recent_lines:
            break
    return Recap("\n".join(moves), "\n".join(own))


def told_in(presenter: AnyPresenter, match: Match, entry: Entry, scene: Scene) -> list[str | Card]:
    return [item for item, _ in _retold(presenter, match, entry, scene)]
