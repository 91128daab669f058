import re

from engine.majoris.game import GAME
from engine.majoris.legal import legal_cells
from tests.cogs.majoris.support import LINE, Seat
from tests.engine.majoris.support import position
from tests.harness.club import control

DECK = "MMMMMM"


async def test_three_taps_place_a_tile_and_only_the_last_changes_anything(club, fox):
    await fox.face(position("SFF", "MFC", "MMM", deck=DECK))
    public, plain = club.public_text(), fox.panel.attachments[0].data
    await fox.tap("mushroom")
    assert fox.panel.attachments[0].data != plain
    await fox.pick("F@3,0")
    assert "New area: 3 🍄 for 9" in fox.panel.text
    assert (await fox.board(), club.public_text()) == ("SFF", public)
    await fox.tap("Confirm")
    assert await fox.board() == "SFFF"
    assert "fox: 🍄 (new mushroom area, worth 9)" in club.public_text()


async def test_a_choice_can_be_taken_back_at_each_step(fox):
    await fox.face(position("SFF", "MOC", "MMM", deck=DECK))
    await fox.tap("ore", "1")
    assert "What pays for 💎" in fox.panel.text
    await fox.tap("Back")
    assert "Where does 💎 go" in fox.panel.text
    await fox.tap("moth", "1", "Back")
    assert "Where does 🦋 go" in fox.panel.text
    await fox.tap("moth")
    assert "Your turn" in fox.panel.text


async def test_a_typed_number_picks_a_cell_and_another_corrects_it(fox):
    await fox.face(position("SFF", "MFC", "MMM", deck=DECK))
    await fox.type("5")
    assert "Tap one of your tiles first" in fox.panel.text
    await fox.tap("mushroom")
    for line in ("0", "9", "-1", "1.5", "five", "²³", "9" * 150, "@everyone"):
        await fox.type(line)
        assert "from 1 to 8" in fox.panel.text
    await fox.type("8")
    assert "No area changes" in fox.panel.text
    await fox.type(" ３番 ")
    await fox.tap("Confirm")
    assert await fox.board() == "SFFF"
    await fox.type("1")
    assert "not your turn" in fox.panel.text


async def test_confirming_can_be_switched_off_for_good_and_on_again(club, fox):
    await fox.face(position("SFF", "MFC", "MMM", deck=DECK))
    await fox.tap("mushroom", "5", "Ask first: on")
    assert await fox.board() == "SFF"
    await fox.tap("Confirm")
    later = Seat(club, club.fox, await club.table("majoris", [club.fox, club.cat]))
    await later.face(position("S", "MFC", "MMM", deck=DECK))
    await later.pick("M", "M@1,0")
    assert await later.board() == "SM"
    await later.face(position("S", "MFC", "MMM", deck=DECK))
    await later.tap("Ask first: off", "moth", "3")
    assert await later.board() == "S"


async def test_ore_asks_for_its_discard_only_if_there_is_a_choice(club, fox):
    await fox.face(position("S", "MOC", "MMM", deck="FFFF"))
    await fox.tap("ore", "3", "Pay 🐈‍⬛")
    assert (await fox.match()).state.deck[-1] == "C"
    assert "cat" not in club.public_text() + club.panel(club.owl).text
    await fox.face(position("S", "OCC", "MMM", deck="F"))
    await fox.tap("ore")
    assert "comes straight back" in fox.panel.text
    await fox.tap("3", "Confirm")
    assert "cat came straight back" in fox.panel.text


async def test_a_skull_cancels_a_cat_or_splits_an_area(club, fox):
    await fox.face(position("SCFFF", "MMK", "MMM", deck=DECK))
    await fox.pick("K", "K@1,0")
    assert "3 🍄 for 6 → 3 🍄 for 9" in fox.panel.text
    await fox.tap("Confirm")
    assert await fox.board() == "SKFFF"
    await fox.face(position("SMMMMMMM", "FFK", "MMM", deck=DECK))
    await fox.tap("skull", "1", "skull")
    await fox.pick("K", "K@4,0", "K@4,0>-1,0")
    assert "Splits: 7 🦋 for 7 → 3 🦋 for 3 and 3 🦋 for 3" in fox.panel.text
    await fox.tap("Confirm")
    assert await fox.board() == "MSMMMKMMM"
    assert "💀 moves 🦋 (moth area 7 → 3+3)" in club.public_text()


