"""Joins hiragana mahjong's screens to its rules."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from bot.tables.presenter import Intent, Presenter, Press, Show, Words
from bot.tables.scene import Scene
from bot.ui.screen import Card, Form, Screen
from bot.ui.text import catalog_beside
from cogs.mahjong import ballot, coaching, lesson, narration, panel, steps, summary, table, wording
from cogs.mahjong.controls import Controls
from cogs.mahjong.replay import ReplayCards
from cogs.mahjong.steps import Draft, aims, open_tip, step_of
from engine.game import Refusal
from engine.mahjong import hints
from engine.mahjong.actions import Action
from engine.mahjong.ballots import voted_in
from engine.mahjong.checks import preview
from engine.mahjong.facts import BackedOut, Called, ClaimLost, Fact, HandEnded, Outranked
from engine.mahjong.game import GAME
from engine.mahjong.replay import frames
from engine.mahjong.view import View


class MahjongPresenter(Presenter[View, Action, Fact]):
    game = GAME
    catalog = catalog_beside(__file__)
    colour = wording.COLOUR
    uses_words = True
    step_type = steps.Step
    opening_length = "quick"
    paces: ClassVar = {
        "relaxed": {"turn_seconds": 90, "claim_seconds": 8},
        "normal": {"turn_seconds": 45, "claim_seconds": 5},
        "brisk": {"turn_seconds": 30, "claim_seconds": 3},
    }
    lesson = lesson.LESSON
    recent_lines = 1

    def table(self, view: View, scene: Scene) -> Screen:
        return table.channel(view, scene)

    def panel(self, view: View, scene: Scene) -> Screen:
        return panel.panel(view, scene)

    def narrate(self, fact: Fact, scene: Scene) -> str | Card | None:
        return narration.narrate(fact, scene)

    def unconfirmed_move(self, view: View, scene: Scene) -> Action | None:
        draft = step_of(scene)
        if not isinstance(draft, Draft) or draft.aim not in aims(view):
            return None
        return None if isinstance(preview(view, draft.action), Refusal) else draft.action

    def is_mid_move(self, view: View, scene: Scene) -> bool:
        return open_tip(view, scene) is not None

    def concerns(self, fact: Fact, seat: int) -> bool:
        if isinstance(fact, ClaimLost):
            return fact.claim.seat == seat
        return isinstance(fact, BackedOut | Outranked) and fact.seat == seat

    def press(self, view: View, scene: Scene, press: Press, words: Words) -> Intent | Form:
        return Controls(view, scene, words).press(press)

    def onlooker_press(self, view: View, press: Press) -> Action | None:
        return ballot.vote_of(view, press) if press.verb in ballot.VERBS else None

    def judges_words(self, press: Press) -> bool:
        return press.verb != "pass"

    def listens(self, view: View) -> bool:
        return view.result is None

    def typed(self, view: View, scene: Scene, line: str, words: Words) -> Intent:
        return Controls(view, scene, words).typed(line)

    def adviser(self, view: View) -> Callable[[View], hints.Hint] | None:
        return None if view.result or view.ballot else hints.suggest

    def hint(self, advice: hints.Hint, view: View, scene: Scene) -> Show:
        return steps.show(steps.Tip(view.hand.tiles, advice))

    def guide(self, view: View, scene: Scene) -> str:
        return coaching.guide(view, scene)

    def lesson_move(self, view: View) -> Action | None:
        return lesson.cpu_move(view)

    def lesson_summary(self, view: View, scene: Scene) -> str:
        return summary.why(view, scene)

    def cpu_pause(self, prompt_kind: str) -> float:
        # Three CPUs follow each other, so a turn is only just long enough to see its discard.
        return 1.2 if prompt_kind in ("turn", "declaring", "tenpai") else 0.2

    def explain(self, refusal: Refusal, scene: Scene) -> str:
        return wording.refusal(refusal, scene.text)

    def voted_words(self, fact: Fact) -> Sequence[tuple[str, str]]:
        if isinstance(fact, Called):
            words, tallies = [fact.word], fact.tallies
        elif isinstance(fact, HandEnded) and fact.result.claim:
            words, tallies = list(fact.result.claim.words), fact.result.tallies
        else:
            return ()
        return [(words[index].spelling, words[index].reading) for index in voted_in(tallies)]

    def voted_in(self, view: View) -> Sequence[tuple[str, str]]:
        return view.voted_in

    def replay(self, facts: Sequence[Fact], scene: Scene) -> Sequence[Card]:
        return ReplayCards(frames(facts), scene)
