"""A player's panel: the table, their hand, and what they can do now.

The last row always holds the harmless buttons. So a tap that was meant for a claim window, and
lands as the turn arrives, discards nothing.
"""

from bot.tables.scene import Scene
from bot.ui.markup import clip, escape
from bot.ui.screen import Button, Card, Option, Row, Screen, Select, Style, button_rows
from bot.ui.tiles import tiles_picture
from cogs.mahjong import coaching, table, wording
from cogs.mahjong.narration import result_card
from cogs.mahjong.pictures import hand_groups
from cogs.mahjong.sheet import back_button, sheet
from cogs.mahjong.steps import Draft, Tip, aims, is_alone, step_of
from engine.mahjong.cards import is_listed
from engine.mahjong.layout import Layout, lay_out
from engine.mahjong.model import Claim
from engine.mahjong.typed import split_words
from engine.mahjong.view import View
from engine.words.cleaning import clean

_LOOK_ALIKES = {
    kana: (twin, sound)
    for kana, twin, sound in zip(
        "ばびぶべぼぱぴぷぺぽ",
        "ぱぴぷぺぽばびぶべぼ",
        ("ba", "bi", "bu", "be", "bo", "pa", "pi", "pu", "pe", "po"),
        strict=True,
    )
}
_MOST_CALL_BUTTONS = 5


def _situation(view: View, scene: Scene) -> str:
    if view.asked is None:
        return scene.text("now.claimed") if view.hand.claim else table.whose_move(view, scene)
    key: str = view.asked
    if view.phase == "window":
        key = view.hand.standing
    elif view.asked == "turn":
        key = "locked" if view.me.riichi else "turn" if view.hand.drawn else "after_call"
    return scene.text(
        f"ask.{key}",
        name=scene.name(view.turn),
        tile=view.hand.drawn or view.tile,
        deadline=scene.deadline(view.seat),
    )


def _unlaid(view: View) -> str:
    """What was typed but could not be laid out."""
    pieces = split_words(view.hand.typed)
    if len(pieces) <= len(view.hand.layout):
        return ""
    laid = {word.spelling for word in view.hand.layout}
    return " ".join(piece for piece in pieces if clean(piece)[0] not in laid)


def _notes(view: View, layout: Layout, scene: Scene) -> list[str]:
    text, notes = scene.text, []
    if layout.groups:
        leftover, wanted = layout.leftover or text("none"), " ".join(view.wanted) or text("none")
        notes.append(text("hand.notes", leftover=leftover, wanted=wanted))
    else:
        notes.append(text("hand.unarranged"))
    if is_alone(view):
        words = [group.word for group in layout.groups]
        if listed := [word for word in words if is_listed(word.reading, view.deal.themes)]:
            notes.append(text("hand.listed", words=wording.words(listed, text)))
    if unlaid := _unlaid(view):
        notes.append(text("hand.unlaid", words=escape(clip(unlaid, 60))))
    return notes


def _hand_card(view: View, layout: Layout, scene: Scene) -> Card:
    text, hand = scene.text, view.hand
    groups = hand_groups(hand.layout, hand.tiles, view.me.open_words, hand.drawn)
    spelt = wording.spelt(groups, text)
    return Card(
        text=wording.lines(
            _situation(view, scene),
            wording.themes(view.deal.themes, text),
            "" if scene.pictures else f"**{spelt}**",
            *_notes(view, layout, scene),
        ),
        picture=tiles_picture(groups, spelt) if scene.pictures else None,
        colour=wording.COLOUR,
    )


def _discard_buttons(view: View, layout: Layout, scene: Scene) -> list[Button]:
    """One for each kind of tile: those in words, then leftovers, then the drawn tile."""
    legal, drawn = view.legal_discards, view.hand.drawn
    kinds = sorted(dict.fromkeys(layout.held), key=lambda t: (t == drawn, t in layout.leftover))
    buttons = []
    for tile in filter(legal.__contains__, kinds):
        twin, sound = _LOOK_ALIKES.get(tile, ("", ""))
        label = f"{tile} {sound}" if twin and twin in legal else tile
        style: Style = "primary" if tile in layout.leftover else "secondary"
        buttons.append(Button(label, scene.control("discard", tile), style, "✨" * (tile == drawn)))
    return buttons


def _button(verb: str, scene: Scene, style: Style = "secondary", *, usable: bool = True) -> Button:
    return Button(scene.text(f"button.{verb}"), scene.control(verb), style, disabled=not usable)


