import io
import json
import os
import subprocess
import sys

import pytest

from bot.cli import main
from engine.mahjong.themes import themes


@pytest.fixture
def judge(capsys, monkeypatch):
    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        assert main(["judge", *arguments]) == 0
        lines = capsys.readouterr().out.splitlines()
        return [json.loads(line) for line in lines] if "--json" in arguments else lines

    return run


def test_the_fields_of_a_verdict(judge):
    assert judge("ホットケーキ", "--json") == [
        {
            "input": "ホットケーキ",
            "verdict": "accept",
            "reason": None,
            "reading": "ほっとけーき",
            "letters": "ほつとけえき",
            "next": "き",
            "familiar": True,
            "cpu": True,
            "written": "ホットケーキ",
            "fits": None,
            "spelling": "ホットケーキ",
            "word_class": "noun",
            "other_readings": [],
        }
    ]


def test_options_and_refused_words(judge):
    fits, misfits = judge("--after", "ｺﾞ", "ごりら", "こあら", "--json")
    assert fits["verdict"] == "accept"
    assert (misfits["reason"], misfits["letters"], misfits["next"]) == (
        "wrong_start",
        "こあら",
        "ら",
    )
    assert judge("--game", "mahjong", "みかん", "--json")[0]["verdict"] == "accept"


def test_the_matched_spelling_is_given(judge):
    assert [each["written"] for each in judge("りんご", "ぬへもら", "--json")] == ["林檎", None]
    assert "Written 林檎." in judge("ringo", "--after", "ri")[0]


def test_a_theme_is_named_in_either_language(judge):
    theme = themes()[0]
    fitting = theme.words[0].reading
    for name in (theme.name, f" {theme.english.upper()} "):
        found = judge("--game", "mahjong", "--theme", name, fitting, "ぬへもら", "🍎", "--json")
        assert [each["fits"] for each in found] == [True, False, False]
    assert "fits the theme" in judge("--game", "mahjong", "--theme", theme.name, fitting)[0]


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["--game", "mahjong", "--theme", "ぬへもら"], "no theme card is called 'ぬへもら'"),
        (["--game", "mahjong", "--theme", ""], "no theme card is called ''"),
        (["--game", "mahjong", "--theme", "お金"], "Did you mean 'お金と買い物'"),
        (["--theme", "お金と買い物"], "--theme needs --game mahjong"),
    ],
)
def test_a_bad_theme_is_bad_input(capsys, arguments, why):
    assert main(["judge", *arguments, "ねこ", "--json"]) == 2
    printed = capsys.readouterr()
    assert why in printed.err
    assert not printed.out


def test_a_person_reads_why(judge):
    assert judge("林檎", "みかん", "") == [
        "林檎 (りんご): accept, a familiar noun. Takes りんこ. Next: ご.",
        "みかん: reject, as it ends in ん.",
        "'': reject, as it cannot be read as Japanese.",
    ]


def test_each_line_of_input_gets_exactly_one_line(judge):
    lines = [
        "\ufeffねこ\r".encode(),
        b"",
        b"\xff\xfe\x00",
        "い\u2028\x0b\rぬ".encode(),
        "あ".encode() * 1_000_000,
        "さる".encode("cp932"),
    ]
    found = judge("--json", stdin=b"\n".join(lines))
    assert [each["reason"] or each["reading"] for each in found] == [
        *("ねこ", "unreadable", "unreadable", "いぬ", "too_long", "さる")
    ]
    assert found[0]["input"] == "ねこ"
    assert len(judge(stdin=b"\n".join(lines))) == len(lines)


def test_an_argument_of_invalid_bytes_still_gives_valid_text(judge):
    assert judge("ねこ\udcff", "--json")[0]["input"] == "ねこ\ufffd"


@pytest.mark.parametrize("after", ["", "りん", "x", "ー", "剣"])
def test_after_must_be_one_kana(after, capsys):
    assert main(["judge", "--after", after, "りんご"]) == 2
    assert "--after takes one kana" in capsys.readouterr().err


def test_a_cache_that_cannot_be_written_is_explained(tmp_path):
    # Permissions do not stop root, but a file in the folder's place stops everyone.
    (tmp_path / "file").touch()
    folder = tmp_path / "file" / "cache"
    result = subprocess.run(
        [sys.executable, "-m", "bot", "judge", "りんご"],
        env={**os.environ, "CHABUDAI_CACHE": str(folder)},
        capture_output=True,
        encoding="utf-8",
    )
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("chabudai: cannot write the word index")
    assert str(folder) in result.stderr
    assert "CHABUDAI_CACHE" in result.stderr


def test_a_word_that_only_a_theme_lists_is_a_cpus_in_mahjong_alone(judge):
    assert judge("がいこつ", "--game", "mahjong", "--json")[0]["cpu"]
    assert not judge("がいこつ", "--json")[0]["cpu"]
