import pytest
from msgspec.structs import replace

from bot.store import servers
from bot.tables import queries
from engine.catalog import NAMES
from engine.options import Options
from tests.harness.club import Club, control, controls


async def table_of(club, lobby):
    return (await club.match(lobby.controls[0]["custom_id"].split(":")[1])).table


async def refused(club, person, message, verb):
    answer = await club.press(person, message, control(message, verb))
    assert answer.message.ephemeral
    return answer.message.text


async def test_starting_alone_fills_the_empty_seats_with_cpus(club):
    table = (await club.match(await club.table("tanen", [club.fox]))).table
    assert [player.level for player in table.players] == [None, "normal", "normal"]


async def test_a_newcomer_takes_a_cpus_seat_at_a_full_table(club):
    lobby = await club.lobby("tanen", [club.fox], cpus=5)
    assert not controls(lobby, "add_cpu")
    for person in club.people[1:6]:
        await club.press(person, lobby, control(lobby, "join"))
    assert len((await table_of(club, lobby)).people) == 6
    assert "full" in await refused(club, club.people[6], lobby, "join")


async def test_only_the_seated_can_arrange_or_start_a_table(club):
    lobby = await club.lobby("tanen", [club.fox])
    before = await table_of(club, lobby)
    for verb in ("start", "add_cpu", "language", "leave", "more", "preset"):
        assert "Join the table first" in await refused(club, club.owl, lobby, verb)
    assert "already at this table" in await refused(club, club.fox, lobby, "join")
    assert await table_of(club, lobby) == before


async def test_each_cpu_has_its_own_level_and_can_be_removed(club):
    lobby = await club.lobby("tanen", [club.fox], cpus=3)
    for choice in (
        "Swap Kyusu🤖 for Daruma (hard)",
        "Swap Daruma🤖 for Karakasa (hard)",
        "Remove Chochin🤖",
    ):
        await club.select(club.fox, lobby, choice, menu=control(lobby, "cpu"))
    assert "fox\nKarakasa🤖 (hard)\nKokeshi🤖 (normal)\n" in lobby.text
    assert [picture.description for picture in lobby.attachments] == ["Karakasa, Kokeshi"]


async def test_no_regular_sits_twice_and_further_cpus_have_no_name(club):
    lobby = await club.lobby("tanen", [club.fox], cpus=5)
    assert "Kokeshi🤖 (normal)\nCPU 1 (normal)\nCPU 2 (normal)" in lobby.text


async def test_the_preset_and_house_rules_reach_the_game(club):
    rules = ("turn_seconds=10", "skip_long=True", "hints=False")
    match = await club.match(await club.table("tanen", [club.fox], preset="quick", rules=rules))
    assert (match.state.rules.turn_seconds, match.state.rules.target) == (10, 0)
    assert match.state.rules.skip_long
    assert not controls(club.panel(club.fox), "hint")
    await club.force(club.fox, club.panel(club.fox), f"t:{match.table.id}:0:hint:")
    assert "Hints are off" in club.panel(club.fox).text


@pytest.mark.parametrize(
    ("verb", "value"),
    [
        ("rule", "turn_seconds=1"),
        ("rule", "x"),
        ("preset", "x"),
        ("pace", "x"),
        ("cpu", "7=hard"),
        ("cpu", "="),
    ],
)
async def test_an_altered_choice_changes_nothing(club, verb, value):
    lobby = await club.lobby("tanen", [club.fox], cpus=1)
    before = await table_of(club, lobby)
    answer = await club.force(club.fox, lobby, f"t:{before.id}:0:{verb}:", [value])
    assert (await answer.reply()).ephemeral
    assert await table_of(club, lobby) == before


async def test_a_lobby_can_switch_its_own_language(club):
    lobby = await club.lobby("tanen", [club.fox])
    await club.press(club.fox, lobby, "日本語")
    assert "マッド・タネン" in lobby.text


async def test_a_lobby_costs_a_counted_request_to_prove_access_and_those_of_its_mentions(club):
    club.discord.reset_traffic()
    await club.lobby("tanen", club.people[:3], cpus=1, preset="quick")
    assert club.discord.traffic.counted == 1 + 3


async def test_the_last_person_to_leave_closes_the_lobby(club):
    lobby = await club.lobby("tanen", club.people[:2], cpus=1)
    await club.confirm(club.fox, "leave")
    assert "fox" not in lobby.text
    await club.press(club.owl, lobby, control(lobby, "leave"))
    assert "closed" in lobby.text
    assert not lobby.controls
    assert not await queries.live(club.database)


async def test_an_idle_lobby_expires_and_a_used_one_does_not(club):
    lobby = await club.lobby("tanen", [club.fox])
    await club.wait(29 * 60)
    await club.press(club.owl, lobby, control(lobby, "join"))
    await club.wait(29 * 60)
    assert lobby.controls
    await club.wait(61)
    assert lobby.deleted
    assert not club.bot.sessions.running


async def test_a_second_table_in_a_channel_gets_a_thread(club):
    await club.table("tanen", [club.fox])
    assert not club.channel.threads
    await club.table("tanen", [club.owl, club.cat])
    (thread,) = club.channel.threads
    assert f"<#{thread.id}>" in club.public_text()
    assert thread.messages[0].pings(club.cat)
    assert club.public_text(thread).count("begins!") == club.public_text().count("begins!") == 1


async def test_a_table_opened_in_a_dm_is_one_message(club):
    await club.table("tanen", [club.fox], channel=club.fox.dm)
    (panel,) = club.fox.sees(club.fox.dm)
    assert controls(panel, "keep")


