"""The picture that ends a match, or shows an entry of the gallery."""

from typing import Any

from bot.screens.presenter import Presenter
from bot.screens.scene import Scene
from bot.tables.ending import Ending
from bot.tables.log import NOTHING
from bot.tables.model import Table
from bot.tables.result import Seats, winning_seats
from bot.ui.poster import Poster, Speech, draw_poster
from bot.ui.screen import Picture
from engine import saves
from engine.regulars import REGULARS


def trophy(
    presenter: Presenter,
    scene: Scene,
    day: str,
    headline: str,
    seat: int,
    fact: Any | None,
    speech: Speech | None = None,
) -> Picture:
    """`fact` is one of the game's `feat_fact`."""
    piece = presenter.narrator.showpiece(fact, seat, scene) if fact else None
    art, captions = piece or (None, ())
    poster = Poster(scene.text("game.title"), day, headline, art, captions, speech)
    return Picture("\n".join((headline, *captions, day)), draw_poster, (poster,))


def _last_word(winners: list[int], scene: Scene) -> Speech | None:
    """A regular who has won or, failing that, the strongest who has not."""
    order, seats = list(REGULARS), [seat for seat in scene.seats if scene.regular(seat)]
    if not seats:
        return None
    seat = max(seats, key=lambda seat: (seat in winners, order.index(scene.regular(seat))))
    name = scene.regular(seat)
    return Speech(name, scene.text(f"regular.{name}.{'won' if seat in winners else 'lost'}"))


def winners_picture(
    presenter: Presenter, table: Table, ending: Ending, seats: Seats, scene: Scene
) -> Picture | None:
    winners, text, fact = winning_seats(seats), scene.text, None
    if not winners:
        return None
    if ending.showpiece != NOTHING:
        fact = saves.decode_fact(presenter.game, ending.showpiece, table.state_version)
    names = text("comma").join(
        text("end.cpu", name=scene.picture_name(seat))
        if scene.regular(seat)
        else scene.picture_name(seat)
        for seat in winners
    )
    headline = text("end.winner", names=names) if len(seats) > 1 else names
    speech = _last_word(winners, scene)
    return trophy(presenter, scene, ending.day, headline, winners[0], fact, speech)
