"""A word in doubt: the question, the controls, and a lone player's appeal."""

from bot.tables import votes
from bot.tables.scene import PanelStep, Scene
from bot.ui.screen import Button
from cogs.tanen import narration
from engine.tanen.doubt import count, is_open_to_onlookers
from engine.tanen.model import Doubt
from engine.tanen.view import View


class Unvouched(PanelStep, frozen=True):
    """A word that was refused for want of voters."""

    spelling: str
    reading: str


def _rule(view: View, word: Doubt, scene: Scene) -> str:
    if view.seat is not None and view.seat == word.objector and view.seat in view.waiting:
        return scene.text("vote_rule.objector")
    if view.turn in view.waiting:
        return scene.text("vote_rule.appeal")
    rule = scene.text("vote_rule.backed" if word.reason == "objection" else "vote_rule.unbacked")
    is_invited = view.seat is None and is_open_to_onlookers(view)
    return rule + scene.text("vote.onlookers") * is_invited


def question(view: View, word: Doubt, scene: Scene) -> str:
    text = scene.text
    asked = text(
        f"now.{view.phase}",
        name=scene.name(view.turn),
        word=narration.word(word.spelling, word.reading, scene),
    )
    lines = [asked, votes.gloss(word.written, word.reading, text)]
    if view.phase == "object":
        is_rare = word.written or not view.rules.object_to_any
        lines.append(text("doubt.rare" if is_rare else "doubt.any"))
    else:
        tally = text("vote.aside", note=votes.counted(count(view, word), text))
        lines += [
            text(f"doubt.{word.reason}") + tally,
            votes.argued(view.turn, word.argument, scene),
            f"-# {_rule(view, word, scene)}",
        ]
    return "\n".join(filter(None, lines))


def speakers_buttons(view: View, word: Doubt, scene: Scene) -> tuple[Button, ...]:
    argue = () if word.argument else (votes.argue_button(scene),)
    withdraw = Button(scene.text("button.withdraw"), scene.control("withdraw"))
    return (*argue, withdraw) if view.turn in view.waiting else argue


def appeal_buttons(scene: Scene) -> tuple[Button, ...]:
    if not isinstance(step := scene.step, Unvouched):
        return ()
    return votes.appeal_buttons(scene, f"{step.reading}:{step.spelling}")
