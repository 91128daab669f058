"""Frames a game's own screens with what every table has: last moves, standings, shared buttons."""

from typing import Any

from msgspec.structs import replace

from bot.screens.lobby import lobby_screen
from bot.screens.panel_state import PanelState
from bot.screens.presenter import Presenter
from bot.screens.recap import recap, stamp_buttons, stamp_line, told_in
from bot.screens.scene import PanelStep, Scene, table_control
from bot.screens.standings import standings
from bot.tables.latecomers import may_be_joined
from bot.tables.match import Match
from bot.tables.model import Entry, Table
from bot.tables.names import table_name, thread_title
from bot.tables.timers import wait_of
from bot.ui.markup import clip, day_and_time, escape, joined
from bot.ui.screen import GUIDANCE, WARNING, Button, Card, Row, Screen
from bot.ui.text import Text

_LINES_BEFORE_A_RESULT = 2
_MOST_ROWS = 5
_FEW_ROWS = 2


class Leaving(PanelStep, frozen=True):
    """The panel asks whether its player really means to leave."""


LEAVING = Leaving()


def public_scene(presenter: Presenter, table: Table, *, pictures: bool | None = None) -> Scene:
    """Unless told about `pictures`, it goes by what the bot might do when the table opened."""
    pictures = table.can_attach if pictures is None else pictures
    return Scene(table, presenter.catalog[table.language], pictures=pictures)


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
    step = "" if step == LEAVING else step
    pictures = in_dm or table.can_attach if pictures is None else pictures
    return Scene(table, text, seat, pictures, step, result_is_posted=in_dm, is_late=is_late)


def _closed(table: Table, scene: Scene) -> Screen:
    text = scene.text
    why = text(f"closed.{table.close_reason}")
    if table.is_puzzle and table.close_reason == "ended":
        why += text("closed.try_again")
    card = Card(title=thread_title(table, text), text=why)
    replay = Button(text("button.replay"), f"replay:{table.id}:0")
    row = (_next_button(table, text), replay) if table.night else (replay,)
    return Screen(cards=(card,), rows=(row,) if table.has_started and not table.is_puzzle else ())


def _next_button(table: Table, text: Text) -> Button:
    if table.night:
        return Button(text("button.standings"), f"standings:{table.night}", "primary")
    if table.is_guided:
        return Button(text("button.real_match"), table_control(table.id, "another"), "success")
    return Button(text("button.rematch"), table_control(table.id, "rematch"), "success")


def _asleep(table: Table, scene: Scene) -> Card:
    text, wait = scene.text, wait_of(table)
    if wait is None:
        return Card(text=text("table.deserted"), colour=WARNING)
    if table.shut_out_at is not None:
        return Card(text=text("sleep.shut_out"), colour=WARNING)
    caller = table.sleep.seat if table.sleep else None
    why = text("sleep.quiet") if caller is None else text("sleep.break", name=scene.name(caller))
    until = text("sleep.until", date=day_and_time(table.shown_time(wait.due)))
    return Card(text=f"{why}\n{until}", colour=WARNING)


def _wake_button(table: Table, scene: Scene) -> Button:
    return Button(scene.text("button.wake"), table_control(table.id, "back"), "success", "▶️")


def _link(table: Table, label: str) -> str:
    """From a DM to the table in its channel."""
    place = f"{table.guild_id}/{table.thread_id or table.channel_id}"
    return f"[{label}](https://discord.com/channels/{place})"


def _with_link(table: Table, scene: Scene, card: Card) -> Card:
    if not table.is_public or not scene.result_is_posted:
        return card
    return replace(card, text=f"{card.text}\n-# {_link(table, scene.text('table.go'))}")


