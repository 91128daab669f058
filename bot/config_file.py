"""Reads `config.toml` as people really save it.

No message here quotes a value from the file, because any of them may be a misplaced token.
"""

import argparse
import difflib
import os
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect
from msgspec.structs import fields, replace

from bot.config import Config, DiscordConfig, StorageConfig
from bot.errors import BadInputError
from engine.decoding import decode_text

DEFAULT_PATH = Path("config.toml")

_KEYS = {
    section.name: {key.name: key.type for key in fields(section.type)} for section in fields(Config)
}
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff]")
_PIECE = re.compile(
    r"""(?P<comment>[#＃].*)
    |(?P<verbatim>\"{3}[\s\S]*?\"{3}|'{3}[\s\S]*?'{3}|'[^'\n]*')
    |"(?P<basic>(?:[^"\\\n]|\\.)*)"
    |["“”„＂](?P<curly>[^"“”＂\n]*)["“”＂]
    |['‘’＇「](?P<single>[^'‘’＇」\n]*)['‘’＇」]
    |(?P<bare>\w+|.)""",
    re.VERBOSE,
)
_MEANT_ESCAPE = re.compile(r'\\(?:[\\"]|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8})')
_LONGEST_QUOTED_KEY = 23  # the first part of a token is longer


class _MistakeError(Exception):
    """What is wrong inside the file; `load_config` adds the file's name."""


def add_config_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help=f"the settings (default: ./{DEFAULT_PATH})"
    )


def load_config(path: Path | None) -> Config:
    """The settings in force. The default file may be absent, but a named one may not."""
    file = path or DEFAULT_PATH
    try:
        config = _convert(_parse(_read(file, required=path is not None)))
        return replace(
            config,
            discord=_settle_discord(config.discord),
            storage=_settle_storage(config.storage, file.absolute().parent),
        )
    except _MistakeError as mistake:
        raise BadInputError(f"{file}: {mistake}") from None


def token_from_environment() -> str:
    return _bare_token(os.environ.get("DISCORD_TOKEN", ""))


def _read(file: Path, *, required: bool) -> str:
    try:
        return decode_text(file.read_bytes())
    except FileNotFoundError:
        if required:
            raise _MistakeError("no such file") from None
        return ""
    except OSError as error:
        raise _MistakeError(f"cannot be read: {error.strerror}") from None
    except ValueError as error:
        raise _MistakeError(str(error)) from None


def _straighten(piece: re.Match[str]) -> str:
    """Turn one piece of what was typed into the TOML that was meant, on the same line."""
    kind = piece.lastgroup or ""
    text = piece[kind]
    if kind == "comment":
        return ""
    if kind == "verbatim":
        return text
    if kind == "bare":
        text = unicodedata.normalize("NFKC", text).replace("、", ",")
        return text.lower() if text.lower() in ("true", "false") else text
    if "\\" in _MEANT_ESCAPE.sub("", text):
        # A Windows path: TOML would read a tab and a newline in "C:\temp\new.db".
        text = text.replace("\\", "\\\\")
    return f'"{text}"'


def _parse(text: str) -> dict[str, Any]:
    text = _INVISIBLE.sub("", text)
    try:
        return tomllib.loads(_PIECE.sub(_straighten, text))
    except RecursionError:
        raise _MistakeError("has brackets nested too deeply") from None
    except ValueError as error:
        place = re.search(r"\(at line (\d+)", str(error))
        line = place[1] if place else len(text.rstrip().split("\n"))
        if str(error).startswith("Cannot"):
            advice = "this key or section is given twice."
        else:
            advice = 'syntax error. Write key = "text", key = 1, key = true or [section].'
        raise _MistakeError(f"line {line}: {advice}") from None


def _fold(table: dict[str, Any]) -> dict[str, Any]:
    folded: dict[str, Any] = {}
    for written, value in table.items():
        key = re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", written).strip().lower())
        if key in folded:
            raise _MistakeError(f"{_quote(key)} is given twice.")
        folded[key] = value
    return folded


def _quote(key: str) -> str:
    return repr(key) if len(key) <= _LONGEST_QUOTED_KEY else repr(f"{key[:4]}…")


