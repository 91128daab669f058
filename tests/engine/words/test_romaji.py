import pytest

from engine.mahjong.word_list import read_words
from engine.words.cleaning import as_hiragana
from engine.words.referee import open_referee


@pytest.mark.parametrize(
    ("texts", "reading"),
    [
        ("ringo Ringo RINGO ｒｉｎｇｏ rinngo **ringo**! ringo🍎 ringowww", "りんご"),
        ("tsukue tukue", "つくえ"),
        ("shashin syasinn", "しゃしん"),
        ("matcha maccha mattya maltutya maxtucha", "まっちゃ"),
        ("onna onnna on'na", "おんな"),
        ("konnyaku konnnyaku", "こんにゃく"),
        ("kin'youbi kin’yōbi kinnyoubi kinyoubi", "きんようび"),
        ("tempura tenpura", "てんぷら"),
        ("samma sanma", "さんま"),
        ("ko-hi- kōhī", "こーひー"),
        ("ra-men rāmen ramen", "らーめん"),
        ("toukyou Tōkyō Tôkyô Tokyo", "とうきょう"),
        ("ōkami ookami", "おおかみ"),
        ("pa-thi- pa-texi-", "ぱーてぃー"),
        ("Kyoto", "きょうと"),
        ("sake", "さけ"),
        ("UFO", "ゆーふぉー"),
        ("CD", "しーでぃー"),
    ],
)
def test_hepburn_and_ime_spellings_are_read(texts, reading):
    for text in texts.split():
        verdict = open_referee().judge(text, game="mahjong")
        assert (text, verdict.decision, verdict.reading) == (text, "accept", reading)
        assert open_referee().readings(text) == (reading,)


@pytest.mark.parametrize("text", ["zq123qz", "qwrty", "asdf", "ringk", "what is this", "-", "'"])
def test_other_letters_are_unreadable(text):
    assert open_referee().judge(text).reason == "unreadable"


def test_romaji_follows_the_chain_and_a_servers_words():
    judge = open_referee().judge
    assert judge("gorira", after="り").reason == "wrong_start"
    assert judge("gorira", server_words={"ごりら": False}).reason == "banned"
    assert judge("nuhemora").decision == "vote"
    assert judge("nuhemora", server_words={"ぬへもら": True}).decision == "accept"


def test_one_kana_can_be_given_in_romaji():
    assert [as_hiragana(text) for text in ("ri", "shi", "a", "n")] == ["り", "し", "あ", "ん"]


def test_a_hand_can_be_typed_in_romaji():
    verdicts = read_words(open_referee(), "neko, ke-ki tsukue", "")
    assert [verdict.reading for verdict in verdicts] == ["ねこ", "けーき", "つくえ"]


@pytest.mark.parametrize(
    "text", ["nice", "same", "sure!", "i see", "haha", "thanks", "GG", "go on", "I'm here"]
)
def test_english_is_noticed(text):
    assert open_referee().may_be_english(text)


@pytest.mark.parametrize("text", ["ringo", "gorira!", "tsukue www", "りんご", "Tシャツ"])
def test_romaji_and_japanese_are_not_english(text):
    assert not open_referee().may_be_english(text)
