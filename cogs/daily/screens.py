"""The screens of the daily puzzles. All but the shared result are private."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from bot.client import Chabudai
from bot.ui.markup import MEDALS, clip, countdown, escape, joined
from bot.ui.screen import GUIDANCE, WARNING, Button, Card, Field, Screen
from bot.ui.text import Text, catalog_beside
from bot.wire.call import Call
from bot.workers.cpus import CpuError
from cogs.daily import tries
from cogs.daily.days import ONE_DAY
from cogs.daily.kinds import KINDS, Kind, Look, Puzzles, Typed
from cogs.daily.tries import Standing, Try

TEXT = catalog_beside(__file__)
ROUTE, PRACTICE = "daily", "practice"

_PLACES_SHOWN = 10
_LONGEST_NAME = 32
_BAR = 5


def control(
    verb: str, day: date | str = "", game: str = "", draft: str = "", route: str = ROUTE
) -> str:
    """A refused answer rides in the id, so that it need not be typed again."""
    head = f"{route}:{verb}:{day}:{game}:"
    return head + draft * (clip(head + draft, 100) == head + draft)


def date_label(day: date, text: Text) -> str:
    return text("date", day=day.day, month_name=text(f"month.{day.month}"))


def _bar(points: int, best: int) -> str:
    """Full only for matching the solver, and starred for beating it."""
    filled = _BAR if points >= best else math.ceil((_BAR - 1) * max(points, 0) / max(best, 1))
    return "🟩" * filled + "⬜" * (_BAR - filled) + "🌟" * (points > best)


@dataclass(frozen=True)
class Screens:
    """For one caller, on the present day of the server that they are calling from."""

    bot: Chabudai
    puzzles: Puzzles
    call: Call
    today: date
    ends_at: float
    banned: frozenset[str]
    """The sound keys of the words that this server has banned."""

    @cached_property
    def text(self) -> Text:
        return TEXT[self.call.language]

    async def tries_of(self, day: date) -> dict[str, Try]:
        return await tries.of_day(self.bot.services.database, self.call.user_id, day)

    def look(self, game: str) -> Look:
        return Look(self.text, self.bot.presenter_named(game), self.call.bot_may("attach_files"))

    def game_name(self, game: str, text: Text) -> str:
        return self.bot.presenter_named(game).catalog[text.language]("game.title")

    def headed(self, card: Card, game: str, day: date) -> Card:
        title = self.text(
            "title", game=self.game_name(game, self.text), date=date_label(day, self.text)
        )
        return replace(card, title=title, colour=self.bot.presenter_named(game).colour)

    def back(self) -> Button:
        return Button(self.text("button.all"), control("home"))

    def _share(self, day: date) -> Button:
        return Button(self.text("button.share"), control("share", day), "success")

    def _status(self, tried: Try | None) -> str:
        if tried is None:
            return self.text("status.new")
        if tried.points is not None:
            return self.text("status.done", points=tried.points)
        return self.text("status.open" if tried.is_open(self.call.calendar_at) else "status.spent")

    async def _streak(self, text: Text) -> str:
        streak = await tries.streak(self.bot.services.database, self.call.user_id, self.today)
        line = text("streak", count=streak.current) if streak.current else ""
        if streak.longest > max(streak.current, 1):
            line += text("longest", count=streak.longest)
        return line.strip()

    async def home(self, notice: str = "") -> Screen:
        text, own = self.text, await self.tries_of(self.today)
        fields = tuple(
            Field(
                f"{kind.emoji} {self.game_name(game, text)}",
                f"{text(f'{game}.blurb')}\n{self._status(own.get(game))}",
            )
            for game, kind in KINDS.items()
        )
        streak = await self._streak(text)
        when = countdown(self.ends_at)
        lines = (streak, streak and text("forgiving"), text("home.next", when=when))
        card = Card(
            title=text("home.title", date=date_label(self.today, text)),
            text="\n".join(filter(None, lines)),
            fields=fields,
            footer=text("home.footer" if self.call.guild_id else "home.footer_dm"),
        )
        games = tuple(
            Button(
                self.game_name(game, text),
                control("open", self.today, game),
                "secondary"
                if game in own and not own[game].is_open(self.call.calendar_at)
                else "primary",
                kind.emoji,
            )
            for game, kind in KINDS.items()
        )
        more = [Button(text("button.board"), control("board", self.today))] * bool(
            self.call.guild_id
        )
        more.append(Button(text("button.practice"), control("past", route=PRACTICE)))
        more += [self._share(self.today)] * any(t.points is not None for t in own.values())
        notices = (Card(text=notice, colour=WARNING),) if notice else ()
        return Screen(cards=(card, *notices), rows=(await self._unfinished(), games, tuple(more)))

    async def _unfinished(self) -> tuple[Button, ...]:
        """The way back to a try that was begun before midnight, and may still be finished."""
        day = self.today - ONE_DAY
        return tuple(
            Button(
                self.text("button.yesterdays", game=self.game_name(game, self.text)),
                control("open", day, game),
                "success",
            )
            for game, tried in (await self.tries_of(day)).items()
            if tried.is_open(self.call.calendar_at)
        )

    def where(self, tried: Try) -> str:
        if tried.is_erased or self.call.guild_id == tried.guild_id:
            return ""
        return self.text("elsewhere" if self.call.guild_id else "in_server")

    def back_to_practice(self, day: date) -> Button:
        return Button(self.text("button.all"), control("past", day, route=PRACTICE))

    def before_dealing(self, game: str) -> Screen:
        text = self.text
        buttons = (
            Button(text("button.start"), control("deal", self.today, game), "success"),
            Button(text("button.rules"), f"rules:{game}:1"),
            self.back(),
        )
        card = self.headed(Card(text=text(f"{game}.puzzle")), game, self.today)
        return Screen(cards=(card,), rows=(buttons,))

    async def best(self, kind: Kind[Any], day: date) -> Any | None:
        try:
            return await kind.best(self.puzzles, day)
        except CpuError:
            return None

    def _places(self, board: Sequence[Standing], telling: Kind[Any] | None = None) -> str:
        """The top of a board, and the caller's own line. `telling` gives the answers away."""
        lines = []
        for index, standing in enumerate(board):
            is_own = standing.user_id == self.call.user_id
            if index >= _PLACES_SHOWN and not is_own:
                continue
            line = self.text(
                "board.own" if is_own else "board.line",
                place=(standing.points > 0 and MEDALS.get(standing.place)) or f"#{standing.place}",
                name=escape(clip(standing.name, _LONGEST_NAME)) or self.text("player.nameless"),
                points=standing.points,
            )
            if isinstance(telling, Typed) and standing.answer:
                answer = telling.decode(standing.answer)
                said = clip(telling.said(answer, self.look(telling.game)), 80)
                is_shown = telling.may_show(answer, self.banned)
                line += f"\n-# {said if is_shown else self.text('banned')}"
            lines.append(line)
        return "\n".join(lines) or self.text("board.empty")

    async def _board(self, day: date, game: str) -> list[Standing]:
        return await tries.board(self.bot.services.database, self.call.guild_id, day, game)

    def scored(self, kind: Kind[Any], points: int, own: Card, best: Any | None) -> list[str]:
        lines = [self.text("result.points", points=points), own.text]
        if best is not None:
            lines.append(_bar(points, kind.points(best)))
            lines += [self.text("result.beat")] * (points > kind.points(best))
        return lines

    def model(self, kind: Kind[Any], best: Any | None) -> Card:
        if best is None:
            return Card(text=self.text("result.no_best"), colour=WARNING)
        model = Card(text=self.text("banned"))
        if kind.may_show(best, self.banned):
            model = kind.answer_card(best, self.look(kind.game))
        title = self.text("result.best", points=kind.points(best))
        return replace(model, title=title, colour=GUIDANCE)

    async def result(self, tried: Try) -> Screen:
        """Only for a try that is over, as it gives the answers away."""
        text, game, day = self.text, tried.game, tried.day
        kind, look = KINDS[game], self.look(game)
        best, own = await self.best(kind, day), Card()
        if isinstance(kind, Typed) and tried.answer:
            own = kind.answer_card(kind.decode(tried.answer), look)
        if tried.points is None:
            lines = [text("result.erased" if tried.is_erased else "result.spent")]
        else:
            lines = [*self.scored(kind, tried.points, own, best), await self._streak(text)]
        own = replace(own, text=joined(*lines), footer=self.where(tried))
        cards = [self.headed(own, game, day), self.model(kind, best)]
        if board := await self._board(day, game):
            title = text("result.board", count=len(board))
            cards.append(Card(title=title, text=self._places(board, kind)))
        buttons = (*[self._share(day)] * (tried.points is not None), self.back())
        return Screen(cards=tuple(cards), rows=(buttons,))

    async def board(self, day: date) -> Screen:
        text, cards = self.text, []
        for game in KINDS:
            board = await self._board(day, game)
            footer = text("board.count", count=len(board)) if board else ""
            cards.append(self.headed(Card(text=self._places(board), footer=footer), game, day))
        buttons = (
            Button(text("button.earlier"), control("board", day - ONE_DAY)),
            Button(
                text("button.later"), control("board", day + ONE_DAY), disabled=day >= self.today
            ),
            self.back(),
        )
        return Screen(cards=tuple(cards), rows=(buttons,))

    async def shared(self, day: date, text: Text) -> Screen | None:
        """Scores, and nothing of any puzzle or answer. None if there is no score."""
        own, lines = await self.tries_of(day), []
        for game, kind in KINDS.items():
            if game in own and (points := own[game].points) is not None:
                best = await self.best(kind, day)
                bar = "" if best is None else _bar(points, kind.points(best))
                name = f"{kind.emoji} {self.game_name(game, text)}"
                lines.append(text("share.line", game=name, points=points, bar=bar))
        if not lines:
            return None
        lines = [f"**{escape(self.call.name)}**", *lines, await self._streak(text)]
        card = Card(
            title=text("home.title", date=date_label(day, text)), text="\n".join(lines).strip()
        )
        return Screen(cards=(card,), rows=((Button(text("button.join_in"), control("home")),),))