def _arrange_button(scene: Scene) -> Button:
    control = scene.control("arrange", prompt_id=0)
    return Button(scene.text("button.arrange"), control, "success", "✏️")


def _call_rows(view: View, layout: Layout, scene: Scene) -> tuple[Row, ...]:
    """The player's own words that take the discard need no typing."""
    fitting = {}
    for group in layout.groups:
        laid = lay_out((group.word,), view.hand.tiles + view.tile, using=view.tile)
        if not laid.missing and view.tile in laid.groups[0].tiles:
            fitting[group.word.reading] = group.word.spelling
    ready = [
        Button(clip(spelling, 20), scene.control("call", reading), "primary")
        for reading, spelling in fitting.items()
    ]
    typing = Button(scene.text("button.type_call"), scene.control("type_call"), "success", "✏️")
    ron = _button("ron", scene, usable=not view.win_bar)
    return (tuple(ready[:_MOST_CALL_BUTTONS]), (typing, ron, back_button(view, scene)))


def _window_rows(view: View, scene: Scene) -> tuple[Row, ...]:
    is_asked, is_on = view.asked == "claim", view.hand.wanted_only
    switch = Button(
        scene.text("button.ask_all" if is_on else "button.wanted_only"),
        scene.control("wanted_only", int(not is_on), prompt_id=0),
    )
    style: Style = "primary" if view.hand.standing == "held" else "secondary"
    answers = (
        _button("call", scene, style, usable=is_asked and not view.call_bar),
        _button("ron", scene, style, usable=is_asked and not view.win_bar),
        _button("pass", scene, usable=is_asked),
    )
    return ((switch,), (_arrange_button(scene), *answers))


def _rows(view: View, layout: Layout, scene: Scene) -> tuple[Row, ...]:
    declarations = tuple(_button(aim, scene) for aim in aims(view))
    if view.asked == "turn":
        discards = button_rows(_discard_buttons(view, layout, scene))
        return (*discards, (_arrange_button(scene), *declarations))
    if view.asked == "tenpai":
        return ((*declarations, Button(scene.text("button.noten"), scene.control("pass"))),)
    if view.hand.standing == "call":
        return _call_rows(view, layout, scene)
    if view.hand.standing == "ron":
        return ((*declarations, back_button(view, scene)),)
    return _window_rows(view, scene)


def _vote_rows(view: View, claim: Claim, scene: Scene) -> tuple[Row, ...]:
    text, accept = scene.text, table.go_on_button(view, scene)
    if len(claim.lines) == 1:
        return ((accept, Button(text("button.reject"), scene.control("reject", 0))),)
    options = tuple(
        Option(wording.question(line, claim, text), str(index))
        for index, line in enumerate(claim.lines)
    )
    return (
        Select(scene.control("reject"), text("menu.reject"), options, 1, len(options)),
        (accept,),
    )


def panel(view: View, scene: Scene) -> Screen:
    if view.result:
        cards: tuple[Card, ...] = (
            () if scene.result_is_posted else (result_card(view.result, scene),)
        )
        if view.phase != "over":
            cards += (table.interval_card(view, view.result, scene),)
        return Screen(cards=cards, rows=((table.go_on_button(view, scene),),) if view.asked else ())
    if view.ballot:
        rows = _vote_rows(view, view.ballot, scene) if view.asked else ()
        return Screen(cards=(table.ballot_card(view, view.ballot, scene),), rows=rows)
    step = step_of(scene)
    if isinstance(step, Draft) and step.aim in aims(view):
        return sheet(view, step, scene)
    layout = view.layout
    cards = (table.table_card(view, scene), _hand_card(view, layout, scene))
    rows = _rows(view, layout, scene)
    if isinstance(step, Tip) and step.tiles == view.hand.tiles:
        cards += (coaching.hint_card(step.hint, scene),)
        rows = _with_hint(rows, coaching.hint_buttons(step.hint, view, scene))
    return Screen(cards=cards, rows=rows)


def _with_hint(rows: tuple[Row, ...], extra: tuple[Button, ...]) -> tuple[Row, ...]:
    """A hint's button joins the last row, and replaces any that does the same."""
    taken = {button.id for button in extra}
    kept = [tuple(b for b in row if b.id not in taken) for row in rows if isinstance(row, tuple)]
    return (*kept[:-1], kept[-1] + extra)
