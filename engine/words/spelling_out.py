"""How digits and Latin letters are said."""

from string import ascii_lowercase

_ALPHABET = (
    "えー びー しー でぃー いー えふ じー えいち あい じぇー けー える えむ えぬ おー ぴー "
    "きゅー あーる えす てぃー ゆー ぶい だぶりゅー えっくす わい ぜっと"
)
_LETTER_NAMES = dict(zip(ascii_lowercase, _ALPHABET.split(), strict=True))
_DIGITS = ("ぜろ", "いち", "に", "さん", "よん", "ご", "ろく", "なな", "はち", "きゅう")
_KANJI_DIGITS = "〇一二三四五六七八九"
_UNITS = ((10_000, "万", "まん"), (1000, "千", "せん"), (100, "百", "ひゃく"), (10, "十", "じゅう"))
_SOUND_CHANGES = {
    300: "さんびゃく",
    600: "ろっぴゃく",
    800: "はっぴゃく",
    3000: "さんぜん",
    8000: "はっせん",
    10_000: "いちまん",
}
_MOST_DIGITS = 8


def say_letters(letters: str) -> str:
    return "".join(_LETTER_NAMES[letter] for letter in letters.lower())


def say_number(digits: str) -> str:
    if len(digits) > _MOST_DIGITS or digits.startswith("0"):
        return "".join(_DIGITS[int(digit)] for digit in digits)
    number, said = int(digits), ""
    for unit, _, name in _UNITS:
        times, number = divmod(number, unit)
        if times:
            regular = (say_number(str(times)) if times > 1 else "") + name
            said += _SOUND_CHANGES.get(times * unit, regular)
    return said + (_DIGITS[number] if number else "")


def number_in_kanji(digits: str) -> str:
    if len(digits) > _MOST_DIGITS or digits.startswith("0"):
        return "".join(_KANJI_DIGITS[int(digit)] for digit in digits)
    number, written = int(digits), ""
    for unit, kanji, _ in _UNITS:
        times, number = divmod(number, unit)
        if times:
            written += (number_in_kanji(str(times)) if times > 1 or kanji == "万" else "") + kanji
    return written + (_KANJI_DIGITS[number] if number else "")
