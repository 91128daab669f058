from bot.ui.text import LANGUAGES
from cogs.majoris import PRESENTER
from tests.cogs.majoris.support import Seat
from tests.engine.majoris.support import position
from tests.harness.club import control, controls


async def play_to_the_end(club, seat):
    """Returns every text that the panel showed at the start of a turn or between games."""
    seen = []
    while (match := await seat.match()).outcome is None:
        if 0 not in match.prompts:
            await club.wait(1)
            continue
        seen.append(seat.panel.text)
        if match.prompts[0].kind == "next":
            await club.press(seat.person, seat.panel, control(seat.panel, "next"))
        else:
            await seat.play_a_turn()
    return seen


async def easy_cpus(club, count, **options):
    lobby = await club.lobby("majoris", [club.fox], cpus=count, **options)
    for index in range(count):
        await club.click(club.fox, lobby, control(lobby, "cpu"), [f"{index}=easy"])
    start = control(lobby, "start")
    await club.press(club.fox, lobby, start)
    return Seat(club, club.fox, start.split(":")[1])


async def test_a_full_match_has_three_breakdowns_and_a_graduation(club):
    club.discord.deny(club.channel, "attach_files")
    fox = await easy_cpus(club, 3)
    seen = await play_to_the_end(club, fox)
    match, public = await fox.match(), club.public_text()
    assert sum("Waiting for fox" in text for text in seen) == 2
    for game in (1, 2, 3):
        assert public.count(f"Game {game}: scores") == 1
    for text in (public, fox.result.text):
        assert "The exam results" in text
        standings = match.state.table.standings
        assert text.count("**graduates**") == sum(own.graduates for own in standings)
    for area in match.state.table.result.areas:
        assert area.owner is None or f"→ **{area.points}**" in fox.result.text
    assert "Hand:" not in public


async def test_a_solo_game_is_played_wholly_in_a_dm(club):
    club.fox.locale = "ja"
    lobby = await club.lobby("majoris", [club.fox], channel=club.fox.dm)
    assert "ソロ" in lobby.text
    start = control(lobby, "start")
    await club.press(club.fox, lobby, start)
    fox = Seat(club, club.fox, start.split(":")[1])
    seen = await play_to_the_end(club, fox)
    outcome = (await fox.match()).outcome
    assert len(seen) == 25
    assert "残り**1手**" in seen[-1]
    assert f"fox　{outcome.scores[0]}点" in fox.result.text
    assert PRESENTER.catalog["ja"](f"verdict.{outcome.reason}") in fox.panel.text
    assert not club.channel.messages


async def test_the_board_is_a_described_picture_in_the_channel_and_each_dm(club, fox):
    await fox.face(position("SFFF", "MFO", "CCC", deck="MMMM"))
    messages = [club.channel.messages[-1], fox.panel, club.panel(club.owl)]
    files = [message.attachments[0] for message in messages]
    assert files[0].data == files[2].data != files[1].data, "the mover is shown shortcuts"
    assert all("An area of 3 mushroom tiles is worth 9" in file.description for file in files)
    assert "cat" not in f"{messages[0]}{messages[1]}{messages[1].components}"
    assert "cat (3)" in [button["label"] for button in messages[2].buttons]


async def test_letters_stand_in_for_the_picture_where_files_are_denied(club):
    club.discord.deny(club.channel, "attach_files")
    table_id = await club.table("majoris", [club.fox, club.owl])
    fox = Seat(club, club.fox, table_id, club.channel)
    await fox.face(position("SFF", "MFC", "CCC", deck="MMMM"))
    post = club.channel.messages[-1]
    await club.press(club.fox, post, control(post, "hand"))
    await fox.tap("mushroom")
    assert "   a b c d e\n 1 . ? ? ? .\n 2 ? S F F ?\n 3 . ? ? ? ." in fox.panel.text
    await fox.tap("d3", "Confirm")
    assert await fox.board() == "SFF/..F"
    assert " 2 S F F\n 3 . . F*" in club.public_text()
    assert "`c2` 3 🍄 for 9" in club.public_text()
    assert not any(message.attachments for message in club.fox.sees(club.channel))
    assert club.panel(club.fox).attachments


async def test_the_next_game_waits_for_everyone_and_the_channel_has_the_button(club, fox):
    await fox.face(position("SFF", "F", "C"))
    await fox.tap("mushroom", "5", "Confirm", "Next game")
    assert "Waiting for owl." in fox.panel.text
    assert not controls(fox.panel, "next")
    await fox.type("3")
    assert "The next game has not started" in fox.panel.text
    post = club.channel.messages[-1]
    await club.press(club.owl, post, control(post, "next"))
    assert "Game 2 of 3" in fox.panel.text


async def test_hints_are_private_lettered_and_previewed_before_they_are_played(club, fox):
    await fox.face(position("SOOO", "MO", "C", markers=[(1, (1, 0))]))
    await fox.forge("confirming", "off")
    await club.hint(club.fox, fox.panel)
    assert (
        len(controls(fox.panel, "look"))
        == len(fox.panel.embeds[-2]["description"].splitlines())
        == 3
    )
    assert "takes 🟦's area: 4 💎, worth 20" in fox.panel.text
    assert "worth 20" not in club.public_text()
    await fox.tap("A")
    assert await fox.board() == "SOOO"
    await fox.tap("Confirm")
    assert (await fox.board()).count("O") == 4


async def test_the_rules_mark_our_rulings_in_both_languages(club):
    for language, marks in zip(
        LANGUAGES, (("【独自】", "【変更】"), ("Ours:", "Changed:")), strict=True
    ):
        club.fox.locale = language
        rules = (await club.slash(club.fox, "rules", game="majoris")).message
        await club.press(club.fox, rules, "rules:majoris:3!")
        assert all(mark in rules.text for mark in marks)
        assert not rules.text.endswith("…")


async def finish_solo(club, person, rows):
    seat = Seat(club, person, await club.table("majoris", [person]))
    await seat.face(position(rows, "CCC", deck="MMMM", moves=24))
    await seat.pick("C", "C@-1,0")
    await seat.tap("Confirm")
    return seat


async def test_a_solo_result_gives_the_rank_the_best_and_the_missing_material(club):
    owl = await finish_solo(club, club.owl, "SOOO")
    assert "No area of: 🦋\u00a0moth, 🍄\u00a0mushroom" in owl.result.text
    assert "your first score" in owl.panel.text
    fox = await finish_solo(club, club.fox, "SFFF")
    assert "ranks **2** of 2" in fox.panel.text
    fox = await finish_solo(club, club.fox, "SOOOO")
    assert "A personal best! The last was 9." in fox.panel.text
    assert "ranks **1** of 2" in fox.panel.text
    fox = await finish_solo(club, club.fox, "SMMM")
    assert "Your best is 20." in fox.panel.text
