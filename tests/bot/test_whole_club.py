"""A short day at the club breaks no rule, and a safeguard that is taken out is missed."""

import pytest

from tests.benchmarks.club.day import BrokenRuleError, Day
from tests.benchmarks.club.plants import PLANTS


async def test_a_day_at_the_club_breaks_no_rule(tmp_path):
    async with Day(tmp_path, seed=5) as day:
        await day.run(700)
    met = ("matches finished", "tables of nights", "time-outs", "promises", "refusals", "restarts")
    assert all(day.counts[what] for what in met), day.counts


@pytest.mark.parametrize(("plant", "rule"), [("second_time_out", "Clocks")])
async def test_a_planted_fault_breaks_its_rule(tmp_path, plant, rule):
    with PLANTS[plant](), pytest.raises(BrokenRuleError, match=f"^{rule}"):
        async with Day(tmp_path, seed=5) as day:
            await day.run(1500)
