"""What a page is sent. Nothing here may change when another seat does something hidden."""

import re
from functools import cache

from bot.inputs.rematches import still_awaited
from bot.screens.presenter import Presenter
from bot.screens.questions import leaving_question
from bot.screens.recap import told_in
from bot.screens.scene import Scene
from bot.screens.standings import standings
from bot.screens.table import challenge_label
from bot.screens.touch import Shown, Touch
from bot.session.session import Session
from bot.tables.latecomers import awaited_by_latecomers, is_waiting
from bot.tables.log import Entry
from bot.tables.match import Match
from bot.tables.model import Table
from bot.tables.names import table_name
from bot.tables.result import seat_results, winning_seats
from bot.ui.markup import joined
from bot.ui.screen import Card
from bot.ui.text import Catalog, Language, Text
from bot.web.replies import Countdown, Ending, Frame, News, Player, Result, Welcome
from engine.rng import derive_seed

_MOST_NEWS = 8
_BOLD, _SMALL = "\x02", "\x03"
_SENT_TEXTS = (
    *("touch.", "button.", "stamp.", "rules.", "tile.", "vote.", "declare."),
    *("game.title", "comma", "player.onlooker"),
)


class PageText(Text):
    """Style is marked by control characters, which `quote` takes out of what players wrote."""

    def _styled(self, template: str) -> str:
        return _page_style(template)


@cache
def _page_style(template: str) -> str:
    bare = re.sub(r"(?m)^#+ (.*)", r"**\1**", template).replace("`", "")
    return bare.replace("**", _BOLD).replace("-# ", _SMALL)


def page_text(catalog: Catalog, language: Language) -> Text:
    return PageText(language, catalog[language].templates)


def welcome(presenter: Presenter, touch: Touch, language: Language) -> Welcome:
    templates = presenter.catalog[language].templates.items()
    texts = {key: _page_style(text) for key, text in templates if key.startswith(_SENT_TEXTS)}
    name = presenter.game.name
    return Welcome(game=name, language=language, texts=texts, constants=touch.constants)


def _result(card: Card) -> Result:
    fields = (
        f"{_BOLD}{field.name.replace(_BOLD, '')}{_BOLD}\n{field.text}" for field in card.fields
    )
    return Result(title=card.title, text=joined(card.text, *fields), footer=card.footer)


def _news_of(presenter: Presenter, match: Match, entry: Entry, scene: Scene) -> list[News]:
    """Each has an id that is no count, as the log's numbers count hidden actions too."""
    told: list[tuple[str, int | None]] = [
        (scene.text(f"stamp.{note.detail}"), -1 if note.seat is None else note.seat)
        for note in entry.notes
        if note.kind == "stamp"
    ]
    for item in told_in(presenter, match, entry, scene):
        told.append((item if isinstance(item, str) else item.title, None))
    mark = told and derive_seed(match.table.seed, "news", entry.seq).hex()[:8]
    return [
        News(id=f"{mark}{place}", text=line, stamp_from=seat)
        for place, (line, seat) in enumerate(told)
        if line
    ]


def _results(presenter: Presenter, match: Match, scene: Scene) -> tuple[Result, ...]:
    for entry in reversed(match.recent):
        told = told_in(presenter, match, entry, scene)
        if cards := [item for item in told if isinstance(item, Card)]:
            return tuple(map(_result, cards))
    return ()


def _countdown(
    session: Session, table: Table, seat: int | None, asked: int | None
) -> Countdown | None:
    timer = table.timer_of(asked)
    if timer is None or not table.players[timer.seat].is_present:
        return None
    if asked == seat:
        end = session.ends_at(timer)
    else:
        end = None if table.is_asleep or table.waits_on(timer) else timer.deadline
    if end is None:
        return None
    seconds = max(timer.allowed, timer.deadline - timer.started)
    return Countdown(ends_at=round(end, 1), seconds=round(seconds), is_mine=asked == seat)


def _halt(match: Match, scene: Scene, user_id: int) -> str:
    table, text, seat = match.table, scene.text, scene.seat
    if table.status != "playing":
        return text(f"closed.{table.close_reason}") if table.close_reason else ""
    if table.shut_out_at is not None:
        return text("sleep.shut_out")
    if seat is not None and (absence := table.players[seat].absence):
        return text(f"panel.{absence}")
    if table.sleep and table.sleep.seat is not None:
        return text("sleep.break", name=scene.name(table.sleep.seat))
    if is_waiting(table, user_id) and not table.is_asleep:
        names = text("comma").join(text.quote(player.name) for player in table.latecomers)
        return text(f"table.latecomers_{awaited_by_latecomers(match)}", names=names)
    return text("sleep.quiet") if table.is_asleep else ""


