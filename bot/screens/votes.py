"""The phrases and controls that the votes of both word games share."""

from urllib.parse import quote

from bot.screens.scene import Scene
from bot.ui.markup import one_line
from bot.ui.screen import Button, Form, TextBox
from bot.ui.text import Text
from engine.game import RefusedError
from engine.voting import MAX_ARGUMENT, Appeal, Count
from engine.words.meanings import meaning_of

# It searches many dictionaries at once, so it also has the names and slang that any one lacks.
_DICTIONARY = "https://www.weblio.jp/content/"


def dictionary_link(written: str, text: Text) -> str:
    """A spelling as a link to its entry. No spelling gives an empty string."""
    word = one_line(written)
    return word and text.link(word, _DICTIONARY + quote(word, safe=""))


def counted(count: Count, text: Text) -> str:
    silent = text("vote.silent", count=count.silent) if count.silent else ""
    return text("vote.count", yes=count.yes, no=count.no) + silent


def gloss(written: str, reading: str, text: Text) -> str:
    """What the dictionary took a word for. Empty if it has no spelling to show."""
    link = dictionary_link(written, text)
    if meaning := meaning_of(written, reading):
        return text("vote.meaning", link=link, meaning=text.quote(meaning))
    return link and text("vote.written", link=link)


def argued(seat: int, argument: str, scene: Scene) -> str:
    return argument and scene.text(
        "vote.argued", name=scene.name(seat), argument=scene.text.quote(argument)
    )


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
