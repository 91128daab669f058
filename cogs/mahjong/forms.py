"""The forms in which a player types words."""

from bot.tables.scene import Scene
from bot.ui.screen import Form, TextBox
from cogs.mahjong import wording
from cogs.mahjong.steps import Draft, RefusedCall, step_of
from engine.mahjong.checks import MAX_CONNECTION
from engine.mahjong.rules import MAX_TYPED
from engine.mahjong.view import View

_LONGEST_CALL = 40


def _tiles_reminder(view: View, scene: Scene) -> str:
    """A form covers the panel on a phone, so it repeats the tiles."""
    text, layout = scene.text, view.layout
    reminder = text("form.tiles", tiles=" ".join(view.hand.tiles))
    if view.asked == "typing":
        return reminder + text("form.offered", tile=view.tile)
    if layout.groups and layout.leftover:
        return reminder + text("form.leftover", tiles=" ".join(layout.leftover))
    return reminder


def words_form(view: View, scene: Scene, typed: str, aim: str) -> Form:
    text = scene.text
    box = TextBox(
        "words",
        text("form.words"),
        typed,
        text("form.words_example"),
        _tiles_reminder(view, scene),
        required=False,
        max_length=MAX_TYPED,
    )
    # Tied to no prompt, since play goes on while the player types.
    control = scene.control("words", aim, prompt_id=0)
    return Form(control, wording.theme_names(view.deal.themes, text), (box,))


def call_form(view: View, scene: Scene) -> Form:
    text, step = scene.text, step_of(scene)
    box = TextBox(
        "word",
        text("form.call", tile=view.tile),
        step.typed if isinstance(step, RefusedCall) else "",
        description=_tiles_reminder(view, scene),
        max_length=_LONGEST_CALL,
    )
    return Form(scene.control("call_word"), text("button.call"), (box,))


def connection_form(draft: Draft, scene: Scene) -> Form:
    text, declaration = scene.text, draft.declaration
    box = TextBox(
        "connection",
        text("form.connection"),
        declaration.connection,
        text("form.connection_example"),
        " ".join(word.spelling for word in declaration.words),
        required=False,
        max_length=MAX_CONNECTION,
    )
    return Form(scene.control("connection", draft.aim), text("yaku.connection"), (box,))
