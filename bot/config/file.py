"""Reads `config.toml` as people really save it.

No message here quotes a value from the file, because any of them may be a misplaced token.
"""

import argparse
import difflib
import os
import re
import unicodedata
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect
from msgspec.structs import fields, replace

from bot.config import Config, DiscordConfig, StorageConfig, WebConfig, addresses
from bot.config.text import INVISIBLE, MistakeError, folded, parse, read_file
from bot.terminal import say
from bot.terminal.errors import BadInputError

DEFAULT_PATH = Path("config.toml")

_KEYS = {
    section.name: {key.name: key.type for key in fields(section.type)} for section in fields(Config)
}
_KEY_PRESS = re.compile(r"\x1b\[[0-9;]*[A-Za-z~]")
_LONGEST_QUOTED_KEY = 23  # the first part of a token is longer


def add_config_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help=f"the settings (default: ./{DEFAULT_PATH})"
    )


def load_config(path: Path | None, *, may_be_new: bool = False) -> Config:
    """The settings in force. The default file may be absent, and a named one if `may_be_new`."""
    file = path or DEFAULT_PATH
    try:
        config = _convert(parse(read_file(file, required=path is not None and not may_be_new)))
        return replace(
            config,
            discord=_settle_discord(config.discord),
            storage=_settle_storage(config.storage, file.absolute().parent),
            web=_settle_web(config.web),
        )
    except MistakeError as mistake:
        raise BadInputError(f"{file}: {mistake}") from None


def token_from_environment() -> str:
    return bare_token(os.environ.get("DISCORD_TOKEN", ""))


def _fold(table: dict[str, Any]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for written, value in table.items():
        if (key := folded(written)) in values:
            raise MistakeError(say("config.twice", key=_quote(key)))
        values[key] = value
    return values


def _place(section: str, key: str) -> str:
    return say("config.place", section=section, key=key)


def _must_be(section: str, key: str, wanted: str) -> MistakeError:
    return MistakeError(say("config.must_be", place=_place(section, key), wanted=wanted))


def _quote(key: str) -> str:
    return repr(key) if len(key) <= _LONGEST_QUOTED_KEY else repr(f"{key[:4]}…")


def _unknown(key: str, section: str | None) -> MistakeError:
    homes = {name: _place(home, name) for home, keys in _KEYS.items() for name in keys}
    nearby = _KEYS[section] if section else _KEYS
    if section is None:
        homes |= {name: f"[{name}]" for name in _KEYS}
    nearest = (
        difflib.get_close_matches(key, homes, n=1, cutoff=0.85)
        or difflib.get_close_matches(key, nearby, n=1)
        or difflib.get_close_matches(key, homes, n=1)
    )
    advice = say("config.known", names=", ".join(nearby))
    if nearest:
        advice = say("config.nearest", name=homes[nearest[0]])
    if section is None:
        return MistakeError(say("config.unknown_section", key=_quote(key), advice=advice))
    place = _place(section, _quote(key))
    return MistakeError(say("config.unknown_key", place=place, advice=advice))


def _convert(document: dict[str, Any]) -> Config:
    sections = {}
    for section, table in _fold(document).items():
        if section not in _KEYS:
            raise _unknown(section, None)
        if not isinstance(table, dict):
            raise MistakeError(say("config.is_section", section=section))
        sections[section] = {
            key: _convert_value(section, key, value) for key, value in _fold(table).items()
        }
    return msgspec.convert(sections, Config)


def _convert_value(section: str, key: str, value: object) -> object:
    if key not in _KEYS[section]:
        raise _unknown(key, section)
    kind = _KEYS[section][key]
    if isinstance(value, str):
        value = (
            value.strip() if kind is str else unicodedata.normalize("NFKC", value).strip().lower()
        )
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError:
        raise _must_be(section, key, _describe(inspect.type_info(kind))) from None


def _describe(kind: inspect.Type) -> str:
    match kind:
        case inspect.UnionType(types=[first, *_]):
            return _describe(first)
        case inspect.VarTupleType(item_type=item):
            return say("config.list", item=_describe(item))
        case inspect.LiteralType(values=values):
            return say("config.one_of", values=", ".join(f'"{value}"' for value in values))
        case inspect.BoolType():
            return say("config.switch")
        case inspect.IntType(ge=least, le=most) | inspect.FloatType(ge=least, le=most):
            number = say("config.whole" if isinstance(kind, inspect.IntType) else "config.number")
            key = "config.from" if most is None else "config.between"
            return say(key, kind=number, least=least, most=most)
    return say("config.text")


def bare_token(pasted: str) -> str:
    """Without what pasting adds: quotes, spaces, a prefix, and keys pressed at a hidden prompt."""
    token = unicodedata.normalize("NFKC", INVISIBLE.sub("", _KEY_PRESS.sub("", pasted)))
    token = "".join(char for char in token if char.isprintable() or char.isspace())
    return "".join(re.sub(r"(?i)^bot\s+", "", token.strip().strip("\"'").strip()).split())


def _settle_discord(discord: DiscordConfig) -> DiscordConfig:
    for key, schemes in (("api_url", ("http", "https")), ("gateway_url", ("ws", "wss"))):
        scheme, _, rest = getattr(discord, key).partition("://")
        if (scheme or rest) and not (scheme.lower() in schemes and rest):
            wanted = say("config.address", plain=schemes[0], secure=schemes[1])
            raise _must_be("discord", key, wanted)
    if (ids := discord.shard_ids) is not None:
        if (count := discord.shard_count) is None:
            raise MistakeError(say("config.needs_count"))
        if not ids or len(set(ids)) < len(ids) or max(ids) >= count:
            raise MistakeError(say("config.shard_ids", count=count, last=count - 1))
    return replace(
        discord,
        token=token_from_environment() or bare_token(discord.token),
        api_url=discord.api_url.rstrip("/"),
    )


def _settle_web(web: WebConfig) -> WebConfig:
    addresses.host_and_port(web.listen)
    return replace(web, public_url=web.public_url and addresses.public_url(web.public_url))


def _settle_storage(storage: StorageConfig, folder: Path) -> StorageConfig:
    url = re.sub(r"(?i)^postgres(ql)?://", lambda scheme: scheme[0].lower(), storage.url)
    storage = replace(storage, url=url)
    backups = storage.backup_folder
    if re.search(r"://|[\x00-\x1f]", backups):
        raise _must_be("storage", "backup_folder", say("config.folder"))
    if storage.is_postgres:
        # There is no file for the list of erasures to lie beside, except this one.
        return replace(storage, backup_folder=_path_from(folder, "backup_folder", backups))
    # A mistyped address must not become a file named after its password.
    if not url or re.search(r"(?i)://|^postgres(ql)?[:/].*@|password\s*=|[\x00-\x1f]", url):
        raise MistakeError(say("config.storage_url"))
    return replace(
        storage,
        url=_path_from(folder, "url", url),
        backup_folder=backups and _path_from(folder, "backup_folder", backups),
    )


def _path_from(folder: Path, key: str, written: str) -> str:
    try:
        return str(folder / Path(written).expanduser())
    except RuntimeError:
        raise MistakeError(say("config.unknown_home", place=_place("storage", key))) from None
