"""A few reactions that reach every screen of a table, and fade as play goes on."""

from bot.refusals import RefusedError
from bot.tables.match import Change, Match
from bot.tables.model import Note
from bot.tables.scene import Scene, table_control
from bot.ui.screen import Button

STAMPS = ("clap", "wow", "laugh")
SECONDS_BETWEEN = 10.0
"""For each seat, and for all onlookers together."""
_SHOWN_SECONDS = 8.0
_MOST_SHOWN = 3
_MOST_BETWEEN_MOVES = 6


def stamp(match: Match, user_id: int, name: str, now: float) -> Change:
    table, seat = match.table, match.table.seat_of(user_id)
    if name not in STAMPS:
        raise RefusedError("unknown_control")
    if table.status != "playing" or table.is_asleep:
        raise RefusedError("stale")
    stamped = [e for e in match.recent if e.notes and e.notes[0].kind == "stamp"]
    is_too_soon = any(e.notes[0].seat == seat and now - e.at < SECONDS_BETWEEN for e in stamped)
    if is_too_soon or all(
        entry in stamped for entry in match.public_entries[-_MOST_BETWEEN_MOVES:]
    ):
        raise RefusedError("too_many_stamps")
    return Change(table, notes=(Note("stamp", seat, name),))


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
