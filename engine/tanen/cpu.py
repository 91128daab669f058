"""The CPU players. Each recalls only some of its words on a turn, so its play varies."""

from engine.game import NO_TASTE, Level, Taste
from engine.rng import Rng
from engine.tanen import cards, inference, lexicon, strategy
from engine.tanen.actions import Abstain, Action, Allow, Keep, Next, Pass, Say
from engine.tanen.lexicon import Entry
from engine.tanen.view import View

_EASY_DEPTH = 1500
_EASY_LONGEST = 4
_NORMAL_DEPTH = 5000
_NORMAL_RECALL = 8
_HARD_RECALL = 0.6
"""The share of its words that the hard CPU thinks of."""
_LIKED_RECALL = 2
_LIKED_POINTS, _LIKED_MERIT = 6, 0.04
"""What the normal and the hard CPU give up to say a word that they like."""


def choose(view: View, level: Level, rng: Rng, taste: Taste = NO_TASTE) -> Action:
    if view.phase == "speak":
        known = lexicon.starting_with(view.kana) if taste.words else ()
        liked = lexicon.playable((word for word in known if word.spelling in taste.words), view)
        word = _SPEAKERS[level](view, rng, liked)
        return Pass() if word is None else Say(word.verdict)
    if view.phase == "keep":
        return Keep(_keep(view, level, rng))
    # CPU seats are not asked the rest. These are the answers that silence gives.
    if view.phase == "object":
        return Allow()
    return Abstain() if view.phase == "vote" else Next()


def _keep(view: View, level: Level, rng: Rng) -> str:
    if level == "hard":
        return strategy.best_keep(view)
    if level == "normal":
        return cards.without(view.hand, cards.lowest(view.hand, len(view.hand) - view.keep_count))
    return "".join(rng.sample(view.hand, view.keep_count))


def _any_word(view: View, rng: Rng, liked: list[Entry]) -> Entry | None:
    words = lexicon.starting_with(view.kana)
    # The first draw nearly always does, which saves sifting the whole list.
    if words and lexicon.is_playable(word := rng.choice(words), view):
        return word
    left = lexicon.playable(words, view)
    return rng.choice(left) if left else None


def _short_word(view: View, rng: Rng, liked: list[Entry]) -> Entry | None:
    words = lexicon.playable(lexicon.familiar(view.kana, _EASY_DEPTH), view)
    words = [word for word in words if len(word.reading) <= _EASY_LONGEST] or words
    if liked and rng.below(2):
        words = [word for word in liked if len(word.reading) <= _EASY_LONGEST] or words
    return rng.choice(words) if words else None


def _best_of_a_few(view: View, rng: Rng, liked: list[Entry]) -> Entry | None:
    """Goes by the cards that it has seen, and forgets what was said."""
    words = lexicon.playable(lexicon.familiar(view.kana, _NORMAL_DEPTH), view)
    seen = cards.without(cards.DECK, inference.unseen(view))

    def worth(word: Entry) -> int:
        return cards.swing(cards.without(word.cards, seen)) + _LIKED_POINTS * (word in liked)

    recalled = (*rng.sample(words, _NORMAL_RECALL), *rng.sample(liked, _LIKED_RECALL))
    return max(recalled, key=worth, default=None)


def _inferred_best(view: View, rng: Rng, liked: list[Entry]) -> Entry | None:
    words = lexicon.playable(lexicon.starting_with(view.kana), view)
    recalled = rng.sample(words, max(_NORMAL_RECALL, int(len(words) * _HARD_RECALL)))
    if not recalled:
        return None
    best = strategy.best_word(view, recalled, rng)
    favourite = strategy.best_word(view, liked, rng) if liked else best
    return (favourite if favourite.merit + _LIKED_MERIT >= best.merit else best).word


_SPEAKERS = {
    "random": _any_word,
    "easy": _short_word,
    "normal": _best_of_a_few,
    "hard": _inferred_best,
}
