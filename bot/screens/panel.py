"""Frames a game's panel with what every table has: last moves, notices and shared buttons."""

from typing import Any

from msgspec.structs import replace

from bot.screens.panel_state import PanelState
from bot.screens.presenter import Presenter
from bot.screens.questions import ASKING_ABOUT_LEAVING, Asking, question_screen
from bot.screens.recap import recap, stamp_buttons, stamp_line, told_in
from bot.screens.remembering import remember_button
from bot.screens.scene import Scene, table_control
from bot.screens.standings import standings
from bot.screens.table import (
    MOST_ROWS,
    asleep_card,
    closed_screen,
    ending_row,
    link_to_channel,
    touch_button,
    wake_button,
    with_table_name,
)
from bot.tables.log import Entry
from bot.tables.match import Match
from bot.tables.model import Table
from bot.tables.names import thread_title
from bot.ui.screen import GUIDANCE, WARNING, Button, Card, Row, Screen
from bot.ui.text import Text

_LINES_BEFORE_A_RESULT = 2
_FEW_ROWS = 2


def private_scene(
    presenter: Presenter,
    match: Match,
    seat: int,
    state: PanelState,
    *,
    in_dm: bool = True,
    pictures: bool | None = None,
    is_late: bool = False,
) -> Scene:
    table = match.table
    text = presenter.catalog[state.language or table.players[seat].language]
    step = state.under(match.prompt_id(seat)).step
    step = "" if isinstance(step, Asking) else step
    pictures = in_dm or table.can_attach if pictures is None else pictures
    return Scene(table, text, seat, pictures, step, result_is_posted=in_dm, is_late=is_late)


def _with_link(table: Table, scene: Scene, card: Card) -> Card:
    if not table.is_public or not scene.result_is_posted:
        return card
    return replace(card, text=f"{card.text}\n-# {link_to_channel(table, scene.text('table.go'))}")


def result_screen(presenter: Presenter, match: Match, entry: Entry, scene: Scene) -> Screen | None:
    """The message that keeps an entry's result in a DM, with the move that led to it."""
    told = told_in(presenter, match, entry, scene)
    lines = [item for item in told if isinstance(item, str)][-_LINES_BEFORE_A_RESULT:]
    cards = tuple(item for item in told if isinstance(item, Card))
    return Screen(content="\n".join(lines), cards=cards) if cards else None


def _notices(own_news: str, state: PanelState, table: Table) -> tuple[Card, ...]:
    if state.was_refused_asleep and not table.is_asleep:
        state.refusal = ""
    # Whoever asked for a notice has seen the news. A refusal may need the news to explain it.
    own_news = "" if state.shown.notice and not state.refusal else own_news
    lines = (own_news, state.shown.notice, state.refusal and f"⚠️ {state.refusal}")
    colour = WARNING if own_news or state.refusal else GUIDANCE
    return (Card(text="\n".join(filter(None, lines)), colour=colour),) if any(lines) else ()


def _guide(advice: str, text: Text) -> tuple[Card, ...]:
    return (Card(text=f"**{text('panel.guide')}**　{advice}", colour=GUIDANCE),) if advice else ()


