"""Where the word index is kept, and who builds it."""

import os
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from engine.words.index import FORMAT, DamagedIndexError, Index

Progress = Callable[[float], None]
"""Is told what share of a build is done, from 0 to 1."""


def cache_folder() -> Path:
    if chosen := os.environ.get("CHABUDAI_CACHE"):
        return Path(chosen).expanduser()
    return platformdirs.user_cache_path("chabudai", appauthor=False)


def _version(package: str) -> str:
    """Read it from a folder's name if possible: importlib.metadata is a fifth of a start."""
    if (spec := find_spec(package)) and spec.origin:
        folders = list(Path(spec.origin).parents[1].glob(f"{package}-*.dist-info"))
        if len(folders) == 1:
            return folders[0].stem.removeprefix(f"{package}-")
    from importlib.metadata import version

    return version(package)


def index_path() -> Path:
    sources = f"sudachi{_version('sudachidict_core')}-wordfreq{_version('wordfreq')}"
    return cache_folder() / f"words-{FORMAT}-{sources}.index"


def find_index() -> Index | None:
    """The index, if it is there, whole and up to date. This writes nothing."""
    try:
        return Index(index_path())
    except (OSError, DamagedIndexError):
        return None


def open_index(progress: Progress | None = None) -> Index:
    """The index, built first if need be. Raises OSError if the folder cannot be written."""
    if index := find_index():
        return index
    # A start that finds the index should not pay for these imports.
    from filelock import FileLock

    from engine.words.build import build_index

    path = index_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name("words.lock")):
        if index := find_index():
            return index
        build_index(progress or (lambda share: None)).save(path)
        return Index(path)
