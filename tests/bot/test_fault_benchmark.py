"""A short run of the fault benchmark finds nothing, and each planted fault is found."""

import json
import tempfile
from dataclasses import replace
from types import SimpleNamespace

import msgspec
import pytest

from bot.tables.log import Entry
from tests.benchmarks.crowd.player import Attempt
from tests.benchmarks.faults import __main__ as command
from tests.benchmarks.faults.judges import FAULTS, judge_attempts
from tests.benchmarks.faults.storm import Plan, run


async def test_a_short_storm_loses_nothing(tmp_path):
    report = await run(Plan(tables=6, kills=3, longest_life=3, actions_a_check=3), tmp_path)

    assert report.faults == []
    assert report.counts["actions confirmed to their player"] >= 6
    assert report.counts["hands shown"] >= 15


_SMALL = Plan(tables=1, kills=0, bad_network=False, cpu_workers=0, grace=1.5)
_PLANS = {
    ("stuck", "lost"): replace(_SMALL, patience=4),
    ("closed", "unfair"): replace(_SMALL, patience=4),
    ("worker",): replace(_SMALL, cpu_workers=1, actions_a_check=2),
    ("twice", "secret", "error", "missing", "repeated", "order"): _SMALL,
}


def test_every_kind_of_fault_is_planted():
    assert sorted(sum(_PLANS, ())) == sorted(FAULTS)


@pytest.mark.parametrize("kinds", _PLANS, ids="-".join)
async def test_a_fault_is_found_once_it_is_planted_and_not_before(kinds, tmp_path_factory):
    # A slow machine alone can look like a fault, so it is given time until it does not.
    for slowness in (1, 3, 9):
        plan = _PLANS[kinds]
        plan = replace(plan, patience=plan.patience * slowness, grace=plan.grace * slowness)
        if not (faults := (await run(plan, tmp_path_factory.mktemp("sound"))).faults):
            break
    assert faults == []
    for kind in kinds:
        report = await run(replace(plan, plant=kind), tmp_path_factory.mktemp(kind))
        assert report.totals[kind] > 0, kind


def test_a_run_that_finds_a_fault_keeps_its_evidence(tmp_path, monkeypatch, capsys):
    async def small_run(plan, folder, progress):
        return await run(replace(_SMALL, seed=plan.seed, plant=plan.plant), folder)

    monkeypatch.setattr(command, "run", small_run)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert command.main(["--seed", "77", "--plant", "twice"]) == 1
    (folder,) = tmp_path.iterdir()
    assert f"kept in {folder}" in capsys.readouterr().err
    assert {"chabudai.db", "bot.log"} <= {file.name for file in folder.iterdir()}
    evidence = json.loads((folder / "evidence.json").read_text(encoding="utf-8"))
    assert evidence["plan"]["seed"] == 77
    assert "twice" in dict(evidence["faults"])
    assert any(attempt["confirmed"] and attempt["reply"] for attempt in evidence["attempts"])


@pytest.mark.parametrize(("stored", "faults"), [(1, []), (2, ["twice"])])
def test_a_stale_discard_that_spells_its_tile_is_one_move(stored, faults):
    action = msgspec.Raw('{"type":"Arrange","words":[["つ","つ"]]}'.encode())
    entries = [Entry(seq, 1.0, "player", 0, action) for seq in range(stored)]
    ledger = SimpleNamespace(table=SimpleNamespace(id="t", seat_of=lambda _: 0), entries=entries)
    tap = Attempt("t", 1, (36, "Discard", "つ", ""), "Discard", "つ", sent=0.9, answered=1.1)
    assert [kind for kind, _ in judge_attempts(ledger, 1, [tap])] == faults
