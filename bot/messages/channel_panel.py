"""A player's panel that is private in the channel."""

from contextlib import suppress

from bot.messages.panel import Panel
from bot.wire import errors
from bot.wire.api import EPHEMERAL
from bot.wire.tokens import EditToken


class ChannelPanel(Panel):
    """It lasts only as long as its token, so nothing of it is stored."""

    in_dm = False
    _post = (0, 0)
    """The channel and id of the table's latest public message."""
    _moved: tuple[int, EditToken] | None = None
    """The message that it last left, and the token of the one that it went to."""

    @property
    def is_out_of_reach(self) -> bool:
        return self.token is None

    def keep_below(self, channel_id: int, message_id: int) -> None:
        if message_id and self._post != (channel_id, message_id):
            self._post = channel_id, message_id
            self.wake()

    def _is_buried(self, token: EditToken) -> bool:
        """Only while its player is using it, or it would follow them for nothing."""
        (channel_id, post_id), in_dm = self._post, self.player.in_dm
        is_in_use = not self.is_set_aside and (in_dm is None or in_dm.at < token.at)
        is_above = channel_id == token.channel_id and token.message_id < post_id
        return is_above and is_in_use and self.owner.is_open and token.is_valid(self.now())

    async def _come_down(self, token: EditToken) -> None:
        api, screen = self.services.api, self.render(self.owner.match)
        with suppress(errors.ThrottledError), errors.unless_refused():
            with self.showing.writing() as write:
                moved = await api.follow_up(token, screen, EPHEMERAL)
                write.screen = screen
            self.token, self._moved = moved, (token.message_id, moved)
            await api.delete_by_token(token, self.stub())

    async def sync(self) -> None:
        if self.token and self._moved and self.token.message_id == self._moved[0]:
            # A tap crossed the move, and was answered on the message that it has left.
            left, self.token = self.token, self._moved[1]
            self.showing.forget()
            with suppress(errors.ThrottledError), errors.unless_refused():
                await self.services.api.delete_by_token(left, self.stub())
        if self.token and self._is_buried(self.token):
            await self._come_down(self.token)
        if (token := self.token) is None:
            return
        self.note(channel_id=token.channel_id, message_id=token.message_id)
        self.doubt_a_standing_turn()
        match = self.owner.match
        screen = self.render(match)
        if not self.showing.shows(screen) and self.showing.is_too_soon():
            return
        if self.showing.shows(screen) or await self.edit_by_token(screen):
            self.note_shown(match)
            self.plan_ahead()
