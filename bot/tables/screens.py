"""Frames a game's own screens with what every table has: last moves, standings, shared buttons."""

from typing import Any

from msgspec.structs import replace

from bot.tables.lobby_screen import lobby_screen, seat_line
from bot.tables.match import Match
from bot.tables.model import Note, Table
from bot.tables.panel_state import PanelState
from bot.tables.presenter import AnyPresenter
from bot.tables.scene import PanelStep, Scene, table_control
from bot.ui.markup import clip
from bot.ui.screen import GUIDANCE, WARNING, Button, Card, Row, Screen
from engine.game import Outcome

_LAST_MOVES = 4
_MOST_ROWS = 5
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class Leaving(PanelStep, frozen=True):
    """The panel asks whether its player really means to leave."""


LEAVING = Leaving()


def public_scene(presenter: AnyPresenter, table: Table) -> Scene:
    return Scene(table, presenter.catalog[table.language], pictures=table.can_attach)


def private_scene(
    presenter: AnyPresenter, match: Match, seat: int, state: PanelState, *, in_dm: bool = True
) -> Scene:
    table = match.table
    text = presenter.catalog[state.language or table.players[seat].language]
    step = state.under(match.prompt_id(seat)).step
    return Scene(table, text, seat, in_dm or table.can_attach, "" if step == LEAVING else step)


def tell(presenter: AnyPresenter, heard: Any, scene: Scene) -> str | Card | None:
    """Put a note or a fact into words."""
    if not isinstance(heard, Note):
        return presenter.narrate(heard, scene)
    name = "" if heard.seat is None else scene.name(heard.seat)
    return scene.text(f"note.{heard.kind}", name=name, game=scene.text("game.title"))


def is_rated(table: Table, outcome: Outcome) -> bool:
    return outcome.rated and not table.hinted and not table.guided


def standings(presenter: AnyPresenter, table: Table, outcome: Outcome, scene: Scene) -> Card:
    text = scene.text
    lines = [presenter.verdict(outcome, scene)]
    for rank, seat in sorted(zip(table.places(outcome), scene.seats, strict=True)):
        place = _MEDALS.get(rank) or text("end.place", rank=rank)
        line = text(
            "end.line",
            place=place if len(table.players) > 1 else "🙂",
            name=seat_line(table, seat, scene),
            score=outcome.scores[seat],
        )
        lines.append(line + text("end.walked_out") * bool(table.players[seat].absence))
    return Card(
        title=text("end.title", game=text("game.title")),
        text="\n".join(filter(None, lines)),
        footer="" if is_rated(table, outcome) else text("end.unrated"),
        colour=presenter.colour,
    )


def _closed(table: Table, scene: Scene) -> Card:
    return Card(title=scene.text("game.title"), text=scene.text(f"closed.{table.close_reason}"))


def _remember_button(presenter: AnyPresenter, match: Match, scene: Scene) -> tuple[Button, ...]:
    """An offer to add the latest word that passed a vote to the server's own words."""
    if not presenter.uses_words or not match.table.guild_id:
        return ()
    for entry in reversed(match.recent):
        for fact in match.heard(entry, None):
            if not isinstance(fact, Note) and (words := presenter.voted_words(fact)):
                label = scene.text("button.remember", word=clip(words[0][0], 16))
                return (Button(label, f"remember:{match.table.id}:{entry.seq}", emoji="📖"),)
    return ()


def _ending_row(presenter: AnyPresenter, match: Match, scene: Scene) -> Row:
    table, text = match.table, scene.text
    if table.tag:
        return (Button(text("button.puzzle"), f"tagged:{table.id}", "primary"),)
    return (
        Button(text("button.rematch"), table_control(table.id, "rematch"), "success"),
        Button(text("button.replay"), f"replay:{table.id}:0"),
        *_remember_button(presenter, match, scene),
    )