def _offers(match: Match, view: object, scene: Scene, user_id: int) -> tuple[str, ...]:
    table, seat = match.table, scene.seat
    if table.status != "playing" or table.shut_out_at is not None:
        return ()
    # A player's shared screen speaks for nobody.
    has_a_voice = table.seat_of(user_id) == seat and not table.is_asleep
    offers = {
        "stamp": has_a_voice and len(table.people) > 1,
        "vote": has_a_voice,
        "ask": table.is_public,
    }
    if seat is not None:
        player = table.players[seat]
        is_playing = player.is_present and not table.is_asleep
        offers |= {
            "hint": is_playing and table.hints_allowed and bool(match.game.adviser(view)),
            "free_hint": player.hinted,
            "pause": is_playing and not (table.is_unhurried or table.is_scheduled),
            "wake": player.is_present and table.is_asleep,
            "come_back": not player.is_present,
        }
    return tuple(name for name, is_offered in offers.items() if is_offered)


def _ending(presenter: Presenter, match: Match, scene: Scene, lobby: Table | None) -> Ending | None:
    table, seat = match.table, scene.seat
    if table.status != "finished" or match.outcome is None:
        return None
    seats = seat_results(table, match.outcome)
    card = standings(presenter, table, match.outcome, scene)
    return Ending(
        standings=_result(card),
        winners=tuple(winning_seats(seats)) if len(seats) > 1 else (),
        is_in_a_night=bool(table.night),
        may_rematch=seat is not None and not table.is_scheduled,
        ready=tuple(player.name for player in lobby.people) if lobby else (),
        awaited=tuple(still_awaited(table, lobby)) if lobby else (),
        has_asked=bool(
            lobby and seat is not None and lobby.seat_of(table.players[seat].user_id) is not None
        ),
        picture=card.picture.alt if card.picture else "",
        challenge="" if seat is None else challenge_label(table, scene.text),
    )


class Framer:
    """For one page. It keeps the parts that most changes leave as they were."""

    def __init__(self, presenter: Presenter, touch: Touch) -> None:
        self._presenter, self._touch = presenter, touch
        self._reader: object = None
        self._told: dict[int, list[News]] = {}
        self._shown: tuple[object, Shown] | None = None

    def _news(self, match: Match, scene: Scene) -> tuple[News, ...]:
        earlier, self._told, news = self._told, {}, list[News]()
        for entry in reversed(match.recent):
            if (told := earlier.get(entry.seq)) is None:
                told = _news_of(self._presenter, match, entry, scene)
            news[:0] = self._told[entry.seq] = told
            if len(news) >= _MOST_NEWS:
                break
        return tuple(news)

    def frame(
        self, session: Session, match: Match, scene: Scene, user_id: int, lobby: Table | None
    ) -> Frame:
        """`lobby` is that of a rematch which has not begun."""
        presenter, touch, table, seat = self._presenter, self._touch, match.table, scene.seat
        reader = table.id, table.players, seat, scene.text.language
        if reader != self._reader:
            self._reader, self._told, self._shown = reader, {}, None
        view = match.view(seat)
        if self._shown is None or self._shown[0] != view:
            self._shown = view, touch.show(view, scene)
        asked = seat if seat in match.prompts else touch.waits_for(view)
        may_leave = seat is not None and table.is_open and table.players[seat].absence != "left"
        return Frame(
            table=table.id,
            name=table_name(table.id, scene.text),
            seat=seat,
            players=tuple(
                Player(name=scene.titled_name(s), is_cpu=scene.is_cpu(s), regular=scene.regular(s))
                for s in scene.seats
            ),
            prompt=match.prompt_id(asked if seat is None else seat),
            countdown=_countdown(session, table, seat, asked),
            halt=_halt(match, scene, user_id),
            may=_offers(match, view, scene, user_id),
            leaving=leaving_question(table, seat or 0, scene.text) if may_leave else "",
            news=self._news(match, scene),
            results=_results(presenter, match, scene) if touch.has_result(view) else (),
            ending=_ending(presenter, match, scene, lobby),
            view=self._shown[1],
        )
