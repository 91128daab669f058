"""Every public name of every release can still be imported, and called as it was."""

import asyncio
import importlib
import inspect
import json
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest

from bot._old_names import KEYWORDS, MOVED
from tests.harness.public_api import own_members, parameters

RELEASES = sorted(Path(__file__).with_name("fixtures").glob("api-*.json"))
TODAYS_KEYWORD = {
    (old, new)
    for functions in KEYWORDS.values()
    for keywords in functions.values()
    for old, new in keywords.items()
}


def split(signature):
    """The positional parameters, and all of them, each with whether it has a default."""
    positional, everything, is_named_only = [], {}, False
    for part in filter(None, signature.split(", ")):
        is_named_only |= part.startswith("*")
        if part not in ("*", "/"):
            everything[part.rstrip("=")] = part.endswith("=") or part.startswith("*")
            positional += [part.rstrip("=")] * (not is_named_only)
    return positional, everything


def breaks(then, now):
    """Why some call that fitted the old signature does not fit the new one."""
    (old_order, old), (new_order, new) = split(then), split(now)
    today = {name: name for name in old} | {
        a: b for a, b in TODAYS_KEYWORD if a in old and b in new
    }
    if [today[name] for name in old_order] != new_order[: len(old_order)]:
        yield "the order of its parameters has changed"
    yield from (f"{name} is gone" for name in old if name not in new)
    always_given = {today[name] for name, is_optional in old.items() if not is_optional}
    yield from (f"{n} is required" for n in new if not new[n] and n not in always_given)


def faults(module, names):
    for path, then in names.items():
        class_name, _, name = path.rpartition(".")
        holder = getattr(module, class_name, None) if class_name else module
        value = getattr(holder, name, None)
        is_member = inspect.isclass(holder) and (name in dir(holder) or name in own_members(holder))
        if not (hasattr(holder, name) or is_member):
            yield f"{module.__name__}.{path} is gone"
        elif then is not None:
            now = parameters(value)
            whys = ["it cannot be called"] if now is None else breaks(then, now)
            yield from (f"{module.__name__}.{path}: {why}" for why in whys)


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_every_released_name_takes_its_released_parameters(release):
    modules = json.loads(release.read_text(encoding="utf-8"))
    assert len(modules) > 250
    found = [f for name in modules for f in faults(importlib.import_module(name), modules[name])]
    assert found == []


@pytest.mark.parametrize("now", ["b, a, c=", "a, b", "a, b, c", "a, b, c=, *, d", "a, *, b, c="])
def test_a_changed_signature_is_noticed(now):
    assert list(breaks("a, b, c=", now))
    assert not list(breaks("a, b, c=", "a, b=, c=, d=, *, e="))


def test_an_old_path_is_the_same_module_even_as_the_first_import():
    checks = "".join(f"import {old}; assert {old}.__name__ == {MOVED[old]!r}\n" for old in MOVED)
    subprocess.run([sys.executable, "-c", checks], check=True, cwd=Path(__file__).parents[1])


async def test_a_program_in_the_old_words_runs_a_table(club):
    from bot.tables.desk import Desk
    from bot.tables.focus import Focus
    from bot.tables.host import Host

    from bot.store import tables
    from bot.tables.presenter import Show
    from bot.tables.screens import panel_screen

    bot, fox = club.bot, club.fox
    with patch("bot.tables.host.Host.publish", autospec=True, side_effect=Host.publish) as publish:
        table_id = await club.table("tanen", [fox])
    assert publish.called
    assert [listing.id for listing in await tables.live(club.database)] == [table_id]
    match, desk = await bot.services.host.load(table_id), Desk(bot.services, floor=bot.floor)
    focus = Focus(shown=Show(notice="hello"))
    assert panel_screen(desk.presenter(match), match, 0, focus=focus, in_dm=True).cards[-1].text

    before = club.panel(fox)
    desk.show(match, fox.id, Show(notice="hello"))
    bot.services.focuses.touch(table_id, fox.id).typed_at = club.clock.now()
    await club.do(bot.floor.share_focus(match, fox.id))
    assert before.deleted and "hello" in club.panel(fox).text
    assert bot.floor.rooms[table_id].panel(fox.id, in_dm=True).is_current


async def test_an_answer_can_be_given_as_a_payload_and_edited_by_its_token(club):
    from bot.wire.payloads import form_payload, message_payload

    from bot.ui.screen import Form, Screen, TextBox

    api, edited = club.bot.services.api, asyncio.Event()

    async def old_route(call, rest):
        if rest == "form":
            await api.answer(
                call.interaction, 9, form_payload(Form("f", "F", (TextBox("a", "A"),))), 0
            )
        else:
            await api.answer(call.interaction, 4, message_payload(Screen(content="first")), 64)
            await api.edit_original(call.interaction.token, Screen(content="second"))
            edited.set()

    club.bot.routes["old"] = old_route
    lobby = await club.lobby("tanen", [club.fox])
    assert (await club.force(club.fox, lobby, "old:form")).modal["title"] == "F"
    answer = (await club.force(club.fox, lobby, "old:message")).message
    assert edited.is_set() and answer.ephemeral and answer.text == "second"


def test_a_step_may_still_be_given_as_text():
    from cogs.majoris.draft import Draft, Suggestions
    from tests.cogs.majoris.support import scene_for

    assert scene_for(2, step="O@2,-1-C").step == Draft("O", (2, -1), discard="C")
    assert scene_for(2, step="hints M@1,0").step == Suggestions((Draft("M", (1, 0)),))
