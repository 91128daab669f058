"""What a player's panels have in common."""

from contextlib import suppress
from functools import partial
from typing import ClassVar

import msgspec

from bot.messages.message import TableOwner
from bot.messages.tracked import Place, TrackedMessage
from bot.screens.panel import elsewhere_screen, panel_screen, private_scene
from bot.screens.panel_state import PanelState
from bot.screens.presenter import Show
from bot.store.database import as_json
from bot.tables.match import Match
from bot.tables.names import thread_title
from bot.ui.screen import Screen
from bot.wire.call import Call
from bot.wire.tokens import EditToken

REDRAW_SECONDS = 10.0
"""A turn that stands this long is drawn once more, in case the screen has reverted."""


class Inbox(Place, frozen=True):
    """Where a player's DM panel is, and what they have been told beside it."""

    closed: bool = False
    told_closed: bool = False
    reminded_of: int = 0
    reminder: tuple[int, int] | None = None
    """Its channel and message."""
    results_to: int = 0
    """The sequence number of the last result that was left standing as a message."""
    warned_of: int = 0
    """The last prompt whose deadline was announced."""
    called_until: float = 0.0
    """Of the last call back to a woken table that was sent."""
    told_ended: bool = False
    told_away_since: int = 0
    unconfirmed: tuple[int, str] | None = None
    """A prompt's id and, in JSON, the step in which a move for it waits to be confirmed."""


async def answer_with(call: Call, screen: Screen, state: PanelState) -> bool:
    """Make a panel an interaction's answer, and keep its token. False if it may not have shown."""
    message = call.interaction.message
    # In a channel a panel is an ephemeral message, and in a DM a lasting one.
    is_on_a_panel = message is not None and message.flags.ephemeral == bool(call.guild_id)
    keep = partial(setattr, state, "in_channel" if call.guild_id else "in_dm")
    call.on_late_answer.append(keep)
    if token := await (call.update if is_on_a_panel else call.private)(screen):
        keep(token)
    return token is not None


class Panel(TrackedMessage[Inbox]):
    owner: TableOwner
    in_dm: ClassVar[bool]

    def __init__(self, owner: TableOwner, inbox: Inbox, user_id: int, seat: int) -> None:
        super().__init__(owner, inbox, user_id)
        self.seat = seat
        self._rendered: tuple[object, Screen] | None = None
        """The latest screen, and what it was made from."""
        self._redrawn_for = 0
        self._set_aside_with: object = None

    @property
    def player(self) -> PanelState:
        return self.services.panel_states.of(self.owner.id, self.user_id)

    @property
    def token(self) -> EditToken | None:
        return self.player.in_dm if self.in_dm else self.player.in_channel

    @token.setter
    def token(self, token: EditToken | None) -> None:
        setattr(self.player, "in_dm" if self.in_dm else "in_channel", token)

    @property
    def is_set_aside(self) -> bool:
        """Whether its player is on the touch table, so that it only says so."""
        return self.owner.session.is_on_page(self.user_id) and self.owner.is_open

    def table_changed(self) -> None:
        """One that is set aside has only a stand-in or a call back to tell, and rests otherwise."""
        player = self.owner.match.table.players[self.seat]
        news = (player.away_since, player.called_until) if self.is_set_aside else None
        if news is None or news != self._set_aside_with:
            self.wake()
        self._set_aside_with = news

    def note_shown(self, match: Match) -> None:
        if not self.is_set_aside:
            self.owner.session.shown(match.table.timer_of(self.seat))

    def render(self, match: Match) -> Screen:
        state = self.player
        if self.is_set_aside:
            return elsewhere_screen(self.owner.presenter, match.table, self.seat, state)
        shown = state.under(match.prompt_id(self.seat))
        warning = self.owner.session.warning_time(self.seat)
        is_late = warning is not None and warning <= self.now()
        looks = {"in_dm": self.in_dm, "pictures": self.shows_pictures, "is_late": is_late}
        looks["has_page"] = self.services.has_page
        source = match, state.language, shown, state.refusal, looks
        if self._rendered is None or self._rendered[0] != source:
            screen = panel_screen(self.owner.presenter, match, self.seat, state, **looks)
            self._rendered = source, screen
        return self._rendered[1]

    next_screen = render

    def stub(self) -> Screen:
        table = self.owner.match.table
        language = self.player.language or table.players[self.seat].language
        return Screen(content=f"-# ↓ {thread_title(table, self.owner.presenter.catalog[language])}")

    def _redraw_time(self) -> float | None:
        match, showing = self.owner.match, self.showing
        table, timer = match.table, match.table.timer_of(self.seat)
        is_due = timer and timer.required and timer.prompt_id != self._redrawn_for
        if not is_due or self.is_set_aside:
            return None
        is_waited_for = table.players[self.seat].is_present and not table.is_asleep
        is_drawn = showing.screen is not None and showing.shows(self.render(match))
        return showing.changed_at + REDRAW_SECONDS if is_waited_for and is_drawn else None

    def doubt_a_standing_turn(self) -> None:
        if (moment := self._redraw_time()) is not None and moment <= self.now():
            self._redrawn_for = self.owner.match.prompt_id(self.seat)
            self.showing.forget()

    def plan_ahead(self) -> None:
        """Be woken when time alone changes what the player should get."""
        if self.is_set_aside:
            return
        if moment := self._redraw_time():
            self.wake_by(moment)
        if (warning := self.owner.session.warning_time(self.seat)) and warning > self.now():
            self.wake_by(warning)

    async def answer(self, call: Call, match: Match) -> None:
        """Draw the panel as the answer to its player's press or command."""
        # The table may have moved on since the press was read, and been drawn already.
        match = max(self.owner.match, match, key=lambda each: each.table.seq)
        with self.services.writer.guard(self.owner.id):
            screen = self.next_screen(match)
        with self.showing.writing() as write:
            if await answer_with(call, screen, self.player):
                write.screen = screen
        call.on_late_answer.append(lambda _: self.redraw())


def note_pending(panel: Panel) -> None:
    """Tell the session of a move that waits to be confirmed, and keep its step for a restart."""
    presenter, match, state = panel.owner.presenter, panel.owner.match, panel.player
    prompt_id, request, kept = match.prompt_id(panel.seat), None, None
    if prompt_id and state.under(prompt_id).step:
        scene = private_scene(presenter, match, panel.seat, state)
        request = presenter.buttons.pending(match.view(panel.seat), scene)
    if request is not None:
        kept = prompt_id, as_json(state.shown.step)
    if kept or panel.place.unconfirmed:
        panel.note(unconfirmed=kept)
        panel.owner.session.pending(panel.seat, prompt_id, request)


def restore_pending(panel: Panel) -> None:
    """For a player whose state has left memory."""
    owner, kept = panel.owner, panel.place.unconfirmed
    if kept and kept[0] == owner.match.prompt_id(panel.seat) and not panel.player.at:
        with suppress(msgspec.DecodeError):
            step = msgspec.json.decode(kept[1], type=owner.presenter.buttons.step_type)
            panel.services.panel_states.touch(owner.id, panel.user_id).show(Show(step), kept[0])
            note_pending(panel)
