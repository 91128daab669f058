"""Every frame that a seat or an onlooker is sent could have come from another deal."""

import json
import random
from dataclasses import replace

import msgspec
import pytest

from bot.screens.scene import Scene
from bot.web.frames import Framer, page_text
from engine.catalog import NAMES
from engine.rng import Rng, derive_seed
from tests.cogs.mahjong.support import LACKING_E, Seated
from tests.cogs.tanen.support import keep_cards
from tests.engine.mahjong import support as mahjong
from tests.engine.majoris import support as majoris
from tests.engine.tanen import support as tanen
from tests.harness.monkey import Monkey
from tests.harness.page_play import answer_prompt, is_asked

_FRAME = Framer.frame
SUPPORT = {"tanen": tanen, "mahjong": mahjong, "majoris": majoris}


def in_another_world(club, match, seat, user_id, rng):
    """With all that the seat may not know dealt again, and the log's private facts left out."""
    state = SUPPORT[match.game.name].reshuffle_hidden(match.state, seat, rng)

    def as_heard(entry):
        events = tuple(e for e in entry.events if e.audience is None or seat in e.audience)
        return msgspec.structs.replace(entry, events=events, action=msgspec.Raw(b"null"), at=0)

    table = msgspec.structs.replace(match.table, seq=9999, changed_at=0, state=msgspec.Raw(b"0"))
    other = replace(
        match, table=table, state=state, recent=tuple(map(as_heard, match.recent)), retold={}
    )
    presenter = club.bot.actions.presenter(match)
    scene = Scene(table, page_text(presenter.catalog, "en"), seat)
    frame = _FRAME(
        Framer(presenter, presenter.touch), club.bot.sessions.of(match), other, scene, user_id, None
    )
    return json.loads(msgspec.json.encode(frame))


@pytest.mark.parametrize("game", NAMES)
async def test_no_frame_of_a_whole_match_holds_a_secret(club, game, monkeypatch):
    table_id = await club.table(
        game, club.people[:3], preset="quick" if game != "majoris" else None
    )
    made, reshuffling, rng = set(), Rng(derive_seed(game)), random.Random(game)

    def checked_frame(framer, session, match, scene, user_id, lobby):
        frame = _FRAME(framer, session, match, scene, user_id, lobby)
        shown = json.loads(msgspec.json.encode(frame))
        assert shown == in_another_world(club, match, scene.seat, user_id, reshuffling)
        made.add((scene.seat, json.dumps(shown)))
        return frame

    monkeypatch.setattr(Framer, "frame", checked_frame)
    tabs = [await club.open(person, table_id) for person in club.people[:4]]
    while not tabs[0].frame["ending"]:
        asked = next(filter(is_asked, tabs), None)
        await club.do(answer_prompt(asked, rng)) if asked else await club.wait(2)

    seed = (await club.match(table_id)).table.seed
    for seat, tab in zip((0, 1, 2, None), tabs, strict=True):
        assert len(tab.frames) >= 4
        assert all((seat, json.dumps(frame)) in made for frame in tab.frames)
        assert all(one != other for one, other in zip(tab.frames, tab.frames[1:], strict=False))
        everything = json.dumps(tab.heard)
        secrets = (seed.hex(), msgspec.json.encode(seed).decode(), '"seq"', '"changed')
        assert not any(each in everything for each in (*secrets, *(str(p.id) for p in club.people)))


async def test_arranging_and_holding_a_discard_send_others_nothing(club):
    table = await Seated.at(club, {0: "あおかけこさすせそはへほまえ", 2: LACKING_E})
    tabs = [await club.open(person, table.id) for person in club.people[:5]]
    fox, owl, cat, elk, onlooker = tabs

    async def unseen_by(others, action):
        counts = [len(tab.frames) for tab in others]
        assert "code" not in await club.do(action)
        assert [len(tab.frames) for tab in others] == counts

    for number in range(40):
        rows = ["りんご", "いえ"][number % 2 :]
        await unseen_by(
            [fox, owl, elk, onlooker], cat.act({"type": "LayTiles", "rows": rows}, prompt=0)
        )
    await unseen_by(tabs[1:], fox.act({"type": "Reserve", "purpose": "tsumo"}))
    await club.do(fox.act({"type": "DiscardTile", "tile": "え"}))
    assert cat.view["hand"]["standing"] == "held"
    await unseen_by([fox, cat, elk, onlooker], owl.act({"type": "Decline"}))
    await unseen_by([fox, owl, cat, onlooker], elk.act({"type": "Decline"}))
    await unseen_by([fox, owl, elk, onlooker], cat.act({"type": "Reserve", "purpose": "ron"}))
    # The window closes, and only the next player learns when.
    await unseen_by([fox, elk, onlooker], cat.act({"type": "Decline"}))
    assert owl.view["hand"]["asked"] == "turn"


async def test_an_onlooker_sees_a_count_of_votes_and_votes_where_they_may(club):
    people = club.people[:2]
    table_id = await club.table("tanen", people)
    onlooker = await club.open(club.elk, table_id)
    await keep_cards(club, people[:1])
    assert len(onlooker.frames) == 1
    await keep_cards(club, people[1:])
    await Monkey(club, table_id, people).until_turn_of(club.fox)
    state = (await club.match(table_id)).state
    assert (await onlooker.act({"type": "Vote", "yes": True}))["code"] == "not_seated"
    await club.type(people[state.turn], state.kana + "ぬぺぽ")
    assert onlooker.view["isAsked"] and "0 for, 0 against" in onlooker.view["question"]
    assert "code" not in await club.do(onlooker.act({"type": "Vote", "yes": False}))
    assert "0 for, 1 against" in onlooker.view["question"] + str(onlooker.frame["news"])
