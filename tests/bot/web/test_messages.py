"""A message that is forged, oversized, stale, repeated or too frequent changes nothing."""

import json
import random

import pytest

from engine.catalog import NAMES
from tests.cogs.mahjong.support import THEMED, Seated
from tests.cogs.tanen.support import a_word, until_a_person_speaks
from tests.harness.page_play import answer_prompt, is_asked
from tests.harness.tabs import TouchClub


async def speaker(club):
    people = club.people[:3]
    table_id = await club.table("tanen", people)
    await until_a_person_speaks(club, table_id, people)
    match = await club.match(table_id)
    return match, await club.open(people[match.state.turn], table_id)


async def test_an_action_with_its_own_verdict_is_refused(club):
    match, tab = await speaker(club)
    word = match.state.kana + "ぬぺぽ"
    verdict = {"decision": "accept", "spelling": word, "reading": word, "familiar": True}
    for request in (
        {"type": "Say", "verdict": verdict},
        {"type": "SayWord", "text": word, "verdict": verdict},
        {"type": "SayWord", "text": 3},
        {"type": "SayWord", "text": [[[[[[[[word]]]]]]]]},
        None,
    ):
        assert (await tab.act(request))["code"] == "unreadable_message"
    assert (await tab.act({"type": "SayWord", "text": "あ" * 201}))["code"] == "text_too_long"
    for text in ("", "{", "[" * 3000, '{"type":"Act"}', '{"type":"Looking","on":"\\ud800"}'):
        assert (await tab.send_text(text))["code"] == "unreadable_message"
    assert await club.match(match.table.id) == match


async def test_a_move_needs_its_own_prompt_and_table(club):
    match, tab = await speaker(club)
    say = {"type": "SayWord", "text": a_word(match, match.state.turn)}
    for fields in ({"prompt": 0}, {"prompt": tab.frame["prompt"] - 1}, {"table": "aaaaaaaaaa"}):
        assert (await tab.act(say, **fields))["code"] == "stale"
    assert await club.match(match.table.id) == match
    assert "code" not in await tab.act(say)


async def test_a_repeat_is_refused_on_any_connection_and_after_a_restart(club):
    table = await Seated.at(club, {0: THEMED})
    tab = await club.open(club.fox, table.id)
    first = {"type": "LayTiles", "rows": ["りんご"]}
    await tab.act(first, prompt=0, id="one")
    await tab.act({"type": "LayTiles", "rows": ["しじみ"]}, prompt=0)
    await tab.connect()
    assert (await tab.act(first, prompt=0, id="one"))["code"] == "repeated"
    assert await table.words(0) == ["しじみ"]

    discard = {"request": {"type": "DiscardTile", "tile": "り"}, "prompt": tab.frame["prompt"]}
    await tab.send("Act", id="two", **discard)
    await club.restart()
    await tab.connect()
    assert (await tab.send("Act", id="two", **discard))["code"] == "stale"
    assert (await table.state()).seats[0].discards == "り"


async def test_an_oversized_message_ends_the_connection(club):
    match, tab = await speaker(club)
    message = {"type": "Act", "id": "1", "table": match.table.id, "prompt": tab.frame["prompt"]}
    assert (
        await tab.send_text(json.dumps(message | {"request": {"type": "Pass"}}) + " " * 4096)
        is None
    )
    assert await club.match(match.table.id) == match


async def test_too_many_messages_are_refused_and_a_flood_is_cut_off(tmp_path):
    async with TouchClub(tmp_path, limits={"clicks_per_second": 6}) as club:
        table_id = await club.table("majoris", [club.fox])
        tab = await club.open(club.fox, table_id)
        await club.wait(2)
        before = await club.match(table_id)
        assert [(await tab.ask(None)).get("code") for _ in range(7)] == [None] * 6 + ["too_fast"]
        assert (await tab.command("leave"))["code"] == "too_fast"
        while await tab.ask(None):
            pass
        assert tab.goodbye["code"] == "too_fast" and await club.match(table_id) == before
        await club.wait(2)
        assert "code" not in await (await tab.connect()).ask(None)


def altered(value, rng):
    odd = (
        None,
        -1,
        10**9,
        10**30,
        1.5,
        "",
        "ー",
        "K",
        "\x00\x02",
        True,
        [],
        {},
        [[9, 9]],
        [0] * 50,
    )
    if isinstance(value, dict | list) and value and rng.random() < 0.9:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value = value.copy()
        value[key] = altered(value[key], rng)
        return value
    return rng.choice(odd)


@pytest.mark.parametrize("game", NAMES)
async def test_no_altered_message_raises_or_pauses_a_table(club, game, monkeypatch):
    table_id, rng = await club.table(game, [club.fox], preset="quick"), random.Random(game)
    tab = await club.open(club.fox, table_id)
    send, codes = tab.send, []

    async def send_altered_first(kind, **fields):
        for _ in range(8):
            before = await club.match(table_id)
            codes.append(
                (
                    await send(kind, **fields | {(key := [*fields][-1]): altered(fields[key], rng)})
                ).get("code")
            )
            assert codes[-1] is None or await club.match(table_id) == before
        return await send(kind, **fields)

    monkeypatch.setattr(tab, "send", send_altered_first)
    while len(codes) < 150 and not tab.frame["ending"]:
        await club.do(answer_prompt(tab, rng)) if is_asked(tab) else await club.wait(2)
    assert "unreadable_message" in codes and not {"failed", "paused"} & {*codes}


async def test_what_a_player_writes_carries_no_style_to_a_page(club):
    match, tab = await speaker(club)
    await tab.act({"type": "SayWord", "text": match.state.kana + "ぬぺぽ"})
    await tab.act({"type": "Argue", "argument": "\x02a\n\x03**b** <i>"}, prompt=0)
    assert "“a **b** <i>”" in tab.view["question"]