async def test_the_confirm_step_says_whose_areas_change_hands(club, fox):
    await fox.face(position("FFF.FF/S.MMM.", "MMF", "MMM", markers=[(1, (0, 0))]))
    await fox.tap("mushroom")
    await fox.offers()["F@3,0"]()
    text = fox.panel.text.replace("\u00a0", " ")
    assert "3 🍄 for 9 (🟦) → 6 🍄 for 18 (🔴)" in text
    assert "🔴 **+18**, 🟦 **−9**" in text
    await fox.tap("Confirm")
    took = "(took the mushroom area, worth **18**, from 🟦\u00a0owl)"
    assert took in club.public_text()
    assert took in club.panel(club.owl).embeds[-2]["description"]


async def test_a_needless_stranding_is_queried_even_with_confirming_off(fox):
    await fox.face(position("S", "MC", "MMM"))
    await fox.forge("confirming", "off")
    await fox.pick("M", "M@1,0")
    assert "unless a discard comes.** Another move can avoid it" in fox.panel.text
    assert await fox.board() == "S"
    await fox.tap("Confirm anyway")
    assert await fox.board() == "SM"


async def test_a_hand_with_no_legal_move_gives_up_a_tile(club, fox):
    await fox.face(position("S", "MKK", "MMM", deck=DECK))
    assert next(b["label"] for b in fox.panel.buttons if b.get("disabled")) == "skull (2)"
    assert "no cat or material that the skull can take" in fox.panel.text
    await fox.face(position("S", "KKK", "MMM", deck=DECK))
    await fox.tap("skull")
    assert "has no legal move, shows" in club.public_text()


async def test_every_legal_cell_is_offered_however_many_there_are(club, fox):
    for length, count in ((9, 20), (10, 22), (26, 54), (49, 100), (71, 144)):
        state = position(LINE[:length], "MFC", "MMM", deck=DECK)
        await fox.face(state)
        await fox.tap("moth")
        offered = set(fox.offers())
        more = [code for code in offered if "/" in code]
        assert len(more) == (count > 75)
        for code in more:
            await fox.offers()[code]()
            offered |= set(fox.offers())
        cells = sorted(code for code in offered if "@" in code)
        assert cells == sorted(f"M@{x},{y}" for x, y in legal_cells(GAME.view(state, 0), "M"))
        assert len(cells) == count
    await fox.pick("M@70,1")
    await fox.tap("Confirm")
    assert await fox.board() == f"{LINE}/{'.' * 70}M"


async def test_an_altered_control_is_refused_with_the_rule_that_it_breaks(fox):
    await fox.face(
        position("SCMFFFFFF/..F......", "OCK", "MMM", markers=[(1, (3, 0))], preset="quick")
    )
    before = (await fox.match()).table
    for code, reason in (
        ("M@0,1", "not in your hand"),
        ("C@0,0", "already has a tile"),
        ("C@99,-99", "must share an edge"),
        ("C@-1,0", "within 9 × 9"),
        ("C@1,1", "may not touch another cat"),
        ("C@0,1-O", "Only ore costs"),
        ("O@0,1-F", "discard is not in your hand"),
        ("K@0,1", "never on an empty cell"),
        ("K@0,0", "only a cat or a material"),
        ("K@1,0>0,1", "A cat cannot be moved"),
        ("K@3,0>0,1", "with a marker cannot be moved"),
        *((junk, "not valid") for junk in ("", "S@0,1", "C@1", "C@0,1>0,2", "K@2,0-C", "C@1e9,0")),
    ):
        for verb in ("pick", "play"):
            await fox.forge(verb, code)
            assert reason in fox.panel.embeds[-2]["description"], (verb, code)
    for verb, code, reason in (
        ("look", "C@1,1", "may not touch another cat"),
        ("pick", "X", "not in your hand"),
        ("play", "C", "not valid"),
        ("play", "O@0,1", "Ore costs a second tile"),
        ("scrap", "C", "you must play"),
        ("next", "", "not waiting"),
        ("confirming", "maybe", "not valid"),
        ("dance", "", "not valid"),
    ):
        await fox.forge(verb, code)
        assert reason in fox.panel.embeds[-2]["description"], (verb, code)
    assert (await fox.match()).table == before


async def test_a_confirmation_outlives_a_restart_and_counts_once(club, fox):
    await fox.face(position("S", "MMM", "MMM", deck=DECK))
    await fox.pick("M", "M@1,0")
    panel, confirm = fox.panel, control(fox.panel, "play")
    await club.restart()
    await club.click(club.fox, panel, confirm)
    await club.force(club.fox, panel, confirm)
    assert await fox.board() == "SM"
    assert "⚠️" not in fox.panel.text


