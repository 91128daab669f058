"""How numbers and Latin letters are said."""

from collections.abc import Iterator
from string import ascii_lowercase
from string import digits as _ARABIC

_ALPHABET = (
    "えー びー しー でぃー いー えふ じー えいち あい じぇー けー える えむ えぬ おー ぴー "
    "きゅー あーる えす てぃー ゆー ぶい だぶりゅー えっくす わい ぜっと"
)
_LETTER_NAMES = dict(zip(ascii_lowercase, _ALPHABET.split(), strict=True))
_DIGITS = ("ぜろ", "いち", "に", "さん", "よん", "ご", "ろく", "なな", "はち", "きゅう")
_KANJI_DIGITS = "〇一二三四五六七八九"
_UNITS = (
    (10**8, "億", "おく"),
    (10_000, "万", "まん"),
    (1000, "千", "せん"),
    (100, "百", "ひゃく"),
    (10, "十", "じゅう"),
)
_SOUND_CHANGES = {
    300: "さんびゃく",
    600: "ろっぴゃく",
    800: "はっぴゃく",
    3000: "さんぜん",
    8000: "はっせん",
    10_000: "いちまん",
    10**7: "いっせんまん",
    10**8: "いちおく",
}
_MOST_DIGITS = 12

_K_H_P = "かきくけこはひふへほぱぴぷぺぽ"
_S_T = "さしすせそたちつてと"
_H_TO_P = str.maketrans("はひふへほ", "ぱぴぷぺぽ")
_H_TO_B = str.maketrans("はひふへほ", "ばびぶべぼ")
COUNTERS = {
    "日": "にち",
    "月": "がつ",
    "時": "じ",
    "秒": "びょう",
    "人": "にん",
    "歳": "さい",
    "個": "こ",
    "本": "ほん",
    "匹": "ひき",
    "杯": "はい",
    "回": "かい",
    "枚": "まい",
    "台": "だい",
    "冊": "さつ",
    "年": "ねん",
    "円": "えん",
    "階": "かい",
    "曲": "きょく",
    "部": "ぶ",
    "通": "つう",
    "頭": "とう",
    "泊": "はく",
    "位": "い",
    "番": "ばん",
    "点": "てん",
    "号": "ごう",
    "倍": "ばい",
    "丁目": "ちょうめ",
    "世紀": "せいき",
}
_HIGHEST = {"日": 31, "時": 24, "歳": 100, "世紀": 22}
_BEFORE_COUNTER = {
    "時": {"よん": "よ", "なな": "しち", "きゅう": "く"},
    "月": {"よん": "し", "なな": "しち", "きゅう": "く"},
    "日": {"なな": "しち", "きゅう": "く"},
    "人": {"よん": "よ"},
    "年": {"よん": "よ"},
    "円": {"よん": "よ"},
}
_IRREGULAR = {
    "人": {"いち": "ひとり", "に": "ふたり"},
    "日": {
        "に": "ふつか",
        "さん": "みっか",
        "よん": "よっか",
        "ご": "いつか",
        "ろく": "むいか",
        "なな": "なのか",
        "はち": "ようか",
        "きゅう": "ここのか",
        "じゅう": "とおか",
        "じゅうよん": "じゅうよっか",
        "にじゅう": "はつか",
        "にじゅうよん": "にじゅうよっか",
    },
}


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
            written += (number_in_kanji(str(times)) if times > 1 or unit > 1000 else "") + kanji
    return written + (_KANJI_DIGITS[number] if number else "")


def say_counted(number: str, counter: str, counter_reading: str) -> str:
    """Join the readings of a number and its counter: いち and 本 (ほん) give いっぽん."""
    if said := _IRREGULAR.get(counter, {}).get(number):
        return said
    counter_reading = COUNTERS.get(counter, counter_reading)
    for ending, changed in _BEFORE_COUNTER.get(counter, {}).items():
        if number.endswith(ending):
            return number.removesuffix(ending) + changed + counter_reading
    first, rest = counter_reading[0], counter_reading[1:]
    is_doubled = (number.endswith(("いち", "はち", "じゅう")) and first in _K_H_P + _S_T) or (
        number.endswith(("ろく", "ゃく")) and first in _K_H_P
    )
    if is_doubled:
        return number[:-1] + "っ" + first.translate(_H_TO_P) + rest
    if number.endswith("よん") and counter in "分泊発歩":
        return number + first.translate(_H_TO_P) + rest
    if number.endswith(("さん", "せん", "ぜん", "まん")):
        return number + first.translate(_H_TO_P if counter in "分泊発歩" else _H_TO_B) + rest
    return number + counter_reading


def number_in_digits(kanji: str) -> str:
    """The digits of a numeral such as 二十五 or 10万, or an empty string if it is none."""
    units = {name: unit for unit, name, _ in _UNITS}
    numeral = kanji.translate(str.maketrans(_KANJI_DIGITS, _ARABIC))
    if not set(numeral) <= {*_ARABIC, *units}:
        return ""
    if not set(numeral) & set(units):
        return numeral
    total = group = number = 0
    for character in numeral:
        if character not in units:
            number = number * 10 + int(character)
        elif units[character] > 1000:
            total, group, number = total + (group + number or 1) * units[character], 0, 0
        else:
            group, number = group + (number or 1) * units[character], 0
    return str(total + group + number)


def quantities() -> Iterator[tuple[str, str]]:
    """Everyday numbers, alone and with counters, each in kanji and as it is said."""
    round_numbers = [*range(1, 10), *range(10, 100, 10), *range(100, 1000, 100)]
    large = [number * unit for number in round_numbers for unit in (100, 10_000, 10**8)]
    for number in sorted({*range(1, 1000), *large, *range(1000, 10_000, 100), 10**7}):
        kanji, said = number_in_kanji(str(number)), say_number(str(number))
        yield kanji, said
        for counter, reading in COUNTERS.items():
            is_round = number > 12 and set(str(number)[1:]) == {"0"} and counter not in "日月時"
            if is_round or number <= _HIGHEST.get(counter, 12):
                yield kanji + counter, say_counted(said, counter, reading)
