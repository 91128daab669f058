import csv
import unicodedata
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine.kana import letters, next_kana, sound_key
from engine.words.referee import open_referee
from engine.words.senses import WORD_CLASSES, is_hiragana

LINES = Path(__file__).with_name("cases.tsv").read_text(encoding="utf-8").splitlines()
CASES = list(csv.DictReader(LINES[1:], delimiter="\t"))
REASONS = {
    "accept": {None},
    "vote": {"person", "unknown", "doubtful"},
    "reject": {
        "unreadable",
        "too_short",
        "too_long",
        "ends_in_n",
        "wrong_start",
        "not_a_noun",
        "real_person",
    },
}
SEEDED = settings(derandomize=True, deadline=None, max_examples=300)
HIRAGANA = "".join(map(chr, range(ord("ぁ"), ord("ゖ") + 1)))
HALF_WIDTH = {unicodedata.normalize("NFKC", chr(code)): chr(code) for code in range(0xFF66, 0xFFA0)}


def judge(text, **options):
    return open_referee().judge(text, **options)


def outcome(text, **options):
    verdict = judge(text, **options)
    return verdict.reason or verdict.decision


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_cases(case):
    verdict = judge(case["input"], after=case["after"] or None)
    found = {
        "verdict": verdict.decision,
        "reason": verdict.reason,
        "letters": letters(verdict.reading),
        "next": next_kana(verdict.reading),
    }
    for field, value in found.items():
        assert not case[field] or value in case[field].split("|")


@pytest.mark.parametrize(
    "pair",
    [
        *("すゞめ すずめ", "こゝろ こころ", "バナヽ ばなな", "ゐのしし いのしし", "人々 ひとびと"),
        *("消しごむ けしごむ", "子ども こども", "あめ玉 あめだま", "食べもの たべもの"),
        *("Ｔシャツ てぃーしゃつ", "tシャツ てぃーしゃつ", "CD しーでぃー", "Aランチ えーらんち"),
        *("4コマ よんこま", "4時 よじ", "１０月 じゅうがつ", "3匹 さんびき", "二十日 はつか"),
        *("6匹 ろっぴき", "二十五歳 にじゅうごさい", "1人 ひとり"),
        *("箱 はこ", "私 わたし", "大掃除 おおそうじ", "葛飾 かつしか", "高さ たかさ"),
        *(
            "りんご〜 りんご",
            "ねこっ ねこ",
            "ねこぉ ねこ",
            "コーーヒー こーひー",
            "がっこー がっこー",
        ),
        *("りんご笑 りんご", "林檎笑 りんご", "苦笑 くしょう", "Lサイズ えるさいず"),
        *("コ一ヒ一 こーひー", "力メラ かめら", "一口サイズ ひとくちさいず", "タイ米 たいまい"),
        *("ヴァニラ ゔぁにら", "ルパン3世 るぱんさんせい", "利根川 とねがわ", "マイクラ まいくら"),
        *("トラブル とらぶる", "エビふらい えびふらい", "サボり さぼり"),
        *("家庭教師 かていきょうし", "かていきょうし かていきょうし", "ごほうび ごほうび"),
    ],
)
def test_accepted_spellings(pair):
    text, reading = pair.split()
    verdict = judge(text)
    assert (verdict.decision, verdict.reading) == ("accept", reading)


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ("かえる さる つる カエル 森 千葉 とうきょう アメリカ わたし", "accept"),
        ("ルフィ ぴかちゅう 孫悟空 野比のび太 ももたろう", "accept"),
        ("帰る たべた 食べます はしって 勉強する うつくしく 美しかった ありがとう", "not_a_noun"),
        ("トラブる ダブる モテる ヤバい ダサい サボった", "not_a_noun"),
        ("信長 オダノブナガ 織田のぶなが イチロー たもり 紫式部", "real_person"),
        ("田中 たなか 山田太郎", "person"),
        ("きれい ゆっくり みる 猫机", "doubtful"),
        ("りんごごりら ぬへもら 猫が好き", "unknown"),
        ("本 日本 富士山 ドラえもん ﾐｶﾝ みかん！", "ends_in_n"),
        ("木 ん", "too_short"),
        ("asdfgh 사과 ねこ사 w www 〜がぎ … <:neko:12> ゝ", "unreadable"),
    ],
)
def test_classes_of_word(texts, expected):
    assert {text: outcome(text) for text in texts.split()} == dict.fromkeys(texts.split(), expected)


def test_a_real_person_who_sounds_like_an_ordinary_noun_passes_only_in_kana():
    assert (outcome("こうし"), outcome("孔子")) == ("accept", "real_person")


def test_only_well_known_words_are_familiar():
    assert all(judge(text).familiar for text in ("りんご", "かたつむり", "お菓子", "ルフィ"))
    for text in ("ぎょうこう", "かていきょうし", "がっこー"):
        assert (judge(text).decision, judge(text).familiar) == ("accept", False)