async def finished(club, people):
    table_id = await club.table("tanen", people, preset="quick")
    while (match := await club.match(table_id)).table.is_open:
        for seat, prompt in match.prompts.items():
            if seat < len(people):
                verb = {"keep": "keep", "speak": "pass"}[prompt.kind]
                panel = club.panel(people[seat])
                await club.press(people[seat], panel, controls(panel, verb)[-1])
        await club.wait(3)
    return match.table


async def test_one_tap_starts_a_rematch_against_cpus(club):
    old = await finished(club, [club.fox])
    panel = club.panel(club.fox)
    await club.press(club.fox, panel, control(panel, "rematch"))
    new = (await club.match(control(club.panel(club.fox), "keep").split(":")[1])).table
    assert (new.options, new.players) == (old.options, old.players)
    assert new.seed != old.seed
    assert len([message for message in club.fox.sees(club.fox.dm) if message.controls]) == 1


async def test_a_rematch_among_friends_starts_when_each_has_tapped(club):
    await finished(club, [club.fox, club.owl])
    post = club.channel.messages[-1]
    await club.press(club.fox, post, control(post, "rematch"))
    await club.press(club.fox, post, control(post, "rematch"))
    (listing,) = await queries.open_in_server(club.database, club.guild.id)
    assert "1 more from the last match" in club.channel.messages[-1].text
    await club.press(club.owl, club.panel(club.owl), "Rematch")
    assert (await club.match(listing.id)).table.status == "playing"
    assert controls(club.panel(club.fox), "keep")


async def test_limits_are_refused_politely(tmp_path):
    async with Club(tmp_path, limits={"tables_per_user": 1, "tables_per_server": 2}) as club:
        await club.lobby("tanen", [club.fox])
        assert "1 table at once" in (await club.slash(club.fox, "tanen")).message.text
        lobby = await club.lobby("tanen", [club.owl])
        assert "1 table at once" in await refused(club, club.fox, lobby, "join")
        assert "2 open tables" in (await club.slash(club.cat, "tanen")).message.text


async def test_a_channel_that_the_bot_cannot_post_in_is_refused(club):
    club.discord.deny(club.channel, "embed_links")
    assert "Embed Links" in (await club.slash(club.fox, "tanen")).message.text
    assert not await queries.live(club.database)


async def test_rules_read_in_a_dm_do_not_bury_the_panel(club):
    await club.table("tanen", [club.fox], channel=club.fox.dm)
    panel = club.panel(club.fox)
    rules = (await club.press(club.fox, panel, "Rules")).message
    await club.press(club.fox, rules, "House rules")
    assert rules.ephemeral
    assert "Target score" in rules.text
    assert club.fox.dm.messages == [panel]

    await club.press(club.fox, rules, "guided:tanen")
    assert "Guide" in club.fox.dm.messages[-1].text


@pytest.mark.parametrize("game", NAMES)
async def test_a_lobby_opens_on_a_short_match_with_the_full_match_one_tap_away(club, game):
    lobby = await club.lobby(game, [club.fox], preset=None)
    assert ("15 min" if game == "majoris" else "10 min") in lobby.text
    await club.press(club.fox, lobby, "Full")
    assert (await table_of(club, lobby)).options == Options("full")


async def test_one_choice_sets_the_pace_and_the_other_rules_are_behind_it(club):
    lobby = await club.lobby("mahjong", [club.fox])
    assert not controls(lobby, "rule")
    await club.select(club.fox, lobby, "brisk")
    page = (await club.press(club.fox, lobby, "More")).message
    assert page.ephemeral and "Claim window" not in page.text
    offered = [option["value"] for option in page.selects[0]["options"]]
    assert "turn_seconds=120" in offered and "turn_seconds=90" not in offered
    assert "Claim window" not in lobby.text
    await club.select(club.fox, page, "four_point_minimum=True")
    assert "4-point minimum: on" in page.text and "4-point minimum: on" in lobby.text


@pytest.mark.parametrize(
    ("length", "rounds", "is_limited"),
    [(None, 0, True), ("quick", 0, False), ("round", 1, True), ("full", 2, False)],
)
async def test_mahjong_limits_two_tile_words_and_says_so(club, length, rounds, is_limited):
    rules = (await club.match(await club.table("mahjong", [club.fox], preset=length))).state.rules
    assert (rules.rounds, rules.one_short_word) == (rounds, is_limited)
    assert ("One two-tile word at most" in club.panel(club.fox).text) == is_limited


async def test_a_length_is_named_only_while_it_is_true(club):
    lobby = await club.lobby("tanen", [club.fox], preset="quick", rules=["target=100"])
    assert "One game" not in lobby.text and "Target score: 100" in lobby.text
    await club.press(club.fox, lobby, "One game")
    assert "One game" in lobby.text and (await table_of(club, lobby)).options == Options("quick")


async def test_a_lobby_speaks_its_openers_language_unless_the_server_has_chosen(club):
    club.owl.locale = "ja"
    assert "マッド・タネン" in (await club.lobby("tanen", [club.owl])).text
    await servers.change_settings(club.database, club.guild.id, lambda s: replace(s, language="en"))
    assert "Mad Tanen" in (await club.lobby("tanen", [club.owl])).text


async def test_a_command_in_a_text_can_be_tapped_unless_a_player_wrote_it(club):
    mention = f"</tanen:{club.discord.commands['tanen']['id']}>"
    assert mention in (await club.slash(club.fox, "hand")).message.text
    assert mention not in (await club.slash(club.fox, "rules", game="`/tanen`")).message.text
