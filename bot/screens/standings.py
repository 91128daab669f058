"""The card that ends a match."""

from bot.screens.lobby import seat_line
from bot.screens.presenter import Presenter
from bot.screens.scene import Scene
from bot.screens.trophy import winners_picture
from bot.tables.ending import Ending
from bot.tables.model import Table
from bot.tables.result import Seats, is_drawn, is_rated, seat_results, winning_seats
from bot.ui.markup import MEDALS
from bot.ui.screen import Card
from engine.game import Outcome


def _against_the_records(table: Table, seats: Seats, scene: Scene) -> list[str]:
    solo, text, lines = table.solo_place, scene.text, []
    if solo is None:
        return []
    is_recorded = is_rated(seats)
    if solo.earlier_best is None:
        lines += [text("end.first_best")] * is_recorded
    else:
        is_beaten = is_recorded and seats[0].score > solo.earlier_best
        lines.append(text("end.new_best" if is_beaten else "end.best", best=solo.earlier_best))
    if is_recorded and table.guild_id:
        key = "end.solo_place" if solo.players > 1 else "end.solo_first"
        lines.append(text(key, place=solo.place, players=solo.players))
    return lines


def _verdict(presenter: Presenter, seats: Seats, outcome: Outcome, scene: Scene) -> str:
    """A game's own verdict goes by the score alone, and so may name someone who walked out."""
    if is_drawn(seats):
        return scene.text("end.drawn")
    winners = winning_seats(seats)
    if winners == [seat for seat in scene.seats if outcome.ranks[seat] == 1]:
        return presenter.narrator.verdict(outcome, scene)
    return scene.text("end.by_default", names=scene.text("comma").join(map(scene.name, winners)))


def _line(table: Table, seats: Seats, seat: int, scene: Scene) -> str:
    text, own = scene.text, seats[seat]
    if is_drawn(seats) or own.walked_out:
        place = "▫️"
    elif len(seats) == 1:
        place = "🙂"
    else:
        place = MEDALS.get(own.place) or text("end.place", rank=own.place)
    is_hinted = table.players[seat].hinted and not table.is_guided
    remarks = {
        "end.joined_late": table.players[seat].joined_at,
        "end.hinted": is_hinted,
        "end.helped": own.helped and is_rated(seats) and not is_hinted,
        "end.walked_out": own.walked_out,
    }
    line = text("end.line", place=place, name=seat_line(table, seat, scene), score=own.score)
    return line + "".join(text(key) for key, applies in remarks.items() if applies)


def _after_the_standings(ending: Ending, scene: Scene) -> list[str]:
    text, lines = scene.text, []
    if ending.sitting > 1 and len(scene.seats) > 1:
        totals = text("comma").join(
            text("end.total", name=scene.name(seat), points=f"{ending.tally[seat]:+}")
            for seat in sorted(scene.seats, key=lambda seat: -ending.tally[seat])
        )
        lines.append(text("end.tally", count=ending.sitting, totals=totals))
    feat = text("highlight.feat")
    return lines + [
        text(f"highlight.{each.kind}", name=scene.name(each.seat), figure=each.figure, feat=feat)
        for each in ending.highlights
    ]


def _footer(table: Table, seats: Seats, scene: Scene) -> str:
    if table.is_guided:
        return scene.text("end.lesson")
    if not is_rated(seats):
        return scene.text("end.unranked" if scene.is_solitary else "end.unrated")
    return scene.text("end.about_help") if any(seat.helped for seat in seats) else ""


def standings(presenter: Presenter, table: Table, outcome: Outcome, scene: Scene) -> Card:
    seats = seat_results(table, outcome)
    in_order = sorted(scene.seats, key=lambda seat: seats[seat].place)
    lines = [
        _verdict(presenter, seats, outcome, scene),
        *(_line(table, seats, seat, scene) for seat in in_order),
        *_against_the_records(table, seats, scene),
    ]
    picture = None
    if ending := table.ending:
        lines += _after_the_standings(ending, scene)
        picture = (
            winners_picture(presenter, table, ending, seats, scene) if scene.pictures else None
        )
    return Card(
        title=scene.text("end.title", game=scene.text("game.title")),
        text="\n".join(filter(None, lines)),
        picture=picture,
        footer=_footer(table, seats, scene),
        colour=presenter.colour,
    )
