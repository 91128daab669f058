import json

import pytest

from bot.cli import main

CHAIN = "りんす すいか からし しじみ みそ"
PLAIN = "りんご しじみ ひかり たぬき いえ"


@pytest.fixture
def score(capsys):
    def run(line):
        assert main(["score", "mahjong", *line.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_the_contract(score):
    assert score(f"{CHAIN} --tsumo") == {
        "win": True,
        "reason": None,
        "tiles": 14,
        "yaku": {"shiritori": 2, "tsumo": 1},
        "points": 3,
        "payments": [2, 1, 1],
        "needs_vote": [],
        "readings": CHAIN.split(),
    }


@pytest.mark.parametrize(
    ("flags", "payments"),
    [
        ("--riichi", [7]),
        ("--riichi --dealer", [14]),
        ("--tsumo", [4, 2, 2]),
        ("--tsumo --dealer", [5, 5, 5]),
    ],
)
def test_payments_of_seven_points(score, flags, payments):
    scored = score(f"{PLAIN} --connection {flags}")
    assert (scored["points"], scored["payments"]) == (7, payments)


def test_every_flag_counts(score):
    flags = "--theme 2 --conversation 3 --riichi --ippatsu --last-tile"
    assert score(f"{flags} {PLAIN}")["yaku"] == {
        "theme": 4,
        "conversation": 6,
        "riichi": 1,
        "ippatsu": 1,
        "last_tile": 1,
    }


def test_tsumo_on_an_open_hand_changes_the_payment_only(score):
    scored = score(f"{CHAIN} --open --tsumo --last-tile")
    assert (scored["yaku"], scored["payments"]) == ({"shiritori": 1}, [2, 1, 1])


@pytest.mark.parametrize(
    ("line", "reason", "tiles"),
    [
        ("あうとそーしんぐ まきずし", "tile_count", 12),
        ("林檎 しじみ 光 たぬき 卵 --theme 1", "tile_count", 15),
        ("あ" * 100, "tile_count", 100),
        ("とまと しじみ ひかり たぬき い え", "single_tile", 14),
        ("とまと しじみ ひかり たぬきち ー", "single_tile", 14),
        ("とまと トマト ひかり たぬき いえ", "repeated_word", 14),
        (f"{PLAIN} --riichi --tsumo --last-tile", "no_yaku", 14),
        ("あるべるとあいんしゅたいんら --open", "no_yaku", 14),
    ],
)
def test_a_hand_that_is_no_win_is_a_job_done(score, line, reason, tiles):
    scored = score(line)
    assert (scored["win"], scored["reason"], scored["tiles"]) == (False, reason, tiles)
    assert (scored["yaku"], scored["points"], scored["payments"]) == ({}, 0, [])


@pytest.mark.parametrize(
    ("flags", "points", "note"),
    [("--open --riichi --ippatsu", 1, "closed hand"), ("--ippatsu", 2, "needs --riichi")],
)
def test_a_flag_that_cannot_apply_scores_nothing_and_says_so(capsys, flags, points, note):
    assert main(["score", "mahjong", CHAIN, *flags.split(), "--json"]) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)["yaku"] == {"shiritori": points}
    assert note in printed.err


def test_words_may_be_in_any_script(score):
    assert score("ﾘﾝｽ 西瓜 カラシ しじみ 味噌")["yaku"] == {"shiritori": 2}


def test_words_that_the_dictionary_lacks_are_listed_and_assumed_to_pass(score):
    scored = score("あるべるとあいんしゅたいんら")
    assert (scored["points"], scored["needs_vote"]) == (8, ["あるべるとあいんしゅたいんら"])
    assert score("ちゆうかじんみんきようわこく")["needs_vote"] == []


def test_a_person_gets_sentences_even_for_a_hand_in_one_argument(capsys):
    assert main(["score", "mahjong", CHAIN, "--tsumo"]) == 0
    assert "The dealer pays 2, and the other two 1 each." in capsys.readouterr().out
    assert main(["score", "mahjong", "ねこ"]) == 0
    assert "these words take 2" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{PLAIN} --theme 6", "--theme"),
        (f"{PLAIN} --conversation -1", "--conversation"),
        ("とまと 가나", "가나"),
        ("とまと ーる", "ーる"),
        ("とまと 🍅", "🍅"),
    ],
)
def test_bad_input_names_its_cause(capsys, line, cause):
    assert main(["score", "mahjong", *line.split(), "--json"]) == 2
    printed = capsys.readouterr()
    assert (printed.out, cause in printed.err) == ("", True)
