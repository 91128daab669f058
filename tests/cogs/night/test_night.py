from collections import Counter

import pytest
from msgspec.structs import replace

from bot.store.servers import ServerSettings, change_settings
from bot.tables.names import table_name
from cogs.night import flow, storage
from cogs.night.flow import points_for
from cogs.night.screens import TEXT
from engine.options import Options
from tests.cogs.night.support import crowd, signed_up, started
from tests.cogs.records.support import answer, clicked, dump, elsewhere, finish, holders_of
from tests.harness.monkey import Monkey


def users(table):
    return {player.user_id for player in table.people}


async def test_nine_play_three_rounds_with_a_drop_out_a_latecomer_and_a_restart(club):
    *nine, late, onlooker = crowd(club, 11)
    evening, totals = await signed_up(club, nine, game="マッドタネン", rounds=3), Counter()
    assert "Players 9/60" in evening.message.text
    await evening.press(club.owl, "start")

    async def play_round(number, people):
        tables = await evening.tables()
        assert [len(table.players) for table in tables] == [5, 4]
        assert users(tables[0]) | users(tables[1]) == {person.id for person in people}
        leaders, others = ([totals[user] for user in users(table)] for table in tables)
        assert min(leaders) >= max(others)
        assert f"Round {number} of 3" in evening.message.text
        for table in tables:
            seated = [person for person in people if person.id in users(table)]
            assert table_name(table.id, TEXT["en"]) in evening.message.text
            await Monkey(club, table.id, seated).play(2)
        for match in await evening.play_round():
            for seat, player in enumerate(match.table.players):
                totals[player.user_id] += points_for(match.outcome.ranks, seat)
        for person in people:
            assert f"{person.name} · **{totals[person.id]} pt**" in evening.message.text

    assert "next round" in (await evening.told(late, "join")).text
    await play_round(1, nine)
    assert "You left" in (await evening.told(club.cat, "leave")).text
    dms = len(club.cat.dm.messages)
    await evening.rest()
    staying = [late, *(person for person in nine if person is not club.cat)]
    first, _ = await evening.tables()
    await Monkey(club, first.id, staying).play(3)
    await club.restart(downtime=3600)
    await play_round(2, staying)
    await evening.rest()
    assert (
        "too late"
        in (await clicked(club, onlooker, evening.message, f"night:{evening.id}:join")).text
    )
    await play_round(3, staying)

    podium, best = evening.message, max(totals.values())
    assert podium is club.channel.messages[-1] and podium.is_silent
    assert "10 people played 3 rounds" in podium.text
    assert all((f"🥇 {p.name} " in podium.text) == (totals[p.id] == best) for p in (*nine, late))
    assert len(club.cat.dm.messages) == dms
    everything = [m for channel in club.discord.channels.values() for m in channel.messages]
    assert not onlooker.dm.messages and not any(m.pings(onlooker) for m in everything)
    assert await club.database.fetch(
        "SELECT COUNT(DISTINCT table_id), MAX(helped) FROM results"
    ) == [(6, 0)]
    before = list(club.channel.messages)
    await club.restart()
    await club.wait(3600)
    assert club.channel.messages == before


@pytest.mark.parametrize(("game", "seats"), [("麻雀", [4, 4]), ("majoris", [3, 2])])
async def test_cpus_sit_only_where_the_game_needs_them(club, game, seats):
    evening = await started(club, club.people[:5], game=game, rounds=1)
    tables = await evening.tables()
    assert [len(table.players) for table in tables] == seats
    assert [len(table.people) for table in tables] == [3, 2]
    assert all(table.thread_id for table in tables)
    await evening.play_round()
    assert "podium" in evening.message.text


async def test_a_table_ends_with_the_standings_and_a_way_out_in_the_dm(club):
    evening = await started(club, club.people[:3])
    (table,) = await evening.tables()
    await finish(club, table.id)
    panel = club.panel(club.owl)
    assert [button["label"] for button in panel.buttons][:2] == ["Standings", "Replay"]
    standings = await (await club.press(club.owl, panel, "Standings")).reply()
    assert "**0 pt**" not in standings.text and "◀" in standings.text
    assert "Mad Tanen replay" in (await (await club.press(club.owl, panel, "Replay")).reply()).text
    await evening.press(club.owl, "leave", standings)
    await evening.rest()
    await evening.look()
    (table,) = await evening.tables()
    assert (users(table), len(table.players)) == ({club.fox.id, club.cat.id}, 3)


async def test_whoever_leaves_a_table_scores_nothing_and_is_not_dealt_in_again(club):
    evening = await started(club, club.people[:4])
    assert "drop out of the game night" in (await answer(club, club.elk, "leave")).text
    await club.confirm(club.elk, "leave")
    assert "still counts" in (await evening.told(club.cat, "leave")).text
    await evening.play_round()
    assert "elk · **0 pt** (left)" in evening.message.text
    assert (await evening.stored()).entrant(club.cat.id).total > 0
    await evening.press(club.cat, "join")
    await evening.rest()
    assert users((await evening.tables())[0]) == {person.id for person in club.people[:3]}


