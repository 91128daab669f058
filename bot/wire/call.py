"""The ways to answer an interaction."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from msgspec.structs import replace

from bot.timing.clock import Clock
from bot.timing.jobs import Tasks
from bot.ui.screen import Form, Screen
from bot.wire import errors
from bot.wire.api import EPHEMERAL, Answer, Api
from bot.wire.asked import Asked
from bot.wire.tokens import TOKEN_SECONDS, EditToken
from bot.wire.views import marked

log = logging.getLogger(__name__)

# Discord waits 3 s from the tap, and both trips take some of that.
_DEFER_AFTER_SECONDS = 1.5


class Call(Asked):
    """Answers never raise for a Discord failure, and a slow one is deferred by itself."""

    def __init__(
        self, interaction: discord.Interaction, api: Api, clock: Clock, tasks: Tasks
    ) -> None:
        super().__init__(interaction, api, clock)
        self.answered = False
        self.shown_id = 0
        """The message that the last screen went to, if that is known."""
        self.answering = asyncio.Event()
        """Set as the first answer leaves, by when the request has had its effect."""
        self.on_late_answer: list[Callable[[EditToken], None]] = []
        """Each is told if a screen that could not be shown at once has been shown after all."""
        self._clock, self._tasks = clock, tasks
        self._original_id = 0
        self._thinking = False
        self._order = asyncio.Lock()
        self._first_answer: asyncio.Timeout | None = None
        self._alarm = clock.call_at(self.at + _DEFER_AFTER_SECONDS, self._defer)
        if not self.bot_has("attach_files"):
            api.screens.stop_pictures(self.channel_id)
        if self.on_private_message:
            self._renew_menu()

    def _defer(self) -> None:
        if self._first_answer is None:
            self._tasks.spawn(self.acknowledge())
        else:
            self._first_answer.reschedule(0)

    def _renew_menu(self) -> None:
        if self._is_pick and (message := self.interaction.message):
            self._api.screens.menu_ids.renew(message.id, self.control, self.interaction.id)

    @property
    def _privately(self) -> int:
        """In the bot's own DM, an ordinary message is private too, and it lasts."""
        return EPHEMERAL if self.guild_id or self.is_among_strangers else 0

    async def private(self, screen: Screen) -> EditToken | None:
        """Answer with a new message for the caller alone."""
        return await self._show(screen, Answer.channel_message, self._privately)

    async def aside(self, screen: Screen) -> None:
        """Like `private`, but even in a DM it can be dismissed, and so buries no panel."""
        await self._show(screen, Answer.channel_message, EPHEMERAL)

    async def tell(self, line: str) -> None:
        await self.aside(Screen(content=line))

    async def refuse(self, line: str) -> bool:
        """`tell`, and let a menu take the same pick again. True if that edited its message."""
        redraws = self._is_pick and not self.answered and await self.acknowledge() is not None
        await self.tell(line)
        if redraws:
            self._renew_menu()
            with suppress(*errors.REQUEST_ERRORS):
                new_id = self._api.screens.menu_ids.current(self._pressed_id, self.control)
                await self._api.change_control(self.interaction, self.control, new_id)
        return redraws

    async def tell_and_remove_control(self, line: str) -> None:
        is_in_time = await self.acknowledge() is not None
        await self.tell(line)
        with suppress(*errors.REQUEST_ERRORS):
            if is_in_time:
                await self._api.change_control(self.interaction, self.control, None)

    async def public(self, screen: Screen) -> EditToken | None:
        """Answer for the whole channel to see. A command that was deferred stays private."""
        was_deferred = self.answered
        token = await self._show(screen, Answer.channel_message, 0)
        return None if was_deferred else token

    async def update(self, screen: Screen) -> EditToken | None:
        """Replace the message whose control was used; after a command, answer privately."""
        if self.interaction.message is None:
            return await self.private(screen)
        return await self._show(screen, Answer.message_update, 0)

    async def reply(self, screen: Screen) -> None:
        """Replace a private message whose control was used. A public one stays as it is."""
        await (self.update if self.on_private_message else self.private)(screen)

    async def reply_aside(self, screen: Screen) -> None:
        await (self.update if self.on_private_message else self.aside)(screen)

    async def form(self, form: Form) -> None:
        async with self._order:
            in_time = not self.answered
            if in_time:
                await self._first(
                    Answer.modal, replace(form, id=marked(form.id, self.interaction.id))
                )
        if not in_time:
            await self.tell(self.text("refusal.press_again"))

    async def acknowledge(self) -> EditToken | None:
        """Answer without showing anything yet. Does nothing if there has been an answer."""
        async with self._order:
            if self.interaction.message is None:
                if not self.answered:
                    self._thinking = True
                    await self._first(Answer.deferred_channel_message, None, self._privately)
                return None
            if self.answered or await self._first(Answer.deferred_message_update, None) is None:
                return None
            return self._token(self.interaction.message.id)

    def _token(self, message_id: int | None) -> EditToken | None:
        return self._token_for(message_id, self._original_id) if message_id else None

    def _token_for(self, message_id: int, original_id: int) -> EditToken:
        return EditToken(self.channel_id, message_id, self.interaction.token, self.at, original_id)

    async def _show(self, screen: Screen, kind: Answer, flags: int) -> EditToken | None:
        is_update = kind is Answer.message_update
        async with self._order:
            if not self.answered:
                try:
                    async with asyncio.timeout(None) as self._first_answer:
                        message_id = await self._first(kind, screen, flags)
                    if message_id == 0 and is_update and self.interaction.message:
                        message_id = self.interaction.message.id
                    self.shown_id = message_id or 0
                    return self._token(message_id)
                except TimeoutError:
                    # Drawing or uploading is slow. Whether or not it has landed, an edit follows.
                    self._thinking = not is_update
                finally:
                    self._first_answer = None
                defer = (
                    Answer.deferred_message_update if is_update else Answer.deferred_channel_message
                )
                await self._first(defer, None, flags)
            is_edit, self._thinking = is_update or self._thinking, False
            pressed_id = self._pressed_id if is_update else 0
            return await self._finish(screen, flags, pressed_id, is_edit=is_edit)

    async def _finish(
        self, screen: Screen, flags: int, pressed_id: int, *, is_edit: bool
    ) -> EditToken | None:
        """Edit the first answer, which is the pressed message if that is given, or follow it up."""

        async def edit() -> int:
            return await self._api.edit_by_token(self._token_for(pressed_id, pressed_id), screen)

        async def follow_up() -> int:
            # A reply that its reader can dismiss is no reason to keep a message.
            token = self._token_for(0, 0 if flags & EPHEMERAL else self._original_id)
            return (await self._api.follow_up(token, screen, flags)).message_id

        async def finish_late() -> None:
            async with self._order:
                token = await self._finish(screen, flags, pressed_id, is_edit=is_edit)
            if token:
                for told in self.on_late_answer:
                    told(token)

        try:
            self.shown_id = await _twice(edit if is_edit else follow_up)
        except errors.REQUEST_ERRORS as error:
            moment = self._when_to_try_again(error, is_edit=is_edit)
            if moment is None:
                _log_failure("finish an answer", error)
            else:
                self._api.late_answers.add(
                    pressed_id, moment, lambda: self._tasks.spawn(finish_late())
                )
            return None
        if not is_edit:
            return None
        self._original_id = self.shown_id
        return self._token(self.shown_id)

    def _when_to_try_again(self, error: Exception, *, is_edit: bool) -> float | None:
        """A follow-up that seemed to fail may have been sent, but an edit is safe to repeat."""
        if isinstance(error, errors.NotNowError):
            moment = error.until
        elif is_edit and errors.is_passing(error):
            # Each wait is as long as all that came before.
            moment = 2 * self._clock.now() - self.at + 1
        else:
            return None
        return moment if moment - self.at < TOKEN_SECONDS else None

    async def _first(self, kind: Answer, data: Screen | Form | None, flags: int = 0) -> int | None:
        """The answer's message id, 0 if it has none or it is unknown, or None on failure."""
        self.answering.set()
        message_id: int | None
        try:
            message_id = await _twice(lambda: self._api.answer(self.interaction, kind, data, flags))
        except discord.InteractionResponded:
            message_id = 0
        except errors.REQUEST_ERRORS as error:
            # An earlier try may have taken effect, though it seemed to fail.
            message_id = 0 if getattr(error, "code", 0) == errors.ALREADY_ANSWERED else None
            if message_id is None:
                _log_failure("answer an interaction", error)
        is_on_the_pressed = kind in (Answer.message_update, Answer.deferred_message_update)
        self._original_id = self._pressed_id if is_on_the_pressed else message_id or 0
        self._alarm.cancel()
        self.answered = True
        return message_id


def _log_failure(what: str, error: BaseException) -> None:
    if not isinstance(error, errors.BannedError):
        log.warning("Could not %s: %s", what, errors.describe(error))


async def _twice(request: Callable[[], Awaitable[int]]) -> int:
    """Once more after a passing failure, at once: a person is waiting."""
    try:
        return await request()
    except errors.REQUEST_ERRORS as error:
        if not errors.is_passing(error):
            raise
    return await request()
