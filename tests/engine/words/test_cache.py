import multiprocessing

import pytest

from engine.words import build, cache, index
from engine.words.index import IndexWriter, Sound
from engine.words.senses import Grade, Sense

NOUN = Sound(*[Sense("noun", Grade.KNOWN)] * 3)


@pytest.fixture
def builds(tmp_path, monkeypatch):
    """Swaps the real build, which is slow, for a one-word build. Returns a counter of them."""
    tally = tmp_path / "builds"
    tally.touch()

    def build_one_word(progress):
        with tally.open("a") as file:
            file.write("x")
        writer = IndexWriter()
        writer.add_sound("ねこ", NOUN)
        return writer

    monkeypatch.setenv("CHABUDAI_CACHE", str(tmp_path / "キャッシュ"))
    monkeypatch.setattr(build, "build_index", build_one_word)
    return lambda: len(tally.read_text())


def test_the_index_is_built_once(builds):
    assert cache.find_index() is None
    assert cache.open_index().sound("ねこ") == cache.open_index().sound("ねこ") == NOUN
    assert builds() == 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-1],
        lambda data: data + b"\0",
        lambda data: data[:-1] + b"A",
        lambda data: data[:16] + b"\xff" + data[17:],
        lambda data: bytes(len(data)),
    ],
)
def test_a_damaged_index_is_rebuilt(builds, damage):
    cache.open_index()
    cache.index_path().write_bytes(damage(cache.index_path().read_bytes()))
    assert cache.open_index().sound("ねこ") == NOUN
    assert builds() == 2


def test_a_new_dictionary_or_format_gets_a_new_index(builds, monkeypatch):
    cache.open_index()
    monkeypatch.setattr(cache, "_version", lambda package: "next")
    cache.open_index()
    monkeypatch.setattr(index, "FORMAT", index.FORMAT + 1)
    cache.open_index()
    assert builds() == 3


def open_when_all_are_ready(ready):
    ready.wait()
    assert cache.open_index().sound("ねこ") == NOUN


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_processes_that_start_together_build_it_once(builds):
    context = multiprocessing.get_context("fork")
    ready = context.Barrier(4)
    processes = [context.Process(target=open_when_all_are_ready, args=[ready]) for _ in range(4)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    assert [process.exitcode for process in processes] == [0] * 4
    assert builds() == 1
