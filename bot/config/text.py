"""A config file's text, as people really type it: reading it as TOML, and saving a key in it."""

import os
import re
import tempfile
import tomllib
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from bot.terminal import say
from bot.terminal.errors import BadInputError, ExplainedError
from engine.decoding import decode_text

MOST_BYTES = 65_536
# tomllib takes quadratic time over the parts of one dotted key.
_LONGEST_LINE = 2_000

INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff]")
_PIECE = re.compile(
    r"""[#＃](?P<comment>.*)
    |(?P<verbatim>\"{3}[\s\S]*?\"{3}|'{3}[\s\S]*?'{3}|'[^'\n]*')
    |"(?P<basic>(?:[^"\\\n]|\\.)*)"
    |["“”„＂](?P<curly>[^"“”＂\n]*)["“”＂]
    |['‘’＇「](?P<single>[^'‘’＇」\n]*)['‘’＇」]
    |(?P<unclosed>["“”„＂'‘’＇「].*)
    |(?P<bare>\w+|.)""",
    re.VERBOSE,
)
_MEANT_ESCAPE = re.compile(r'\\(?:[\\"]|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8})')


class MistakeError(Exception):
    """What is wrong inside the file. Whoever reports it adds the file's name."""


def read_file(file: Path, *, required: bool) -> str:
    try:
        with file.open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise MistakeError(say("config.too_large", most=MOST_BYTES))
        return decode_text(data)
    except FileNotFoundError:
        if required:
            raise MistakeError(say("config.missing")) from None
        return ""
    except OSError as error:
        raise MistakeError(say("config.unreadable", cause=error.strerror)) from None
    except ValueError:
        raise MistakeError(say("config.not_text")) from None


def _straighten(piece: re.Match[str]) -> str:
    kind = piece.lastgroup or ""
    text = piece[kind]
    if kind == "comment":
        return "#" + re.sub("[\v\f]", " ", text)
    if kind in ("verbatim", "unclosed"):
        return text
    if kind == "bare":
        text = unicodedata.normalize("NFKC", text).replace("、", ",")
        return text.lower() if text.lower() in ("true", "false") else text
    if "\\" in _MEANT_ESCAPE.sub("", text):
        # A Windows path: TOML would read a tab and a newline in "C:\temp\new.db".
        text = text.replace("\\", "\\\\")
    return f'"{text}"'


def as_toml(typed: str) -> str:
    """The TOML that was meant, line for line."""
    return _PIECE.sub(_straighten, INVISIBLE.sub("", typed))


def parse(typed: str) -> dict[str, Any]:
    text = as_toml(typed)
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > _LONGEST_LINE and not line.lstrip().startswith("#"):
            raise MistakeError(say("config.too_long", line=number, most=_LONGEST_LINE))
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise MistakeError(say("config.too_deep")) from None
    except ValueError as error:
        place = re.search(r"\(at line (\d+)", str(error))
        number = int(place[1]) if place else len(text.rstrip().split("\n"))
        key = "config.repeated" if str(error).startswith("Cannot") else "config.syntax"
        raise MistakeError(say(key, line=number)) from None


def folded(key: str) -> str:
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", key).strip().lower())


def _as_written(name: str, keys: Iterable[str]) -> str:
    return next((key for key in keys if folded(key) == name), name)


def _with_setting(typed: str, section: str, key: str, value: str) -> str:
    wanted = parse(typed)
    section = _as_written(section, wanted)
    key = _as_written(key, wanted.setdefault(section, {}))
    wanted[section][key] = value
    with suppress(TOMLKitError, MistakeError):
        document = tomlkit.parse(as_toml(typed))
        document.setdefault(section, tomlkit.table())[key] = value
        if parse(text := document.as_string()) == wanted:
            return text
    raise MistakeError(say("config.uneditable", section=section, key=key))


def _write_privately(file: Path, text: str) -> None:
    """The file is replaced whole, by one that nobody else could read at any moment."""
    descriptor, name = tempfile.mkstemp(dir=file.parent, prefix=f"{file.name}.")
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as stream:
            stream.write(text)
            stream.flush()
            os.fsync(descriptor)
        if hasattr(os, "chown") and file.exists():
            # Under sudo, the service's own user would lose the file.
            with suppress(PermissionError):
                os.chown(name, file.stat().st_uid, file.stat().st_gid)
        Path(name).replace(file)
    finally:
        Path(name).unlink(missing_ok=True)


def save_setting(file: Path, section: str, key: str, value: str | None) -> None:
    """With None, the setting stays as it is, and the file only becomes private."""
    try:
        text = read_file(file, required=False) or say("setup.file_heading")
        text = text if value is None else _with_setting(text, section, key, value)
        _write_privately(file.resolve(), text)
    except MistakeError as mistake:
        raise BadInputError(f"{file}: {mistake}") from None
    except OSError as error:
        raise ExplainedError(say("config.unwritable", file=file, cause=error.strerror)) from None
