import json
import re
import tomllib
from pathlib import Path

import pytest

from bot import terminal
from bot.cli import main
from bot.ui.text import Catalog

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({"LANG": "ja_JP.UTF-8"}, "ja"),
        ({"LANG": "ja_JP.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LC_MESSAGES": "ja_JP.eucJP"}, "ja"),
        ({"LANG": "C.UTF-8", "LANGUAGE": "ja:en"}, "ja"),
        ({"LANG": "ja", "LANGUAGE": ""}, "ja"),
        ({"LANG": "fr_FR"}, "en"),
        ({"LANG": ""}, "en"),
    ],
)
def test_the_locale_chooses_the_language(monkeypatch, environment, language):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert terminal.language() == language


def test_windows_has_its_own_name_for_a_locale(monkeypatch):
    monkeypatch.delenv("LANG")
    monkeypatch.setattr("sys.platform", "win32")
    monkeypatch.setattr("locale.setlocale", lambda category: "Japanese_Japan.932")
    assert terminal.language() == "ja"


def test_every_key_that_the_code_names_has_its_text():
    text = Catalog(*(ROOT / "bot/terminal").glob("*.toml"))["en"]
    code = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "bot").rglob("*.py"))
    keys = re.findall(r'(?<![.\w])say\(\s*"([\w.]+)"', code)
    keys += map(".".join, re.findall(r'\b(?:passed|noted|failed)\("(\w+)", "(\w+)"', code))
    assert len(keys) > 100
    assert [key for key in keys if key not in text] == []


def test_a_mistake_is_explained_in_japanese_with_the_hosts_own_command(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("LANG", "ja_JP.UTF-8")
    monkeypatch.setenv("CHABUDAI_COMMAND", "py start.py")
    assert main(["run"]) == 2
    assert "`py start.py setup` に貼る" in capsys.readouterr().err
    Path("config.toml").write_text("[play]\ncpu_pace = 11")
    assert main(["status"]) == 2
    assert "[play] の cpu_pace には、0から10までの数を" in capsys.readouterr().err


def test_the_version_needs_no_config(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("config.toml").write_text("broken")
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert (main(["--version"]), capsys.readouterr().out) == (0, f"chabudai {version}\n")
    assert main(["--version", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"version": version}
