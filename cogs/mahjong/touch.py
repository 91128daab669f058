"""Hiragana mahjong on the touch table: the check before a declaration, and hints."""

from pathlib import Path

from msgspec.structs import replace

from bot.screens.scene import Scene
from bot.screens.touch import Answer, Shown, Touch
from bot.ui.markup import joined
from cogs.mahjong import coaching
from cogs.mahjong.sheet import findings
from cogs.mahjong.steps import Draft, aims, first_draft
from cogs.mahjong.touch_view import show
from engine.game import RefusedError, Tagged
from engine.mahjong.actions import Argue, SetWantedOnly
from engine.mahjong.hints import Hint
from engine.mahjong.match import ASK_ALL, WANTED_ONLY
from engine.mahjong.requests import Aim, Declare, LayTiles, TypeWords
from engine.mahjong.view import View
from engine.mahjong.word_list import WordList
from engine.words.referee import Words

_CHART = (
    *("あいうえお     ", "かきくけこがぎぐげご", "さしすせそざじずぜぞ", "たちつてとだ  でど"),
    *(
        "なにぬねの     ",
        "はひふへほばびぶべぼ",
        "まみむめもぱぴぷぺぽ",
        "や ゆ よらりるれろ",
        "わをんー",
    ),
)
"""Every kind of tile, where a reader of kana looks for it."""


class Check(Tagged, frozen=True):
    """Of the words as they are laid out. The ticks that the player has changed go by reading."""

    aim: Aim
    themed: dict[str, bool]
    conversation: dict[str, bool]
    connection: str | None


class CheckedWord(Shown, frozen=True):
    spelling: str
    reading: str
    themed: bool
    conversation: bool


class Checked(Shown, frozen=True):
    words: tuple[CheckedWord, ...]
    connection: str
    verdict: str
    request: Declare
    is_sound: bool
    may_appeal: bool


class Advice(Shown, frozen=True):
    text: str
    request: TypeWords | None


def _ticked(draft: Draft, check: Check) -> Draft:
    said = draft.declaration

    def ticks(usual: tuple[int, ...], changed: dict[str, bool]) -> tuple[int, ...]:
        return tuple(
            i for i, word in enumerate(said.words) if changed.get(word.reading, i in usual)
        )

    declaration = replace(
        said,
        themed=ticks(said.themed, check.themed),
        conversation=ticks(said.conversation, check.conversation),
        connection=said.connection if check.connection is None else check.connection,
    )
    return replace(draft, declaration=declaration)


def answer(view: View, scene: Scene, check: Check, words: Words) -> Answer:
    if check.aim not in aims(view):
        raise RefusedError("not_now")
    typed = " ".join(word.spelling for word in view.hand.layout)
    draft = _ticked(first_draft(WordList(view, words), check.aim, typed, None), check)
    said, found = draft.declaration, findings(view, draft, scene)
    checked = Checked(
        words=tuple(
            CheckedWord(
                spelling=word.spelling,
                reading=word.reading,
                themed=place in said.themed,
                conversation=place in said.conversation,
            )
            for place, word in enumerate(said.words)
        ),
        connection=said.connection,
        verdict=joined(found.verdict, *found.claims) if draft.typed else scene.text("asking.words"),
        request=draft.request,
        is_sound=found.is_sound,
        may_appeal=found.may_appeal,
    )
    return Answer(checked, draft.request if found.is_sound else None)


def advice(hint: Hint, view: View, scene: Scene) -> Advice:
    typed = " ".join(word.reading for word in hint.words)
    request = TypeWords(typed, replaces=True) if typed else None
    return Advice(text=coaching.hint_card(hint, scene).text, request=request)


def _preferences(request: object) -> dict[str, bool]:
    if isinstance(request, SetWantedOnly):
        return {WANTED_ONLY: request.on, ASK_ALL: not request.on}
    return {}


TOUCH = Touch(
    Path(__file__).with_name("page"),
    show,
    has_result=lambda view: view.result is not None,
    waits_for=lambda view: next(iter(view.waiting_for), None),
    question_type=Check,
    answer=answer,
    hint=advice,
    constants={"chart": _CHART},
    any_time=(LayTiles, TypeWords, SetWantedOnly, Argue),
    preferences=_preferences,
)
