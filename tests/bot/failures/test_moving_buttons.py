"""What comes under a finger while it is on its way down."""

from tests.cogs.mahjong.support import THEMED, Seated
from tests.cogs.majoris.support import Seat
from tests.engine.majoris.support import position
from tests.harness.club import control, controls
from tests.harness.monkey import Monkey
from tests.harness.setup import guarded

REFUSED = "only just changed"


async def test_a_discard_needs_a_look_and_spelling_does_not(club):
    table = await Seated.at(club, {0: THEMED}, humans=2)
    await club.wait(1)
    with guarded():
        await table.tap(0, "spell")
        await table.spell(0, "りんご")
        await table.tap(0, "done")
        await table.tap(0, "discard", "え")
        assert REFUSED in table.panel(0).text
        assert await table.words(0) == ["りんご"]
        await club.wait(0.8)
        await table.tap(0, "discard", "え")
    assert (await table.state()).seats[0].discards == "え"


async def test_a_button_that_has_not_moved_works_straight_after_an_edit(club):
    lobby = await club.lobby("tanen", [club.fox], cpus=1)
    await club.wait(1)
    with guarded():
        for _ in range(2):
            await club.press(club.fox, lobby, control(lobby, "add_cpu"))
    assert lobby.text.count("🤖") == 3


async def test_a_question_outside_a_table_is_guarded_too(club):
    with guarded():
        question = (await club.slash(club.fox, "forget-me")).message
        (red,) = (button for button in question.buttons if button["style"] == 4)
        assert REFUSED in (await club.press(club.fox, question, red)).message.text


async def test_a_reminder_spares_whoever_is_choosing_and_guards_what_it_moves(club):
    fox = Seat(club, club.fox, await club.table("majoris", [club.fox, club.owl]))
    await fox.face(position("S", "MMM", "MMM", deck="MMMMMM"))
    await club.wait(2)
    await fox.pick("M", "M@1,0")
    await club.wait(40)
    assert club.fox.dm.messages[-1] is fox.panel
    await fox.tap("Confirm")

    owl = Seat(club, club.owl, fox.table_id)
    while "runs out" not in club.owl.dm.messages[-1].text:
        await club.wait(0.25)
    with guarded():
        await owl.tap("Break")
    assert REFUSED in owl.panel.text


async def test_the_question_about_leaving_outlasts_the_turn_that_arrives(club):
    table = await Seated.at(club, {0: THEMED}, humans=2)
    await table.tap(1, "leaving")
    await table.discard_drawn(0)
    await club.wait(10)
    assert "Leave?" in table.panel(1).text
    assert "It is your turn" in table.panel(1).text
    await table.tap(1, "hand")
    assert table.offers(1, "discard")


async def test_a_hint_is_asked_about_once_and_named_in_the_result(club):
    table = Monkey(club, await club.table("majoris", [club.fox]), [club.fox])
    panel = table.panel(club.fox)
    await club.press(club.fox, panel, control(panel, "hint"))
    await club.press(club.fox, panel, "No, thanks")
    assert not (await table.match()).table.players[0].hinted
    await club.hint(club.fox)
    await table.answer(club.fox)
    await club.press(club.fox, panel, control(panel, "hint"))
    assert controls(panel, "look")
    await table.play()
    assert "(took a hint)" in club.panel(club.fox).text


async def test_a_panel_in_the_channel_stays_below_the_tables_own_posts(club):
    people = club.people[:2]
    table = Monkey(club, await club.table("majoris", people), people)
    table.places[club.fox.id] = club.channel
    await club.slash(club.fox, "hand")
    await table.play(until=lambda match: len(club.channel.messages) > 2)
    seen = [post for post in club.fox.sees(club.channel) if not post.text.startswith("-# ↓")]
    assert [message.ephemeral for message in seen] == [False] * (len(seen) - 1) + [True]
    await table.play(4)
