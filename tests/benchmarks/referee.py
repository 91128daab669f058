"""Measures the referee on samples of SKK's dictionaries, JMdict, JMnedict and `fresh_words.txt`.

    pip install ".[meanings]"
    apt install skkdic-extra
    python -m tests.benchmarks.referee --seed 2

The referee holds JMdict's nouns, so only SKK's words are a fair exam of what it knows. No word of
theirs may be copied into the referee's lists.
"""

import argparse
import os
import random
import re
import sqlite3
import subprocess
import sys
import time
from collections import Counter, defaultdict
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from sudachipy import Dictionary

from bot.hosting.referee import load_referee
from engine.kana import sound_key, to_hiragana
from engine.mahjong.tiles import COPIES

COMMON = "('ichi1', 'news1', 'spec1', 'spec2', 'gai1')"
KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
TILES = "".join(kind * copies for kind, copies in COPIES.items())
TIMING_ROUNDS = 7
BURST = 500
JUNK = ("voiced halves", "two nouns stuck together", "stray Latin letters")
is_playable = re.compile("[ぁ-ゖ][ぁ-ゖー]{0,5}[ぁ-をゔー]").fullmatch


class Entry(NamedTuple):
    spelling: str
    reading: str


def open_jmdict():
    if (package := find_spec("jamdict_data")) is None:
        sys.exit("JMdict comes from a package that is missing: pip install jamdict-data")
    return sqlite3.connect(Path(package.origin).with_name("jamdict.db"))


def grouped(database, query):
    groups = defaultdict(list)
    for key, value in database.execute(query):
        groups[key].append(value)
    return groups


def first_senses(database, table):
    return grouped(
        database,
        f"SELECT idseq, text FROM {table} JOIN "
        "(SELECT idseq, min(ID) AS first FROM Sense GROUP BY idseq) ON sid = first",
    )


def dictionary_words(database):
    """JMdict's common words by class, and the sounds of all of its nouns."""
    kana = grouped(database, "SELECT idseq, text FROM Kana ORDER BY ID")
    marked = (
        "SELECT idseq, {0}.text FROM {0} JOIN {1} ON kid = ID WHERE {1}.text IN {2} ORDER BY ID"
    )
    common_kana = grouped(database, marked.format("Kana", "KNP", COMMON))
    common_kanji = grouped(database, marked.format("Kanji", "KJP", COMMON))
    parts, notes, glosses = (first_senses(database, name) for name in ("pos", "misc", "SenseGloss"))
    nouns = "SELECT idseq FROM Sense JOIN pos ON sid = ID WHERE text LIKE '%noun (%'"
    noun_sounds = {
        sound_key(to_hiragana(text)) for (key,) in database.execute(nouns) for text in kana[key]
    }
    classes = defaultdict(list)
    for key, (written, *_) in common_kana.items():
        in_kana = "word usually written using kana alone" in notes[key] or key not in common_kanji
        entry = Entry(written if in_kana else common_kanji[key][0], to_hiragana(written))
        part = parts[key][0]
        if part.startswith("noun (common)"):
            classes["capitalised" if glosses[key][0][0].isupper() else "nouns"].append(entry)
        elif sound_key(entry.reading) in noun_sounds:
            continue  # Nobody could call it wrong to accept these.
        elif part.startswith(("Godan verb", "Ichidan verb")):
            classes["verbs"].append(entry)
        elif part == "adjective (keiyoushi)":
            classes["adjectives"].append(entry)
    return classes, noun_sounds


def names(database, condition):
    rows = database.execute(
        f"""WITH chosen AS (
                SELECT idseq FROM NETranslation JOIN NETransType AS kind ON kind.tid = ID
                JOIN NETransGloss AS gloss ON gloss.tid = ID WHERE {condition})
            SELECT coalesce(NEKanji.text, NEKana.text), NEKana.text
            FROM NEKana LEFT JOIN NEKanji USING (idseq) WHERE idseq IN chosen"""
    )
    return [Entry(spelling, to_hiragana(reading)) for spelling, reading in rows]


