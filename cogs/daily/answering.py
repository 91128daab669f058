"""Asking a word puzzle, and reading its answer. With no try, it is practice."""

from datetime import date
from typing import Any

from msgspec.structs import replace

from bot.ui.markup import one_line
from bot.ui.screen import WARNING, Button, Card, Form, Screen
from cogs.daily.kinds import Typed
from cogs.daily.screens import PRACTICE, ROUTE, Screens, control
from cogs.daily.tries import Try
from engine.game import Refusal

_LONGEST_ANSWER = 100


class Question:
    def __init__(
        self, screens: Screens, kind: Typed[Any, Any], day: date, tried: Try | None
    ) -> None:
        self._screens, self._kind, self._day, self._tried = screens, kind, day, tried
        self._route = ROUTE if tried else PRACTICE

    async def _puzzle(self) -> Any:
        return await self._kind.puzzle(self._screens.puzzles, self._day)

    async def screen(self, draft: str = "", why: str = "") -> Screen:
        """`why` explains a refused draft."""
        screens, game, day = self._screens, self._kind.game, self._day
        text, referee = screens.text, screens.bot.services.referee
        card = self._kind.puzzle_card(await self._puzzle(), draft, referee, screens.look(game))
        if self._tried:
            footer, back = f"{text('puzzle.footer')} {screens.where(self._tried)}", screens.back()
        else:
            footer, back = text("practice.footer"), screens.back_to_practice(day)
        refused = Card(text=f"⚠️ {why}\n{text('puzzle.free')}", colour=WARNING)
        buttons = (
            Button(text("button.answer"), control("ask", day, game, draft, self._route), "primary"),
            Button(text("button.rules"), f"rules:{game}:1"),
            back,
        )
        card = screens.headed(replace(card, footer=footer.strip()), game, day)
        return Screen(cards=(card, *[refused] * bool(why)), rows=(buttons,))

    async def form(self, draft: str) -> Form:
        screens, game = self._screens, self._kind.game
        box = self._kind.box(await self._puzzle(), screens.text)
        box = replace(box, value=draft, max_length=_LONGEST_ANSWER)
        answer = control("answer", self._day, game, route=self._route)
        return Form(answer, screens.game_name(game, screens.text), (box,))

    async def attempt(self) -> Any | None:
        """What the caller's form holds, as an answer. None once they are told why it is none."""
        screens, kind = self._screens, self._kind
        line = one_line(screens.call.input("answer"))[:_LONGEST_ANSWER]
        answer = kind.attempt(await self._puzzle(), line, screens.bot.services.referee)
        if not isinstance(answer, Refusal):
            return answer
        look, own = screens.look(kind.game), f"{kind.game}.{answer.code}"
        explain = look.presenter.narrator.explain
        why = look.text(own) if own in look.text else explain(answer, look.scene.text)
        await screens.call.reply(await self.screen(line, why))
        return None
