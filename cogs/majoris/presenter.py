"""Joins Majoris's screens to its rules."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from bot.tables.presenter import Intent, Lesson, Presenter, Press, Show, Words
from bot.tables.scene import Scene
from bot.ui.screen import Card, Screen
from bot.ui.text import catalog_beside
from cogs.majoris import coaching, inputs, narration, screens, wording
from cogs.majoris.debrief import debrief
from cogs.majoris.draft import Draft, Suggestions
from cogs.majoris.turn import current_draft
from cogs.majoris.window import WholeBoard
from engine.game import Outcome
from engine.majoris.facts import Fact
from engine.majoris.game import GAME, SHORT
from engine.majoris.hints import Hint, hints
from engine.majoris.lesson import OPTIONS, prepared_reply
from engine.majoris.model import Action, View
from engine.majoris.replay import frames
from engine.options import Options


class MajorisPresenter(Presenter[View, Action, Fact]):
    game = GAME
    catalog = catalog_beside(__file__)
    colour = wording.COLOUR
    step_type = Draft | Suggestions | WholeBoard
    recent_lines = 2
    lengths: ClassVar = {"short": SHORT, "quick": Options("quick"), "full": Options("full")}
    opening_length = "short"
    lesson = Lesson(OPTIONS, ("easy",), bytes(32))
    paces: ClassVar = {
        "relaxed": {"turn_seconds": 90},
        "normal": {"turn_seconds": 45},
        "brisk": {"turn_seconds": 20},
        "slow": {"turn_seconds": 86400},
    }

    def table(self, view: View, scene: Scene) -> Screen:
        return screens.table(view, scene)

    def panel(self, view: View, scene: Scene) -> Screen:
        return screens.panel(view, scene)

    def narrate(self, fact: Fact, scene: Scene) -> str | Card | None:
        return narration.narrate(fact, scene)

    def unconfirmed_move(self, view: View, scene: Scene) -> Action | None:
        current = current_draft(view, scene)
        return current[0].move() if current and current[1] == "confirm" else None

    def fits(self, view: View, line: str, words: Words) -> bool:
        return inputs.typed_number(line) is not None

    def is_mid_move(self, view: View, scene: Scene) -> bool:
        is_hinting = isinstance(scene.step, Suggestions) and view.on_turn
        return is_hinting or current_draft(view, scene) is not None

    def concerns(self, fact: Fact, seat: int) -> bool:
        return narration.concerns(fact, seat)

    def press(self, view: View, scene: Scene, press: Press, words: Words) -> Intent:
        return inputs.pressed(view, scene, press)

    def judges_words(self, press: Press) -> bool:
        return False

    def listens(self, view: View) -> bool:
        return view.on_turn

    def typed(self, view: View, scene: Scene, line: str, words: Words) -> Intent:
        return inputs.typed(view, scene, line)

    def adviser(self, view: View) -> Callable[[View], Sequence[Hint]] | None:
        return hints if view.on_turn else None

    def hint(self, advice: Sequence[Hint], view: View, scene: Scene) -> Show:
        return coaching.present_hints(advice, view, scene)

    def guide(self, view: View, scene: Scene) -> str:
        return coaching.guide(view, scene)

    def lesson_move(self, view: View) -> Action | None:
        return prepared_reply(view)

    def lesson_summary(self, view: View, scene: Scene) -> str:
        return debrief(view, scene)

    def cpu_pause(self, prompt_kind: str) -> float:
        return 0.8

    def verdict(self, outcome: Outcome, scene: Scene) -> str:
        best = (scene.name(seat) for seat in scene.seats if outcome.ranks[seat] == 1)
        return scene.text(f"verdict.{outcome.reason}", names=scene.text("comma").join(best))

    def replay(self, facts: Sequence[Fact], scene: Scene) -> Sequence[Card]:
        return [narration.replay_card(frame, scene) for frame in frames(facts)]
