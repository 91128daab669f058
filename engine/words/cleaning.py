"""Finds the word in a chat message: no markup, emoji, punctuation or invisible characters."""

import re
import unicodedata

from engine.kana import LONG, to_hiragana
from engine.words.romaji import is_latin, read_romaji
from engine.words.senses import is_hiragana

_is_clean = re.compile("(?:[ぁ-ゖァ-ヶ]ー*|[一-鿿々])+(?<!笑)").fullmatch
_MARKUP = re.compile(
    r"""
      <a?:\w+:\d+>                      # custom emoji
    | <(?:@[!&]?|\#)\d+>                # mention of a member, role or channel
    | </[^<>:]+:\d+> | <t:-?\d+(?::\w)?> | <id:\w+>
    | @(?:everyone|here)
    | \]\(<?https?://[^\s)]*\)          # target of a masked link
    | https?://[!-~]+
    | :[a-zA-Z0-9_+-]+(?:~\d+)?:        # emoji shortcode
    | [\d\#*]\ufe0f?\u20e3              # keycap emoji
    | ```[a-z]*\n
    | ^\s*/\w+\s(?=.*\w)                # a slash command that was sent as text
    | ^\s*(?:じゃ[あぁー]|それじゃあ?|では|え[ーっ]+と|うーん)[、,…\s]+(?=.*\w)
    | ^[>\s]*(?:-\#|-|\d+\.)[ ]+        # small print, list item
    """,
    re.VERBOSE | re.MULTILINE,
)
_STRIKETHROUGH = re.compile(r"(?<![ぁ-ゖァ-ヺーｦ-ﾟ~])~~(.+?)~~", re.DOTALL)
# Emoji that Unicode files as letters or punctuation.
_LETTERLIKE_EMOJI = re.compile("ℹ|〰\ufe0f")
# Symbols that stand for kanji or kana: radicals, as pasted from a PDF, and ㋐ or ㌔.
_is_written_symbol = re.compile("[\u2e80-\u2fdf\u32d0-\u3357]").match
_LOOK_ALIKES = str.maketrans(
    {
        "゛": "\u3099",
        "゜": "\u309a",
        **dict.fromkeys("〜～~〰∼⁓-－‐‑‒–—―−─━﹣", LONG),
        **dict(
            zip("ㇰㇱㇲㇳㇴㇵㇶㇷㇸㇹㇺㇻㇼㇽㇾㇿ", "クシストヌハヒフヘホムラリルレロ", strict=True)
        ),
        **{chr(ord("Ⅰ") + index): str(index + 1) for index in range(12)},
        "𠮷": "吉",
        # Fillers that count as letters and show nothing.
        **dict.fromkeys("\u115f\u1160\u3164\uffa0"),
    }
)
# A face in brackets, with its arms: ヽ(´▽`)ノ. A word's own ノ is followed by more katakana.
_FACE = re.compile(
    r"""
    (?:(?<![a-zA-Z])[mobdpqv]|(?<![ァ-ヶ])[ヽヾ]|[٩Σψ])?
    \((?=[^()]*[^\w()]|[_ωΦДTﾟ]+\))(?![^()]*[ぁ-ゖァ-ヶｦ-ﾝ一-鿿]{2})[^()]*\)
    (?:[mobdpqv](?![a-zA-Z])|[ノツシﾉﾂｼ]+(?![ァ-ヶーｦ-ﾟ])|[丿ゞ۶ψ])?
    """,
    re.VERBOSE,
)
_FACE_PARTS = str.maketrans("（）", "()")
_BARE_FACE = re.compile(r"(?<=[^\0-\x7f])\s*(?:[:;]-?[DPp]|[Xx]D|T[_^]T|orz)\s*$|[彡ฅ]|ω(?!\w)")
# An aside or a reading: (笑), (りんご).
_ASIDE = re.compile(r"[(《]([^()《》]*)[)》]")
# 爆笑 and its like are words.
_LAUGHTER = re.compile("(?<=[^\0-\x7f])(?:w+|W{2,})$|(?<=[^爆微苦失冷談嘲哄大一])笑+$")
_GLOSSED = re.compile(r"(.{1,40}?)[\s/／=＝:：、]+([ぁ-ゖァ-ヶー]{2,20})\s*").fullmatch
_KANJI_LIKE_KANA = str.maketrans("一力口夕工二卜八才千", "ーカロタエニトハオチ")
_STRAY_DASH = re.compile("(?<=[^ぁ-ゖァ-ヺーゝゞヽヾ])ー+")
_REPEAT = re.compile("([ぁ-ゖ])([ゝゞヽヾ々]+)")
_ROMAJI_LAUGHTER = re.compile("(?<=[aiueon])w+$")
# In romaji these are letters: ra-men, kin'youbi. A space after n keeps it ん.
_NOT_ROMAJI = re.compile(r"^[\W_]+|[^\w'-]|_|'+\W*$")
_ROMAJI_MARKS = str.maketrans("’ー‐–−", "'----")
_OLD_KANA = str.maketrans(
    {"ゐ": "い", "ゑ": "え", "ヷ": "ゔぁ", "ヸ": "ゔぃ", "ヹ": "ゔぇ", "ヺ": "ゔぉ"}
)