def panel_screen(
    presenter: Presenter,
    match: Match,
    seat: int,
    state: PanelState,
    *,
    in_dm: bool,
    pictures: bool | None = None,
    is_late: bool = False,
    has_page: bool = False,
) -> Screen:
    """Everything that one player needs, for their DM or a private message in the channel."""
    table = match.table
    scene = private_scene(
        presenter, match, seat, state, in_dm=in_dm, pictures=pictures, is_late=is_late
    )
    text = scene.text
    if table.status == "closed":
        return closed_screen(table, scene)
    absence, step = table.players[seat].absence, state.shown.step
    may_ask = absence is None or (absence != "left" and step == ASKING_ABOUT_LEAVING.step)
    if match.outcome is None and isinstance(step, Asking) and may_ask:
        question = question_screen(step, table, seat, scene)
        return replace(question, cards=(*_notices("", state, table), *question.cards))
    if match.outcome is None and absence:
        back = Button(text("button.come_back"), table_control(table.id, "back"), "success")
        card = Card(title=thread_title(table, text), text=text(f"panel.{absence}"), colour=WARNING)
        asleep = (asleep_card(table, scene),) if table.is_asleep else ()
        return Screen(cards=(_with_link(table, scene, card), *asleep), rows=((back,),))
    if table.is_asleep:
        card = replace(asleep_card(table, scene), title=thread_title(table, text))
        waking = (wake_button(table, scene),) if table.shut_out_at is None else ()
        row = (*waking, *_last_buttons(table, text))
        return Screen(
            cards=(*_notices("", state, table), _with_link(table, scene, card)), rows=(row,)
        )

    view = match.view(seat)
    own = presenter.panel(view, scene)
    is_mid_move = presenter.buttons.is_mid_move(view, scene)
    moves, own_news = ("", "") if is_mid_move else recap(presenter, match, seat, scene)
    screen, notices = Screen(content=moves), _notices(own_news, state, table)
    if match.outcome is not None:
        final = standings(presenter, table, match.outcome, scene)
        summary = _guide(presenter.coach.summary(view, scene) if table.is_guided else "", text)
        cards = (*with_table_name(table, scene, (*own.cards, final)), *summary, *notices)
        return replace(screen, cards=cards, rows=(ending_row(match, scene),))
    notices = (
        *_guide(presenter.coach.guide(view, scene) if table.is_guided else "", text),
        *notices,
    )
    touch = touch_button(presenter, table, text) if has_page else ()
    shared = touch + _shared_row(presenter, match, view, scene)
    rows = presenter.buttons.with_shared(view, scene, own.rows, shared)
    if not is_mid_move and (line := stamp_line(match, scene)):
        notices = (Card(text=line, colour=GUIDANCE), *notices)
    extras = () if is_mid_move else _extra_row(match, scene, len(own.rows))
    all_rows = tuple(filter(None, (extras, *rows)))
    *above, last = with_table_name(table, scene, own.cards)
    return replace(screen, cards=(*above, *notices, last), rows=all_rows[:MOST_ROWS])


def _extra_row(match: Match, scene: Scene, own_rows: int) -> Row:
    """It goes on top, so that no other button moves, and only while the panel has room to spare."""
    prompt = None if scene.seat is None else match.prompts.get(scene.seat)
    if own_rows > _FEW_ROWS or (prompt and prompt.required):
        return ()
    stamps = stamp_buttons(match, scene) if prompt is None or prompt.kind == "next" else ()
    return (*stamps, *remember_button(match, scene.text))


def _shared_row(presenter: Presenter, match: Match, view: Any, scene: Scene) -> tuple[Button, ...]:
    table, text = match.table, scene.text
    hint: tuple[Button, ...] = ()
    if table.hints_allowed and presenter.game.adviser(view):
        control = table_control(table.id, "hint", prompt_id=match.prompt_id(scene.seat))
        hint = (Button(text("button.hint"), control, emoji="💡"),)
    rules, leave = _last_buttons(table, text)
    if table.is_unhurried or table.is_scheduled:
        return (*hint, rules, leave)
    pause = Button(text("button.pause"), table_control(table.id, "pause"))
    # A game or the touch table may add a button, and five would wrap on a phone.
    return (*(hint or (rules,)), pause, leave)


def _last_buttons(table: Table, text: Text) -> tuple[Button, Button]:
    return (
        Button(text("button.rules"), f"rules:{table.game}:1"),
        Button(text("button.leave"), table_control(table.id, "leaving"), "danger"),
    )


def elsewhere_screen(presenter: Presenter, table: Table, seat: int, state: PanelState) -> Screen:
    """For a player who is on the touch table. No move changes it."""
    text = presenter.catalog[state.language or table.players[seat].language]
    card = Card(title=thread_title(table, text), text=text("panel.on_page"), colour=GUIDANCE)
    here = Button(text("button.play_here"), table_control(table.id, "hand"), "primary")
    return Screen(cards=(card,), rows=((here, *touch_button(presenter, table, text)),))
