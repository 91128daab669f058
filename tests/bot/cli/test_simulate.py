import json
import multiprocessing
import os
import subprocess
import sys
from fractions import Fraction

import pytest

from bot.cli import main
from bot.workers import simulation
from bot.workers.simulation import Plan, Played, Tally, play_all, share_interval
from engine.catalog import NAMES
from engine.tanen.game import Tanen

FOUR_RANDOM = "random,random,random,random"


def simulate(capsys, arguments):
    assert main(["simulate", "--jobs", "1", *arguments.split(), "--json"]) == 0
    (line,) = capsys.readouterr().out.splitlines()
    return json.loads(line)


@pytest.mark.parametrize("game", NAMES)
def test_every_game_gives_one_digest_in_any_process_and_on_any_number_of_cores(capsys, game):
    arguments = f"{game} --seats easy,random,random,random --matches 3 --preset quick --seed 7"
    here = simulate(capsys, arguments)
    assert here["matches"] == 3 <= here["games"] < here["moves"]
    assert len(here["wins"]) == 4
    assert sum(here["wins"]) == pytest.approx(3)
    assert here["seconds"] > 0
    assert here["think_ms_p99"] >= 0

    command = [sys.executable, "-m", "bot", "simulate", *arguments.split(), "--jobs=2", "--json"]
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    done = subprocess.run(command, capture_output=True, env=environment, check=True)
    there = json.loads(done.stdout)
    assert (there["digest"], there["wins"]) == (here["digest"], here["wins"])
    assert b"3/3" in done.stderr


@pytest.mark.parametrize("seats", [3, 4])
def test_few_seats_end_the_short_match_of_majoris_with_nothing(capsys, seats):
    arguments = f"majoris --seats {','.join(['normal'] * seats)} --matches 60 --preset"
    short = simulate(capsys, f"{arguments} short")
    assert 0 < short["scoreless"] < 0.2 and short["moves"] <= 60 * 62


def test_another_seed_is_other_play(capsys):
    runs = [simulate(capsys, f"tanen --seats {FOUR_RANDOM} --matches 2 --seed {n}") for n in (1, 2)]
    assert runs[0]["digest"] != runs[1]["digest"]


def test_the_default_preset_is_full_and_four_normal_cpus_play_three_to_six_games(capsys):
    arguments = "tanen --seats normal,normal,normal,normal --matches 40"
    assert 3 <= simulate(capsys, arguments)["games"] / 40 <= 6
    assert simulate(capsys, arguments + " --preset quick")["games"] == 40


@pytest.mark.parametrize("entry", [0, 2])
def test_wins_follow_the_entry(capsys, entry):
    seats = ",".join("normal" if place == entry else "easy" for place in range(4))
    assert simulate(capsys, f"tanen --seats {seats} --matches 24")["wins"][entry] > 12


def test_entries_rotate_through_the_seats(monkeypatch):
    seats_of_easy, choose = [], Tanen.choose

    def spy(game, view, level, rng):
        if level == "easy" and view.phase == "keep":
            seats_of_easy.append(view.seat)
        return choose(view, level, rng)

    monkeypatch.setattr(Tanen, "choose", spy)
    for number in range(4):
        simulation.play_match(Plan("tanen", ("random", "easy", "random"), 4, "", "quick"), number)
    assert seats_of_easy == [1, 2, 0, 1]


def test_a_shared_first_place_is_split_and_p99_leaves_out_the_slowest_hundredth():
    tally = Tally(4)
    tally.add(Played((1, 1, 4, 1), (5, 5, 0, 5), 1, 9, 0.1, [0.002] * 99 + [5.0], b""))
    assert tally.wins == [Fraction(1, 3), Fraction(1, 3), 0, Fraction(1, 3)]
    assert tally.think_ms_p99 == 2


def test_the_interval_is_wilsons():
    assert share_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert share_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_a_person_gets_a_row_for_each_level(capsys):
    assert main(["simulate", "tanen", "--seats", "Normal, easy,easy", "--jobs", "1"]) == 0
    heading, normal, easy, *rest = capsys.readouterr().out.splitlines()
    assert "95% interval" in heading
    assert (normal.split()[:2], easy.split()[:2]) == (["normal", "1"], ["easy", "2"])
    assert float(normal.split()[2]) + float(easy.split()[2]) == 100
    assert rest[-1].startswith("Digest")


def test_an_interrupted_run_leaves_no_worker_behind():
    before = set(multiprocessing.active_children())
    matches = play_all(Plan("tanen", ("random",) * 3, 10**9), jobs=2)
    next(matches)
    assert set(multiprocessing.active_children()) > before
    with pytest.raises(KeyboardInterrupt):
        matches.throw(KeyboardInterrupt)
    assert set(multiprocessing.active_children()) <= before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("tanen --seats easy,easy", "3 to 6 players"),
        ("tanen --seats easy,easy,expert", "'expert' is not a level"),
        ("tanen --seats easy,easy,easy,", "'' is not a level"),
        (f"tanen --seats {FOUR_RANDOM} --matches 0", "--matches"),
        (f"tanen --seats {FOUR_RANDOM} --matches many", "many"),
        (f"tanen --seats {FOUR_RANDOM} --jobs 0", "--jobs"),
        (f"tanen --seats {FOUR_RANDOM} --preset long", "long"),
        (f"chess --seats {FOUR_RANDOM}", "chess"),
        ("tanen", "--seats"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(capsys, arguments, cause):
    with pytest.raises(SystemExit) as stopped:
        sys.exit(main(["simulate", *arguments.split(), "--json"]))
    out, err = capsys.readouterr()
    assert (stopped.value.code, out) == (2, "")
    assert cause in err.splitlines()[-1]