def _named(table: Table, scene: Scene, cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """The table's name opens the first card, on its line of small print if it has one."""
    first, name = cards[0], table_name(table.id, scene.text)
    if scene.result_is_posted and table.is_public:
        name = _link(table, name)
    small_print = first.text.removeprefix("-# ")
    joint = "　" if small_print != first.text else "\n"
    return (replace(first, text=f"-# {name}{joint}{small_print}".rstrip()), *cards[1:])


def _remember_button(presenter: Presenter, match: Match, scene: Scene) -> tuple[Button, ...]:
    """An offer to add the words that passed a vote to the server's own words."""
    if not presenter.game.uses_words or not match.table.guild_id:
        return ()
    words, control = presenter.game.voted_in(match.view(None)), f"remember:{match.table.id}:"
    if len(words) == 1:
        label = scene.text("button.remember", word=clip(words[0][0], 16))
        return (Button(label, f"{control}w0", emoji="📖"),)
    label = scene.text("button.remember_some", count=len(words))
    return (Button(label, f"{control}all", emoji="📖"),) if words else ()


def _ending_row(presenter: Presenter, match: Match, scene: Scene) -> Row:
    table, text = match.table, scene.text
    if table.is_puzzle:
        return (Button(text("button.puzzle"), f"tagged:{table.id}", "primary"),)
    return (
        _next_button(table, text),
        Button(text("button.replay"), f"replay:{table.id}:0"),
        *_remember_button(presenter, match, scene),
    )


def channel_screen(presenter: Presenter, match: Match, *, pictures: bool | None = None) -> Screen:
    """The table as anyone may see it. The latest moves go above, as its content."""
    table = match.table
    if table.status == "lobby":
        return lobby_screen(presenter, table)
    scene = public_scene(presenter, table, pictures=pictures)
    text = scene.text
    if table.close_reason == "expired" and not table.has_started:
        return Screen()
    if table.status == "closed":
        return _closed(table, scene)
    if match.outcome is not None:
        card = standings(presenter, table, match.outcome, scene)
        cards = _named(table, scene, (card,))
        return Screen(cards=cards, rows=(_ending_row(presenter, match, scene),))
    shared = (
        Button(text("button.hand"), table_control(table.id, "hand"), "primary"),
        Button(text("button.rules"), f"rules:{table.game}:1"),
        *[Button(text("button.join_late"), table_control(table.id, "join"))] * may_be_joined(table),
        *_remember_button(presenter, match, scene),
    )
    own = presenter.table(match.view(None), scene)
    cards = _named(table, scene, own.cards)
    waiting = text("comma").join(escape(player.name) for player in table.latecomers)
    waiting = waiting and text("table.latecomers", names=waiting)
    if news := joined(stamp_line(match, scene), waiting):
        cards += (Card(text=news, colour=GUIDANCE),)
    if table.is_asleep:
        waking = (_wake_button(table, scene), *shared)
        return Screen(cards=(*cards, _asleep(table, scene)), rows=(waking,))
    rows = (*own.rows, shared, stamp_buttons(match, scene))
    return Screen(cards=cards, rows=tuple(filter(None, rows))[:_MOST_ROWS])


def result_screen(presenter: Presenter, match: Match, entry: Entry, scene: Scene) -> Screen | None:
    """The message that keeps an entry's result in a DM, with the move that led to it."""
    told = told_in(presenter, match, entry, scene)
    lines = [item for item in told if isinstance(item, str)][-_LINES_BEFORE_A_RESULT:]
    cards = tuple(item for item in told if isinstance(item, Card))
    return Screen(content="\n".join(lines), cards=cards) if cards else None


def _notices(own_news: str, state: PanelState) -> tuple[Card, ...]:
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
) -> Screen:
    """Everything that one player needs, for their DM or a private message in the channel."""
    table = match.table
    scene = private_scene(
        presenter, match, seat, state, in_dm=in_dm, pictures=pictures, is_late=is_late
    )
    text = scene.text
    if table.status == "closed":
        return _closed(table, scene)
    if match.outcome is None and (absence := table.players[seat].absence):
        back = Button(text("button.come_back"), table_control(table.id, "back"), "success")
        card = Card(title=thread_title(table, text), text=text(f"panel.{absence}"), colour=WARNING)
        asleep = (_asleep(table, scene),) if table.is_asleep else ()
        if state.shown.step == LEAVING and absence != "left":
            return leaving_screen(table, text)
        return Screen(cards=(_with_link(table, scene, card), *asleep), rows=((back,),))
    if match.outcome is None and state.shown.step == LEAVING:
        return leaving_screen(table, text)
    if table.is_asleep:
        card = replace(_asleep(table, scene), title=thread_title(table, text))
        waking = (_wake_button(table, scene),) if table.shut_out_at is None else ()
        rows = ((*waking, *_last_buttons(table, text)),)
        return Screen(cards=(*_notices("", state), _with_link(table, scene, card)), rows=rows)

    view = match.view(seat)
    own = presenter.panel(view, scene)
    is_mid_move = presenter.buttons.is_mid_move(view, scene)
    moves, own_news = ("", "") if is_mid_move else recap(presenter, match, seat, scene)
    screen, notices = Screen(content=moves), _notices(own_news, state)
    if match.outcome is not None:
        final = standings(presenter, table, match.outcome, scene)
        summary = _guide(presenter.coach.summary(view, scene) if table.is_guided else "", text)
        cards = (*_named(table, scene, (*own.cards, final)), *summary, *notices)
        return replace(screen, cards=cards, rows=(_ending_row(presenter, match, scene),))
    notices = (
        *_guide(presenter.coach.guide(view, scene) if table.is_guided else "", text),
        *notices,
    )
    shared = () if is_mid_move else _shared_row(presenter, match, view, scene)
    if not is_mid_move and (line := stamp_line(match, scene)):
        notices = (Card(text=line, colour=GUIDANCE), *notices)
    extras = () if is_mid_move else _extra_row(presenter, match, scene, len(own.rows))
    all_rows = tuple(filter(None, (extras, *own.rows, shared)))
    *above, last = _named(table, scene, own.cards)
    return replace(screen, cards=(*above, *notices, last), rows=all_rows[:_MOST_ROWS])


