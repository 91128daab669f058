import tomllib
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.config import Config
from bot.config.file import load_config
from bot.terminal.errors import BadInputError

TOKEN = "MTIzNDU2Nzg5MDEyMzQ1Njc4OQ.GaBcDe.not-a-real-token_0123456789"
CLEAN = f"""# ボットの設定
[discord]
token = "{TOKEN}"
shard_count = 2
shard_ids = [0, 1]
message_content = true
[storage]
url = "記録/ちゃぶ台.db"
"""
EXAMPLE = Path(__file__).parents[2] / "config.example.toml"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.chdir(tmp_path)


def load(content):
    Path("config.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_config(None)


def complaint(content):
    with pytest.raises(BadInputError) as caught:
        load(content)
    return str(caught.value)


def test_a_clean_file(tmp_path):
    config = load(CLEAN)
    assert (config.discord.token, config.discord.shard_ids) == (TOKEN, (0, 1))
    assert config.discord.message_content is True
    assert config.storage.url == str(tmp_path / "記録" / "ちゃぶ台.db")


SAVED_OTHERWISE = {
    "bom": CLEAN.encode("utf-8-sig"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "utf-16": CLEAN.encode("utf-16"),
    "shift-jis": CLEAN.encode("cp932"),
    "wide spaces": CLEAN.replace(" ", "\u3000"),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "wide signs": CLEAN.translate(str.maketrans('=[]#",', "＝［］＃＂，")),
    "wide digits": CLEAN.replace("= 2", "= ２").replace("0, 1", "０、１"),
    "curly quotes": CLEAN.replace('= "', "= “").replace('"', "”"),
    "corner quotes": CLEAN.replace('= "', "= 「").replace('"', "」"),
    "letter case": CLEAN.replace("[discord]", "[Discord]").replace("token =", "TOKEN ="),
    "capital true": CLEAN.replace("true", "True"),
    "hyphen in key": CLEAN.replace("shard_count", "shard-count"),
    "quoted number": CLEAN.replace("= 2", '= "2"'),
    "spaced token": CLEAN.replace(TOKEN, f" \u3000{TOKEN}\u200b "),
    "prefixed token": CLEAN.replace(TOKEN, f"Bot {TOKEN}"),
}


@pytest.mark.parametrize("how", SAVED_OTHERWISE)
def test_a_file_saved_otherwise_gives_the_same_settings(how):
    assert load(SAVED_OTHERWISE[how]) == load(CLEAN)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r'"C:\temp\new.db"', r"C:\temp\new.db"),
        (r'"C:\Users\bot.db"', r"C:\Users\bot.db"),
        (r'"C:\\temp\\new.db"', r"C:\temp\new.db"),
        (r"'C:\temp\new.db'", r"C:\temp\new.db"),
        ('"全角\u3000＃１「卓」.db"', "全角\u3000＃１「卓」.db"),
    ],
)
def test_paths_are_read_as_typed(written, meant):
    assert load(f"[storage]\nurl = {written}").storage.url.endswith(meant)


def test_only_the_default_file_may_be_absent(tmp_path):
    assert load_config(None).storage.url == str(tmp_path / "chabudai.db")
    with pytest.raises(BadInputError, match=r"other\.toml: no such file"):
        load_config(Path("other.toml"))
    with pytest.raises(BadInputError, match="cannot be read"):
        load_config(tmp_path)


def test_the_database_lies_beside_the_file(tmp_path):
    (tmp_path / "etc").mkdir()
    Path("etc/bot.toml").write_text("")
    assert load_config(Path("etc/bot.toml")).storage.url == str(tmp_path / "etc" / "chabudai.db")


def test_the_environment_overrides_the_token_unless_blank(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", " Bot x\n")
    assert load(CLEAN).discord.token == "x"
    monkeypatch.setenv("DISCORD_TOKEN", " ")
    assert load(CLEAN).discord.token == TOKEN


def test_the_example_holds_the_defaults_and_names_every_key():
    assert load_config(None) == load(EXAMPLE.read_bytes())
    text = EXAMPLE.read_text(encoding="utf-8")
    for name, section in msgspec.to_builtins(Config()).items():
        assert name in tomllib.loads(text)
        assert [key for key in section if f"{key} = " not in text] == []


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('[discord]\ntokne = "x"', "'tokne' under [discord]. Did you mean token under [discord]?"),
        ("[discrod]", "'discrod'. Did you mean [discord]?"),
        ('token = "x"', "Did you mean token under [discord]?"),
        ("[discord]\nthreads = true", "Did you mean threads under [play]?"),
        ("[storage]\nzzz = 1", "Known: url"),
        ("\n\n[discord\n", "line 3: syntax error"),
        ('[discord]\ntoken = "x', "line 2: syntax error"),
        ('[discord]\ntoken = "x"\ntoken = "y"\n', "line 3: this key or section is given twice"),
        ('[discord]\ntoken = "x"\nToken = "y"', "'token' is given twice"),
        ("discord = 1", "discord is a section"),
        ("[discord]\nshard_count = 0", "must be a whole number from 1 up"),
        ("[discord]\nshard_ids = [0]", "needs shard_count"),
        ("[discord]\nshard_count = 2\nshard_ids = [2]", "from 0 to 1"),
        ("[discord]\nshard_count = 2\nshard_ids = []", "from 0 to 1"),
        ("[discord]\nshard_count = 2\nshard_ids = [1, 1]", "different numbers"),
        ('[discord]\napi_url = "localhost:80"', "starts with http://"),
        ('[play]\nlanguage = "fr"', '"ja"'),
        ('[storage]\nurl = ""', "must be a SQLite path"),
        (b"\x89PNG\x00\x01\x02", "UTF-8"),
    ],
)
def test_a_mistake_is_named(content, expected):
    assert expected in complaint(content)


@pytest.mark.parametrize(
    "content",
    [
        TOKEN,
        f"[{TOKEN}]",
        f"[{TOKEN}]\n[{TOKEN}]",
        f"[discord]\ntoken = {TOKEN}",
        f'[discord]\n{TOKEN} = ""',
        f'[discord]\ntoken = ["{TOKEN}"]',
        f'[discord]\napi_url = "{TOKEN}"',
        f'[play]\nlanguage = "{TOKEN}"',
        f'[storage]\nurl = "mysql://bot:{TOKEN}@db/games"',
        f'[storage]\nurl = "postgresql:/bot:{TOKEN}@db/games"',
        f'[storage]\nurl = "host=db password={TOKEN}"',
    ],
)
def test_no_complaint_quotes_a_secret(content):
    message = complaint(content).lower()
    assert not any(part.lower() in message for part in TOKEN.split("."))


PIECES = ["[discord]", "[storage]", "token", "url", "shard_ids", *'=\n"“\\[]{}~.,１ #', "nan"]


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.binary(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_file_loads_or_is_refused_cleanly(content):
    try:
        assert isinstance(load(content), Config)
    except BadInputError as error:
        assert str(error).startswith("config.toml: ")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("#" * 65_537, "at most 65,536 bytes"),
        ("\n" + "「" * 20_000, "line 2: too long"),
        ("a." * 30_000 + "a = 1", "line 1: too long"),
    ],
    ids=["size", "quotes", "dots"],
)
def test_a_huge_file_or_line_is_refused(content, expected):
    assert expected in complaint(content)


def test_the_backup_folder_is_relative_to_the_file(tmp_path):
    assert load('[storage]\nbackup_folder = "old"').storage.backup_folder == str(tmp_path / "old")
    assert "backup_folder" in complaint('[storage]\nbackup_folder = "s3://old"')
