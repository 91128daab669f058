"""What a person may ask for, and the action that it comes to."""

from typing import Literal

from engine.game import RefusedError, Tagged
from engine.mahjong import actions
from engine.mahjong.actions import (
    Argue,
    CountIt,
    Next,
    ProveTenpai,
    Reserve,
    Riichi,
    SetWantedOnly,
    UndoArrange,
    Vote,
    Win,
)
from engine.mahjong.model import Declaration
from engine.mahjong.view import View
from engine.mahjong.word_list import WordList
from engine.voting import Appeal
from engine.words.referee import Words

Aim = Literal["tsumo", "ron", "riichi", "tenpai"]


class DiscardTile(Tagged, frozen=True):
    tile: str


class Decline(Tagged, frozen=True):
    """The action `Pass`, less the standing orders that only a CPU gives."""


class CallWith(Tagged, frozen=True):
    text: str
    appeal: Appeal = ""


class Declare(Tagged, frozen=True):
    """The numbers count the words as `WordList.to_declare` gives them."""

    aim: Aim
    text: str | None
    """None for the words that were registered at riichi."""
    themed: tuple[int, ...] = ()
    conversation: tuple[int, ...] = ()
    connection: str = ""
    appeal: Appeal = ""


class TypeWords(Tagged, frozen=True):
    text: str
    replaces: bool


class AddKana(Tagged, frozen=True):
    kana: str
    on_last_word: bool


class BreakWord(Tagged, frozen=True):
    reading: str


class LayTiles(Tagged, frozen=True):
    """The whole layout, as a row of tiles for each word."""

    rows: tuple[str, ...]


Arranging = TypeWords | AddKana | BreakWord | LayTiles
_AsItStands = Reserve | Vote | Argue | CountIt | Next | UndoArrange | SetWantedOnly
Request = DiscardTile | Decline | CallWith | Declare | Arranging | _AsItStands


def declaring(aim: Aim, declaration: Declaration) -> Win | Riichi | ProveTenpai:
    if aim == "riichi":
        return Riichi(declaration)
    return ProveTenpai(declaration) if aim == "tenpai" else Win(declaration)


def arranging(word_list: WordList, request: Arranging) -> actions.Arrange:
    if isinstance(request, AddKana):
        return word_list.with_kana(request.kana, on_last_word=request.on_last_word)
    if isinstance(request, BreakWord):
        return word_list.without(request.reading)
    if isinstance(request, LayTiles):
        return word_list.laid_as(request.rows)
    if request.replaces:
        return word_list.replaced_by(request.text)
    return word_list.with_line(word_list.read(request.text))


def action_for(view: View, request: Request, words: Words) -> actions.Action:
    word_list = WordList(view, words)
    match request:
        case DiscardTile(tile):
            return actions.Discard(tile)
        case Decline():
            return actions.Pass()
        case CallWith(text, appeal):
            if len(verdicts := word_list.read(text)) != 1:
                raise RefusedError("one_word_only")
            return actions.Call(verdicts[0], appeal)
        case Declare(aim, text, themed, conversation, connection, appeal):
            registered = (view.hand.registered or Declaration(())).words
            verdicts = registered if text is None else word_list.to_declare(text)
            return declaring(aim, Declaration(verdicts, themed, conversation, connection, appeal))
        case TypeWords() | AddKana() | BreakWord() | LayTiles():
            return arranging(word_list, request)
    return request
