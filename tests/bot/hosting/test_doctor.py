import re
import shutil
import sqlite3
import time
from contextlib import closing
from email.utils import formatdate
from types import SimpleNamespace

import pytest

from bot.config import StorageConfig
from bot.config.file import load_config
from bot.config.sharding import Sharding
from bot.hosting.health import HealthFile, commands_in_use
from bot.store.opening import open_database
from engine.words.cache import index_path
from tests.bot.hosting.support import running
from tests.harness.monkey import Monkey
from tests.harness.postgres import eventually

JAPANESE = re.compile("[ぁ-ヿ一-鿿]")


async def test_a_sound_installation_passes_and_nothing_is_written(discord, command, tmp_path):
    discord.add_guild()
    result = await command("doctor", "--json")
    assert (result.status, result.failures) == (0, [])
    assert [line["check"] for line in result.lines] == [
        *("config", "database", "backups", "index", "bot", "web", "token", "application"),
        *("clock", "intents", "install_types", "interactions", "commands", "permissions"),
    ]
    assert result.check("token")["detail"].startswith("logged in as Chabudai")
    assert discord.token not in result.out + result.err
    assert [file.name for file in tmp_path.iterdir()] == ["config.toml"]
    assert all(route.startswith("GET ") for route in discord.traffic.routes)


async def database_in(folder, script=""):
    path = folder / "chabudai.db"
    await (await open_database(StorageConfig(url=str(path)))).close()
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    return path


async def damage_database(site):
    with (await database_in(site.folder)).open("rb+") as file:
        file.seek(8192)
        file.write(b"\xff" * 8192)


def block_cache(site):
    site.patch.setenv("CHABUDAI_CACHE", str(site.folder / "config.toml" / "cache"))


def damage_index(site):
    site.patch.setenv("CHABUDAI_CACHE", str(site.folder))
    index_path().write_bytes(b"half an index")


def fill_disk(site):
    site.patch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=3_000_000))


async def protect_database(site):
    # A test may run as root, whom no mode stops.
    await database_in(site.folder)
    site.patch.setattr("os.access", lambda path, mode: False)


def hang_bot(site):
    site.health = HealthFile(load_config(None))
    site.health.update()
    site.patch.setattr("bot.hosting.health.STALE_SECONDS", 0)


def refuse(request):
    return lambda site: site.discord.faults.fail_next(request, 403, times=2)


def withhold_intent(site):
    site.configure(site.discord, "message_content = true")
    site.discord.allows_message_content = False


def setting(text="", **token):
    return lambda site: site.configure(site.discord, text, **token)


def portal(**fields):
    return lambda site: site.discord.application.update(fields)


def drift(seconds):
    return lambda site: site.discord.headers.update(
        Date=formatdate(time.time() - seconds, usegmt=True)
    )


def deny(*permissions):
    return lambda site: site.discord.deny(site.guild.channel, *permissions)


FAULTS = [
    ("database", damage_database, "damaged .*chabudai restore"),
    (
        "database",
        lambda s: database_in(s.folder, "UPDATE schema_version SET version = 99"),
        "newer",
    ),
    ("database", lambda s: database_in(s.folder, "DROP TABLE schema_version"), "another program"),
    ("database", setting('[storage]\nurl = "config.toml/a.db"\nbackups_kept = 0'), "cannot write"),
    ("database", protect_database, "read-only"),
    ("bot", hang_bot, "restart it"),
    ("database", fill_disk, "only 3 MB"),
    ("backups", setting('[storage]\nbackup_folder = "config.toml/old"'), "backup_folder"),
    ("index", block_cache, "CHABUDAI_CACHE"),
    ("index", damage_index, "damaged"),
    ("token", setting(token=""), "no token .*chabudai setup"),
    ("token", setting(token="sesame"), "refused .*Reset Token"),
    ("token", lambda site: setattr(site.discord.faults, "is_down", True), "cannot reach"),
    ("clock", drift(600), r"\d{3} s ahead"),
    ("clock", drift(-600), r"\d{3} s behind"),
    ("intents", withhold_intent, "Message Content Intent"),
    ("install_types", portal(integration_types_config={"1": {}}), "Guild Install"),
    ("install_types", portal(bot_require_code_grant=True), "Code Grant"),
    ("interactions", portal(interactions_endpoint_url="http://127.0.0.1/"), "Endpoint URL"),
    ("permissions", deny("embed_links", "attach_files"), "#general: Embed Links, Attach Files\\."),
    ("permissions", deny("send_messages"), "#general: Send Messages\\."),
    ("permissions", deny("view_channel"), "can see no text channel.*allow View Channel"),
    ("permissions", refuse("GET /guilds"), "not be read"),
    ("permissions", refuse("GET /users/@me/guilds"), "not be listed"),
]


