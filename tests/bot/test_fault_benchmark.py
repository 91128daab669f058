"""A short run of the fault benchmark finds nothing, and each planted fault is found."""

import pytest

from tests.benchmarks.faults.judges import FAULTS
from tests.benchmarks.faults.storm import Plan, run


async def test_a_short_storm_loses_nothing(tmp_path):
    report = await run(Plan(tables=6, kills=3, longest_life=3, actions_a_check=3), tmp_path)

    assert report.faults == []
    assert report.counts["actions confirmed to their player"] >= 6
    assert report.counts["hands shown"] >= 15


@pytest.mark.parametrize("kind", FAULTS)
async def test_a_planted_fault_is_found(kind, tmp_path):
    plan = Plan(
        tables=1,
        kills=0,
        bad_network=False,
        cpu_workers=int(kind == "worker"),
        plant=kind,
        actions_a_check=2 if kind == "worker" else 4,
        patience=5 if kind in ("stuck", "lost") else Plan.patience,
        grace=1.5,
    )
    assert (await run(plan, tmp_path)).totals[kind] > 0
