"""What a player is in the middle of, as kept in their panel's step. A restart forgets it."""

from collections.abc import Sequence
from typing import Literal

from bot.tables.presenter import Show
from bot.tables.scene import PanelStep, Scene
from engine.mahjong.actions import ProveTenpai, Riichi, Win
from engine.mahjong.hints import Hint
from engine.mahjong.model import Declaration, Word
from engine.mahjong.tiles import HAND_SIZE, is_spellable
from engine.mahjong.view import View
from engine.words.verdict import Verdict

Aim = Literal["tsumo", "ron", "riichi", "tenpai"]

_MOST_KANA_LAID = 2 * HAND_SIZE


class Draft(PanelStep, frozen=True):
    """A declaration that the player is still filling in."""

    aim: Aim
    typed: str
    declaration: Declaration

    @property
    def action(self) -> Win | Riichi | ProveTenpai:
        if self.aim == "riichi":
            return Riichi(self.declaration)
        return ProveTenpai(self.declaration) if self.aim == "tenpai" else Win(self.declaration)


class RefusedCall(PanelStep, frozen=True):
    typed: str


class Tip(PanelStep, frozen=True):
    """A hint, which holds for as long as the hand has these tiles."""

    tiles: str
    hint: Hint


Step = Draft | RefusedCall | Tip


def step_of(scene: Scene) -> Step | None:
    return scene.step if isinstance(scene.step, Step) else None


def show(step: Step, notice: str = "") -> Show:
    # Out of turn the prompt changes with every discard, which is too soon to have read a hint.
    lasting = (
        isinstance(step, Tip) and not step.hint.discard and step.hint.reason not in ("win", "call")
    )
    return Show(step, notice, lasting)


def aims(view: View) -> tuple[Aim, ...]:
    """What the seat may declare now, whatever its tiles."""
    if view.asked == "tenpai":
        return ("tenpai",)
    if view.asked == "typing":
        return ("ron",) if view.hand.standing == "ron" else ()
    bars: dict[Aim, str | None] = {}
    if view.asked == "turn":
        bars = {"tsumo": view.win_bar, "riichi": view.riichi_bar}
    return tuple(aim for aim, bar in bars.items() if not bar)


def last_typed(view: View) -> str:
    return view.hand.typed or " ".join(word.spelling for word in view.hand.layout)


def layable(verdicts: Sequence[Verdict]) -> tuple[Word, ...]:
    """The words that tiles can spell, up to as many as a picture has room for."""
    words, room = [], _MOST_KANA_LAID
    for verdict in verdicts:
        if is_spellable(verdict.reading) and len(verdict.reading) <= min(room, HAND_SIZE):
            words.append(Word(verdict.spelling, verdict.reading))
            room -= len(verdict.reading)
    return tuple(words)


def is_alone(view: View) -> bool:
    """Whether only the referee and the theme lists can judge this player's claims."""
    return not view.rules.honour and sum(seat.human for seat in view.seats) == 1
