"""Joins Mad Tanen's screens to its rules."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from bot.refusals import RefusedError
from bot.tables import votes
from bot.tables.presenter import Intent, Lesson, Overheard, Play, Presenter, Press, Show, Words
from bot.tables.scene import Scene
from bot.ui.markup import escape, one_line
from bot.ui.screen import Button, Card, Field, Form, Screen, TextBox
from bot.ui.text import catalog_beside
from cogs.tanen import coaching, doubt, narration, screens
from engine.kana import first_kana
from engine.rng import derive_seed
from engine.tanen import actions, hints
from engine.tanen.actions import Action
from engine.tanen.doubt import lacks_voters, word_fault
from engine.tanen.facts import Fact, VoteClosed
from engine.tanen.game import GAME
from engine.tanen.lesson import OPTIONS, cpu_move
from engine.tanen.replay import Frame, frames
from engine.tanen.view import View
from engine.voting import Appeal

_PLAIN_ANSWERS: dict[str, Action] = {
    "pass": actions.Pass(),
    "allow": actions.Allow(),
    "object": actions.Object(),
    "yes": actions.Vote(yes=True),
    "no": actions.Vote(yes=False),
    "withdraw": actions.Abstain(),
    "next_game": actions.Next(),
    "stop": actions.Next(stop=True),
}


class TanenPresenter(Presenter[View, Action, Fact]):
    game = GAME
    catalog = catalog_beside(__file__)
    colour = narration.COLOUR
    uses_words = True
    hears_channel = True
    step_type = screens.WhichReading | doubt.Unvouched
    recent_lines = 2
    lesson = Lesson(OPTIONS, ("easy", "easy"), derive_seed("tanen lesson"))
    paces: ClassVar = {
        "relaxed": {"turn_seconds": 60},
        "normal": {"turn_seconds": 30},
        "brisk": {"turn_seconds": 10},
        "slow": {"turn_seconds": 86400},
    }

    def table(self, view: View, scene: Scene) -> Screen:
        return screens.table(view, scene)

    def panel(self, view: View, scene: Scene) -> Screen:
        return screens.panel(view, scene)

    def narrate(self, fact: Fact, scene: Scene) -> str | Card | None:
        return narration.narrate(fact, scene)

    def concerns(self, fact: Fact, seat: int) -> bool:
        return narration.concerns(fact, seat)

    def press(self, view: View, scene: Scene, press: Press, words: Words) -> Intent | Form:
        if press.verb in _PLAIN_ANSWERS:
            return Play(_PLAIN_ANSWERS[press.verb])
        if press.verb == "keep":
            return Play(actions.Keep("".join(press.values) or press.argument))
        if press.verb == "say":
            if not self.listens(view):
                raise RefusedError("not_your_turn")
            text = scene.text
            box = TextBox("word", text("form.label", kana=view.kana), placeholder=text("form.help"))
            return Form(scene.control("word"), text("game.title"), (box,))
        if self.judges_words(press):
            reading, _, spelling = press.argument.partition(":")
            line, appeal = spelling or press.input("word"), votes.appeal_of(press.verb, scene)
            return self._say(view, scene, line, words, reading or None, appeal)
        if press.verb == "argue":
            return votes.argument_form(scene)
        if press.verb == "argument":
            return Play(actions.Argue(one_line(press.input("argument"))))
        raise RefusedError("unknown_control")

    def onlooker_press(self, view: View, press: Press) -> Action | None:
        return _PLAIN_ANSWERS[press.verb] if press.verb in ("yes", "no") else None

    def judges_words(self, press: Press) -> bool:
        return press.verb in ("word", "count", "ask")

    def listens(self, view: View) -> bool:
        return view.phase == "speak" and view.seat == view.turn

    def typed(self, view: View, scene: Scene, line: str, words: Words) -> Intent:
        return self._say(view, scene, line, words, None)

    def awaited(self, view: View) -> str:
        return view.kana if self.listens(view) else ""

    def fits(self, view: View, line: str, words: Words) -> bool:
        verdict = words.referee.judge(line, after=view.kana, server_words=words.rulings)
        return bool(verdict.reading) and first_kana(verdict.reading) == view.kana

    def overheard(self, view: View, line: str, words: Words) -> Overheard:
        """A dictionary word is answered even where it breaks a rule. Other lines may be chat."""
        verdict, fits = (
            words.referee.judge(line, server_words=words.rulings),
            self.fits(view, line, words),
        )
        if words.referee.may_be_english(line):
            return "unsure" if fits and verdict.decision == "accept" else "chat"
        if verdict.decision == "vote":
            return "unsure" if fits else "chat"
        return "move" if verdict.decision == "accept" or (fits and verdict.word_class) else "chat"

    def open_question(self, view: View, scene: Scene) -> tuple[Button, ...]:
        return screens.reading_buttons(scene) + doubt.appeal_buttons(scene)

    def _say(
        self,
        view: View,
        scene: Scene,
        line: str,
        words: Words,
        reading: str | None,
        appeal: Appeal = "",
    ) -> Intent:
        verdict = words.referee.judge(
            line, after=view.kana or None, server_words=words.rulings, reading=reading
        )
        if reading is None and verdict.other_readings and self.listens(view):
            step = screens.WhichReading(
                verdict.spelling, (verdict.reading, *verdict.other_readings)
            )
            question = scene.text("form.which_reading", word=escape(verdict.spelling))
            return Show(step, question)
        is_stuck = lacks_voters(view, verdict) and not word_fault(view, verdict)
        if is_stuck and not appeal and self.listens(view):
            why = scene.text(f"unvouched.{verdict.reason}", word=escape(verdict.spelling))
            unvouched = doubt.Unvouched(verdict.spelling, verdict.reading)
            return Show(unvouched, f"⚠️ {why}")
        return Play(actions.Say(verdict, appeal))

    def adviser(self, view: View) -> Callable[[View], hints.Hint | None] | None:
        is_choosing = view.seat in view.waiting and view.phase in ("keep", "speak")
        return hints.hint if is_choosing else None

    def hint(self, advice: hints.Hint, view: View, scene: Scene) -> Show:
        return Show(notice=coaching.hint(advice, scene))

    def guide(self, view: View, scene: Scene) -> str:
        return coaching.guide(view, scene)

    def lesson_move(self, view: View) -> Action | None:
        return cpu_move(view)

    def lesson_summary(self, view: View, scene: Scene) -> str:
        return coaching.summary(view, scene)

    def cpu_pause(self, prompt_kind: str) -> float:
        return 2.2 if prompt_kind == "speak" else 0.5

    def voted_words(self, fact: Fact) -> Sequence[tuple[str, str]]:
        if isinstance(fact, VoteClosed) and fact.passed:
            return [(fact.spelling, fact.reading)]
        return []

    def voted_in(self, view: View) -> Sequence[tuple[str, str]]:
        return view.voted_in

    def replay(self, facts: Sequence[Fact], scene: Scene) -> Sequence[Card]:
        return [self._frame(frame, scene) for frame in frames(facts)]

    def _frame(self, frame: Frame, scene: Scene) -> Card:
        told = filter(None, (self.narrate(fact, scene) for fact in frame.facts))
        hands = tuple(
            Field(
                scene.text(
                    "replay.seat",
                    name=scene.name(seat),
                    pile=screens.pile_gauge(frame.piles[seat]),
                    total=frame.totals[seat],
                ),
                narration.valued_cards(frame.hands[seat]) or scene.text("score.no_hand"),
            )
            for seat in scene.seats
        )
        return Card(
            title=scene.text("replay.game", game=frame.game),
            text="\n".join(item if isinstance(item, str) else item.text for item in told),
            fields=hands,
            colour=self.colour,
        )
