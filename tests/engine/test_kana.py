import pytest

from engine import kana
from engine.tanen.cards import DECK

HIRAGANA = [chr(code) for code in range(ord("ぁ"), ord("ゖ") + 1)]


def test_katakana_becomes_hiragana_and_nothing_else_changes():
    assert kana.to_hiragana("ヴァイオリン・ケース 1ヶ月") == "ゔぁいおりん・けーす 1ゖ月"


@pytest.mark.parametrize(
    ("reading", "expected"),
    [
        ("ほっとけーき", "ほつとけえき"),
        ("ぱーてぃー", "はあていい"),
        ("しょーー", "しよおお"),
        ("ゔぃら", "ういら"),
        ("かつを", "かつお"),
        ("", ""),
    ],
)
def test_letters_are_large_plain_and_unvoiced(reading, expected):
    assert kana.letters(reading) == expected


def test_every_hiragana_and_its_long_form_has_a_card():
    assert set("".join(kana.letters(one + "ー") for one in HIRAGANA)) == set(DECK)


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("はなぢ", "はなじ", True),
        ("つづみ", "つずみ", True),
        ("こーひー", "こおひい", True),
        ("かき", "かぎ", False),
        ("びょういん", "びよういん", False),
    ],
)
def test_sound_keys_are_equal_for_readings_that_sound_alike(one, other, alike):
    assert (kana.sound_key(one) == kana.sound_key(other)) == alike


def test_any_kana_chains_to_a_word_that_starts_with_it():
    assert all(kana.next_kana("あ" + one) == kana.first_kana(one + "あ") for one in HIRAGANA)


def test_a_final_long_mark_is_a_vowel_unless_it_is_skipped():
    assert kana.next_kana("じぇすちゃーー") == "あ"
    assert kana.next_kana("じぇすちゃーー", skip_long=True) == "や"
    assert kana.next_kana("らーめんー") == "ん"
    assert kana.next_kana("") == kana.first_kana("") == ""
