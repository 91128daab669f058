"""The wordiest steps of a full match, on the tallest board, at a phone's width."""

import pytest

from bot.ui.text import LANGUAGES
from tests.cogs.majoris.support import Seat
from tests.engine.majoris.support import position
from tests.harness.phone import club_on_a_phone

FOREST = "/CMCMCMCMC/MCMCMCMCM" * 3
ROWS = "OOO.OOOS./MFFF.FFFM/MCMCMCMCM" + FOREST
MARKERS = [(1, (0, 0)), (2, (4, 0)), (1, (1, 1)), (3, (5, 1))]
STEPS = [
    ("FC", 3, "F@4,1", 1),
    ("OMC", 3, "O@3,0-M", 1),
    ("OMC", 1, "O@8,0-M", 2),
    ("KC", 3, "K@1,0>3,0", 1),
    ("KXC", 1, "K@1,0>8,0", 2),
    ("KC", 3, "K@2,1>4,1", 1),
]


@pytest.mark.parametrize("language", LANGUAGES)
async def test_a_hint_and_a_confirm_step_with_warnings(tmp_path, language):
    async with club_on_a_phone(tmp_path, language) as (club, phone):
        for person in club.people[:4]:
            person.name *= 8
        fox = Seat(club, club.fox, await club.table("majoris", club.people[:4]))
        for hand, left, move, warnings in STEPS:
            state = position(ROWS, hand, *["MMM"] * 3, markers=MARKERS, left=(left, 1, 1, 1))
            await fox.face(state)
            await club.hint(club.fox, fox.panel)
            await phone.assert_fits(fox.panel)
            await fox.forge("pick", move)
            assert fox.panel.text.count("⚠️") == warnings
            assert "owl" * 8 in fox.panel.text
            await phone.assert_fits(fox.panel, ordinary=False)
