"""An ordinary stop finishes what people have begun."""

import asyncio
from unittest.mock import patch

import pytest

from bot.playground import NoAnswerError
from tests.cogs.tanen.support import a_word, until_a_person_speaks
from tests.harness.club import control


@pytest.mark.parametrize("how", ["pressed", "typed"])
async def test_a_move_that_is_under_way_is_stored_and_answered(club, how):
    table_id = await club.table("tanen", club.people[:3])
    speaker = await until_a_person_speaks(club, table_id, club.people[:3])
    match, panel = await club.match(table_id), club.panel(speaker)
    word = a_word(match, match.state.turn)
    form = await club.press(speaker, panel, control(panel, "say"))
    has_begun, commit = asyncio.Event(), club.database.commit

    async def slow_commit(*query):
        has_begun.set()
        await asyncio.sleep(0.3)
        return await commit(*query)

    with patch.object(club.database, "commit", slow_commit):
        if how == "typed":
            speaker.type(speaker.dm, word)
        else:
            pressing = asyncio.create_task(speaker.submit(form, word))
        await has_begun.wait()
        await club.stop()
    if how == "pressed":
        assert pressing.done() and word in str(pressing.result().answer)
    await club.start()
    assert (await club.match(table_id)).state.history[0].reading == word


async def test_a_press_during_the_stop_is_not_begun(club):
    lobby = await club.lobby("tanen", [club.fox])
    await club.bot.stop_tables()
    club.discord._interactions._answer_seconds = 0.3
    with pytest.raises(NoAnswerError):
        await club.owl.press(lobby, control(lobby, "join"))
    await club.restart()
    assert "owl" not in lobby.text
