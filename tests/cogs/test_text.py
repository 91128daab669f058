"""Japanese and English say the same things, and the commands follow the contract."""

import re
from pathlib import Path
from string import Formatter

import pytest

from bot.ui.text import SHARED, Catalog

ROOT = Path(__file__).parents[2]
FILES = sorted(path for folder in ("bot", "cogs") for path in (ROOT / folder).rglob("*.toml"))
COMMANDS = {
    *("tanen", "mahjong", "majoris", "say", "hand", "leave", "rules", "word", "leaderboard"),
    *("stats", "replay", "daily", "settings", "end-table", "forget-me", "help", "game-night"),
}
JAPANESE = re.compile("[ぁ-ヿ一-鿿]")


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


@pytest.mark.parametrize("path", FILES, ids=lambda path: str(path.relative_to(ROOT)))
def test_both_languages_have_the_same_keys_and_placeholders(path):
    catalog = Catalog(path)
    japanese, english = catalog["ja"].templates, catalog["en"].templates
    assert japanese
    assert japanese.keys() == english.keys()
    for key, template in japanese.items():
        assert placeholders(template) == placeholders(english[key]), key


@pytest.mark.parametrize("path", FILES, ids=lambda path: str(path.relative_to(ROOT)))
def test_no_text_takes_the_place_of_a_shared_one_by_accident(path):
    meant = {"comma", "button.hand", "highlight.feat"}
    own = set() if path.parent.name in ("ui", "terminal") else Catalog(path)["en"].templates.keys()
    assert own & SHARED["en"].templates.keys() <= meant


def test_a_key_with_one_language_does_not_load(tmp_path):
    (tmp_path / "text.toml").write_text('hello = ["こんにちは"]', encoding="utf-8")
    with pytest.raises(ValueError, match="shorter"):
        Catalog(tmp_path / "text.toml")


def test_every_refusal_that_the_code_raises_has_its_text():
    raised = 0
    for source in (path for folder in ("bot", "cogs") for path in (ROOT / folder).rglob("*.py")):
        own = Catalog(*source.parent.glob("*.toml"))["en"]
        for code in re.findall(r'RefusedError\(\s*"(\w+)"', source.read_text(encoding="utf-8")):
            raised += 1
            assert f"refusal.{code}" in SHARED["en"] or f"refusal.{code}" in own, (source, code)
    assert raised


def test_english_picks_a_noun_by_its_number():
    assert SHARED["en"]("value.hours", count=1) == "1 hour"
    assert SHARED["en"]("value.hours", count=24) == "24 hours"


async def test_the_commands_are_those_of_the_contract(unconnected):
    commands = unconnected.tree.get_commands()
    assert {command.name for command in commands} == COMMANDS
    for command in commands:
        required = [option.display_name for option in command.parameters if option.required]
        assert required == (["word"] if command.name in ("say", "word") else [])


async def test_discord_is_given_each_command_in_japanese(club):
    assert club.discord.commands
    for command in club.discord.commands.values():
        for part in (command, *command.get("options", ())):
            assert JAPANESE.search(part["name_localizations"]["ja"])
            assert JAPANESE.search(part["description_localizations"]["ja"])