async def test_it_starts_by_itself_at_its_time_in_the_servers_zone(club):
    await change_settings(club.database, club.guild.id, lambda _: ServerSettings(time_zone="UTC"))
    evening = await signed_up(club, club.people[:3], start="10:00")
    assert "<t:1800007200:f>" in evening.message.text
    assert "host" in (await evening.told(club.owl, "start")).text
    first = evening.message
    await club.restart(downtime=3600)
    assert evening.message is first
    await evening.press(club.elk, "join")
    assert first.deleted and evening.message.is_silent
    await club.wait(3590)
    assert not club.fox.dm.messages
    await club.wait(11)
    assert "Round 1 of 3" in evening.message.text and club.panel(club.elk)


async def test_a_sign_up_that_comes_to_nothing_is_cleared_away(club):
    await signed_up(club, [club.cat])
    await signed_up(club, [club.fox, club.owl], start="in 1 hour")
    await club.wait(flow.SIGN_UP_SECONDS + 1)
    (note,) = (post for post in club.channel.messages if not post.pinged)
    assert note.text == "The game night of Mad Tanen is off." and not note.controls
    for person in (club.cat, club.fox, club.owl):
        assert sum(m.pings(person) and "too few came" in m.text for m in club.channel.messages) == 1


async def test_the_host_can_make_this_round_the_last(club):
    evening = await started(club, [club.owl, club.cat, club.elk])
    assert "host" in (await evening.told(club.cat, "ask_end")).text
    assert (
        "host" in (await clicked(club, club.cat, evening.message, f"night:{evening.id}:end")).text
    )
    await evening.press(club.fox, "keep", await evening.told(club.fox, "ask_end"))
    assert "Round 1 of 3" in evening.message.text
    await evening.press(club.owl, "end", await evening.told(club.owl, "ask_end"))
    await evening.play_round()
    assert "3 people played 1 round." in evening.message.text


async def test_a_slow_servers_rules_are_kept_but_for_their_length_and_clock(club):
    chosen = Options("quick", {"turn_seconds": 86400, "skip_long": True})
    settings = ServerSettings(options={"tanen": chosen}, chosen_for=("tanen",))
    await change_settings(club.database, club.guild.id, lambda _: settings)
    (table,) = await (await started(club, club.people[:3])).tables()
    rules = table.options.rules
    assert (rules["turn_seconds"], rules["skip_long"], table.options.preset) == (60, True, "full")


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"start": "16:00"}, "it is 17\\:00 in this server's zone, Asia/Tokyo"),
        ({"start": "@everyone soon"}, "can't read @\u200beveryone soon"),
        ({"start": "6/1 21:00"}, "30 days"),
        ({"game": "chess"}, "no game called"),
        ({"rounds": 0}, "1 to 10 rounds"),
    ],
)
async def test_bad_input_is_explained_privately_and_changes_nothing(club, options, why):
    before = await dump(club.database)
    reply = await answer(club, club.fox, "game-night", **options)
    assert reply.ephemeral and why in reply.text
    assert await dump(club.database) == before and not club.channel.messages


async def test_limits_and_other_servers(club):
    for _ in range(5):
        evening = await signed_up(club, [club.fox])
    assert "5 game nights" in (await answer(club, club.fox, "game-night")).text
    assert "takes 3 people" in (await evening.told(club.fox, "start")).text
    guild, stranger = elsewhere(club)
    for channel in (guild.channel, stranger.dm):
        page = await answer(club, stranger, "help", channel)
        for verb in ("join", "standings", "end"):
            refusal = await clicked(club, stranger, page, f"night:{evening.id}:{verb}")
            assert "not in this game night" in refusal.text
    assert "not valid" in (await clicked(club, club.fox, evening.message, "night:x:join")).text


async def test_sixty_hostile_names_fit_in_one_message(club):
    people = [club.discord.add_person(f"{n:02}" + "@_*" * 10, club.guild) for n in range(60)]
    evening = await signed_up(club, people, rounds=10)
    assert "is full" in (await evening.told(club.fox, "join")).text
    await evening.press(people[0], "start")
    assert [len(table.people) for table in await evening.tables()] == [4] * 15
    assert evening.message.text.count(" pt**") == 60 and not evening.message.pinged
    ten = dict.fromkeys(range(1, 11), 10)
    await storage.change(
        club.database,
        evening.id,
        lambda n: replace(n, round=10, entrants=tuple(replace(e, points=ten) for e in n.entrants)),
    )
    await evening.look()
    assert evening.message.text.count("**100 pt**") == 60
    assert (await evening.told(people[0], "standings")).text.count("**100 pt**") == 60


async def test_forgetting_and_purging_leave_nothing_of_a_night(club):
    leaver = club.discord.add_person("zorilla", club.guild)
    evening = await started(club, [leaver, *club.people[:3]])
    await evening.play_round()
    await evening.rest()
    await club.database.execute(
        "INSERT INTO call_list VALUES ($1, $2, 0)", club.guild.id, leaver.id
    )
    assert await holders_of(club.database, leaver.id) >= {"night_entrants", "call_list"}
    await club.confirm(leaver, "forget-me")
    await evening.play_round()
    assert await holders_of(club.database, leaver.id, leaver.name) == set()
    assert "zorilla" not in evening.message.text and "Round 2 of 3" in evening.message.text
    club.discord.remove_bot(club.guild)
    await club.wait(31 * 86_400)
    assert await holders_of(club.database, club.guild.id, evening.id) == set()