def channel_screen(presenter: AnyPresenter, match: Match) -> Screen:
    """The table as anyone may see it. The latest moves go above, as its content."""
    table = match.table
    if table.status == "lobby":
        return lobby_screen(presenter, table)
    scene = public_scene(presenter, table)
    text = scene.text
    if table.status == "closed":
        return Screen(cards=(_closed(table, scene),))
    if match.outcome is not None:
        card = standings(presenter, table, match.outcome, scene)
        return Screen(cards=(card,), rows=(_ending_row(presenter, match, scene),))
    shared = (
        Button(text("button.hand"), table_control(table.id, "hand"), "primary"),
        Button(text("button.rules"), f"rules:{table.game}:1"),
        *_remember_button(presenter, match, scene),
    )
    own = presenter.table(match.view(None), scene)
    waiting = (Card(text=text("table.deserted"), colour=WARNING),) if table.is_deserted else ()
    return Screen(cards=own.cards + waiting, rows=(*own.rows, shared))


def _last_moves(presenter: AnyPresenter, match: Match, scene: Scene, panel: Screen) -> str:
    """A result is named by its title, unless the panel is showing it."""
    shown = {"", *(card.title for card in panel.cards)}
    lines: list[str] = []
    for entry in reversed(match.recent):
        told = [tell(presenter, heard, scene) for heard in match.heard(entry, scene.seat)]
        lines[:0] = [
            f"**{item.title}**" if isinstance(item, Card) else item
            for item in told
            if item and not (isinstance(item, Card) and item.title in shown)
        ]
        if len(lines) >= _LAST_MOVES:
            break
    return "\n".join(lines[-_LAST_MOVES:])


def panel_screen(
    presenter: AnyPresenter, match: Match, seat: int, state: PanelState, *, in_dm: bool
) -> Screen:
    """Everything that one player needs, for their DM or a private message in the channel."""
    table = match.table
    scene = private_scene(presenter, match, seat, state, in_dm=in_dm)
    text = scene.text
    notices: tuple[Card, ...] = ()
    if state.shown.notice:
        notices += (Card(text=state.shown.notice, colour=GUIDANCE),)
    if state.refusal:
        notices += (Card(text=f"⚠️ {state.refusal}", colour=WARNING),)
    if table.status == "closed":
        return Screen(cards=(_closed(table, scene),))
    if match.outcome is None and (absence := table.players[seat].absence):
        back = Button(text("button.come_back"), table_control(table.id, "back"), "success")
        card = Card(title=text("game.title"), text=text(f"panel.{absence}"), colour=WARNING)
        return Screen(cards=(card,), rows=((back,),))

    view = match.view(seat)
    own = presenter.panel(view, scene)
    screen = Screen(content=_last_moves(presenter, match, scene, own), cards=own.cards)
    if match.outcome is not None:
        cards = (*own.cards, standings(presenter, table, match.outcome, scene), *notices)
        return replace(screen, cards=cards, rows=(_ending_row(presenter, match, scene),))
    if state.shown.step == LEAVING:
        return _leaving(table, scene, screen)
    if table.guided and (guide := presenter.guide(view, scene)):
        notices = (Card(title=text("panel.guide"), text=guide, colour=GUIDANCE), *notices)
    rows = (*filter(None, own.rows), _shared_row(presenter, match, view, scene))
    return replace(screen, cards=own.cards + notices, rows=rows[:_MOST_ROWS])


def _shared_row(presenter: AnyPresenter, match: Match, view: Any, scene: Scene) -> Row:
    table, text = match.table, scene.text
    hint: tuple[Button, ...] = ()
    if table.hints_allowed and presenter.adviser(view):
        label = text("button.hint" if table.hinted or table.guided else "button.hint_unrates")
        control = table_control(table.id, "hint", prompt_id=match.prompt_id(scene.seat))
        hint = (Button(label, control, emoji="💡"),)
    return (
        *hint,
        Button(text("button.rules"), f"rules:{table.game}:1"),
        Button(text("button.leave"), table_control(table.id, "leaving"), "danger"),
    )


def _leaving(table: Table, scene: Scene, screen: Screen) -> Screen:
    text = scene.text
    is_last = sum(player.absence != "left" for player in table.people) == 1
    question = Card(text=text("panel.leave_last" if is_last else "panel.leave"), colour=WARNING)
    buttons = (
        Button(text("button.stay"), table_control(table.id, "hand"), "primary"),
        Button(text("button.leave"), table_control(table.id, "leave"), "danger"),
    )
    return replace(screen, cards=(*screen.cards, question), rows=(buttons,))
