"""What Mozc and JMdict add, and what the referee does when it can only guess."""

import pytest

from engine.kana import letters
from engine.mahjong.cards import is_listed
from engine.mahjong.model import Card
from engine.words.deciding import Rulings
from engine.words.list_rows import Dictionary
from engine.words.lists import read_list
from engine.words.referee import open_referee
from engine.words.wordlist import parse_word_list


def judge(text, **options):
    return open_referee().judge(text, **options)


@pytest.mark.parametrize(
    ("typed", "game", "written"),
    [
        ("はんせいき", "tanen", "半世紀"),
        ("せいたいし", "tanen", "整体師"),
        ("いなわしろ", "tanen", "猪苗代"),
        ("猪苗代", "tanen", "猪苗代"),
        ("テンキー", "tanen", "テンキー"),
        ("ちようせんじよう", "mahjong", "挑戦状"),
        ("英和辞典", "mahjong", "英和辞典"),
        ("お金持ち", "mahjong", "お金持ち"),
        ("お互い", "mahjong", "お互い"),
    ],
)
def test_an_open_dictionarys_word_passes_as_unfamiliar_and_shows_its_spelling(typed, game, written):
    verdict = judge(typed, game=game)
    assert (verdict.decision, verdict.familiar, verdict.written) == ("accept", False, written)


def test_no_listed_person_passes_as_their_name_is_written():
    assert not [name for name, _ in read_list("people") if judge(name).decision == "accept"]


def test_a_word_in_katakana_is_never_played_as_a_shorter_one():
    assert judge("サクラー").reading == "さくらー"
    assert judge("さくらー").reading == "さくら"


@pytest.mark.parametrize(
    ("typed", "after", "decision", "reading"),
    [
        ("大気圧", "た", "accept", "たいきあつ"),
        ("トタン板", "と", "accept", "とたんいた"),
        ("大蜜柑箱", "お", "vote", "おおみかんばこ"),
        ("ラムネ板", "ら", "vote", "らむねいた"),
        ("市場", "こ", "reject", "いちば"),
    ],
)
def test_only_a_reading_that_is_sure_can_break_a_rule(typed, after, decision, reading):
    verdict = judge(typed, after=after)
    assert (verdict.decision, verdict.reading) == (decision, reading)


@pytest.mark.parametrize(
    ("typed", "cards"),
    [("mikazuki", "みかつき"), ("kanzume", "かんつめ"), ("mizu", "みす"), ("rixngo", "りんこ")],
)
def test_romaji_takes_the_cards_of_the_word(typed, cards):
    assert letters(judge(typed).reading) == cards


@pytest.mark.parametrize(("word", "theme"), [("ひこーき", "乗り物"), ("せんせー", "仕事")])
def test_a_theme_takes_a_word_as_it_is_pronounced(word, theme):
    assert is_listed(word, [Card(theme)])


def test_a_reading_that_a_server_gives_replaces_the_guess():
    referee = open_referee()
    dictionary = Dictionary(referee.readings, referee.knows, referee.is_guessed)
    own = Rulings(parse_word_list("呪術廻戦 じゅじゅつかいせん", dictionary).words)
    assert own == {"じゅじゅつかいせん": True}
    assert referee.readings("呪術廻戦", own) == ("じゅじゅつかいせん",)
    verdict = judge("呪術廻戦", game="mahjong", server_words=own)
    assert (verdict.decision, verdict.reading) == ("accept", "じゅじゅつかいせん")