def clean(text: str) -> tuple[str, str]:
    """The word as it is shown, and any aside in brackets, which may be its reading."""
    if _is_clean(text):
        return text, ""
    text = marked_up = _STRIKETHROUGH.sub(r"\1", _MARKUP.sub(" ", text))
    text = _LETTERLIKE_EMOJI.sub("", text).translate(_LOOK_ALIKES)
    text = _BARE_FACE.sub("", _FACE.sub("", text.translate(_FACE_PARTS)))
    # Symbols go first, since NFKC would spell some out, as ™ and 🈁.
    text = unicodedata.normalize("NFKC", "".join(filter(_survives_normalising, text)))
    word = _letters_only(_ASIDE.sub("", text))
    aside = _letters_only("".join(_ASIDE.findall(text)))
    if not word:
        word, aside = aside, ""
    if is_latin(word.replace(LONG, "")) and (romaji := _romaji(marked_up)):
        return romaji, aside
    return _STRAY_DASH.sub("", _LAUGHTER.sub("", word)), aside


def _romaji(text: str) -> str:
    """A text's word with its hyphens and apostrophes, if it can be read as romaji."""
    text = unicodedata.normalize("NFKC", text).translate(_ROMAJI_MARKS)
    text = re.sub(r"(?<=[nN])\s+(?=[aiueoy])", "'", _ASIDE.sub("", text))
    word = _ROMAJI_LAUGHTER.sub("", _NOT_ROMAJI.sub("", text))
    return word if read_romaji(word) else ""


def split_gloss(text: str) -> tuple[str, str]:
    """A spelling and the kana after it, as in 林檎 りんご, which may be its reading."""
    found = _GLOSSED(text)
    spelling = clean(found[1])[0] if found else ""
    if not found or is_hiragana(as_hiragana(spelling)):
        return "", ""
    return spelling, as_hiragana(found[2])


def with_look_alike_kana(word: str) -> str:
    """Take kanji for the katakana that they resemble, as in コ一ヒ一 and 力メラ."""
    return word.translate(_KANJI_LIKE_KANA) if re.search("[ァ-ヶ]", word) else word


def _survives_normalising(character: str) -> bool:
    category = unicodedata.category(character)
    if category[0] == "S":
        return bool(_is_written_symbol(character))
    return category[0] not in "CZ" and category != "No"


def _letters_only(text: str) -> str:
    return "".join(character for character in text if character.isalnum())


def as_hiragana(word: str) -> str:
    """Write a word's kana as modern hiragana, with ゝ and ゞ spelt out. The rest stays.

    A word that is all romaji is read as kana.
    """
    if readings := read_romaji(word):
        return readings[0]
    return _REPEAT.sub(_repeat, to_hiragana(word).translate(_OLD_KANA))


def _repeat(match: re.Match[str]) -> str:
    plain = unicodedata.normalize("NFD", match[1])[0]
    voiced = unicodedata.normalize("NFC", plain + "\u3099")[0]
    repeats = {"ゞ": voiced, "ヾ": voiced, "々": match[1]}
    return match[1] + "".join(repeats.get(mark, plain) for mark in match[2])
