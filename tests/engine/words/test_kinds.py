"""The kinds of word that people really play, and the junk that must not pass."""

import csv
from pathlib import Path

import pytest

from engine.rng import Rng
from engine.words.referee import open_referee
from engine.words.vocabulary import vocabulary

LINES = Path(__file__).with_name("played.tsv").read_text(encoding="utf-8").splitlines()
PLAYED = list(csv.DictReader(LINES[1:], delimiter="\t"))


def judge(text, **options):
    return open_referee().judge(text, **options)


def accepted(texts, **options):
    return [text for text in texts.split() if judge(text, **options).decision == "accept"]


@pytest.mark.parametrize("case", PLAYED, ids=lambda case: case["kind"])
def test_played_words(case):
    verdict = judge(case["input"], game=case["game"], after=case["after"] or None)
    assert verdict.decision in case["verdict"].split("|")
    assert case["reading"] in ("", verdict.reading)


@pytest.mark.parametrize(
    "pair",
    [
        *("桃ゼリー ももぜりー", "恐竜映画 きょうりゅうえいが", "南イタリア みなみいたりあ"),
        *(
            "目白駅 めじろえき",
            "電動ドリル でんどうどりる",
            "ピザ皿 ぴざざら",
            "探偵ごっこ たんていごっこ",
        ),
        *(
            "クロイルカ くろいるか",
            "南戸塚 みなみとつか",
            "三百 さんびゃく",
            "10万 じゅうまん",
            "八千 はっせん",
            "3億 さんおく",
            "500円 ごひゃくえん",
        ),
        *("消ゴム けしごむ", "焼ソバ やきそば", "す々め すすめ", "深さ ふかさ"),
    ],
)
def test_what_passes_in_kanji_passes_in_kana(pair):
    text, reading = pair.split()
    assert judge(text).reading == reading
    assert judge(text).decision == judge(reading).decision
    assert judge(text).reason in (None, "ends_in_n", "too_long")


def test_two_everyday_nouns_seldom_make_a_word():
    rng, words = Rng(b"pairs"), vocabulary()[:1300]
    pairs = [rng.sample(words, 2) for _ in range(1500)]
    for field in (0, 1):
        verdicts = [judge(first[field] + last[field]).decision for first, last in pairs]
        assert verdicts.count("accept") < 0.07 * (len(pairs) - verdicts.count("reject"))


@pytest.mark.parametrize("game", ["tanen", "mahjong"])
@pytest.mark.parametrize(
    "texts",
    [
        "ばこ ざかな ぶね づくえ どけい ぎつね ばさみ がわり ばしら ぢから",
        "ほめ なで まんま えーと",
        "をに かを しを あをぞら",
        "とけいs とけいS sとけい りんgo 猫m zq123qz",
        "いぬつくえ 猫机 りんごでんしゃ テレビバナナ",
    ],
)
def test_junk_does_not_pass(texts, game):
    assert accepted(texts, game=game) == []


def test_real_words_that_look_like_junk_pass():
    texts = (
        "わな 罠 ごま ざる がら ぶた だい がけ ヲタク てにをは Tシャツ ねこー ばなな〜 パーティー"
    )
    assert accepted(texts) == texts.split()


@pytest.mark.parametrize("text", ["ゴリラー", "ごりらー", "タオルー"])
def test_a_loanword_keeps_its_last_long_vowel(text):
    assert (judge(text).decision, judge(text).reading[-1]) == ("vote", "ー")


def test_a_long_vowel_does_not_get_round_a_ban():
    assert judge("ゴリラー", server_words={"ごりら": False}).reason == "banned"


@pytest.mark.parametrize(
    ("text", "game", "written"),
    [
        ("りんご", "tanen", "林檎"),
        ("林檎", "tanen", "林檎"),
        ("ringo", "tanen", "林檎"),
        ("わな", "tanen", "罠"),
        ("こおひい", "tanen", "コーヒー"),
        ("とうきょう", "tanen", "東京"),
        ("ぴかちゅう", "tanen", "ピカチュウ"),
        ("消ゴム", "tanen", "消しゴム"),
        ("みなみいたりあ", "tanen", "南イタリア"),
        ("がつこう", "mahjong", "学校"),
        ("たべる", "mahjong", "食べる"),
        ("ぬへもら", "tanen", ""),
        ("猫机", "tanen", ""),
        ("たなか", "tanen", ""),
    ],
)
def test_the_verdict_says_what_was_matched(text, game, written):
    assert judge(text, game=game).written == written
