import io
import json
from pathlib import Path

import pytest

from bot.cli import main

FIXTURES = Path(__file__).parents[2] / "fixtures"
TANEN = FIXTURES / "match-tanen.json"


def printed(capsys, *arguments):
    assert main(["replay", *map(str, arguments)]) == 0
    return capsys.readouterr().out


def edited(change):
    document = json.loads(TANEN.read_bytes())
    change(document)
    return json.dumps(document).encode()


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("game", ["tanen", "mahjong", "majoris"])
def test_each_games_export_prints_every_seat_at_every_step(capsys, game, language):
    file = FIXTURES / f"match-{game}.json"
    _, *steps = printed(capsys, file, "--language", language).split("\n\n[")
    assert len(steps) > 10
    assert all("fox" in step and "owl" in step and "**" not in step for step in steps)
    assert {"en": "final standings", "ja": "最終結果"}[language] in steps[-1]


def test_the_first_step_shows_what_each_seat_was_dealt(capsys):
    first = json.loads(printed(capsys, TANEN, "--json").splitlines()[0])
    facts = [event["fact"] for event in json.loads(TANEN.read_bytes())["events"]]
    dealt = [fact["cards"] for fact in facts if fact["type"] == "Dealt"]
    shown = ["".join(c for c in field["text"] if c.isalpha()) for field in first["fields"]]
    assert shown == dealt


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_a_file_saved_again_by_an_editor_prints_the_same(capsys, monkeypatch, encoding):
    expected = printed(capsys, TANEN)
    text = json.dumps(json.loads(TANEN.read_bytes()), indent=2, ensure_ascii=False, sort_keys=True)
    data = text.replace("\n", "\r\n").encode(encoding)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert printed(capsys, "-") == expected


def test_a_name_prints_as_typed_and_cannot_steer_the_terminal(capsys, tmp_path):
    file = tmp_path / "match.json"
    file.write_bytes(edited(lambda d: d["seats"][0].update(name="**_@a`\\b\x1b[2J")))
    assert "🥇 **_@a`\\b [2J" in printed(capsys, file)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "No such file"),
        (b"", "not a whole JSON document"),
        (TANEN.read_bytes()[:200], "not a whole JSON document"),
        (b"[1, 2]", "not a match exported by /replay"),
        (edited(lambda d: d.update(version=2)), "newer release"),
        (edited(lambda d: d.update(version="one")), '"version" must be'),
        (edited(lambda d: d.update(game_version=99)), "newer release"),
        (edited(lambda d: d.update(game="chess")), "no game called 'chess'"),
        (edited(lambda d: d.update(game="records")), "no game called 'records'"),
        (edited(lambda d: d.pop("seats")), "`seats`"),
        (edited(lambda d: d["seats"].pop()), "cannot have 2 seats"),
        (edited(lambda d: d["events"].clear()), "no events"),
        (edited(lambda d: d["events"][2]["fact"].update(type="Cheated")), "event 3"),
        (edited(lambda d: d["events"].pop(0)), "do not add up"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(capsys, tmp_path, data, cause):
    file = tmp_path / "match.json"
    if data is not None:
        file.write_bytes(data)
    assert main(["replay", str(file)]) == 2
    out, err = capsys.readouterr()
    assert not out
    assert cause in err
    assert str(file) in err
