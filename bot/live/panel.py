"""What a player's panels have in common, and the one that is private in the channel."""

from contextlib import suppress

from bot.live.message import LiveMessage, MessageOwner
from bot.tables.match import Match
from bot.tables.panel_state import PanelState
from bot.tables.screens import panel_screen
from bot.ui.screen import Screen
from bot.ui.text import SHARED
from bot.wire import errors
from bot.wire.call import Call

REDRAW_SECONDS = 10.0
"""A turn that stands this long is drawn once more, in case the screen has reverted."""


async def answer_with(call: Call, screen: Screen, state: PanelState) -> bool:
    """Make a panel an interaction's answer, and keep its token. False if it may not have shown."""
    message = call.interaction.message
    # In a channel a panel is an ephemeral message, and in a DM a lasting one.
    is_on_a_panel = message is not None and message.flags.ephemeral == bool(call.guild_id)
    token = await (call.update if is_on_a_panel else call.private)(screen)
    if token and call.guild_id:
        state.in_channel = token
    elif token:
        state.in_dm = token
    return token is not None


class Panel(LiveMessage):
    in_dm: bool

    def __init__(self, owner: MessageOwner, user_id: int, seat: int) -> None:
        super().__init__(owner)
        self.user_id = user_id
        self.seat = seat
        self._rendered: tuple[object, Screen] | None = None
        """The latest screen, and what it was made from."""
        self._redrawn_for = 0

    @property
    def state(self) -> PanelState:
        return self.services.panel_states.get(self.table_id, self.user_id)

    def render(self, match: Match | None = None) -> tuple[Match, Screen]:
        match, state = match or self.owner.match, self.state
        shown = state.under(match.prompt_id(self.seat))
        warning = self.owner.warning_time(self.seat)
        is_late = warning is not None and warning <= self.services.clock.now()
        looks = {"in_dm": self.in_dm, "pictures": self.shows_pictures, "is_late": is_late}
        source = match, state.language, shown, state.refusal, looks
        if self._rendered is None or self._rendered[0] != source:
            screen = panel_screen(self.owner.presenter, match, self.seat, state, **looks)
            self._rendered = source, screen
        return match, self._rendered[1]

    def next_screen(self, match: Match) -> Screen:
        """What the message should show now."""
        return self.render(match)[1]

    def _redraw_time(self) -> float | None:
        table = self.owner.match.table
        timer = table.timer_of(self.seat)
        if timer is None or not timer.required or timer.prompt_id == self._redrawn_for:
            return None
        is_waited_for = table.players[self.seat].is_present and not table.is_asleep
        is_drawn = self._shown is not None and self.shows(self.render()[1])
        return self._changed_at + REDRAW_SECONDS if is_waited_for and is_drawn else None

    def _doubt_a_standing_turn(self) -> None:
        if (moment := self._redraw_time()) is not None and moment <= self.services.clock.now():
            self._redrawn_for = self.owner.match.prompt_id(self.seat)
            self.forget()

    def plan_ahead(self) -> None:
        """Run `sync` again when time alone changes what the player should get."""
        now = self.services.clock.now()
        warning = self.owner.warning_time(self.seat)
        moments = (self._redraw_time(), warning if warning and warning > now else None)
        if soonest := min(filter(None, moments), default=None):
            self.mark_stale_by(soonest)

    async def answer(self, call: Call, match: Match) -> None:
        """Draw the panel as the answer to its player's press or command."""
        # The table may have moved on since the press was read, and been drawn already.
        match = max(self.owner.match, match, key=lambda each: each.table.seq)
        with self.services.writer.guard(self.table_id):
            screen = self.next_screen(match)
        with self.writing() as write:
            if await answer_with(call, screen, self.state):
                write.screen = screen

    def withdraw(self) -> None:
        """For a player who is no longer at the table: leave nothing that looks live."""
        self.retire()
        self.services.tasks.spawn(self._remove(self.state))

    async def _remove(self, state: PanelState) -> None:
        if token := state.in_channel:
            gone = Screen(content=SHARED[state.language or "en"]("lobby.left"))
            with suppress(*errors.REQUEST_ERRORS):
                await self.services.api.edit_by_token(token, gone)


class ChannelPanel(Panel):
    in_dm = False

    @property
    def channel_id(self) -> int:
        token = self.state.in_channel
        return token.channel_id if token else self.owner.channel_id

    @property
    def message_id(self) -> int:
        return token.message_id if (token := self.state.in_channel) else 0

    @property
    def is_out_of_reach(self) -> bool:
        return self.state.in_channel is None

    async def sync(self) -> None:
        state = self.state
        if (token := state.in_channel) is None:
            return
        self._doubt_a_standing_turn()
        match, screen = self.render()
        if not self.shows(screen) and self.waits_for_spacing():
            return
        if self.shows(screen) or await self.edit_through(token, screen):
            self.owner.delivered(match, self.seat)
            self.plan_ahead()
        elif state.in_channel is token:
            state.in_channel = None