def _extra_row(presenter: Presenter, match: Match, scene: Scene, own_rows: int) -> Row:
    """It goes on top, so that no other button moves, and only while the panel has room to spare."""
    prompt = None if scene.seat is None else match.prompts.get(scene.seat)
    if own_rows > _FEW_ROWS or (prompt and prompt.required):
        return ()
    stamps = stamp_buttons(match, scene) if prompt is None or prompt.kind == "next" else ()
    return (*stamps, *_remember_button(presenter, match, scene))


def _shared_row(presenter: Presenter, match: Match, view: Any, scene: Scene) -> Row:
    table, text = match.table, scene.text
    hint: tuple[Button, ...] = ()
    if table.hints_allowed and presenter.game.adviser(view):
        cost = "button.hint_unrecorded" if scene.is_solitary else "button.hint_unrates"
        is_free = table.is_guided or (scene.seat is not None and table.players[scene.seat].hinted)
        label = text("button.hint" if is_free else cost)
        control = table_control(table.id, "hint", prompt_id=match.prompt_id(scene.seat))
        hint = (Button(label, control, emoji="💡"),)
    rules, leave = _last_buttons(table, text)
    if table.is_unhurried or table.is_scheduled:
        return (*hint, rules, leave)
    pause = Button(text("button.pause"), table_control(table.id, "pause"))
    # Four buttons would wrap on a phone.
    return (*(hint or (rules,)), pause, leave)


def _last_buttons(table: Table, text: Text) -> tuple[Button, Button]:
    return (
        Button(text("button.rules"), f"rules:{table.game}:1"),
        Button(text("button.leave"), table_control(table.id, "leaving"), "danger"),
    )


def leaving_screen(table: Table, text: Text) -> Screen:
    """Asks before a seat is given up. `text` is the game's."""
    is_last = sum(player.absence != "left" for player in table.people) == 1
    key = "leave_tagged" if table.is_scheduled else "leave_last" if is_last else "leave"
    key = "leave_night" if table.night else key
    question = text(f"panel.{key}" if table.has_started else "panel.leave_lobby")
    buttons = (
        Button(text("button.stay"), table_control(table.id, "hand"), "primary"),
        Button(text("button.leave"), table_control(table.id, "leave"), "danger"),
    )
    card = Card(title=thread_title(table, text), text=question, colour=WARNING)
    return Screen(cards=(card,), rows=(buttons,))
