"""The guided game's prepared deal, and how far a learner has got with its model hand.

The learner deals and draws four times. The wall ends on the winning tile, so it is soon over
whatever they do.
"""

from engine.game import Lesson
from engine.mahjong.actions import Action, Discard, Pass
from engine.mahjong.layout import Layout, concealed, lay_out
from engine.mahjong.match import PREPARED_CARDS, PREPARED_TILES
from engine.mahjong.model import Word
from engine.mahjong.tiles import tiles_of
from engine.mahjong.view import View
from engine.options import Options
from engine.words.hearing import is_banned

MODEL = tuple(Word(word, word) for word in ("いるか", "かさ", "さくら", "らっこ", "こねこ"))
"""A shiritori chain, with theme words and a palindrome."""

_TOPICS_BY_TURN = (
    {"theme": "いるか", "second_theme": "さくら"},
    {"palindrome": "こねこ", "wanted": "らっこ"},
    {"shiritori": "かさ"},
)
_THEMES = ("海にいるもの", "春")
_HANDS = (
    "いかかくこここさぬへむらる",
    "あうえきしせたなはまやよん",
    "あうおきしそちにひまゆりん",
    "いうけすたてとのふみやれわ",
)
# A lap to a string. The third CPU's つ is the learner's chance to call.
_WALL = ("らをぞぺ", "ねげぴつ", "つざぼぷ", "さ")

LESSON = Lesson(
    Options("quick", extras={PREPARED_TILES: (*_HANDS, *_WALL), PREPARED_CARDS: _THEMES}),
    cpus=("easy", "easy", "easy"),
    seed=b"mahjong lesson",
)


def cpu_move(view: View) -> Action | None:
    """CPUs discard what they draw, so the learner's tiles still come by after a call."""
    if not view.deal.is_prepared:
        return None
    return Discard(view.hand.drawn) if view.asked == "turn" else Pass()


def model_layout(view: View) -> Layout:
    return lay_out(concealed(MODEL, view.me.open_words), view.hand.tiles)


def is_on_course(view: View) -> bool:
    """Whether the learner has done nothing that rules out the model hand."""
    if not view.deal.is_prepared or any(is_banned(w.reading, view.rules.banned) for w in MODEL):
        return False
    has_other_call = len(concealed(MODEL, view.me.open_words)) + len(view.me.open_words) > len(
        MODEL
    )
    return not has_other_call and not thrown_away(view)


def thrown_away(view: View) -> str:
    """The learner's discards that the model hand lacks."""
    missing = model_layout(view).missing
    return "".join(tile for tile in dict.fromkeys(view.me.discards) if tile in missing)


def needs(view: View, tile: str) -> bool:
    """Whether this discard would rule out the model hand."""
    is_legal = len(tile) == 1 and tile in view.legal_discards
    return is_legal and is_on_course(view) and tile not in model_layout(view).leftover


def words_due(view: View) -> dict[str, str]:
    """The model's words that should be laid out by this turn and are not, by what each teaches."""
    laid = {tiles_of(word.reading) for word in view.hand.layout}
    laid |= {word.tiles for word in view.me.open_words}
    turns = _TOPICS_BY_TURN[: len(view.me.discards) + (view.asked == "turn")]
    return {topic: w for turn in turns for topic, w in turn.items() if tiles_of(w) not in laid}


def strays(view: View) -> list[Word]:
    """The learner's words that the model hand does not have, or has already."""
    unused, found = {tiles_of(word.reading) for word in MODEL}, []
    for word in concealed(view.hand.layout, view.me.open_words):
        if tiles_of(word.reading) not in unused:
            found.append(word)
        unused.discard(tiles_of(word.reading))
    return found
