import json
from pathlib import Path

import pytest

from bot.cli import main
from bot.cli.default import default_command


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.chdir(tmp_path)
    return Path("config.toml")


def test_json_is_one_line_of_settings(file, capsys):
    file.write_text('[discord]\ntoken = "sesame"\nshard_count = 3')
    assert main(["check-config", "--json"]) == 0
    discord = json.loads(capsys.readouterr().out)["discord"]
    assert (discord["token"], discord["shard_count"]) == ("<hidden>", 3)


@pytest.mark.parametrize("flags", [[], ["--json"]])
@pytest.mark.parametrize(
    "url",
    [
        "postgresql://bot:sesame@db/games",
        "postgres://bot:open@sesame/sesame#?@db/games",
        "postgresql://db/games?user=bot&password=open&sesame",
        "postgresql://db:5432/games?password=open@sesame",
    ],
)
def test_secrets_are_hidden(file, capsys, monkeypatch, url, flags):
    monkeypatch.setenv("DISCORD_TOKEN", "sesame")
    file.write_text(f'[discord]\napi_url = "http://a:sesame@proxy/v10"\n[storage]\nurl = "{url}"')
    assert main(["check-config", *flags]) == 0
    output = "".join(capsys.readouterr())
    assert "sesame" not in output
    assert "/games" in output


def test_a_mistake_exits_with_2_and_creates_nothing(file, capsys):
    file.write_text("[storage]\nulr = 1")
    assert main(["check-config", "--json"]) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert "'ulr'" in err
    assert list(Path().iterdir()) == [file]


def test_with_no_command_the_token_decides(file):
    flags = ["--port", "1", "--no-browser", "--json"]
    assert default_command([]) == ["demo"]
    assert default_command(flags) == ["demo", "--port=1", "--no-browser", "--json"]
    file.write_text('[discord]\ntoken = "x"')
    assert default_command(flags) == ["run", "--json"]
    assert default_command(["--config", "config.toml"]) == ["run", "--config=config.toml"]
