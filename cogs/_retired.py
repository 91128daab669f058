"""Released code of the cogs that the bot no longer uses. `bot/_old_names.py` leads here."""

from contextlib import suppress
from typing import Any

import msgspec

from bot.refusals import RefusedError
from bot.tables.scene import PanelStep
from cogs.mahjong import steps
from cogs.majoris.draft import Suggestions, read_draft
from cogs.tanen.screens import WhichReading

READINGS_STEP = "readings"
HINTS_STEP = "hints "


def typed_step(step: str, arguments: dict[str, Any]) -> PanelStep | str:
    """One of the three games' steps, from the text in which it was once kept."""
    game = arguments["_table"].game
    with suppress(RefusedError, ValueError):
        if game == "tanen" and step.startswith(READINGS_STEP):
            _, spelling, *readings = step.split("\t")
            return WhichReading(spelling, tuple(readings))
        if game == "mahjong":
            decoded: PanelStep = msgspec.json.decode(step, type=steps.Step)
            return decoded
        if game == "majoris" and step.startswith(HINTS_STEP):
            return Suggestions(tuple(map(read_draft, step.split()[1:])))
        if game == "majoris":
            return read_draft(step)
    return step
