"""A table in its channel: one message holding the latest moves, with the table beneath them.

A move costs one edit. When a page of moves is full, its message keeps them and loses the table,
and a new message takes over. Edits can be repeated freely, and each new message has a fixed
nonce, so every move ends up in the channel once and in order, whenever the bot is killed.
"""

from contextlib import suppress
from functools import partial

import discord
from msgspec.structs import replace

from bot.live.message import OLD_MESSAGE_SECONDS, LiveMessage, MessageOwner
from bot.live.pages import MovePages, Page, Position
from bot.tables import play, queries
from bot.tables.match import Change, Match
from bot.tables.model import Timer
from bot.tables.names import thread_title
from bot.tables.screens import channel_screen, public_scene
from bot.ui.screen import Card, Screen, mentioning
from bot.wire import errors
from bot.wire.api import SILENT, EditToken
from bot.wire.call import Call
from engine.game import Record

CHANNEL = 0
"""Stands for the channel where a user id is expected."""

# Discord is said to allow five messages in five seconds in a channel.
GAP_SECONDS = 1.05
# A change that tells no move and asks nothing, such as one vote of several, waits for company.
_GAPS_FOR_A_MINOR_CHANGE = 4
_MESSAGES_THAT_BURY = 8
_BUSY_SECONDS = 120.0


class Post(Record, frozen=True):
    """The message that holds the current page. `message_id` is 0 until it is known to exist."""

    channel_id: int
    message_id: int = 0
    number: int = 0
    start: Position = (0, 0)
    shown_to: Position = (0, 0)
    previous_id: int = 0
    thread_tried: bool = False
    sent_at: float | None = None
    calls: tuple[int, ...] = ()
    """The messages that called people to the lobby. They go with it if it never starts."""
    join_notices: tuple[int, ...] = ()
    """Only the last one stays, and only until the match starts."""
    told_latecomers: bool = False
    shown: str = ""
    """A digest of the message's screen, so that a restart need not draw it again."""


