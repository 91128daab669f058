"""The table as its channel sees it, and the parts that a panel shares with that."""

from msgspec.structs import replace

from bot.screens.lobby import lobby_screen
from bot.screens.presenter import Presenter
from bot.screens.recap import stamp_buttons, stamp_line
from bot.screens.remembering import remember_button
from bot.screens.scene import Scene, table_control
from bot.screens.standings import standings
from bot.tables.latecomers import awaited_by_latecomers, may_be_joined
from bot.tables.match import Match
from bot.tables.model import Table
from bot.tables.names import table_name, thread_title
from bot.tables.timers import wait_of
from bot.ui.markup import day_and_time, escape, joined
from bot.ui.screen import GUIDANCE, WARNING, Button, Card, Row, Screen, button_rows
from bot.ui.text import Text

MOST_ROWS = 5
TOUCH_CONTROL = "touch"
CHALLENGE = "challenge"
"""The kind of rematch that seats the next regular."""


def public_scene(presenter: Presenter, table: Table, *, pictures: bool | None = None) -> Scene:
    """Unless told about `pictures`, it goes by what the bot might do when the table opened."""
    pictures = table.can_attach if pictures is None else pictures
    return Scene(table, presenter.catalog[table.language], pictures=pictures)


def closed_screen(table: Table, scene: Scene) -> Screen:
    text = scene.text
    why = text(f"closed.{table.close_reason}")
    if table.is_try and table.close_reason == "ended":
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


def asleep_card(table: Table, scene: Scene) -> Card:
    text, wait = scene.text, wait_of(table)
    if wait is None:
        return Card(text=text("table.deserted"), colour=WARNING)
    if table.shut_out_at is not None:
        return Card(text=text("sleep.shut_out"), colour=WARNING)
    caller = table.sleep.seat if table.sleep else None
    why = text("sleep.quiet") if caller is None else text("sleep.break", name=scene.name(caller))
    date = day_and_time(table.shown_time(wait.due))
    until = text("sleep.in_a_night") if table.night else text("sleep.until", date=date)
    return Card(text=f"{why}\n{until}", colour=WARNING)


def wake_button(table: Table, scene: Scene) -> Button:
    return Button(scene.text("button.wake"), table_control(table.id, "back"), "success", "▶️")


def touch_button(presenter: Presenter, table: Table, text: Text) -> tuple[Button, ...]:
    """None for a lesson, whose guide speaks of the panel."""
    button = Button(text("button.touch"), f"{TOUCH_CONTROL}:{table.id}", emoji="👆")
    return (button,) if presenter.touch and not table.is_guided else ()


def link_to_channel(table: Table, label: str) -> str:
    """From a DM to the table in its channel."""
    place = f"{table.guild_id}/{table.thread_id or table.channel_id}"
    return f"[{label}](https://discord.com/channels/{place})"


def with_table_name(table: Table, scene: Scene, cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """The table's name opens the first card, on its line of small print if it has one."""
    first, name = cards[0], table_name(table.id, scene.text)
    if scene.result_is_posted and table.is_public:
        name = link_to_channel(table, name)
    small_print = first.text.removeprefix("-# ")
    joint = "　" if small_print != first.text else "\n"
    return (replace(first, text=f"-# {name}{joint}{small_print}".rstrip()), *cards[1:])


def challenge_label(table: Table, text: Text) -> str:
    """Empty unless the next regular is on offer."""
    name = table.ending.next_regular if table.ending else ""
    return name and text("button.challenge", name=text(f"regular.{name}.name"))


def ending_row(match: Match, scene: Scene) -> Row:
    table, text = match.table, scene.text
    if table.is_puzzle:
        return (Button(text("button.puzzle"), f"tagged:{table.id}", "primary"),)
    challenge = Button(challenge_label(table, text), table_control(table.id, "rematch", CHALLENGE))
    return (
        _next_button(table, text),
        *[challenge] * bool(challenge.label),
        Button(text("button.replay"), f"replay:{table.id}:0"),
        *remember_button(match, scene.text),
    )


def channel_screen(
    presenter: Presenter, match: Match, *, pictures: bool | None = None, has_page: bool = False
) -> Screen:
    """The table as anyone may see it. The latest moves go above, as its content."""
    table = match.table
    if table.status == "lobby":
        return lobby_screen(presenter, table)
    scene = public_scene(presenter, table, pictures=pictures)
    text = scene.text
    if table.close_reason == "expired" and not table.has_started:
        return Screen()
    if table.status == "closed":
        return closed_screen(table, scene)
    if match.outcome is not None:
        card = standings(presenter, table, match.outcome, scene)
        cards = with_table_name(table, scene, (card,))
        return Screen(cards=cards, rows=(ending_row(match, scene),))
    shared = (
        Button(text("button.hand"), table_control(table.id, "hand"), "primary"),
        *touch_button(presenter, table, text) * has_page,
        Button(text("button.rules"), f"rules:{table.game}:1"),
        *[Button(text("button.join_late"), table_control(table.id, "join"))] * may_be_joined(table),
        *remember_button(match, scene.text),
    )
    own = presenter.table(match.view(None), scene)
    cards = with_table_name(table, scene, own.cards)
    waiting = text("comma").join(escape(player.name) for player in table.latecomers)
    waiting = waiting and text(f"table.latecomers_{awaited_by_latecomers(match)}", names=waiting)
    if news := joined(stamp_line(match, scene), waiting):
        cards += (Card(text=news, colour=GUIDANCE),)
    if table.is_asleep:
        waking = (wake_button(table, scene), *shared)
        return Screen(cards=(*cards, asleep_card(table, scene)), rows=button_rows(waking))
    rows = (*own.rows, shared, stamp_buttons(match, scene))
    return Screen(cards=cards, rows=tuple(filter(None, rows))[:MOST_ROWS])
