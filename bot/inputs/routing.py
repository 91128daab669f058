"""Which of a person's tables a typed line is meant for, wherever it was typed."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.inputs.actions import MOST_TYPED_CHARACTERS, PlayerActions
from bot.inputs.choosing import is_staying
from bot.tables.match import Match


def takes_lines_from(match: Match, user_id: int) -> bool:
    return match.table.status == "playing" and is_staying(match, user_id)


class Addressee(NamedTuple):
    match: Match
    listens: bool
    """Whether it is this person's moment to type there, even if the table is on a break."""
    fits: bool
    used_at: float


def addressee(actions: PlayerActions, match: Match, user_id: int, line: str) -> Addressee:
    typing, seat = actions.presenter(match).typing, match.table.seat_of(user_id)
    view, words = match.view(seat), actions.services.words_at(match)
    fits = len(line) <= MOST_TYPED_CHARACTERS and typing.fits(view, line, words)
    moved = (entry.at for entry in match.recent if (entry.cause, entry.seat) == ("player", seat))
    used_at = max((actions.state(match, user_id).at, *moved))
    return Addressee(match, typing.listens(view), fits, used_at)


def meant(tables: Sequence[Addressee]) -> list[Match]:
    """One table, or those that the person must choose from."""
    if plain := [table.match for table in tables if table.listens and table.fits]:
        return plain
    # The moment may just have passed at the table where they were playing, which can say so.
    latest = max(tables, key=lambda table: table.used_at)
    was_playing = latest if latest.used_at and latest.match.game.uses_words else None
    likely = [t.match for t in tables if t.listens or t.fits or t is was_playing]
    return likely or [tables[0].match]
