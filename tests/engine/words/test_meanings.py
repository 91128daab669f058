import pytest

from engine.words import meanings
from engine.words.meanings import meaning_of


@pytest.fixture(autouse=True)
def forget_earlier_answers():
    meaning_of.cache_clear()
    yield
    meaning_of.cache_clear()


@pytest.mark.parametrize(
    ("written", "reading", "start"),
    [
        ("林檎", "りんご", "apple"),
        ("工場", "こうば", "factory"),
        ("金", "かね", "money"),
        ("金", "きん", "gold"),
        ("コーヒー", "こおひい", "coffee"),
    ],
)
def test_the_meaning_is_that_of_the_reading(written, reading, start):
    pytest.importorskip("jamdict_data")
    assert meaning_of(written, reading).startswith(start)


@pytest.mark.parametrize("written", ["", "ヌヘモラ", "' OR 1 --", "\ud800"])
def test_a_word_that_jmdict_lacks_has_no_meaning(written):
    assert meaning_of(written, "ぬへもら") == ""


def test_without_the_extra_there_is_no_meaning(monkeypatch):
    monkeypatch.setattr(meanings, "_database", lambda: None)
    assert meaning_of("林檎", "りんご") == ""


def test_a_damaged_extra_gives_no_meaning(monkeypatch, tmp_path):
    (tmp_path / "jamdict.db").write_text("not a database")
    monkeypatch.setattr(meanings, "_database", lambda: tmp_path / "jamdict.db")
    assert meaning_of("林檎", "りんご") == ""