async def test_a_time_out_in_the_middle_of_a_choice_plays_a_move_and_clears_it(club, fox):
    await fox.face(position("S", "MFO", "MMM", deck=DECK))
    await fox.tap("ore")
    await club.wait(46)
    assert (await fox.match()).state.table.moves == 1
    assert not fox.offers()


def labels(row):
    return [button["label"] for button in row["components"]]


async def test_a_move_that_changes_an_area_takes_two_taps(fox):
    await fox.face(position("SFF", "MFC", "MMM", deck=DECK))
    assert labels(fox.panel.components[1]) == ["A +9"]
    await fox.tap("A", "Confirm")
    assert (await fox.board()).count("F") == 3


async def test_cells_that_change_something_come_first_and_say_what(fox):
    await fox.face(position("MMM.FFF/..SOOO.", "MMC", "MMM", markers=[(1, (4, 0))]))
    await fox.tap("cat")
    assert labels(fox.panel.components[1]) == ["1: 🟦−3", "2: 🟦−3", "3: 🟦−3"]
    await fox.tap("moth")
    assert labels(fox.panel.components[1])[0] == "1: +4"


async def test_a_last_marker_is_not_wasted_without_a_warning(fox):
    await fox.face(position("SFFF", "FM", "MMM", left=(1, 3)))
    await fox.forge("confirming", "off")
    await fox.pick("M", "M@-1,0")
    assert "uses your last marker, and claims no area" in fox.panel.text
    await fox.tap("Back")
    await fox.pick("F", "F@4,0")
    assert await fox.board() == "SFFFF"


async def test_only_a_gain_is_blue(fox):
    await fox.face(position("SFFF/.M..", "CF", "MMM", markers=[(0, (1, 0))]))
    await fox.tap("cat")
    loss = fox.panel.components[1]["components"][0]
    await fox.tap("mushroom")
    gain = fox.panel.components[1]["components"][0]
    assert [(b["label"], b["style"]) for b in (loss, gain)] == [("1: −3", 2), ("1: +3", 1)]


async def test_a_skull_that_takes_an_area_from_a_rival_is_the_first_lettered_move(fox):
    await fox.face(position("OOOS.O/MMMMFF", "KMF", "MMM", markers=[(1, (0, 0)), (0, (0, 1))]))
    first = fox.panel.components[1]["components"][0]
    assert first["emoji"]["name"] == "💀"
    await fox.tap("A", "Confirm")
    assert "took the ore area" in fox.club.public_text()


async def test_paying_for_ore_tells_of_the_marker_that_it_spends(fox):
    await fox.face(position("SOO", "OMF", "MMM"))
    await fox.pick("O", "O@3,0")
    assert "What pays for" in fox.panel.text
    assert "It uses a marker, leaving 2" in fox.panel.text


async def test_the_score_says_that_a_skull_cut_a_marker_off(fox):
    await fox.face(position("FKFFF/S....", "M", "C", markers=[(1, (0, 0))]))
    await fox.pick("M", "M@1,1")
    await fox.tap("Confirm anyway" if "anyway" in str(fox.panel.components) else "Confirm")
    names = [field["name"] for field in fox.result.embeds[0]["fields"]]
    assert "Nobody's: a 💀 cut it off from the marker of 🟦" in names


async def test_the_unseen_tiles_leave_out_the_board_and_the_hand(fox):
    def unseen():
        return dict(re.findall("([🦋🍄💎])\u2060([0-9]+)", fox.panel.text))

    await fox.face(position("S", "CCC", "MMM", deck=DECK))
    before = {icon: int(count) for icon, count in unseen().items()}
    await fox.face(position("SFF", "FOC", "MMM", deck=DECK))
    assert [before[icon] - int(unseen()[icon]) for icon in "🦋🍄💎"] == [0, 3, 1]


async def test_the_score_says_why_each_area_went_where_it_did(fox):
    await fox.face(position("FFF.OOO/S.MMM..", "F", "C", markers=[(1, (0, 0)), (1, (4, 0))]))
    await fox.pick("F", "F@3,0")
    await fox.tap("Confirm")
    fields = {f["name"].replace("\u00a0", " "): f["value"] for f in fox.result.embeds[0]["fields"]}
    assert "(marked after 🟦)" in fields["🔴 fox · 12 points"]
    assert "(the only marker)" in fields["🟦 owl · 14 points"]
    assert fields["Nobody's: never marked in the end phase"] == "3 🦋 for 3"
