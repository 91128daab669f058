"""How kana compare and chain. Every function but `to_hiragana` takes a hiragana reading."""

LONG = "ー"

_BY_VOWEL = {
    "あ": "あかがさざただなはばぱまやらわ",
    "い": "いきぎしじちぢにひびぴみり",
    "う": "うゔくぐすずつづぬふぶぷむゆる",
    "え": "えけげせぜてでねへべぺめれ",
    "お": "おこごそぞとどのほぼぽもよろを",
    "ん": "ん",
}
_LARGE = str.maketrans("ぁぃぅぇぉっゃゅょゎゕゖゐゑ", "あいうえおつやゆよわかけいえ")
_VOWEL = {kana: vowel for vowel, row in _BY_VOWEL.items() for kana in row}
_VOWEL |= {chr(small): _VOWEL[chr(large)] for small, large in _LARGE.items()}
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_SAME_SOUND = str.maketrans("ぢづゔを", "じずぶお")
_UNVOICED = str.maketrans(
    "がぎぐげござじずぜぞだぢづでどばびぶべぼぱぴぷぺぽゔを",
    "かきくけこさしすせそたちつてとはひふへほはひふへほうお",
)


def to_hiragana(text: str) -> str:
    """Turn full-width katakana into hiragana, and leave everything else."""
    return text.translate(_HIRAGANA)


def enlarge(reading: str) -> str:
    """Make small kana large: きゃっと becomes きやつと."""
    return reading.translate(_LARGE)


def spell_out_long_vowels(reading: str) -> str:
    """Replace each ー by the vowel before it: こーひー becomes こおひい."""
    if LONG not in reading:
        return reading
    spelt = ""
    for kana in reading:
        spelt += _VOWEL.get(spelt[-1:], LONG) if kana == LONG else kana
    return spelt


def sound_key(reading: str) -> str:
    """What two readings share when they sound alike, such as はなぢ and はなじ."""
    return spell_out_long_vowels(reading).translate(_SAME_SOUND)


def letters(reading: str) -> str:
    """The plain, unvoiced kana of a reading, in order: ほっとけーき gives ほつとけえき."""
    return enlarge(spell_out_long_vowels(reading)).translate(_UNVOICED)


def first_kana(reading: str) -> str:
    """The kana with which a reading joins a chain."""
    return enlarge(reading[:1]).translate(_SAME_SOUND)


def next_kana(reading: str, *, skip_long: bool = False) -> str:
    """The kana that must start the following word. `skip_long` passes over a final ー."""
    spelt = reading.rstrip(LONG) if skip_long else spell_out_long_vowels(reading)
    return first_kana(spelt[-1:])