class ChannelMessage(LiveMessage):
    def __init__(self, owner: MessageOwner, post: Post | None, *, resumed: bool) -> None:
        super().__init__(owner)
        self.post = post or Post(owner.match.table.channel_id)
        self._stored = post
        self._digest = self.post.shown
        self._pages = MovePages(self.post.start)
        self._token: EditToken | None = None
        self._chatter = 0
        self._counted_at = float("-inf")
        self._shown_timers: tuple[Timer, ...] = ()
        self._maybe_sent = resumed
        self._must_move = False
        self._is_blocked = False
        self._is_lost = False
        self._wants_thread: bool | None = None

    @property
    def message_id(self) -> int:
        return self.post.message_id

    @property
    def is_out_of_reach(self) -> bool:
        table = self.owner.match.table
        return (table.unlisted and table.has_started) or super().is_out_of_reach

    @property
    def is_undecided(self) -> bool:
        return self._wants_thread is None and not self.post.thread_tried

    def decide_on_thread(self, *, wanted: bool) -> None:
        self._wants_thread = wanted

    @property
    def takes_up_the_channel(self) -> bool:
        table = self.owner.match.table
        is_elsewhere = table.thread_id or self._wants_thread or table.unlisted
        return table.status == "playing" and not is_elsewhere

    async def answer(self, call: Call) -> None:
        """Acknowledge a press on the message, so that its token draws the result."""
        shown = self._shown
        with self.writing() as write:
            self.take_token(await call.acknowledge())
            write.screen = shown

    async def answer_with_lobby(self, call: Call) -> None:
        """Make the first message the answer to the command that opened the table."""
        screen = channel_screen(self.owner.presenter, self.owner.match)
        with self.writing() as write:
            if call.answered:
                # A deferred answer is private, so the lobby is posted like any later message.
                await call.tell(call.text("lobby.opened"))
            elif token := await call.public(screen):
                write.screen = screen
                self.take_token(token)
            else:
                self.doubt_first_post()

    def take_token(self, token: EditToken | None) -> None:
        """Take an interaction's token, if it is for the table's message or made the first."""
        if token and not self.post.message_id and not self.post.number:
            self.post = replace(self.post, message_id=token.message_id, sent_at=token.at)
        if token and token.message_id == self.post.message_id:
            self._token = token
            self.retry_now()
        self.mark_stale()

    def doubt_first_post(self) -> None:
        """The answer that was to be the lobby may or may not have arrived."""
        self._maybe_sent = True

    def note_chatter(self, channel_id: int) -> None:
        if channel_id == self.post.channel_id:
            self._chatter += 1
            if self._chatter == _MESSAGES_THAT_BURY:
                self.mark_stale()

    @property
    def _is_buried(self) -> bool:
        """A lobby stays put, and a match that only waits comes down with its next move."""
        match = self.owner.match
        is_busy = self.services.clock.now() - match.last_public_at < _BUSY_SECONDS
        return self._chatter >= _MESSAGES_THAT_BURY and match.table.has_started and is_busy

    def note_deleted(self, message_ids: set[int]) -> None:
        if self.post.message_id in message_ids:
            self.forget()
            self.mark_stale()

    async def sync(self) -> None:
        table = self.owner.match.table
        if self._is_lost or table.shut_out_at or (table.unlisted and table.has_started):
            return
        try:
            await self._store()
            if self._wants_thread and self.post.message_id and not table.thread_id:
                # A thread takes the id of the message that it starts from.
                await self._set_thread(self.post.message_id)
            if self.owner.match.table.thread_id and not self.post.thread_tried:
                await self._move_to_thread()
            await self._draw()
            await self._tidy_up()
        except discord.HTTPException as error:
            await self._recover(error)

    def note_call(self, message_id: int) -> None:
        self.post = replace(self.post, calls=(*self.post.calls, message_id))
        self.mark_stale()

    def note_join_notice(self, message_id: int) -> None:
        if message_id not in self.post.join_notices:
            self.post = replace(self.post, join_notices=(*self.post.join_notices, message_id))
            self.mark_stale()

    async def _delete_mention(self, message_id: int) -> None:
        with errors.unless_refused():
            await self.services.api.delete(self.owner.match.table.channel_id, message_id)

    async def _tidy_up(self) -> None:
        """Take back the mentions that have had their use, and make the last one."""
        table, api = self.owner.match.table, self.services.api
        while len(self.post.join_notices) > (table.status == "lobby"):
            await self._delete_mention(self.post.join_notices[0])
            self.post = replace(self.post, join_notices=self.post.join_notices[1:])
        while self.post.calls and not (table.is_open or table.has_started):
            await self._delete_mention(self.post.calls[0])
            self.post = replace(self.post, calls=self.post.calls[1:])
        is_due = table.status == "finished" and table.latecomers and not self.post.told_latecomers
        if is_due and self.shows((await self._compose())[2]):
            text = public_scene(self.owner.presenter, table).text
            users = [player.user_id for player in table.latecomers]
            screen = mentioning(users, text("call.rematch", game=thread_title(table, text)))
            with errors.unless_refused():
                await api.send(self.post.channel_id, screen, f"{self.table_id}-late")
            self.post = replace(self.post, told_latecomers=True)
        await self._store()

    async def _store(self) -> None:
        post = self.post
        if post != self._stored:
            await queries.save_place(self.services.database, self.table_id, CHANNEL, post)
            self._stored = post

    async def _compose(self) -> tuple[Match, Page, Screen]:
        owner, match, pictures = self.owner, self.owner.match, self.shows_pictures
        if pictures != self._pages.pictures:
            self._pages = MovePages(self.post.start, pictures=pictures)
        await self._pages.catch_up(self.services.database, owner.presenter, match)
        page = self._pages.page()
        if self._is_blocked:
            hidden = public_scene(owner.presenter, match.table).text("table.blocked")
            page = Page(hidden, None, page.end, is_full=True)
        if self._must_move:
            page = Page(page.content, page.card, page.end, is_full=True)
        if self.post.message_id and page.is_full:
            cards = (page.card,) if page.card else ()
            return match, page, Screen(content=page.content, cards=cards)
        table = channel_screen(owner.presenter, match, pictures=pictures)
        return match, page, replace(table, content=page.content)

    async def _draw(self) -> None:
        self._must_move |= self._is_buried
        match, page, screen = await self._compose()
        if not self.post.message_id:
            if _has_body(screen):
                await self._send(screen)
        elif self.shows(screen):
            await self._drawn(match, page)
        elif self._is_old and page.end != self.post.shown_to and not page.is_full:
            self._must_move = True
            self.mark_stale()
        elif self.waits_for_spacing():
            return
        elif _has_body(screen) and await self._edit_freely(screen):
            await self._drawn(match, page)
        elif (free_at := self._counted_at + self._gap(match, page)) > self.services.clock.now():
            self.mark_stale_at(free_at)
        else:
            await self._edit(match, page, screen)

    @property
    def _is_old(self) -> bool:
        sent_at = self.post.sent_at
        return sent_at is not None and self.services.clock.now() - sent_at > OLD_MESSAGE_SECONDS

    def _gap(self, match: Match, page: Page) -> float:
        timers = [timer for timer in match.table.timers if timer.left is None]
        asks_nothing = bool(timers) and all(timer in self._shown_timers for timer in timers)
        is_minor = asks_nothing and page.end == self.post.shown_to and not page.is_full
        return GAP_SECONDS * (_GAPS_FOR_A_MINOR_CHANGE if is_minor else 1)

    async def _edit_freely(self, screen: Screen) -> bool:
        with suppress(errors.ThrottledError):
            if await self.edit_through(self._token, screen):
                return True
            self._token = None
        return False

    async def _edit(self, match: Match, page: Page, screen: Screen) -> None:
        async def latest() -> Screen:
            nonlocal match, page, screen
            if self.is_stale and _has_body((newer := await self._compose())[2]):
                match, page, screen = newer
            self._counted_at = self.services.clock.now()
            return screen

        api, post = self.services.api, self.post
        with self.writing() as write:
            if _has_body(screen):
                await api.edit(post.channel_id, post.message_id, latest)
            else:
                await api.delete(post.channel_id, post.message_id)
            write.screen = screen
        await self._drawn(match, page)

    async def _drawn(self, match: Match, page: Page) -> None:
        if page.is_full:
            self._turn_page(page.end)
        else:
            self._shown_timers = match.table.timers
            self.owner.delivered(match, None)
            self.post = replace(self.post, shown_to=page.end, shown=self.settled_digest())
            await self._store()

    def _turn_page(self, start: Position, channel_id: int = 0) -> None:
        old = self.post
        self.post = replace(
            old,
            channel_id=channel_id or old.channel_id,
            message_id=0,
            number=old.number + 1,
            shown="",
            start=start,
            shown_to=start,
            # An invitation has a control of this table too, and must not be taken for a page.
            previous_id=max(old.message_id, old.previous_id, *old.calls),
        )
        self._pages.turn_to(start)
        self._token, self._chatter = None, 0
        self._must_move = self._is_blocked = self._maybe_sent = False
        self.forget()
        self.mark_stale()

    async def _send(self, screen: Screen) -> None:
        async def latest() -> Screen:
            nonlocal screen
            _, _, screen = await self._compose()
            self._counted_at = services.clock.now()
            return screen

        services, post = self.services, self.post
        in_doubt, self._maybe_sent = self._maybe_sent, True
        message_id = 0
        if in_doubt:
            # A nonce is remembered for minutes only, and the bot may have been down for longer.
            with errors.unless_refused():
                find = services.api.find_own_message
                message_id = await find(post.channel_id, self.table_id, post.previous_id)
        if not message_id:
            with self.writing() as write:
                nonce = f"{self.table_id}-{post.number}"
                flags = SILENT if post.number or self.owner.match.table.night else 0
                message_id = await services.api.send(post.channel_id, latest, nonce, flags=flags)
                # A repeated nonce returns the earlier message, as it was then.
                write.screen = None if in_doubt else screen
        self.post = replace(self.post, message_id=message_id, sent_at=services.clock.now())
        self.mark_stale()

    async def _set_thread(self, thread_id: int) -> None:
        def edit(match: Match) -> Change | None:
            table = match.table
            return Change(replace(table, thread_id=thread_id)) if table.is_open else None

        await self.services.writer.change(self.table_id, edit)
        self._wants_thread = False

    async def _move_to_thread(self) -> None:
        services, post, table = self.services, self.post, self.owner.match.table
        scene = public_scene(self.owner.presenter, table)
        title = thread_title(table, scene.text)
        try:
            await services.api.open_thread(table.channel_id, table.thread_id, title)
        except discord.HTTPException as error:
            if errors.is_passing(error):
                raise
            if error.code != errors.THREAD_EXISTS:
                await self._set_thread(0)
                return
        where = scene.text("table.in_thread", thread=f"<#{table.thread_id}>")
        signpost = Screen(cards=(Card(title=title, text=where),))
        with errors.unless_refused():
            if not await self._edit_freely(signpost):
                await services.api.edit(post.channel_id, post.message_id, signpost)
        # A mention is what adds each player to the thread.
        invitation = mentioning([player.user_id for player in table.people])
        try:
            await services.api.send(table.thread_id, invitation, f"{self.table_id}-thread")
            channel_id = table.thread_id
        except discord.HTTPException as error:
            if errors.is_passing(error):
                raise
            channel_id = table.channel_id
            await self._set_thread(0)
        self.post = replace(self.post, thread_tried=True)
        self._turn_page(post.start, channel_id)
        await self._store()

    async def _recover(self, error: discord.HTTPException) -> None:
        if error.code in errors.MESSAGE_LOST:
            self._turn_page(self.post.start)
        elif error.code in errors.CANNOT_EDIT and self.post.message_id:
            # It may show more than was confirmed, so its whole page is posted anew.
            await self.services.api.delete(self.post.channel_id, self.post.message_id)
            self._turn_page(self.post.start)
        elif error.code in errors.BLOCKED_BY_AUTOMOD:
            # If even the notice was blocked, the table itself is the cause: wait for a move.
            if not self._is_blocked:
                self._is_blocked = True
                self.mark_stale()
        elif error.code == errors.UNKNOWN_CHANNEL or self.owner.match.table.close_reason == "lost":
            await self.services.writer.change(self.table_id, partial(play.close, reason="lost"))
            self._is_lost = True
        else:
            raise error


def _has_body(screen: Screen) -> bool:
    return bool(screen.content or screen.cards)
