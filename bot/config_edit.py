"""Puts a token into the config file, and keeps its other settings and its comments."""

import os
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import tomlkit
from tomlkit.exceptions import TOMLKitError

from bot.config_text import MistakeError, as_toml, folded, parse, read_file
from bot.errors import BadInputError, ExplainedError
from bot.terminal import say


def _as_written(name: str, keys: Iterable[str]) -> str:
    return next((key for key in keys if folded(key) == name), name)


def _with_token(typed: str, token: str) -> str:
    wanted = parse(typed)
    section = _as_written("discord", wanted)
    key = _as_written("token", wanted.setdefault(section, {}))
    wanted[section][key] = token
    with suppress(TOMLKitError, MistakeError):
        document = tomlkit.parse(as_toml(typed))
        document.setdefault(section, tomlkit.table())[key] = token
        if parse(text := document.as_string()) == wanted:
            return text
    raise MistakeError(say("config.uneditable"))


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


def save_token(file: Path, token: str | None) -> None:
    """With None, the file's token stays as it is, and the file only becomes private."""
    try:
        text = read_file(file, required=False) or say("setup.file_heading")
        _write_privately(file.resolve(), text if token is None else _with_token(text, token))
    except MistakeError as mistake:
        raise BadInputError(f"{file}: {mistake}") from None
    except OSError as error:
        raise ExplainedError(say("config.unwritable", file=file, cause=error.strerror)) from None
