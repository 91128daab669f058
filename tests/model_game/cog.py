"""Race on Discord: its presenter, its command, and the extension's `setup`."""

from bot.screens.presenter import Buttons, Coach, Narrator, Play, Presenter, Show, whole_number
from bot.ui.commands import both
from bot.ui.screen import Button, Card, Screen
from bot.ui.text import catalog_beside
from engine.game import RefusedError
from tests.model_game.game import GAME, Add, TrapSet
from tests.model_game.replay import frames


def table(view, scene):
    return Screen(cards=(Card(text=scene.text("total", total=view.total, goal=view.goal)),))


def panel(view, scene):
    trap = Card(text=scene.text("own_trap", trap=view.trap))
    buttons = tuple(Button(f"+{n}", scene.control("add", n)) for n in (1, 2) if view.is_my_turn)
    return Screen(cards=(*table(view, scene).cards, trap), rows=(buttons,))


def narrate(fact, scene):
    if isinstance(fact, TrapSet):
        return scene.text("trap_set", name=scene.name(fact.seat), trap=fact.trap)
    return scene.text("counted", name=scene.name(fact.seat), total=fact.total)


def replay(facts, scene):
    told = ([narrate(fact, scene) for fact in frame] for frame in frames(facts))
    return [Card(text="\n".join(lines)) for lines in told]


def pressed(view, scene, press, words):
    if press.verb != "add":
        raise RefusedError("unknown_control")
    return Play(Add(whole_number(press.argument)))


def hint(advice, view, scene):
    return Show(notice=scene.text("hint", amount=advice))


PRESENTER = Presenter(
    GAME,
    catalog_beside(__file__),
    0x3355AA,
    table,
    panel,
    Narrator(narrate, replay),
    Buttons(pressed),
    Coach(hint),
)


async def setup(bot):
    bot.add_game(PRESENTER, "競争", both("Count", "数えます"))
