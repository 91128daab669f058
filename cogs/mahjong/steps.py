"""What a player is in the middle of, as kept in their panel's step. A restart forgets it."""

from typing import Literal

from msgspec.structs import replace

from bot.screens.presenter import Show
from bot.screens.scene import PanelStep, Scene
from engine.game import Refusal
from engine.mahjong.actions import ProveTenpai, Riichi, Win
from engine.mahjong.cards import is_listed
from engine.mahjong.checks import preview
from engine.mahjong.hints import Hint
from engine.mahjong.model import Declaration
from engine.mahjong.requests import Aim, Declare, declaring
from engine.mahjong.view import View
from engine.mahjong.word_list import WordList
from engine.voting import Appeal


class Draft(PanelStep, frozen=True):
    """A declaration that the player is still filling in."""

    aim: Aim
    typed: str
    declaration: Declaration
    as_registered: bool = False

    def appealed(self, appeal: Appeal) -> "Draft":
        return replace(self, declaration=replace(self.declaration, appeal=appeal))

    @property
    def action(self) -> Win | Riichi | ProveTenpai:
        """Only to preview. The session has the words judged again."""
        return declaring(self.aim, self.declaration)

    @property
    def request(self) -> Declare:
        said, text = self.declaration, None if self.as_registered else self.typed
        return Declare(self.aim, text, said.themed, said.conversation, said.connection, said.appeal)


class RefusedCall(PanelStep, frozen=True):
    typed: str
    unvouched: str = ""
    """The word, if it was refused only for want of voters."""


class CallWord(PanelStep, frozen=True):
    """The tiles tapped so far for a call."""

    tiles: str


class Spelling(PanelStep, frozen=True):
    """The tiles' buttons spell words. Only the player ends it, or the end of the hand."""

    deal: int
    is_word_open: bool = False
    """Whether the next tile goes on the end of the last word."""
    menu: Literal["tiles", "missing", "break", "join", "join_drawn"] = "tiles"
    """`join_drawn` was opened from the discards, and leads back to them."""
    draft: Draft | None = None
    """The declaration to go back to."""


class Tip(PanelStep, frozen=True):
    """A hint, which holds for as long as the hand has these tiles."""

    tiles: str
    hint: Hint


class Doubt(PanelStep, frozen=True):
    """The learner has tapped a discard that the lesson needs. A second tap means it."""

    tile: str


Step = Draft | RefusedCall | CallWord | Spelling | Tip | Doubt


def step_of(scene: Scene) -> Step | None:
    return scene.step if isinstance(scene.step, Step) else None


def show(step: Step, notice: str = "") -> Show:
    # Out of turn the prompt changes with every discard, which is too soon to have read a hint.
    lasting = (
        isinstance(step, Tip) and not step.hint.discard and step.hint.reason not in ("win", "call")
    )
    return Show(step, notice, lasting or isinstance(step, Spelling))


def spelling_of(view: View, scene: Scene) -> Spelling | None:
    """The step, as far as it still holds now that play may have moved on."""
    step = step_of(scene)
    if not isinstance(step, Spelling) or step.deal != view.deal.number:
        return None
    is_declaring = view.asked != "turn" or view.hand.is_declaring
    is_current = step.draft and is_declaring and step.draft.aim in aims(view)
    return step if is_current else replace(step, draft=None)


def draft_of(view: View, scene: Scene) -> Draft | None:
    """The declaration under way, also while its words are being changed."""
    step, spelling = step_of(scene), spelling_of(view, scene)
    return spelling.draft if spelling else step if isinstance(step, Draft) else None


def open_tip(view: View, scene: Scene) -> Tip | None:
    """A hint holds only for the tiles that it was about."""
    step = step_of(scene)
    return step if isinstance(step, Tip) and step.tiles == view.hand.tiles else None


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


def is_alone(view: View) -> bool:
    """Whether only the referee and the theme lists can judge this player's claims."""
    return not view.rules.honour and sum(seat.human for seat in view.seats) == 1


def pending(view: View, scene: Scene) -> Declare | None:
    draft = step_of(scene)
    if not isinstance(draft, Draft) or draft.aim not in aims(view):
        return None
    return None if isinstance(preview(view, draft.action), Refusal) else draft.request


def new_draft(word_list: WordList, aim: Aim, typed: str, earlier: Draft | None) -> Draft:
    """Words keep the ticks that they had. A new one is ticked if a theme's list has it."""
    view = word_list.view
    old = (earlier.declaration if earlier else view.hand.registered) or Declaration(())
    places = {word.reading: index for index, word in enumerate(old.words)}
    words = word_list.to_declare(typed)
    themed, conversation = [], []
    for index, word in enumerate(words):
        was = places.get(word.reading)
        if is_listed(word.reading, view.deal.themes) if was is None else was in old.themed:
            themed.append(index)
        if was in old.conversation:
            conversation.append(index)
    # With one word, the sheet has no control that could take these two back.
    if len(words) < 2:
        return Draft(aim, typed, Declaration(words, tuple(themed)))
    declaration = Declaration(words, tuple(themed), tuple(conversation), old.connection)
    return Draft(aim, typed, declaration)


def first_draft(word_list: WordList, aim: Aim, typed: str, earlier: Draft | None) -> Draft:
    """The words last arranged or, if only they fit, those registered at riichi."""
    view, fresh = word_list.view, new_draft(word_list, aim, typed, earlier)
    registered = view.hand.registered

    def fits(candidate: Draft) -> bool:
        return not isinstance(preview(view, candidate.appealed("count").action), Refusal)

    if registered and not fits(fresh):
        typed = " ".join(word.spelling for word in registered.words)
        kept = Draft(aim, typed, registered, as_registered=True)
        return kept if fits(kept) else fresh
    return fresh
