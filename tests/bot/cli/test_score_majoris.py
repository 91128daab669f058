import contextlib
import io
import json
import sys
from types import SimpleNamespace
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cli import main
from bot.cli.score_majoris import MAX_BYTES

BOARD = "OOOC\nOOO.MMP\nOOO.MMX\n"
AREAS = [("ore", 9, 26), ("moth", 4, 48)]


def run(*argv, stdin=b""):
    out, err = io.StringIO(), io.StringIO()
    buffer = io.BytesIO(stdin) if isinstance(stdin, bytes) else stdin
    with (
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
        mock.patch.object(sys, "stdin", SimpleNamespace(buffer=buffer)),
    ):
        status = main(["score", *argv])
    return status, out.getvalue(), err.getvalue()


def areas(data, *flags):
    status, out, err = run("majoris", "-", *flags, "--json", stdin=data)
    assert (status, err) == (0, "")
    return [(area["material"], area["tiles"], area["points"]) for area in json.loads(out)["areas"]]


def complaint(data):
    status, out, err = run("majoris", "-", "--json", stdin=data)
    assert (status, out) == (2, "")
    return err


def test_both_ways_to_count_modifiers():
    assert areas(BOARD.encode()) == AREAS
    assert areas(BOARD.encode(), "--modifiers", "area") == [("ore", 9, 34), ("moth", 4, 18)]


@pytest.mark.parametrize(
    "line", ["--json majoris -", "majoris --json -", "majoris --modifiers tile - --json"]
)
def test_flags_may_stand_anywhere(line):
    assert len(json.loads(run(*line.split(), stdin=BOARD.encode())[1])["areas"]) == 2


def test_a_file_is_scored_for_a_person(tmp_path):
    (tmp_path / "盤.txt").write_text(BOARD, encoding="utf-8")
    lines = run("majoris", str(tmp_path / "盤.txt"))[1].splitlines()
    assert lines[0].split()[:5] == ["ore", "9", "tiles", "26", "points"]
    assert lines[-1] == "Total: 74 points"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_case_width_spaces_blank_lines_and_encoding_do_not_matter(encoding):
    text = "\r\n ｏ Ｏ o\tc\r\n　\r\nOOO．ｍＭp\rO O O . m m x"
    assert areas(text.encode(encoding)) == AREAS


@pytest.mark.parametrize("data", [b"", b"\n \n", b"...", b"S"])
def test_a_board_without_areas(data):
    assert areas(data) == []
    assert run("majoris", "-", stdin=data)[1].startswith("No areas")


@pytest.mark.parametrize(
    ("text", "where"),
    [
        ("MMM\n\nF F Z", "line 3, column 5: unknown letter 'Z'"),
        ("ＭＭ猫", "line 1, column 3: unknown letter '猫'"),
        ("O0O", "line 1, column 2: unknown letter '0'"),
        ("M㎞", "line 1, column 2"),
    ],
)
def test_an_unknown_letter_is_named_with_its_place(text, where):
    assert where in complaint(text.encode())


def test_a_board_may_be_far_larger_than_play_allows():
    assert areas((b"M" * 150 + b"\n") * 150) == [("moth", 22_500, 7)]
    assert areas(b"F" * 5000 + b"\nF" * 5000) == [("mushroom", 10_000, 21)]


def test_endless_input_is_refused_without_reading_it_all():
    class Endless(io.RawIOBase):
        given = 0

        def readable(self):
            return True

        def readinto(self, buffer):
            self.given += len(buffer)
            assert self.given < 2 * MAX_BYTES
            buffer[:] = b" " * len(buffer)
            return len(buffer)

    assert "at most 1,000,000 bytes" in complaint(io.BufferedReader(Endless()))


def test_thousands_of_doublers_are_printed_and_more_refused():
    rows = [b"O" * 100 if row % 3 == 1 else b"O" + b"X" * 99 for row in range(100)]
    assert areas(b"\n".join(rows))[0][2] == 35 * 2 ** (66 * 99 + 1)
    assert "at most 10,000 ×2" in complaint(b"OX\n" * 10_001)


@pytest.mark.parametrize("name", ["missing.txt", "."])
def test_a_file_that_cannot_be_read(tmp_path, name):
    status, _, err = run("majoris", str(tmp_path / name))
    assert status == 2
    assert "cannot read" in err


@pytest.mark.parametrize("line", ["", "chess", "majoris", "majoris - --modifiers cats"])
def test_bad_arguments(line):
    with pytest.raises(SystemExit, match="2"):
        run(*line.split())


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.binary() | (st.text() | st.text("MFOCXPKS.mｆ \n\r?")).map(str.encode))
def test_any_file_is_scored_or_cleanly_refused(data):
    status, out, err = run("majoris", "-", "--json", stdin=data)
    if status:
        assert (status, out, err.count("\n")) == (2, "", 1)
        assert err.startswith("chabudai: standard input: ")
    else:
        assert all(area["tiles"] >= 3 and area["points"] >= 0 for area in json.loads(out)["areas"])


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_board_pasted_from_a_spreadsheet_keeps_its_empty_cells(tmp_path, capsys, ending):
    rows = ["OOO.X", "..OC.", ".....", "P.OOO", "MMM.F"]
    pasted = ["\t".join(cell.strip(".") for cell in row) for row in rows]
    printed = []
    for board in (rows, pasted, ["\t" + row for row in rows]):
        (tmp_path / "board.txt").write_bytes(ending.join(board).encode())
        assert main(["score", "majoris", str(tmp_path / "board.txt"), "--json"]) == 0
        printed.append(capsys.readouterr().out)
    assert printed[0].count("material") == 3 and printed == printed[:1] * 3