class TestReadings:
    def test_the_chain_picks_among_them(self):
        assert judge("市場", after="い").reading == "いちば"
        assert judge("市場", after="シ").reading == "しじょう"
        assert judge("市場", after="し").other_readings == ()

    def test_the_player_is_asked_when_several_usual_ones_fit(self):
        verdict = judge("工場", after="こ")
        assert (verdict.reading, verdict.other_readings) == ("こうじょう", ("こうば",))
        chosen = judge("工場", after="こ", reading="こうば")
        assert (chosen.decision, chosen.reading, chosen.other_readings) == ("accept", "こうば", ())

    def test_rare_ones_are_not_asked_about(self):
        assert judge("女性").other_readings == judge("人形", after="に").other_readings == ()

    def test_a_rare_one_that_fits_may_be_objected_to(self):
        verdict = judge("人形", after="ひ")
        assert (verdict.decision, verdict.reading, verdict.familiar) == (
            "accept",
            "ひとがた",
            False,
        )

    def test_a_form_heard_only_in_compounds_is_none(self):
        assert outcome("机", after="ず") == "wrong_start"
        assert open_referee().readings("机") == ("つくえ",)
        assert outcome("箱", after="ば") == "wrong_start"

    @pytest.mark.parametrize("text", ["市場 しじょう", "市場／シジョウ", "**市場**=しじょう"])
    def test_one_that_follows_the_word_is_taken(self, text):
        assert (judge(text).spelling, judge(text).reading) == ("市場", "しじょう")

    def test_other_kana_that_follow_are_part_of_the_word(self):
        assert judge("雪 だるま").reading == "ゆきだるま"

    def test_one_in_brackets_is_taken_if_the_word_has_it(self):
        assert judge("市場（しじょう）").reading == "しじょう"
        assert judge("林檎(ごりら)").reading == "りんご"

    def test_a_chosen_one_must_be_the_words_own(self):
        assert outcome("工場", reading="ごりら") == "unreadable"

    def test_a_refused_word_still_shows_its_own(self):
        assert judge("蜜柑").reading == "みかん"


class TestServerWords:
    def test_an_added_word_is_familiar_in_any_script(self):
        verdict = judge("ヌヘモラー", server_words={sound_key("ぬへもらー"): True})
        assert (verdict.decision, verdict.familiar, verdict.word_class) == (
            "accept",
            True,
            "server",
        )

    def test_an_added_word_still_follows_the_chain(self):
        assert outcome("ぬへもら", after="あ", server_words={"ぬへもら": True}) == "wrong_start"

    @pytest.mark.parametrize("text", ["ぶどう", "葡萄", "ﾌﾞﾄﾞｳ", "ぶどー", "ぶどう〜"])
    def test_no_spelling_gets_round_a_ban(self, text):
        assert outcome(text, server_words={"ぶどう": False}) == "banned"

    def test_tiles_match_without_small_kana(self):
        words = {"がっこう": False, "ぬっへも": True}
        assert outcome("がつこう", game="mahjong", server_words=words) == "banned"
        assert outcome("ぬつへも", game="mahjong", server_words=words) == "accept"


class TestMahjong:
    @pytest.mark.parametrize(
        ("texts", "expected"),
        [
            ("みかん たべる はやい 静か こんばんわ いってきます ぶどー はなじ こおひい", "accept"),
            ("まきはらのりゆき おだのぶなが", "person"),
            ("ももたろう たべた きょうりゅうえいが ふふふ", "doubtful"),
            ("おひるなにをたべる たぬきー", "unknown"),
            ("あるべるとあいんしゅたいんたち", "too_long"),
            ("き", "too_short"),
            ("ーめん", "unreadable"),
        ],
    )
    def test_what_passes(self, texts, expected):
        assert {outcome(text, game="mahjong") for text in texts.split()} == {expected}

    @pytest.mark.parametrize(
        ("tiles", "reading"),
        [
            ("ちゆうかじんみんきようわこく", "ちゅうかじんみんきょうわこく"),
            ("ほつとけーき", "ほっとけーき"),
            ("かみこつぷ", "かみこっぷ"),
        ],
    )
    def test_a_large_tile_serves_as_a_small_one(self, tiles, reading):
        verdict = judge(tiles, game="mahjong")
        assert (verdict.decision, verdict.reading) == ("accept", reading)


@pytest.mark.parametrize("text", ["あ" * 41, "猫" * 1999, "<:" * 100_000, "a b" * 500])
def test_a_huge_paste_is_too_long(text):
    assert outcome(text) == "too_long"
    assert open_referee().readings(text) == ()


JAPANESE = st.text(HIRAGANA + "アッヶー〜゛ゝ々〇一十万日本人食田山市()09Ta| ", max_size=8)


@SEEDED
@given(
    st.text(st.characters(exclude_categories=())) | JAPANESE,
    st.sampled_from(["tanen", "mahjong"]),
    st.none() | st.sampled_from(HIRAGANA),
)
@example("\ud800ねこ\udfff", "tanen", None)
def test_any_text_gets_a_verdict(text, game, after):
    verdict = judge(text, game=game, after=after)
    assert verdict.reason in REASONS[verdict.decision]
    assert verdict.word_class in WORD_CLASSES
    assert verdict.spelling.encode().decode() == verdict.spelling
    assert is_hiragana(verdict.reading) or verdict.reason in ("unreadable", "too_long")


@SEEDED
@given(st.text(HIRAGANA + "ー", min_size=1, max_size=8))
def test_every_way_of_writing_kana_takes_the_same_cards(word):
    katakana = "".join(kana if kana == "ー" else chr(ord(kana) + 0x60) for kana in word)
    decomposed = unicodedata.normalize("NFD", word)
    half_width = "".join(
        HALF_WIDTH.get(kana, kana) for kana in unicodedata.normalize("NFD", katakana)
    )
    spaced_marks = decomposed.replace("\u3099", "゛").replace("\u309a", "゜")
    readings = [
        judge(text).reading for text in (word, katakana, decomposed, half_width, spaced_marks)
    ]
    assert len({(letters(reading), next_kana(reading)) for reading in readings}) == 1
