"""The guided game: its prepared deal and words, and the word to advise once play has left them."""

from typing import NamedTuple

from engine.options import Options
from engine.tanen import cards, inference, lexicon
from engine.tanen.actions import Action, Keep, Say
from engine.tanen.cards import KanaRule
from engine.tanen.facts import LapBonus, WordPlayed
from engine.tanen.lexicon import Entry
from engine.tanen.view import View

_HANDS = ("ふはゆせらへぬの", "うんよけほにもむ", "たすやえひそろめ")
_FACE_UP = "さ"
OPTIONS = Options("quick", extras={"first_deck": (*_HANDS, _FACE_UP)})

# The learner deals and says every third word. Those take ん, then す, then よ and え.
_WORDS = tuple(
    lexicon.entry_for(spelling, reading)
    for spelling, reading in (
        ("さんま", "さんま"),
        ("まくら", "まくら"),
        ("ラムネ", "らむね"),
        ("ねずみ", "ねずみ"),
        ("ミルク", "みるく"),
        ("くち", "くち"),
        ("チョコレート", "ちょこれーと"),
    )
)
_FAMILIAR_DEPTH = 3000
_MOST_TARGETS = 3
_KANA_RULES: tuple[KanaRule, ...] = ("voiced", "small_or_long")


class Advice(NamedTuple):
    word: Entry
    targets: str
    """Of its cards that others may hold, those that show the turn's rule, or else the highest."""


class Progress(NamedTuple):
    turns: int
    """How many the learner has had."""
    untaught: tuple[KanaRule, ...]
    """The rules that those turns did not explain. Any that has already taken a card comes first."""

    @property
    def rule(self) -> KanaRule | None:
        """What the next turn explains. The first has the basics to explain."""
        return self.untaught[0] if self.turns and self.untaught else None


def progress(view: View) -> Progress:
    so_far = Progress(0, _KANA_RULES)
    for move in view.history:
        turns, untaught = so_far
        if not isinstance(move, LapBonus) and move.seat == view.seat:
            turns, untaught = turns + 1, tuple(rule for rule in untaught if rule != so_far.rule)
        if isinstance(move, WordPlayed):
            seen = {each.rule for each in cards.stand_ins(move.reading, "".join(move.taken))}
            untaught = tuple(sorted(untaught, key=lambda rule: rule not in seen))
        so_far = Progress(turns, untaught)
    return so_far


def _is_prepared_deal(view: View) -> bool:
    if view.seat is None or len(view.humans) != len(_HANDS):
        return False
    return view.face_up == _FACE_UP and set(view.hand + view.discarded) <= set(_HANDS[view.seat])


def _prepared_word(view: View) -> Entry | None:
    """The next one, while every word so far was the prepared one."""
    said = [move.reading for move in view.history if isinstance(move, WordPlayed)]
    if len(said) >= len(_WORDS) or said != [word.reading for word in _WORDS[: len(said)]]:
        return None
    word, is_its_seat = _WORDS[len(said)], view.seat == len(said) % len(_HANDS)
    fits = is_its_seat and _is_prepared_deal(view) and lexicon.may_suggest(word, view)
    return word if fits else None


def _harmless_word(view: View) -> Entry | None:
    """One that takes as little as it can, so that the game lasts until every rule is told."""
    dealt = {card for seat, hand in enumerate(_HANDS) if seat != view.seat for card in hand}
    words = lexicon.playable(lexicon.familiar(view.kana, _FAMILIAR_DEPTH), view)
    return min(words, key=lambda word: len(dealt.intersection(word.cards)), default=None)


def cpu_move(view: View) -> Action | None:
    """None on any deal but the prepared one."""
    if view.phase == "keep" and view.hand in map(cards.in_order, _HANDS):
        return Keep(cards.highest(view.hand, view.keep_count))
    if view.phase != "speak" or not _is_prepared_deal(view):
        return None
    word = _prepared_word(view) or _harmless_word(view)
    return None if word is None else Say(word.verdict)


def advice(view: View) -> Advice | None:
    """A familiar word that shows the turn's rule and may take much. None if no word is left."""
    suspected, rule = "".join(inference.targets(view)), progress(view).rule

    def aims(word: Entry) -> str:
        return "".join(card for card in word.cards if card in suspected)

    def by_the_rule(word: Entry) -> str:
        found = cards.stand_ins(word.reading, aims(word))
        return "".join(each.card for each in found if each.rule == rule)

    familiar = lexicon.familiar(view.kana, _FAMILIAR_DEPTH)
    word = _prepared_word(view) or max(
        (word for word in familiar if lexicon.may_suggest(word, view)),
        key=lambda word: (bool(by_the_rule(word)), cards.swing(aims(word))),
        default=None,
    )
    if word is None:
        return None
    return Advice(word, by_the_rule(word) or cards.highest(aims(word), _MOST_TARGETS))
