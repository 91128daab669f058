"""Whole matches through the real cogs under simcord."""

from bot.tables import queries
from bot.ui.markup import escape
from engine import saves
from engine.tanen.facts import GameScored, WordPlayed
from tests.cogs.tanen.support import a_word
from tests.harness.simulator import control_of, simulated, text_of


async def start(sim):
    await sim.slash(sim.people[0], "tanen")
    for person, verb in zip(
        (*sim.people[1:], *sim.people[:1] * 2), ("join", "join", "add_cpu", "start"), strict=True
    ):
        lobby = sim.posts()[0]
        custom_id = control_of(lobby, verb)
        await sim.press(person, lobby, custom_id)
    return custom_id.split(":")[1]


async def answer(sim, match, seat):
    """Answer a seat's prompt from its DM, giving words in each of the three ways in turn."""
    person, kind = sim.people[seat], match.prompts[seat].kind
    panel = sim.panel(person)
    if kind == "speak":
        hand = panel.attachments[0].description.splitlines()[0]
        assert [kana for kana in hand if "ぁ" <= kana <= "ん"] == list(match.state.hands[seat])
    if kind == "keep":
        kept = list(match.state.hands[seat][: match.view(seat).keep_count])
        await sim.select(person, panel, control_of(panel, "keep"), kept)
    elif kind != "speak":
        verb = {"object": "allow", "vote": "yes", "next": "next_game"}[kind]
        await sim.press(person, panel, control_of(panel, verb))
    elif (word := a_word(match, seat)) is None:
        await sim.press(person, panel, control_of(panel, "pass"))
    elif seat == 0:
        form = await sim.press(person, panel, control_of(panel, "say"))
        await sim.submit_in_dm(person, form, {"word": word})
    elif seat == 1:
        assert (await sim.slash(person, "say", word=word)).ephemeral
    else:
        await sim.type_in_dm(person, word)


async def play(sim, table_id, moves=500):
    for _ in range(moves):
        match = await sim.bot.services.writer.load(table_id)
        asked = [seat for seat in match.prompts if seat < len(sim.people)]
        if match.outcome:
            break
        if asked:
            await answer(sim, match, asked[0])
            assert (await sim.bot.services.writer.load(table_id)).table.seq > match.table.seq
        else:
            await sim.wait(2.5)
    return match


async def facts_of(sim, match):
    log = await queries.entries(sim.bot.services.database, match.table.id, 0, match.table.seq)
    assert "timeout" not in {entry.cause for entry in log}
    return [
        saves.decode_fact(match.game, event.fact, entry.version)
        for entry in log
        for event in entry.events
    ]


def assert_each_word_is_posted_once(sim, facts):
    posted = [line for post in sim.posts() for line in post.content.split("💬")[1:]]
    played = [fact for fact in facts if isinstance(fact, WordPlayed)]
    assert len(posted) == len(played) > 0
    for line, fact in zip(posted, played, strict=True):
        assert escape(fact.spelling) in line
        assert fact.reading in line
        assert all(f"［{card}］" in line for card in "".join(fact.taken))


async def test_three_people_and_a_cpu_play_to_the_leaderboard(tmp_path):
    async with simulated(tmp_path) as sim:
        match = await play(sim, await start(sim))
        facts = await facts_of(sim, match)
        assert_each_word_is_posted_once(sim, facts)

        games = [fact for fact in facts if isinstance(fact, GameScored)]
        totals = tuple(sum(game.lines[seat].points for game in games) for seat in range(4))
        assert totals == match.outcome.scores
        assert max(totals) >= 100
        channel = "\n".join(map(text_of, sim.posts()))
        assert channel.count(": scores") == len(games)
        for seat, person in enumerate(sim.people):
            standing = f"{person.name} · **{totals[seat]}**"
            assert standing in text_of(sim.posts()[-1])
            assert standing in text_of(sim.panel(person))

        board = text_of((await sim.slash(sim.people[0], "leaderboard")).response)
        by_score = sorted(sim.people, key=lambda person: -totals[sim.people.index(person)])
        assert len(set(totals[:3])) == 3
        assert sorted(sim.people, key=lambda person: board.index(person.name)) == by_score


async def test_a_match_outlives_a_restart_and_its_old_buttons_finish_it(tmp_path):
    async with simulated(tmp_path, seed=1) as sim:
        table_id = await start(sim)
        await play(sim, table_id, moves=6)
        await sim.wait(3)
        before = await sim.bot.services.writer.load(table_id)
        panels = [sim.panel(person) for person in sim.people]

        await sim.restart(downtime=3600)

        assert (await sim.bot.services.writer.load(table_id)).state == before.state
        for person, old in zip(sim.people, panels, strict=True):
            new = sim.panel(person)
            assert new.id == old.id
            assert [row.to_dict() for row in new.components] == [
                row.to_dict() for row in old.components
            ]
        match = await play(sim, table_id)
        assert match.table.status == "finished"
        assert_each_word_is_posted_once(sim, await facts_of(sim, match))