def draw_sample(database, seed, size):
    """For each class, the texts to judge, each with the reading that is meant."""
    classes, noun_sounds = dictionary_words(database)
    places = set(names(database, "kind.text = 'place'"))
    pools = {
        "common nouns": classes["nouns"],
        "well-known places": [entry for entry in classes["capitalised"] if entry in places],
        "cities": names(database, "kind.text = 'place' AND gloss.text LIKE '%(city)'"),
        "verbs": classes["verbs"],
        "adjectives": classes["adjectives"],
        "real people": names(database, "kind.text = 'person' AND gloss.text LIKE '% %(1%'"),
    }
    rng = random.Random(seed)
    sample = sample_of(pools, rng, size)
    nonsense = draw_nonsense(rng, classes["nouns"], noun_sounds, size)
    sample["nonsense, hiragana"] = [Entry(kana, kana) for kana in nonsense]
    sample["nonsense, katakana"] = [Entry(kana.translate(KATAKANA), kana) for kana in nonsense]
    return sample


def skk_words(path):
    """The first spelling of each reading. Those that end in a Latin letter are inflected."""
    for line in path.read_text(encoding="euc-jp", errors="ignore").splitlines():
        reading, _, spellings = line.partition(" /")
        yield Entry(re.split("[/;]", spellings)[0], reading)


def draw_from_skk(folder, seed, size):
    def words(name):
        return skk_words(folder / f"SKK-JISYO.{name}")

    stations = (e for e in words("station") if e.spelling[-1:] == "駅" and e.reading[-2:] == "えき")
    pools = {
        "SKK's everyday words": words("ML"),
        "words asked of SKK": words("requested"),
        "SKK's stations": (Entry(spelling[:-1], reading[:-2]) for spelling, reading in stations),
        "SKK's real people": words("fullname"),
    }
    return sample_of(pools, random.Random(seed), size)


def sample_of(pools, rng, size):
    sample = {}
    for name, pool in pools.items():
        playable = sorted({entry for entry in pool if is_playable(entry.reading)})
        entries = rng.sample(playable, min(size, len(playable)))
        sample[f"{name}, hiragana"] = [Entry(entry.reading, entry.reading) for entry in entries]
        sample[f"{name}, usual spelling"] = entries
    return sample


def report_short_junk(referee, seed):
    rng = random.Random(seed)
    for length in (2, 3):
        junk = ["".join(rng.choices(TILES, k=length)) for _ in range(20_000)]
        passed = sum(referee.judge(text, game="mahjong").decision == "accept" for text in junk)
        print(f"{length} random tiles pass in mahjong {passed / len(junk):.1%} of the time.")


def draw_nonsense(rng, nouns, noun_sounds, size):
    """Strings of 3 to 7 kana, each kana as likely as it is in real nouns."""
    kana = re.sub("[ぁぃぅぇぉゃゅょっ]", "", "".join(sorted(entry.reading for entry in nouns)))
    drawn = []
    while len(drawn) < size:
        text = "".join(rng.choices(kana, k=rng.randint(3, 7)))
        if is_playable(text) and text[0] != "ん" and sound_key(text) not in noun_sounds:
            drawn.append(text)
    return drawn


def tokeniser_accepts(tokenizer, text):
    tokens = tokenizer.tokenize(text)
    return len(tokens) == 1 and tokens[0].part_of_speech()[0] == "名詞"