@pytest.mark.parametrize(("check", "spoil", "advice"), FAULTS, ids=[f[2] for f in FAULTS])
async def test_each_fault_fails_its_own_check_with_advice(
    discord, command, configure, tmp_path, monkeypatch, check, spoil, advice
):
    site = SimpleNamespace(discord=discord, guild=discord.add_guild(), configure=configure)
    site.folder, site.patch = tmp_path, monkeypatch
    if hasattr(spoiling := spoil(site), "__await__"):
        await spoiling
    monkeypatch.setenv("LANG", "ja_JP.UTF-8")
    result = await command("doctor", "--json")
    assert (result.status, result.failures) == (1, [check])
    assert re.search(advice, result.check(check)["detail"])
    assert not JAPANESE.search(result.out) and "sesame" not in result.out + result.err

    (line,) = re.findall(r"\[問題\] .*?：(.*)", (await command("doctor")).out)
    assert JAPANESE.search(line)


async def test_a_broken_config_is_a_failed_check_and_discord_is_not_asked(
    discord, configure, command
):
    configure(discord, "tokne = 1")
    result = await command("doctor", "--json")
    assert (result.status, result.failures) == (1, ["config", "token"])
    assert "Did you mean token" in result.check("config")["detail"]
    assert not discord.traffic.routes


async def test_what_is_harmless_is_only_noted(discord, command, configure, monkeypatch, tmp_path):
    configure(discord, "message_content = true").chmod(0o644)
    monkeypatch.setenv("CHABUDAI_CACHE", str(tmp_path / "cache"))
    guild = discord.add_guild("club\x1b[2J")
    discord.deny(discord.add_channel(guild, "news"), "send_messages")
    discord.add_guild("other")
    result = await command("doctor", "--json")
    notes = {line["check"]: line["detail"] for line in result.lines if line["note"]}
    assert (result.status, list(notes)) == (0, ["config", "index", "install_types", "permissions"])
    assert re.match(r"club \[2J: .*#news: Send Messages\.", notes["permissions"])
    assert result.lines[-1]["detail"].startswith("other: nothing is missing")


async def test_a_bot_in_no_server_gets_its_invite_link(discord, command):
    result = await command("doctor", "--json")
    assert f"client_id={discord.bot.id}" in result.check("permissions")["detail"]


async def test_a_match_goes_on_beside_the_doctor(club, configure, command):
    table = Monkey(club, await club.table("tanen", club.people[:3], preset="quick"), club.people)
    await table.play(3)
    configure(club.discord)
    shown = club.channel.messages
    result = await command("doctor", "--json", "--live", str(club.channel.id))
    await club.settle()
    assert (result.failures, club.discord.traffic.identifies) == ([], 1)
    assert club.channel.messages == shown
    assert (await table.play()).table.status == "finished"


async def test_commands_that_discord_lacks_fail_the_check(discord, command, tmp_path):
    async with running(discord, tmp_path):
        await eventually(lambda: commands_in_use(load_config(None)))
        assert (await command("doctor", "--json")).failures == []
        del discord.commands["daily"]
        assert "lacks /daily." in (await command("doctor", "--json")).check("commands")["detail"]
    discord.commands = {}
    discord.switch_on_activities()
    result = await command("doctor", "--json")
    assert (result.failures, "has none" in result.out) == (["commands"], True)


async def test_a_bot_in_another_container_is_not_called_stopped(
    discord, command, configure, postgres
):
    configure(discord, f'[storage]\nurl = "{postgres.new_database()}"')
    assert "not running" in (await command("doctor", "--json")).check("bot")["detail"]
    async with await open_database(load_config(None).storage) as database:
        await database.join(Sharding(), lambda message: None, lambda: None)
        assert "is running" in (await command("doctor", "--json")).check("bot")["detail"]
