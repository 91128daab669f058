"""The phrases and controls that the votes of both word games share."""

from bot.refusals import RefusedError
from bot.tables.scene import Scene
from bot.ui.dictionary import dictionary_link
from bot.ui.markup import escape
from bot.ui.screen import Button, Form, TextBox
from bot.ui.text import Text
from engine.voting import MAX_ARGUMENT, Appeal, Count
from engine.words.meanings import meaning_of


def counted(count: Count, text: Text) -> str:
    silent = text("vote.silent", count=count.silent) if count.silent else ""
    return text("vote.count", yes=count.yes, no=count.no) + silent


def gloss(written: str, reading: str, text: Text) -> str:
    """What the dictionary took a word for. Empty if it has no spelling to show."""
    link = dictionary_link(written)
    if meaning := meaning_of(written, reading):
        return text("vote.meaning", link=link, meaning=escape(meaning))
    return link and text("vote.written", link=link)


def argued(seat: int, argument: str, scene: Scene) -> str:
    return argument and scene.text("vote.argued", name=scene.name(seat), argument=escape(argument))


def argue_button(scene: Scene) -> Button:
    # Only the voters are prompted, so this is tied to no prompt.
    return Button(scene.text("vote.argue"), scene.control("argue", prompt_id=0), emoji="💬")


def argument_form(scene: Scene) -> Form:
    text = scene.text
    box = TextBox("argument", text("vote.argument"), max_length=MAX_ARGUMENT)
    return Form(scene.control("argument", prompt_id=0), text("vote.argue"), (box,))


def count_label(scene: Scene) -> str:
    return scene.text("vote.count_it_alone" if scene.is_solitary else "vote.count_it")


def appeal_buttons(scene: Scene, argument: str) -> tuple[Button, ...]:
    """Their verbs are `count` and `ask`."""
    count = Button(count_label(scene), scene.control("count", argument), "primary")
    ask = Button(scene.text("vote.ask"), scene.control("ask", argument))
    return (count, ask) if scene.has_onlookers else (count,)


def appeal_of(verb: str, scene: Scene) -> Appeal:
    if verb != "ask":
        return "count" if verb == "count" else ""
    if not scene.has_onlookers:
        raise RefusedError("unknown_control")
    return "ask"
