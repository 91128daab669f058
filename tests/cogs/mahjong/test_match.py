"""Whole matches, with hints and the replay."""

import re
from pathlib import Path

import engine.mahjong
from bot.screens.table import public_scene
from cogs.mahjong import PRESENTER
from engine.mahjong.facts import Dealt, Discarded, HandEnded
from engine.mahjong.yaku import POINTS
from tests.cogs.mahjong.support import LACKING_E, THEMED, Seated


async def follow_the_hint(table, seat):
    """Play one turn as the hint says. Returns once the seat has discarded or declared."""
    await table.club.hint(table.people[seat])
    if wins := [words for words in table.offers(seat, "tsumo") if words]:
        await table.tap(seat, "tsumo", wins[0])
        await table.tap(seat, "declare")
    else:
        await table.tap(seat, "discard", re.search("Discard［(.)］", table.panel(seat).text)[1])


async def test_a_full_match_reaches_the_standings_and_its_replay(club):
    club.discord.deny(club.channel, "attach_files")
    table_id = await club.table("mahjong", [club.fox], preset="full", rules=["honour=True"])
    table = Seated(club, table_id, [club.fox])
    while not (match := await table.match()).outcome:
        kind = match.prompts[0].kind if 0 in match.prompts else None
        if kind == "turn" and match.state.deal.number == 1:
            await table.discard_drawn(0)
        elif kind == "turn":
            # Honour mode takes any 14 tiles as one word, which keeps the other hands short.
            await table.type(0, f"ツモ {match.state.hands[0].tiles}")
            await table.tap(0, "declare")
        elif kind == "claim":
            await table.tap(0, "wanted_only")
        elif kind:
            await table.tap(0, "next_hand" if kind == "next" else "pass")
        else:
            await club.wait(4)

    results = [ended.result for ended in await table.facts(HandEnded)]
    assert len(results) >= 8
    assert results[0].winner != 0
    assert results[-1].deal.moved == 7
    assert sum(match.outcome.scores) == 200
    assert match.outcome.scores == results[-1].points
    posted = [kana for post in club.channel.messages for kana in re.findall("▸［(.)", post.content)]
    assert posted == [fact.tile for fact in await table.facts(Discarded)]
    assert len(re.findall("wins by|A draw", club.public_text().replace("**", ""))) == len(results)
    assert "final standings" in table.panel(0).text

    presenter = PRESENTER
    cards = presenter.narrator.replay(await table.facts(), public_scene(presenter, match.table))
    assert len(cards) > len(posted)
    for dealt in (await table.facts(Dealt))[:4]:
        assert " ".join(dealt.tiles) in cards[0].text
    assert cards[-1].title in club.public_text()


async def test_a_hint_finds_the_win_and_two_taps_take_it(club):
    table = await Seated.at(club, {0: THEMED}, humans=1)
    await follow_the_hint(table, 0)
    assert (await table.state()).result.winner == 0
    assert "unrated" in club.channel.messages[-1].text


async def test_a_hint_out_of_turn_outlasts_a_discard_and_can_be_arranged(club):
    table = await Seated.at(club, {2: LACKING_E})
    await club.hint(table.people[2])
    await table.discard_drawn(0)
    await club.wait(6)
    assert "💡 With" in table.panel(2).text
    assert "💡 With" not in club.public_text() + table.panel(1).text
    await table.tap(2, "use")
    assert len((await table.match()).view(2).layout.missing) == 1
    assert not table.offers(2, "use")


async def test_the_rules_name_every_yaku_and_mark_our_rulings(club):
    for locale, marks in (("ja", ("【独自】", "【変更】")), ("en-US", ("Ours:", "Changed:"))):
        club.fox.locale = locale
        page, read = (await club.slash(club.fox, "rules", game="mahjong")).message, ""
        for number in range(2, 7):
            read += page.text
            await club.press(club.fox, page, f"rules:mahjong:{number}!")
        text = PRESENTER.catalog[locale[:2]]
        assert all(f"**{text(f'yaku.{key}')}**" in read for key in POINTS)
        assert all(mark in read for mark in marks)


def test_every_refusal_of_the_engine_has_its_text():
    source = "".join(path.read_text() for path in Path(engine.mahjong.__file__).parent.glob("*.py"))
    codes = set(re.findall(r'Refusal\(\s*"(\w+)"', source))
    assert len(codes) > 20
    assert {code for code in codes if f"refusal.{code}" not in PRESENTER.catalog["ja"]} == set()
