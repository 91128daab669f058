"""The card that ends a match."""

from bot.tables.lobby_screen import seat_line
from bot.tables.model import Table
from bot.tables.presenter import AnyPresenter
from bot.tables.scene import Scene
from bot.ui.screen import Card
from engine.game import Outcome

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def is_rated(table: Table, outcome: Outcome) -> bool:
    return outcome.rated and not table.hinted and not table.guided


def _against_the_records(table: Table, outcome: Outcome, scene: Scene) -> list[str]:
    solo, text, lines = table.solo_place, scene.text, []
    if solo is None:
        return []
    is_recorded = is_rated(table, outcome)
    if solo.earlier_best is None:
        lines += [text("end.first_best")] * is_recorded
    else:
        is_beaten = is_recorded and outcome.scores[0] > solo.earlier_best
        lines.append(text("end.new_best" if is_beaten else "end.best", best=solo.earlier_best))
    if is_recorded and solo.players > 1:
        lines.append(text("end.solo_place", place=solo.place, players=solo.players))
    return lines


def _verdict(
    presenter: AnyPresenter, places: tuple[int, ...], outcome: Outcome, scene: Scene
) -> str:
    """A game's own verdict goes by the score alone, and so may name someone who walked out."""
    winners = [seat for seat in scene.seats if places[seat] == 1]
    if winners == [seat for seat in scene.seats if outcome.ranks[seat] == 1]:
        return presenter.verdict(outcome, scene)
    return scene.text("end.by_default", names=scene.text("comma").join(map(scene.name, winners)))


def standings(presenter: AnyPresenter, table: Table, outcome: Outcome, scene: Scene) -> Card:
    text = scene.text
    is_drawn = table.is_drawn(outcome)
    places = table.places(outcome)
    lines = [text("end.drawn") if is_drawn else _verdict(presenter, places, outcome, scene)]
    for rank, seat in sorted(zip(places, scene.seats, strict=True)):
        place = _MEDALS.get(rank) or text("end.place", rank=rank)
        has_no_place = is_drawn or table.players[seat].absence
        line = text(
            "end.line",
            place="▫️" if has_no_place else place if len(table.players) > 1 else "🙂",
            name=seat_line(table, seat, scene),
            score=outcome.scores[seat],
        )
        line += text("end.joined_late") * bool(table.players[seat].joined_at)
        lines.append(line + text("end.walked_out") * bool(table.players[seat].absence))
    lines += _against_the_records(table, outcome, scene)
    return Card(
        title=text("end.title", game=text("game.title")),
        text="\n".join(filter(None, lines)),
        footer=""
        if is_rated(table, outcome)
        else text("end.unranked" if scene.is_solitary else "end.unrated"),
        colour=presenter.colour,
    )
