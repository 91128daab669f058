"""Short English meanings, if the `meanings` extra is installed. No verdict depends on them.

They come from JMdict, by the Electronic Dictionary Research and Development Group (CC BY-SA 4.0).
"""

import re
import sqlite3
from contextlib import closing
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from engine.kana import sound_key, to_hiragana

_LONGEST = 48
_ENTRIES = """
    SELECT idseq, text FROM Kana WHERE idseq IN (
        SELECT idseq FROM Kanji WHERE text = :written
        UNION SELECT idseq FROM Kana WHERE text = :written)
    ORDER BY EXISTS (SELECT 1 FROM KNP WHERE kid = Kana.ID) DESC, idseq
"""
_GLOSSES = """
    SELECT text FROM SenseGloss WHERE sid = (SELECT min(ID) FROM Sense WHERE idseq = ?)
    ORDER BY rowid LIMIT 2
"""
_NOTE = re.compile(r"\s*\([^()]*\)")


@lru_cache(maxsize=4096)
def meaning_of(written: str, reading: str) -> str:
    """What the word with this spelling and hiragana reading means, or an empty string."""
    path = _database()
    if path is None or not written:
        return ""
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
            for entry, kana in database.execute(_ENTRIES, {"written": written}).fetchall():
                if sound_key(to_hiragana(kana)) == sound_key(reading):
                    return _shortened([gloss for (gloss,) in database.execute(_GLOSSES, [entry])])
    except (sqlite3.Error, UnicodeError):
        pass  # A damaged extra must not stop a game.
    return ""


@cache
def _database() -> Path | None:
    package = find_spec("jamdict_data")
    return Path(package.origin).with_name("jamdict.db") if package and package.origin else None


def _shortened(glosses: list[str]) -> str:
    plain = [_NOTE.sub("", gloss).strip() or gloss for gloss in glosses]
    if len(both := "; ".join(dict.fromkeys(plain))) <= _LONGEST:
        return both
    return plain[0] if len(plain[0]) <= _LONGEST else plain[0][:_LONGEST].rsplit(" ", 1)[0] + "…"
