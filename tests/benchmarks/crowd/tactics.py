"""What to do next on a panel, in each game. `whim` is the chance of a rarer, riskier choice."""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from engine.words.vocabulary import vocabulary
from tests.benchmarks.crowd.reading import Control, controls_in, hand_in


class Step(NamedTuple):
    control: Control
    action: str = ""
    """The type of the action that this should store, if it is more than a look."""
    mark: str = ""
    """Text that the stored action must hold."""
    values: tuple[str, ...] | None = None
    text: str = ""
    """For the modal that the control opens. It is then the modal that makes the action."""
    is_turn: bool = False
    is_repeatable: bool = False
    """It answers no prompt, so each time is a wish of its own."""
    is_certain: bool = True
    """False where a tap may rightly store nothing, such as a second one on the same tile."""


@cache
def words_by_first_kana():
    words = defaultdict(list)
    for word in vocabulary():
        if len(word.reading) <= 4 and word.reading[-1] not in "んー":
            words[word.reading[0]].append(word.reading)
    return words


def _plain(offered, rng, **actions):
    """One of the answers that need no thought, if any is on offer."""
    verbs = [verb for verb in actions if verb in offered]
    if not verbs:
        return None
    control = offered[verb := rng.choice(verbs)][0]
    return Step(control, actions[verb], values=_picks(control, rng))


def _picks(control, rng):
    return control.options and tuple(rng.sample(control.options, max(1, control.least)))


def tanen(panel, rng, whim):
    offered = controls_in(panel.components, "g")
    if "keep" in offered:
        control = rng.choice(offered["keep"])
        return Step(control, "Keep", values=_picks(control, rng))
    if "say" in offered:
        kana = re.search(r"## .*?([ぁ-ゖ])", panel.text)[1]
        words = words_by_first_kana()[kana]
        if "pass" in offered and (not words or rng.random() < whim / 3):
            return Step(offered["pass"][0], "Pass", is_turn=True)
        is_made_up = not words or rng.random() < whim
        word = kana + "".join(rng.sample("ぬぺぽねゆほ", 3)) if is_made_up else rng.choice(words)
        return Step(offered["say"][0], "Say", word, text=word, is_turn=True)
    objecting = {"object": "Object"} if rng.random() < whim else {}
    return _plain(offered, rng, allow="Allow", yes="Vote", no="Vote", next_game="Next", **objecting)


def _in_two_words(panel, rng):
    tiles = list(hand_in(panel) or "ねこいぬ")
    rng.shuffle(tiles)
    return f"{''.join(tiles[:7])} {''.join(tiles[7:])}".strip()


def mahjong(panel, rng, whim):
    offered = controls_in(panel.components, "g")
    if "declare" in offered:
        return Step(offered["declare"][0], "Win")
    if "done" in offered:
        verb = "spell" if "spell" in offered and rng.random() < 0.5 else "done"
        return Step(rng.choice(offered[verb]), "Arrange", is_repeatable=True, is_certain=False)
    if "back" in offered:
        return Step(offered["back"][0])
    if "type_call" in offered and rng.random() < 0.7:
        own = rng.choice(offered["call_tile"]).argument[0]
        tiles = own, *re.findall("### .*?［(.)］", panel.text)
        return Step(offered["type_call"][0], "Call", text="".join(tiles))
    if "discard" in offered:
        if rng.random() < whim and "arrange" in offered:
            return Step(
                offered["arrange"][0], "Arrange", text=_in_two_words(panel, rng), is_repeatable=True
            )
        if rng.random() < whim and "tsumo" in offered:
            return Step(offered["tsumo"][0], "Reserve", "tsumo")
        control = rng.choice(offered["discard"])
        return Step(control, "Discard", control.argument[0], is_turn=True)
    if "call" in offered and "type_call" not in offered and rng.random() < whim / 3:
        return Step(offered["call"][0], "Reserve")
    answers = {"pass": "Pass", "accept": "Vote", "next_hand": "Next"}
    return _plain(offered, rng, **answers, **({"reject": "Vote", "refuse": "Vote"} if whim else {}))


def _detail(draft):
    """How far a Majoris move has got: its cell, then a destination or a discard."""
    return len(re.findall(r"[@>]|-[A-Z]", draft))


def majoris(panel, rng, whim):
    offered = controls_in(panel.components, "g")
    if "play" in offered:
        control = offered["play"][0]
        action = "PlaySkull" if control.argument.startswith("K") else "Place"
        cell = re.search(r"-?\d+,-?\d+", control.argument)[0]
        return Step(control, action, f"[{cell}]", is_turn=True)
    picks = [(c, draft) for c in offered.get("pick", ()) for draft in c.options or [c.argument]]
    if picks:
        furthest = max(_detail(draft) for _, draft in picks)
        control, draft = rng.choice([pick for pick in picks if _detail(pick[1]) == furthest])
        return Step(control, values=control.options and (draft,), is_turn=True)
    return _plain(offered, rng, scrap="Scrap", next="Ready")


TACTICS = {"tanen": tanen, "mahjong": mahjong, "majoris": majoris}
