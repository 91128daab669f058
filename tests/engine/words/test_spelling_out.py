import pytest

from engine.words.spelling_out import number_in_digits, number_in_kanji, say_counted, say_number


@pytest.mark.parametrize(
    ("digits", "kanji", "said"),
    [
        ("14", "十四", "じゅうよん"),
        ("360", "三百六十", "さんびゃくろくじゅう"),
        ("8005", "八千五", "はっせんご"),
        ("10000", "一万", "いちまん"),
        ("250000", "二十五万", "にじゅうごまん"),
        ("007", "〇〇七", "ぜろぜろなな"),
    ],
)
def test_numbers(digits, kanji, said):
    assert number_in_kanji(digits) == kanji
    assert number_in_digits(kanji) == digits
    assert say_number(digits) == said


@pytest.mark.parametrize(
    ("digits", "counter", "reading", "said"),
    [
        ("1", "匹", "ひき", "いっぴき"),
        ("3", "本", "ほん", "さんぼん"),
        ("3", "泊", "はく", "さんぱく"),
        ("6", "冊", "さつ", "ろくさつ"),
        ("100", "個", "こ", "ひゃっこ"),
        ("9", "時", "じ", "くじ"),
        ("7", "日", "ひ", "なのか"),
        ("17", "日", "ひ", "じゅうしちにち"),
    ],
)
def test_counters_change_their_sound(digits, counter, reading, said):
    assert say_counted(say_number(digits), counter, reading) == said
