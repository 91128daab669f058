"""A night's message, from its sign-up to its podium, and the private standings."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.screens.presenter import Presenter
from bot.tables.names import table_name
from bot.ui.markup import MEDALS, clip, countdown, day_and_time, escape
from bot.ui.screen import WARNING, Button, Card, Row, Screen
from bot.ui.text import Language, catalog_beside
from cogs.night import flow
from cogs.night.flow import FIRST, LAST
from cogs.night.model import Entrant, Night

TEXT = catalog_beside(__file__)
ROUTE = "night"

# Sixty of the longest lines must fit in one message.
_LONGEST_NAME = 16
_LINES_ON_A_CARD = 30
_PLACES_ON_THE_PODIUM = 10
_HEADINGS = {1: "## ", 2: "### ", 3: "### "}


def control(night_id: str, verb: str = "") -> str:
    return f"{ROUTE}:{night_id}:{verb}"


def _name(entrant: Entrant) -> str:
    return escape(clip(entrant.name, _LONGEST_NAME))


class Screens:
    def __init__(self, night: Night, presenter: Presenter, language: Language) -> None:
        self._night = night
        self._text = TEXT[language]
        self._game = presenter.catalog[language]("game.title")
        self._colour = presenter.colour

    def _button(self, verb: str) -> Button:
        button = Button(self._text(f"night.button.{verb}"), control(self._night.id, verb))
        if verb in ("leave", "ask_end", "end"):
            return replace(button, style="danger")
        return replace(button, style="success") if verb == "join" else button

    def _row(self, *verbs: str) -> Row:
        return tuple(map(self._button, verbs))

    def _cards(self, title: str, lines: Sequence[str], note: str = "") -> tuple[Card, ...]:
        """The note comes last, beside the buttons."""
        size = _LINES_ON_A_CARD
        first, *rest = ["\n".join(lines[at : at + size]) for at in range(0, len(lines) or 1, size)]
        heading = self._text(f"night.title.{title}", game=self._game)
        *cards, last = (Card(title=heading, text=first), *(Card(text=part) for part in rest))
        cards.append(replace(last, text=f"{last.text}\n\n{note}".strip()))
        return tuple(replace(card, colour=self._colour) for card in cards)

    def _line(self, place: int, entrant: Entrant, detail: str = "") -> str:
        mark = MEDALS.get(place) or self._text("night.place", place=place)
        return self._text(
            "night.line",
            place=mark if entrant.total else "▫️",
            name=_name(entrant),
            points=entrant.total,
            detail=detail,
        ).rstrip()

    def _whereabouts(self, entrant: Entrant) -> str:
        if entrant.table_id:
            return table_name(entrant.table_id, self._text)
        if not entrant.is_in:
            return self._text("night.out")
        this_round = entrant.points.get(self._night.round)
        return self._text("night.next") if this_round is None else f"(+{this_round})"

    def _when(self) -> str:
        night, text = self._night, self._text
        if night.starts_at is None:
            return text("night.on_start", least=flow.LEAST_PEOPLE)
        when = {"date": day_and_time(night.starts_at), "countdown": countdown(night.starts_at)}
        is_short = len(night.present) < flow.LEAST_PEOPLE
        needs = text("night.needs", count=flow.LEAST_PEOPLE - len(night.present)) * is_short
        return text("night.at", **when) + needs

    def _sign_up(self) -> Screen:
        night, text = self._night, self._text
        names = [_name(entrant) for entrant in night.entrants]
        lines = [
            text("night.about", rounds=night.rounds, first=FIRST, last=LAST),
            "",
            text("night.people", count=len(names), most=flow.MOST_PEOPLE),
            text("comma").join([text("night.host", name=n) for n in names[:1]] + names[1:]),
        ]
        cards = self._cards("open", lines, f"{self._when()}\n{text('night.told')}")
        return Screen(cards=cards, rows=(self._row("join", "start", "leave", "ask_end"),))

    def _progress(self) -> str:
        night, text = self._night, self._text
        rounds = {"round": night.round, "rounds": night.rounds}
        if night.stage == "break":
            return text("night.break", **rounds, countdown=countdown(flow.due(night)))
        if night.stage != "playing":
            return ""
        line = text("night.playing", **rounds, count=len(night.unscored))
        if night.is_last_call:
            line += "\n" + text("night.closing", countdown=countdown(flow.due(night)))
        return line

    def _standings(self) -> Screen:
        night = self._night
        lines = [self._line(place, e, self._whereabouts(e)) for place, e in night.standings()]
        note, row = self._progress(), self._row("standings")
        if night.round < night.rounds:
            note += "\n" + self._text("night.come_and_go")
            row = self._row("join", "leave", "ask_end")
        return Screen(cards=self._cards("open", lines, note), rows=(row,))

    def _podium(self) -> Screen:
        night, text = self._night, self._text
        played = [(place, entrant) for place, entrant in night.standings() if entrant.points]
        lines = [
            _HEADINGS.get(place, "") * bool(entrant.total) + self._line(place, entrant)
            for place, entrant in played
            if place <= _PLACES_ON_THE_PODIUM
        ]
        note = text("night.thanks", rounds=night.round, count=len(played))
        return Screen(cards=self._cards("podium", lines, note), rows=(self._row("standings"),))

    def public(self) -> Screen:
        """Empty for a night that nobody else had joined, and which leaves no message."""
        night = self._night
        if night.stage == "called_off":
            note = self._text("night.called_off", game=self._game)
            return Screen(content=note if len(night.entrants) > 1 else "")
        if night.stage == "sign_up":
            return self._sign_up()
        return self._standings() if night.is_open else self._podium()

    def private(self, user_id: int) -> Screen:
        """Everyone's points by round and, for someone who can still drop out, the way to."""
        night, lines = self._night, []
        for place, entrant in night.standings():
            parts = (entrant.points.get(number + 1, "–") for number in range(night.round))
            detail = f"({'+'.join(map(str, parts))})" if len(entrant.points) > 1 else ""
            lines.append(self._line(place, entrant, detail) + " ◀" * (entrant.user_id == user_id))
        own = night.entrant(user_id)
        goes_on = own is not None and night.is_open and night.round < night.rounds
        rows = (self._row("leave" if own and own.is_in else "join"),) * goes_on
        return Screen(cards=self._cards("standings", lines, self._progress()), rows=rows)

    def news(self, kind: str) -> Screen:
        line = self._text(f"night.news.{kind}", game=self._game, channel=self._night.channel_id)
        return Screen(content=line, rows=(self._row("join"),) if kind == "dropped" else ())

    def before_ending(self) -> Screen:
        card = Card(text=self._text(f"night.ask_end.{self._night.stage}"), colour=WARNING)
        return Screen(cards=(card,), rows=(self._row("keep", "end"),))
