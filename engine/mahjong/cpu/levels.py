"""How the levels differ, and which words one CPU knows."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from engine.game import Taste
from engine.mahjong.cpu.lexicon import LOTS, lexicon
from engine.mahjong.tiles import TILES
from engine.mahjong.view import View
from engine.rng import Rng, derive_seed


class Skill(NamedTuple):
    """Vocabulary sets the pace. Shares are fractions of the words of each sort."""

    depth: int
    """How far down the vocabulary its everyday words go."""
    share: float
    short_share: float
    """Of two-tile words, which fill any hole and so speed a hand most."""
    theme_share: float
    palindrome_share: float
    chain_depth: int
    """How far down it recalls words when it has a kana to start from, as in shiritori."""
    steps: int
    breadth: int
    """How many ways to finish each part of a hand it keeps in mind."""
    detours: int = 0
    """How many more gaps than the fewest it considers."""
    reluctance: float = 1
    """How many times better a call must leave the hand before it opens it."""
    chain_liking: float = 1
    """How much more it values a shiritori hand than the odds warrant."""
    riichi_outs: int = 3
    """How many unseen tiles must win before it locks the hand."""
    is_careful: bool = False
    """Whether it weighs the risk of dealing into another hand."""
    sees_every_fit: bool = False
    """Whether it also aims for those of its everyday words that the judging lists hold."""


SKILLS = {
    "easy": Skill(
        depth=600,
        share=0.4,
        short_share=0.08,
        theme_share=0.08,
        palindrome_share=0.11,
        chain_depth=0,
        steps=400,
        breadth=2,
        reluctance=2,
        riichi_outs=1,
    ),
    "normal": Skill(
        depth=2000,
        share=0.5,
        short_share=0.1,
        theme_share=0.22,
        palindrome_share=0.35,
        chain_depth=12_000,
        steps=700,
        breadth=4,
        reluctance=1.3,
        chain_liking=6,
    ),
    "hard": Skill(
        depth=4500,
        share=0.8,
        short_share=0.18,
        theme_share=0.55,
        palindrome_share=0.8,
        chain_depth=12_000,
        steps=2000,
        breadth=8,
        detours=1,
        riichi_outs=8,
        is_careful=True,
    ),
}


def with_habit(skill: Skill, taste: Taste) -> Skill:
    match taste.habit:
        case "calls":
            return skill._replace(reluctance=0.5)
        case "palindromes":
            return skill._replace(
                palindrome_share=min(1, 2 * skill.palindrome_share),
                theme_share=0.7 * skill.theme_share,
            )
        case "riichi":
            return skill._replace(riichi_outs=1)
        case "no_riichi":
            return skill._replace(riichi_outs=len(TILES))
    return skill


class Knowledge(NamedTuple):
    """Sets of the lexicon's words."""

    words: int
    for_chains: int
    listed: int


def _share(lots: Sequence[int], fraction: float) -> int:
    return reduce(or_, lots[: round(fraction * LOTS)], 0)


@lru_cache(maxsize=64)
def _shuffled_lots(*labels: int) -> list[int]:
    return Rng(derive_seed("lots", *labels)).shuffled(lexicon().lots)


def knowledge(view: View, skill: Skill) -> Knowledge:
    """A CPU keeps its everyday words for the match. Which scoring words occur to it changes."""
    words = lexicon()
    everyday = _shuffled_lots(view.hand.persona)
    scoring = _shuffled_lots(view.hand.persona, view.deal.number)
    listed = words.listed(view.deal.themes)
    known = _share(everyday, skill.share) & ((1 << skill.depth) - 1)
    known &= ~words.short | _share(everyday, skill.short_share)
    known &= ~listed & ~words.palindromes
    known |= listed & _share(scoring, skill.theme_share)
    known |= words.palindromes & _share(scoring, skill.palindrome_share)
    for_chains = known | (((1 << skill.chain_depth) - 1) & ~words.short & ~listed)
    if skill.sees_every_fit:
        listed |= known & words.fitting(view.deal.themes)
    return Knowledge(known, for_chains if skill.chain_depth else 0, listed)
