import pytest

from engine.mahjong.actions import Arrange, Discard
from engine.mahjong.word_list import as_layout, read_words, split_words, tiles_in_reach
from engine.words.referee import open_referee
from tests.engine.mahjong.support import Match, position


def test_a_line_splits_at_any_space_or_comma_but_not_inside_a_name():
    line = " トマト　いえ、ねこ\n🍅 ハリー・ポッター"
    assert split_words(line) == ["トマト", "いえ", "ねこ", "ハリー・ポッター"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("りんご・しじみ･光", ["りんご", "しじみ", "光"]),
        ("トマト・バナナ · いえ", ["トマト", "バナナ", "いえ"]),
        ("サンタ・クロース いえ", ["サンタクロース", "いえ"]),
    ],
)
def test_dots_separate_words_unless_they_stand_in_a_known_name(line, words):
    read = read_words(open_referee(), line, "")
    assert [verdict.spelling.replace("・", "") for verdict in read] == words


@pytest.mark.parametrize(("tiles", "reading"), [("あす", "あす"), ("あした", "あした")])
def test_kanji_take_the_reading_that_the_tiles_fit(tiles, reading):
    [verdict] = read_words(open_referee(), "明日", tiles)
    assert (verdict.spelling, verdict.reading, verdict.decision) == ("明日", reading, "accept")


def test_a_line_in_any_script_arranges_the_hand():
    match = Match(position({0: "え", 1: "とまと しじみ ひかり たぬき い"})).play(0, Discard("え"))
    text, tiles = "ﾄﾏﾄ シジミ 光 たぬき 家", tiles_in_reach(match.view(1))
    assert "え" in tiles
    match.play(1, Arrange(as_layout(read_words(open_referee(), text, tiles)), text))
    assert (match.view(1).layout.leftover, match.view(1).wanted) == ("", "え")


def test_a_servers_ban_and_unreadable_text_are_rejected():
    verdicts = read_words(open_referee(), "ねこ 가나", "", {"ねこ": False})
    assert [verdict.reason for verdict in verdicts] == ["banned", "unreadable"]
