from engine.rng import Rng, derive_seed
from engine.tanen.game import GAME
from tests.harness.club import control


def a_word(match, seat):
    """What a CPU would say in this seat, as a person would type it. None if it would pass."""
    action = GAME.choose(match.view(seat), "normal", Rng(derive_seed(match.table.seq)))
    return action.verdict.reading if hasattr(action, "verdict") else None


async def keep_cards(club, people):
    for person in people:
        panel = club.panel(person)
        button = next(b for b in panel.buttons if ":keep:" in b["custom_id"])
        await club.press(person, panel, button)


async def until_a_person_speaks(club, table_id, people):
    """Keep cards, and wait out the CPUs. Returns the person on turn."""
    await keep_cards(club, people)
    while True:
        match = await club.match(table_id)
        if match.state.phase == "speak" and match.state.turn < len(people):
            return people[match.state.turn]
        assert match.state.phase in ("keep", "speak")
        await club.wait(1)


async def say(club, person, word):
    panel = club.panel(person)
    return await club.submit(person, await club.press(person, panel, control(panel, "say")), word)