def _unknown(key: str, section: str | None) -> _MistakeError:
    homes = {name: f"{name} under [{home}]" for home, keys in _KEYS.items() for name in keys}
    nearby = _KEYS[section] if section else _KEYS
    if section is None:
        homes |= {name: f"[{name}]" for name in _KEYS}
    nearest = (
        difflib.get_close_matches(key, homes, n=1, cutoff=0.85)
        or difflib.get_close_matches(key, nearby, n=1)
        or difflib.get_close_matches(key, homes, n=1)
    )
    problem = f"key {_quote(key)} under [{section}]" if section else f"section or key {_quote(key)}"
    advice = f"Did you mean {homes[nearest[0]]}?" if nearest else f"Known: {', '.join(nearby)}."
    return _MistakeError(f"unknown {problem}. {advice}")


def _convert(document: dict[str, Any]) -> Config:
    sections = {}
    for section, table in _fold(document).items():
        if section not in _KEYS:
            raise _unknown(section, None)
        if not isinstance(table, dict):
            raise _MistakeError(f"{section} is a section: write [{section}] on a line of its own.")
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
        wanted = _describe(inspect.type_info(kind))
        raise _MistakeError(f"{key} under [{section}] must be {wanted}.") from None


def _describe(kind: inspect.Type) -> str:
    match kind:
        case inspect.UnionType(types=[first, *_]):
            return _describe(first)
        case inspect.VarTupleType(item_type=item):
            return f"a list in square brackets, each item {_describe(item)}"
        case inspect.LiteralType(values=values):
            return "one of " + ", ".join(f'"{value}"' for value in values)
        case inspect.BoolType():
            return "true or false"
        case inspect.IntType(ge=least, le=most) | inspect.FloatType(ge=least, le=most):
            number = "a whole number" if isinstance(kind, inspect.IntType) else "a number"
            return f"{number} from {least} " + ("up" if most is None else f"to {most}")
    return "text in quotes"


def _bare_token(pasted: str) -> str:
    token = unicodedata.normalize("NFKC", _INVISIBLE.sub("", pasted)).strip().strip("\"'").strip()
    return "".join(re.sub(r"(?i)^bot\s+", "", token).split())


def _settle_discord(discord: DiscordConfig) -> DiscordConfig:
    for key, schemes in (("api_url", ("http", "https")), ("gateway_url", ("ws", "wss"))):
        scheme, _, rest = getattr(discord, key).partition("://")
        if (scheme or rest) and not (scheme.lower() in schemes and rest):
            raise _MistakeError(
                f"{key} under [discord] must be an address that starts with "
                f"{schemes[0]}:// or {schemes[1]}://."
            )
    if (ids := discord.shard_ids) is not None:
        if discord.shard_count is None:
            raise _MistakeError("shard_ids needs shard_count, the number of shards in all.")
        if not ids or len(set(ids)) < len(ids) or max(ids) >= discord.shard_count:
            raise _MistakeError(
                f"shard_ids must list different numbers from 0 to {discord.shard_count - 1}, "
                f"because shard_count is {discord.shard_count}."
            )
    return replace(
        discord,
        token=token_from_environment() or _bare_token(discord.token),
        api_url=discord.api_url.rstrip("/"),
    )


def _settle_storage(storage: StorageConfig, folder: Path) -> StorageConfig:
    url = re.sub(r"(?i)^postgres(ql)?://", lambda scheme: scheme[0].lower(), storage.url)
    storage = replace(storage, url=url)
    if storage.is_postgres:
        return storage
    # A mistyped address must not become a file named after its password.
    if not url or re.search(r"(?i)://|^postgres(ql)?[:/].*@|password\s*=|[\x00-\x1f]", url):
        raise _MistakeError(
            'url under [storage] must be a SQLite path such as "chabudai.db", '
            "or start with postgresql://."
        )
    try:
        path = Path(url).expanduser()
    except RuntimeError:
        raise _MistakeError("url under [storage] names an unknown home folder.") from None
    return replace(storage, url=str(folder / path))
