"""Plays any game through a Tab, going only by its frames, as a page would."""

from tests.benchmarks.crowd.tactics import words_by_first_kana


def _tanen_request(view, rng):
    match view["phase"]:
        case "keep":
            return {"type": "Keep", "cards": "".join(rng.sample(view["hand"], view["keep"]))}
        case "speak" if words := words_by_first_kana().get(view["kana"]):
            return {"type": "SayWord", "text": rng.choice(words)}
        case "vote":
            return {"type": "Vote", "yes": rng.random() < 0.7}
    return {"type": {"speak": "Pass", "object": "Allow", "next": "Next"}[view["phase"]]}


async def _tanen(tab, rng):
    request = _tanen_request(tab.view, rng)
    if "text" in request:
        await tab.ask({"type": "Typing", "text": request["text"]})
    done = await tab.act(request)
    return (
        await tab.act({"type": "Pass"}) if done and "text" in request and "code" in done else done
    )


async def _mahjong(tab, rng):
    hand, prompt = tab.view["hand"], tab.frame["prompt"]
    if hand["asked"] == "turn":
        tiles = "".join(rng.sample(hand["tiles"].replace("ー", ""), 6))
        await tab.act({"type": "LayTiles", "rows": [tiles[:3], tiles[3:]]}, prompt=0)
        discard = {"type": "DiscardTile", "tile": rng.choice(hand["discards"])}
        return await tab.act(discard, prompt=prompt)
    return await tab.act({"type": {"vote": "Vote", "next": "Next"}.get(hand["asked"], "Decline")})


async def _majoris(tab, rng):
    view = tab.view
    if view["isReading"] or view["mustScrap"]:
        scrap = {"type": "Scrap", "tile": "".join(view["hand"][:1])}
        return await tab.act({"type": "Ready"} if view["isReading"] else scrap)
    tile = rng.choice(sorted(tile for tile, option in view["options"].items() if option["spots"]))
    draft, spots = {"type": "Draft", "tile": tile}, view["options"][tile]["spots"]
    for part in ("cell", "destination"):
        done = await tab.ask(draft := draft | {part: rng.choice(spots)["cell"]})
        if not done or "code" in done:
            return done
        if not (spots := done["answer"]["spots"]):
            break
    return await tab.act(rng.choice(done["answer"]["choices"])["request"])


def is_asked(tab):
    frame = tab.frame
    return bool(tab.is_open and frame["seat"] is not None and frame["prompt"] and not frame["halt"])


async def answer_prompt(tab, rng):
    """Gives the `Done` of its last message."""
    game = {"tanen": _tanen, "mahjong": _mahjong, "majoris": _majoris}[tab.game]
    return await game(tab, rng)


async def play_on(club, tabs, rng, steps=3000):
    """To the end of the match, at a table whose people all have a tab."""
    for _ in range(steps):
        if tabs[0].frame["ending"]:
            return
        if asked := [tab for tab in tabs if is_asked(tab)]:
            assert "code" not in await club.do(answer_prompt(asked[0], rng))
        else:
            await club.wait(2)
