import pytest

from engine.mahjong.tiles import TILES, tiles_of, without
from engine.mahjong.yaku import BONUSES, is_chain, is_palindrome, payments, score_hand, shape_fault

PUBLISHED = [
    ("りんご しじみ ひかり たぬき いえ", {"themed": 1}, "theme", 2, 1),
    ("りんご しじみ ひかり たぬき おと", {"themed": 2}, "theme", 4, 2),
    ("おひるなにをたべる いなりずし", {"conversation": 2}, "conversation", 4, 2),
    ("よう こんばんわ げんき まあまあ", {"conversation": 4}, "conversation", 8, 4),
    ("さんま いわし まぐろ はまち ふぐ", {"connection": True}, "connection", 6, 3),
    ("どんなときも まきはらのりゆき", {"connection": True}, "connection", 6, 3),
    ("どんなときも まきはらのりゆき", {"connection": True}, "two_words", 4, 2),
    ("とまと しじみ ひかり たぬき いえ", {}, "palindrome", 2, 1),
    ("しんぶんし たけやぶやけた いえ", {}, "palindrome", 4, 2),
    ("りんす すいか からし しじみ みそ", {}, "shiritori", 2, 1),
    ("ちゆうかじんみんきようわこく", {}, "one_word", 8, None),
    ("あるべるとあいんしゅたいんら", {}, "one_word", 8, None),
    ("あうとそーしんぐ かりふらわー", {}, "two_words", 4, 2),
]


def yaku(hand, **claims):
    return dict(score_hand(hand.split(), **claims).yaku)


@pytest.mark.parametrize(("hand", "claims", "key", "closed", "opened"), PUBLISHED)
def test_published_examples(hand, claims, key, closed, opened):
    assert shape_fault(hand.split()) is None
    assert len(without(TILES, tiles_of(hand.replace(" ", "")))) == 136 - 14
    assert yaku(hand, **claims)[key] == closed
    assert yaku(hand, **claims, is_open=True).get(key) == opened


@pytest.mark.parametrize(
    ("hand", "fault"),
    [
        ("あうとそーしんぐ まきずし", "tile_count"),
        ("りんご しじみ ひかり たぬき たまご", "tile_count"),
        ("りんご しじみ ひかり たぬき い え", "single_tile"),
        ("とまと とまと ひかり たぬき いえ", "repeated_word"),
        ("けーき けえき ひかり たぬき いえ", "repeated_word"),
        ("びょういん びよういん いえ おと", "repeated_word"),
        ("かき かぎ さんま いわし しんぶん", None),
    ],
)
def test_shape(hand, fault):
    assert shape_fault(hand.split()) == fault


@pytest.mark.parametrize(
    ("reading", "expected"),
    [("もも", False), ("るーる", True), ("しゃし", True), ("つきっ", True), ("きつぎ", False)],
)
def test_palindromes(reading, expected):
    assert is_palindrome(reading) == expected


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("でんしゃ やま", True),
        ("こーひー いす", True),
        ("はなぢ じかん", True),
        ("りんご こま", False),
        ("すいか りんす", False),
        ("りんす", False),
    ],
)
def test_a_chain_links_as_in_mad_tanen_in_the_order_given(words, expected):
    assert is_chain(words.split()) == expected


def test_bonuses_add_to_a_closed_win_but_never_make_one():
    plain, won = "りんご しじみ ひかり たぬき いえ", "とまと しじみ ひかり たぬき いえ"
    assert yaku(plain, bonuses=BONUSES) == {}
    assert yaku(won, bonuses=BONUSES) == {"palindrome": 2} | dict.fromkeys(BONUSES, 1)
    assert yaku(won, bonuses=BONUSES, is_open=True) == {"palindrome": 1}


def test_yaku_stack_and_a_word_serves_several():
    score = score_hand(["たけやぶやけた", "たまごかけごは"], themed=2, connection=True)
    assert dict(score.yaku) == {
        "theme": 4,
        "connection": 6,
        "palindrome": 2,
        "shiritori": 2,
        "two_words": 4,
    }
    assert score.points == 18


def test_a_sentence_is_not_one_word():
    assert yaku("おひるなにをたべる いなりずし", conversation=2) == {"conversation": 4}
    assert yaku("おひるなにをたべる いなりずし", claims_conversation=True) == {}
    assert yaku("あるべるとあいんしゅたいんら", conversation=1) == {}


def test_a_connection_needs_two_words():
    assert yaku("あるべるとあいんしゅたいんら", connection=True) == {"one_word": 8}


@pytest.mark.parametrize(
    ("points", "dealer", "discarder", "full", "expected"),
    [
        (7, 1, 2, False, (7, 0, -7, 0)),
        (7, 1, 1, False, (7, -7, 0, 0)),
        (7, 0, 2, False, (14, 0, -14, 0)),
        (7, 1, None, False, (8, -4, -2, -2)),
        (7, 0, None, False, (15, -5, -5, -5)),
        (1, 3, None, False, (4, -1, -1, -2)),
        (12, 0, None, False, (24, -8, -8, -8)),
        (7, 1, None, True, (28, -14, -7, -7)),
        (7, 0, None, True, (42, -14, -14, -14)),
        (7, 1, 2, True, (7, 0, -7, 0)),
    ],
)
def test_payments(points, dealer, discarder, full, expected):
    paid = payments(points, winner=0, dealer=dealer, discarder=discarder, full_tsumo=full)
    assert paid == expected
