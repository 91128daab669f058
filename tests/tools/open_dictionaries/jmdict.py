"""JMdict's nouns and JMnedict's people, from the `jamdict-data` package."""

from typing import NamedTuple

from engine.kana import to_hiragana
from tests.benchmarks.referee import first_senses, grouped

_REGULAR = "SELECT idseq, text FROM {0} WHERE ID NOT IN (SELECT kid FROM {1} WHERE {2}) ORDER BY ID"
_ONLY_FOR = "SELECT Kana.idseq || Kana.text, KNR.text FROM KNR JOIN Kana ON kid = ID"
_NAMES = """
    SELECT kind.text, coalesce(NEKanji.text, NEKana.text), NEKana.text
    FROM NETranslation JOIN NETransType AS kind ON kind.tid = NETranslation.ID
    JOIN NEKana USING (idseq) LEFT JOIN NEKanji USING (idseq)
    WHERE kind.text IN ('person', 'surname', 'given', 'fem', 'masc')
        OR (kind.text = 'unclass' AND NEKanji.text IS NULL)"""
_PASSED_OVER = {"archaism", "obsolete term", "full name of a particular person"}


class Noun(NamedTuple):
    reading: str
    spelling: str
    is_proper: bool
    is_common: bool


def nouns(database):
    kana = grouped(database, _REGULAR.format("Kana", "KNI", "text NOT LIKE 'gikun%'"))
    kanji = grouped(database, _REGULAR.format("Kanji", "KJI", "text LIKE '%out-dated%'"))
    only_for = grouped(database, _ONLY_FOR)
    common = grouped(database, "SELECT idseq, 1 FROM Kana JOIN KNP ON kid = ID")
    parts, notes, glosses = (first_senses(database, name) for name in ("pos", "misc", "SenseGloss"))
    for key, readings in kana.items():
        if "noun (common) (futsuumeishi)" not in parts[key] or _PASSED_OVER & {*notes[key]}:
            continue
        is_in_kana = "word usually written using kana alone" in notes[key] or not kanji[key]
        for reading in readings:
            for spelling in [reading] * is_in_kana + (only_for[f"{key}{reading}"] or kanji[key]):
                is_proper = glosses[key][0][0].isupper()
                yield Noun(to_hiragana(reading), spelling, is_proper, key in common)


def names(database):
    """Each with whether it is one person's whole name, its spelling and its reading.

    Most of the unclassified names in katakana are foreign surnames.
    """
    for kind, spelling, reading in database.execute(_NAMES):
        yield kind == "person", spelling.replace("・", ""), to_hiragana(reading).replace("・", "")
