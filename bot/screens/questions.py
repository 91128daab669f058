"""What a panel asks before it does something costly. Play goes on, and the question stays."""

from typing import Literal

from bot.screens.presenter import Show
from bot.screens.scene import PanelStep, Scene, table_control
from bot.tables.model import Table
from bot.tables.names import thread_title
from bot.ui.markup import joined
from bot.ui.screen import WARNING, Button, Card, Screen
from bot.ui.text import Text


class Asking(PanelStep, frozen=True):
    about: Literal["leaving", "hint"]


ASKING_ABOUT_LEAVING = Show(Asking("leaving"), lasting=True)
ASKING_ABOUT_A_HINT = Show(Asking("hint"), lasting=True)


def leaving_question(table: Table, seat: int, text: Text) -> str:
    key = "leave_late" if table.players[seat].joined_at else "leave"
    key = "leave_tagged" if table.is_try else "leave_last" if len(table.staying) == 1 else key
    key = "leave_night" if table.night else key
    return text(f"panel.{key}" if table.has_started else "panel.leave_lobby")


def _question(table: Table, text: Text, question: str, no: str, yes: Button) -> Screen:
    card = Card(title=thread_title(table, text), text=question, colour=WARNING)
    refusing = Button(text(no), table_control(table.id, "hand"), "primary")
    return Screen(cards=(card,), rows=((refusing, yes),))


def leaving_screen(table: Table, seat: int, text: Text, meanwhile: str = "") -> Screen:
    """`text` is the game's."""
    question = joined(leaving_question(table, seat, text), meanwhile)
    leave = Button(text("button.leave"), table_control(table.id, "leave"), "danger")
    return _question(table, text, question, "button.stay", leave)


def question_screen(asking: Asking, table: Table, seat: int, scene: Scene) -> Screen:
    text, timer = scene.text, table.timer_of(seat)
    is_awaited = timer and timer.required and table.players[seat].is_present and not table.is_asleep
    meanwhile = text("panel.meanwhile", clock=scene.clock(seat)).rstrip() if is_awaited else ""
    if asking.about == "leaving":
        return leaving_screen(table, seat, text, meanwhile)
    cost = text("panel.hint_alone" if scene.is_solitary else "panel.hint")
    take = Button(text("button.take_hint"), table_control(table.id, "take_hint"), emoji="💡")
    return _question(table, text, joined(cost, meanwhile), "button.no_hint", take)
