"""The nine CPUs that have a name, in the order in which a player is asked to beat them."""

from functools import cache
from typing import NamedTuple

from engine.game import NO_TASTE, Habit, Level, Taste
from engine.mahjong.themes import themes
from engine.majoris.board import CAT, MOTH, MUSHROOM, ORE, PLUS, SKULL


class Regular(NamedTuple):
    level: Level
    habit: Habit
    tile: str
    topics: str
    """The theme cards whose words it likes."""


# Tables and results store these keys, so none may change.
REGULARS = {
    "omusubi": Regular("easy", "calls", MUSHROOM, "お弁当 お寿司 野菜 鍋とおでん"),
    "taiyaki": Regular("easy", "palindromes", CAT, "魚 海にいるもの 海辺 川や池"),
    "yunomi": Regular("easy", "no_riichi", PLUS, "お菓子 果物 飲み物 甘い"),
    "kyusu": Regular("normal", "no_riichi", MUSHROOM, "花 木と草 春 秋"),
    "chochin": Regular("normal", "calls", SKULL, "怖い 夜 昔話 魔法と冒険"),
    "kokeshi": Regular("normal", "palindromes", MOTH, "動物園にいるもの ペット 鳥 虫"),
    "daruma": Regular("hard", "riichi", MOTH, "めでたい お正月 お祭り 日本らしいもの"),
    "karakasa": Regular("hard", "palindromes", MUSHROOM, "天気 雨の日 宇宙 冬"),
    "tengu": Regular("hard", "calls", ORE, "乗り物 旅行 駅と電車 空を飛ぶもの"),
}


@cache
def taste_of(name: str) -> Taste:
    """A CPU that is no regular has none."""
    if name not in REGULARS:
        return NO_TASTE
    _, habit, tile, topics = REGULARS[name]
    cards = {theme.name: theme for theme in themes()}
    words = frozenset(word.spelling for topic in topics.split() for word in cards[topic].words)
    return Taste(words, habit, tile)