def report_verdicts(referee, tokenizer, sample):
    print("| Class | Words | Accept | Vote | Reject | Plain tokeniser accepts |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, entries in sample.items():
        # In play, a word always has a kana to follow.
        counts = Counter(referee.judge(text, after=kana[0]).decision for text, kana in entries)
        counts["tokeniser"] = sum(tokeniser_accepts(tokenizer, text) for text, _ in entries)
        columns = ("accept", "vote", "reject", "tokeniser")
        shares = " | ".join(f"{counts[column] / len(entries):.1%}" for column in columns)
        print(f"| {name} | {len(entries)} | {shares} |")
    nouns = sample["common nouns, usual spelling"]
    verdicts = [(referee.judge(text), kana) for text, kana in nouns]
    accepted = sum(verdict.decision == "accept" for verdict, _ in verdicts)
    right = sum(sound_key(verdict.reading) == sound_key(kana) for verdict, kana in verdicts)
    print(
        f"\nNouns in usual spelling, with no kana to follow: {accepted / len(nouns):.1%} accepted, "
        f"{right / len(nouns):.1%} read as JMdict reads them."
    )


def is_right(referee, kind, entry):
    """Whether a word gets the verdict that its kind should, whatever its length or last kana."""
    text, _, reading = entry.partition("=")
    verdicts = [referee.judge(text, after=reading[:1] or None)]
    if kind == "kanji and kana alike":
        verdicts.append(referee.judge(reading or verdicts[0].reading))
    passes = all(map(would_pass, verdicts))
    if kind in JUNK:
        return not passes
    return passes and (not reading or sound_key(verdicts[0].reading) == sound_key(reading))


def would_pass(verdict):
    if verdict.reason in ("too_long", "ends_in_n"):
        # The length hides the ruling, but only a word that was matched has a spelling.
        return bool(verdict.written) and verdict.word_class in (
            "noun",
            "place",
            "name",
            "character",
        )
    return verdict.decision == "accept"


def report_fresh_words(referee):
    text = Path(__file__).with_name("fresh_words.txt").read_text(encoding="utf-8")
    _, *parts = re.split(r"^\[(.+)\]$", text, flags=re.MULTILINE)
    print("\n| Kind | Words | Right |\n|---|--:|--:|")
    for kind, entries in zip(parts[::2], map(str.split, parts[1::2]), strict=True):
        right = sum(is_right(referee, kind, entry) for entry in entries)
        print(f"| {kind} | {len(entries)} | {right / len(entries):.0%} |")
    print()


def seconds_for(function, texts):
    start = time.process_time()
    for text in texts:
        function(text)
    return time.process_time() - start


def report_speed(referee, tokenizer, sample):
    texts = [entry.spelling for entries in sample.values() for entry in entries] * TIMING_ROUNDS
    judging = tokenising = 0
    # Taking turns in short bursts, both meet the same load from other programs.
    for start in range(0, len(texts), BURST):
        burst = texts[start : start + BURST]
        judging += seconds_for(referee.judge, burst) / len(texts) * 1e6
        tokenising += seconds_for(tokenizer.tokenize, burst) / len(texts) * 1e6
    print(f"A word takes {judging:.1f} µs to judge and {tokenising:.1f} µs to tokenise.")


def report_start_up():
    command = [sys.executable, "-m", "bot", "judge", "りんご"]
    before, start = os.times(), time.perf_counter()
    for _ in range(TIMING_ROUNDS):
        subprocess.run(command, check=True, capture_output=True)
    after, wall = os.times(), time.perf_counter() - start
    cpu = (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
    print(
        f"`chabudai judge りんご` takes {cpu / TIMING_ROUNDS:.2f} s of CPU time "
        f"and {wall / TIMING_ROUNDS:.2f} s by the clock."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=int, default=2000, help="most words of each class")
    parser.add_argument("--skk", type=Path, default=Path("/usr/share/skk"))
    args = parser.parse_args()
    from_skk = draw_from_skk(args.skk, args.seed, args.size)
    sample = draw_sample(open_jmdict(), args.seed, args.size)
    referee, tokenizer = load_referee(), Dictionary().tokenizer()
    report_verdicts(referee, tokenizer, from_skk | sample)
    report_short_junk(referee, args.seed)
    report_fresh_words(referee)
    for source, words in (("JMdict", sample), ("SKK", from_skk)):
        print(f"{source}'s sample:", end=" ")
        report_speed(referee, tokenizer, words)
    report_start_up()


if __name__ == "__main__":
    main()
