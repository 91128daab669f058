"""How long a table waits for its people before it is closed."""

import math
from typing import NamedTuple

from bot.tables.model import Table

DAY = 86400.0
DAYS_ALONE = 30
DAYS_ASLEEP = 7


class Wait(NamedTuple):
    since: float
    due: float
    """Time when the bot is down is added to this."""


def wait_of(table: Table) -> Wait | None:
    """None while something will happen by itself."""
    if table.status == "playing" and table.shut_out_at is not None:
        return Wait(table.shut_out_at, math.inf)
    if table.status != "playing" or table.tag:
        return None
    if (since := table.asleep_since) is not None:
        is_alone = len(table.people) == 1
        return Wait(since, since + DAY * (DAYS_ALONE if is_alone else DAYS_ASLEEP))
    if all(table.waits_on(timer) for timer in table.timers if timer.left is None):
        return Wait(table.changed_at, table.changed_at + DAY * DAYS_ALONE)
    return None
