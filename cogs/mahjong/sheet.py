"""The private sheet for a win, a riichi or a proof of tenpai, and the forms for typing words."""

from typing import NamedTuple

from bot.screens import votes
from bot.screens.scene import Scene
from bot.ui.markup import joined
from bot.ui.screen import WARNING, Button, Card, Form, Option, Row, Screen, Select, TextBox
from bot.ui.tiles import tiles_picture
from cogs.mahjong import wording
from cogs.mahjong.pictures import hand_groups
from cogs.mahjong.steps import Draft, RefusedCall, step_of
from engine.game import Refusal
from engine.mahjong.checks import MAX_CONNECTION, Preview, preview, unbacked
from engine.mahjong.rules import MAX_TYPED
from engine.mahjong.tiles import HAND_SIZE, MIN_WORD
from engine.mahjong.view import View
from engine.mahjong.word_list import layable

_MOST_WORDS = HAND_SIZE // MIN_WORD


def _claims(checked: Preview, scene: Scene) -> list[str]:
    text, claim = scene.text, checked.claim
    if checked.needs_ballot:
        return [
            f"🗳️ {text.quote(wording.question(line, claim, text))}"
            + wording.matched(line, claim, text)
            for line in claim.lines
        ]
    return list(wording.tallies(checked.tallies, claim, text))


def _prospect(draft: Draft, checked: Preview, scene: Scene) -> str:
    text, gain = scene.text, max(checked.payments, default=0)
    return joined(
        wording.score(checked.score, text),
        text(f"outlook.{draft.aim}", gain=gain, tile=checked.claim.tile, discard=checked.discard),
        text("outlook.ballot") if checked.needs_ballot and draft.aim != "riichi" else "",
    )


def _appeal(view: View, draft: Draft) -> Preview | None:
    """What a lone player would get by counting what nothing backs. None if there is no need."""
    counted = preview(view, draft.appealed("count").action)
    return counted if isinstance(counted, Preview) and counted.claim.appeal else None


def _appeal_offer(draft: Draft, counted: Preview, scene: Scene) -> str:
    key = "outlook.riichi_unbacked" if draft.aim == "riichi" else "outlook.counted"
    return scene.text(key, points=counted.score.points, cost=wording.cost_of_counting(scene))


def _appeal_row(draft: Draft, scene: Scene, *, is_sound: bool) -> tuple[Button, ...]:
    if draft.aim != "riichi":
        return votes.appeal_buttons(scene, draft.aim)
    # Nothing is judged until the win, so a sound riichi needs no more than its own button.
    anyway = Button(scene.text("button.riichi_anyway"), scene.control("count", "riichi"), "primary")
    return () if is_sound else (anyway,)


def _ticks(draft: Draft, verb: str, ticked: tuple[int, ...], scene: Scene) -> Select:
    # Chosen options hide a menu's placeholder, so each says what its tick means.
    options = tuple(
        Option(scene.text(f"tick.{verb}", word=word.spelling), str(index), chosen=index in ticked)
        for index, word in enumerate(draft.declaration.words)
    )
    control = scene.control(verb, draft.aim)
    return Select(control, scene.text(f"menu.{verb}"), options, 0, len(options))


def back_button(view: View, scene: Scene) -> Button:
    if view.asked == "typing":
        return Button(scene.text("button.back_out"), scene.control("pass"))
    return Button(scene.text("button.back"), scene.control("back"))


def _rows(
    view: View, draft: Draft, scene: Scene, *, is_sound: bool, may_appeal: bool
) -> tuple[Row, ...]:
    text, declaration, aim = scene.text, draft.declaration, draft.aim
    rows: list[Row] = []
    editing = [
        Button(text("button.edit"), scene.control("spell", prompt_id=0), emoji="✏️"),
        Button(text("button.arrange"), scene.control("arrange", aim), emoji="⌨️"),
    ]
    if 1 <= len(declaration.words) <= _MOST_WORDS:
        rows.append(_ticks(draft, "themed", declaration.themed, scene))
    if 2 <= len(declaration.words) <= _MOST_WORDS:
        rows.append(_ticks(draft, "conversation", declaration.conversation, scene))
        editing.append(Button(text("button.connect"), scene.control("connect", aim), emoji="🔗"))
    declare = Button(
        text(f"declare.{aim}"), scene.control("declare", aim), "success", disabled=not is_sound
    )
    call = Button(text("button.call_instead"), scene.control("call"))
    instead = (call,) * (aim == "ron" and not view.call_bar)
    rows += [tuple(editing), _appeal_row(draft, scene, is_sound=is_sound) if may_appeal else ()]
    return (*filter(None, rows), (declare, *instead, back_button(view, scene)))


class Findings(NamedTuple):
    claims: list[str]
    verdict: str
    is_sound: bool
    may_appeal: bool


def findings(view: View, draft: Draft, scene: Scene) -> Findings:
    text = scene.text
    checked = preview(view, draft.action)
    if not isinstance(checked, Refusal):
        verdict = _prospect(draft, checked, scene)
    elif draft.typed:
        verdict = f"⚠️ {wording.refusal(checked, text)}"
    else:
        verdict = text("sheet.empty_in_dm" if scene.result_is_posted else "sheet.empty")
    is_sound = isinstance(checked, Preview)
    claims = _claims(checked, scene) if isinstance(checked, Preview) else []
    if counted := _appeal(view, draft):
        claims = claims or wording.tallies(unbacked(view, counted.claim), counted.claim, text)
        verdict = joined(verdict, _appeal_offer(draft, counted, scene))
    return Findings(claims, verdict, is_sound, counted is not None)


def sheet(view: View, draft: Draft, scene: Scene) -> Screen:
    text, verdicts = scene.text, draft.declaration.words
    offered = view.tile if draft.aim == "ron" else ""
    groups = hand_groups(
        layable(verdicts), view.hand.tiles + offered, view.me.open_words, offered or view.hand.drawn
    )
    spelt = wording.spelt(groups, text)
    claims, verdict, is_sound, may_appeal = findings(view, draft, scene)
    # This part grows with each claim, so it stands above what must stay in reach.
    details = joined(
        wording.themes(view.deal.themes, text),
        f"**{wording.words(verdicts, text)}**" if draft.typed and verdicts else "",
        *claims,
    )
    clock = wording.clock("declared" if is_sound else "undeclared", view.seat, scene)
    card = Card(
        title=text(f"sheet.{draft.aim}", tile=offered),
        text=joined("" if scene.pictures else spelt, verdict, clock),
        picture=tiles_picture(groups, spelt) if scene.pictures else None,
        footer=text("sheet.private"),
        colour=wording.COLOUR if is_sound else WARNING,
    )
    return Screen(
        cards=(Card(text=details, colour=wording.COLOUR), card),
        rows=_rows(view, draft, scene, is_sound=is_sound, may_appeal=may_appeal),
    )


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
