"""What a screen retells of the latest log entries, stamps included."""

from typing import Any, NamedTuple

from bot.screens.presenter import Presenter
from bot.screens.scene import Scene, table_control
from bot.tables.log import Entry, Note
from bot.tables.match import Match
from bot.tables.play import STAMPS
from bot.ui.screen import Button, Card
from engine.regulars import taste_of
from engine.rng import derive_seed
from engine.saves import encode

_MOST_OWN_LINES = 2


class Recap(NamedTuple):
    moves: str
    """The last few lines, which may scroll away."""
    own: str
    """What has happened to the player since they last acted."""


def _remark(presenter: Presenter, fact: Any, scene: Scene) -> str:
    """About every other time. The fact decides, so that all screens agree and nothing leaks."""
    seat = getattr(fact, "seat", -1)
    name = scene.regular(seat) if seat in scene.seats else ""
    occasion = name and presenter.narrator.remark(fact, taste_of(name))
    if not occasion or derive_seed(encode(fact))[0] % 2:
        return ""
    return scene.text("player.remark", remark=scene.text(f"regular.{name}.{occasion}"))


def tell(presenter: Presenter, heard: Any, scene: Scene) -> str | Card | None:
    """Put a note or a fact into words."""
    if not isinstance(heard, Note):
        told = presenter.narrator.narrate(heard, scene)
        return told + _remark(presenter, heard, scene) if isinstance(told, str) else told
    if heard.kind == "stamp":
        return None
    name = "" if heard.seat is None else scene.name(heard.seat)
    kind = "hint_alone" if heard.kind == "hint" and scene.is_solitary else heard.kind
    return scene.text(f"note.{kind}", name=name, game=scene.text("game.title"))


def _concerns(presenter: Presenter, heard: Any, seat: int) -> bool:
    if isinstance(heard, Note):
        return heard.kind == "timeout" and heard.seat == seat
    return presenter.narrator.concerns(heard, seat)


def _retold(
    presenter: Presenter, match: Match, entry: Entry, scene: Scene
) -> list[tuple[str | Card, bool]]:
    """What an entry tells the scene's seat, and whether each item happened to that seat."""
    cache, seat = match.retold.setdefault(entry.seq, {}), scene.seat
    key = seat, type(scene.text), scene.text.language, scene.pictures, match.table.players
    told: list[tuple[str | Card, bool]] | None = cache.get(key)
    if told is None:
        told = cache[key] = [
            (item, seat is not None and _concerns(presenter, heard, seat))
            for heard in match.heard(entry, seat)
            if (item := tell(presenter, heard, scene))
        ]
    return told


def recap(presenter: Presenter, match: Match, seat: int, scene: Scene) -> Recap:
    """Goes back no further than the last result, which is a message of its own."""
    moves: list[str] = []
    own: list[str] = []
    has_acted = False
    for entry in reversed(match.recent):
        for told, concerns in reversed(_retold(presenter, match, entry, scene)):
            is_own = concerns and not has_acted and len(own) < _MOST_OWN_LINES
            if isinstance(told, Card):
                return Recap("\n".join(moves), "\n".join(own))
            if is_own or len(moves) < presenter.narrator.recent_lines:
                (own if is_own else moves).insert(0, told)
        has_acted |= (entry.cause, entry.seat) == ("player", seat)
        if has_acted and len(moves) >= presenter.narrator.recent_lines:
            break
    return Recap("\n".join(moves), "\n".join(own))


def told_in(presenter: Presenter, match: Match, entry: Entry, scene: Scene) -> list[str | Card]:
    return [item for item, _ in _retold(presenter, match, entry, scene)]


_SHOWN_SECONDS = 8.0
_MOST_SHOWN = 3


def stamp_line(match: Match, scene: Scene) -> str:
    since, text = match.last_public_at - _SHOWN_SECONDS, scene.text
    notes = [n for e in match.recent if e.at > since for n in e.notes if n.kind == "stamp"]
    return "　".join(
        text(
            "stamp.from",
            name=text("player.onlooker") if note.seat is None else scene.name(note.seat),
            stamp=text(f"stamp.{note.detail}"),
        )
        for note in notes[-_MOST_SHOWN:]
    )


def stamp_buttons(match: Match, scene: Scene) -> tuple[Button, ...]:
    """None where only one person plays."""
    table = match.table
    return tuple(
        Button(scene.text(f"stamp.{name}"), table_control(table.id, "stamp", name))
        for name in STAMPS
        if len(table.people) > 1
    )
