"""Mad Tanen on the touch table."""

from pathlib import Path

from bot.screens import votes
from bot.screens.scene import Scene
from bot.screens.touch import Answer, Shown, Touch
from cogs.tanen import coaching
from cogs.tanen.overview import SYLLABARY
from cogs.tanen.screens import situation
from engine.game import Tagged
from engine.kana import letters, to_hiragana
from engine.tanen import cards, inference
from engine.tanen.actions import Argue, Keep
from engine.tanen.doubt import is_open_to_onlookers
from engine.tanen.facts import WordPlayed
from engine.tanen.model import Phase
from engine.tanen.view import View
from engine.words.referee import Words


class Seat(Shown, frozen=True):
    cards: int
    pile: int
    won: str
    lost: str
    """To the latest word."""
    total: int


class Table(Shown, frozen=True):
    game: int
    target: int
    phase: Phase
    dealer: int
    turn: int | None
    seats: tuple[Seat, ...]
    words: tuple[str, ...]
    kana: str
    unsaid: str
    speaker_only: str
    hand: str
    keep: int
    question: str
    is_asked: bool
    may_argue: bool
    count_label: str


class Typing(Tagged, frozen=True):
    text: str


def _is_asked(view: View) -> bool:
    return is_open_to_onlookers(view) if view.seat is None else view.seat in view.waiting


def show(view: View, scene: Scene) -> Table:
    """Who has answered, and how, stays out of it."""
    words = [move for move in view.history if isinstance(move, WordPlayed)]
    unsaid, speaker_only = inference.targets(view)
    is_voted_on = view.phase == "vote" and view.seat == view.turn
    return Table(
        game=view.game,
        target=view.rules.target,
        phase=view.phase,
        dealer=view.dealer,
        turn=view.turn if view.phase in ("speak", "object", "vote") else None,
        seats=tuple(
            Seat(
                # A hand shrinks when its player has chosen, which the channel does not show.
                cards=cards.deal_size(len(view.humans)) if view.phase == "keep" else size,
                pile=view.piles[seat],
                won=view.taken[seat],
                lost=words[-1].taken[seat] if words else "",
                total=view.totals[seat],
            )
            for seat, size in enumerate(view.hand_sizes)
        ),
        words=tuple(word.reading for word in words),
        kana=view.kana,
        unsaid=unsaid,
        speaker_only=speaker_only,
        hand=view.hand,
        keep=view.keep_count,
        question=situation(view, scene),
        is_asked=_is_asked(view),
        may_argue=is_voted_on and view.doubt is not None and not view.doubt.argument,
        count_label=votes.count_label(scene),
    )


def answer(view: View, scene: Scene, question: Typing | Keep, words: Words) -> Answer:
    """For a line, the cards that it would name. It says nothing of the verdict."""
    if isinstance(question, Keep):
        return Answer(None, pending=question)
    after = view.kana or None
    verdict = words.referee.judge(question.text, after=after, server_words=words.rulings)
    return Answer(letters(verdict.reading))


_KANA = [chr(code) for first, last in ("ぁゖ", "ァヶ") for code in range(ord(first), ord(last) + 1)]

TOUCH = Touch(
    Path(__file__).with_name("page"),
    show,
    has_result=lambda view: view.result is not None,
    waits_for=lambda view: next((seat for seat in view.waiting if view.humans[seat]), None),
    question_type=Typing | Keep,
    answer=answer,
    hint=lambda found, view, scene: coaching.hint(found, view, scene).notice,
    constants={
        "chart": SYLLABARY,
        "values": cards.VALUE,
        "fullPile": cards.FULL_PILE,
        "cardOf": {kana: letters(to_hiragana(kana)) for kana in _KANA},
    },
    any_time=(Argue,),
)
