"""A table in its channel: one message holding the latest moves, with the table beneath them.

A move costs one edit. When a page of moves is full, its message keeps them and loses the table,
and a new message takes over. Edits can be repeated freely, and each new message is sent once, so
every move ends up in the channel once and in order, whenever the bot is killed.
"""

from functools import partial
from typing import Literal

import discord
from msgspec.structs import replace

from bot.messages.message import TableOwner
from bot.messages.notices import new_table_button, tell_people
from bot.messages.pages import MovePages, Page
from bot.messages.post import CHANNEL, Post
from bot.messages.public import PublicMessage
from bot.messages.threads import is_taken_by_a_waiting_table, move_to_thread, set_thread
from bot.screens.table import channel_screen, public_scene
from bot.tables import upkeep
from bot.tables.match import Match
from bot.tables.names import thread_title
from bot.ui.screen import Screen, mentioning
from bot.wire import errors
from bot.wire.call import Call

# Discord is said to allow five messages in five seconds in a channel.
GAP_SECONDS = 1.05
# A change that tells no move and asks nothing, such as one vote of several, waits for company.
_GAPS_FOR_A_MINOR_CHANGE = 4
_MESSAGES_THAT_BURY = 8
_BUSY_SECONDS = 120.0


class ChannelMessage(PublicMessage[Post]):
    owner: TableOwner

    def __init__(self, owner: TableOwner, post: Post) -> None:
        super().__init__(owner, post, CHANNEL)
        self.venue: Literal["undecided", "unless_taken", "thread", "channel", "lost"] = "undecided"
        self.delivered: Match | None = None
        """As the channel last showed it."""
        self._pages = MovePages(post.start)
        self._composed = owner.match, self._pages.page()
        self._cut_short: Literal["buried", "blocked"] | None = None
        """Why the page ends before it is full."""
        self._chatter = 0

    @property
    def homes(self) -> set[int]:
        table = self.owner.match.table
        return {-table.guild_id, table.channel_id, table.thread_id, self.place.channel_id}

    @property
    def is_silent(self) -> bool:
        return super().is_silent or bool(self.owner.match.table.night)

    @property
    def _is_unshown(self) -> bool:
        table = self.owner.match.table
        return table.has_started and not table.is_public

    @property
    def is_out_of_reach(self) -> bool:
        return self._is_unshown or super().is_out_of_reach

    @property
    def takes_up_the_channel(self) -> bool:
        table = self.owner.match.table
        is_here = table.is_public and not table.thread_id and self.venue != "thread"
        return table.status == "playing" and is_here

    async def answer(self, call: Call) -> None:
        """Acknowledge a press on the message, so that its token draws the result."""
        shown = self.showing.screen
        with self.showing.writing() as write:
            token = await call.acknowledge()
            if token and not self.place.message_id and not self.place.number:
                self.stand_at(self.place.channel_id, token.message_id, token.at)
            if token and token.message_id == self.place.message_id:
                self.token = token
                self.retry_now()
            write.screen = shown
        self.wake()

    def note_chatter(self, channel_id: int) -> None:
        if channel_id == self.place.channel_id:
            self._chatter += 1
            if self._chatter == _MESSAGES_THAT_BURY:
                self.wake()

    def note_mention(self, message_id: int, *, is_of_a_joiner: bool) -> None:
        kind = "join_notices" if is_of_a_joiner else "calls"
        self.note(**{kind: tuple(dict.fromkeys((*getattr(self.place, kind), message_id)))})
        self.wake()

    async def sync(self) -> None:
        if self.venue != "lost" and not self.owner.match.table.shut_out_at and not self._is_unshown:
            await super().sync()
        if self.owner.match.table.status == "closed" and not self.place.told_latecomers:
            await self._tell_who_waited()
            self.note(told_latecomers=True)

    async def _tell_who_waited(self) -> None:
        """For a seat in the match, or for a rematch to start."""
        table, screens = self.owner.match.table, {}
        for player in (*table.latecomers, *(table.people if table.awaited else ())):
            text = self.owner.presenter.catalog[player.language]
            line = text("call.closed", game=thread_title(table, text))
            screens[player.user_id] = Screen(
                content=line, rows=((new_table_button(table.game, text),),)
            )
        await tell_people(self.services, screens, table.channel_id, f"{table.id}-shut")

    async def draw(self) -> None:
        match = self.owner.match
        if self.venue == "unless_taken":
            is_taken = await is_taken_by_a_waiting_table(self.services.database, match.table)
            self.venue = "thread" if is_taken else "channel"
        if self.venue == "thread" and self.place.message_id and not match.table.thread_id:
            # A thread takes the id of the message that it starts from.
            await self.store()
            await set_thread(self.owner, self.place.message_id)
            self.venue = "channel"
        if self.owner.match.table.thread_id and not self.place.thread_tried:
            channel_id = await move_to_thread(self, self.owner)
            self.note(channel_id=channel_id, thread_tried=True)
        # A lobby stays put, and a match that only waits comes down with its next move.
        is_busy = match.table.has_started and self.now() - match.last_public_at < _BUSY_SECONDS
        if self._chatter >= _MESSAGES_THAT_BURY and is_busy:
            self._cut_short = self._cut_short or "buried"
        await super().draw()
        await self._tend_mentions()

    async def _tend_mentions(self) -> None:
        """Take back those that have had their use, and make the last one."""
        table, post = self.owner.match.table, self.place
        notices = post.join_notices[-1:] if table.status == "lobby" else ()
        calls = post.calls if table.is_open or table.has_started else ()
        for message_id in (*post.join_notices, *post.calls):
            if message_id not in (*notices, *calls):
                self.discard(table.channel_id, message_id)
        self.note(join_notices=notices, calls=calls)
        is_due = table.status == "finished" and table.latecomers and not post.told_latecomers
        if is_due and self.showing.shows(await self.compose()):
            text = public_scene(self.owner.presenter, table).text
            users = [player.user_id for player in table.latecomers]
            screen = mentioning(users, text("call.rematch", game=thread_title(table, text)))
            with errors.unless_refused():
                await self.services.api.send(post.channel_id, screen, f"{table.id}-late")
            self.note(told_latecomers=True)

    async def compose(self) -> Screen:
        presenter, match, pictures = self.owner.presenter, self.owner.match, self.shows_pictures
        if pictures != self._pages.pictures:
            self._pages = MovePages(self.place.start, pictures=pictures)
        await self._pages.catch_up(self.services.database, presenter, match)
        page = self._pages.page()
        if self._cut_short == "blocked":
            page = Page(public_scene(presenter, match.table).text("table.blocked"), None, page.end)
        page = page._replace(is_full=page.is_full or bool(self._cut_short))
        self._composed = match, page
        if page.is_full and not self.needs_sending:
            return Screen(content=page.content, cards=(page.card,) if page.card else ())
        table = channel_screen(presenter, match, pictures=pictures, has_page=self.services.has_page)
        return replace(table, content=page.content)

    def has_news(self) -> bool:
        _, page = self._composed
        return page.end != self.place.shown_to and not page.is_full

    def gap(self) -> float:
        (match, page), shown = self._composed, self.delivered
        timers = [timer for timer in match.table.timers if timer.left is None]
        asks_nothing = shown and timers and all(timer in shown.table.timers for timer in timers)
        is_minor = asks_nothing and page.end == self.place.shown_to and not page.is_full
        return GAP_SECONDS * (_GAPS_FOR_A_MINOR_CHANGE if is_minor else 1)

    async def drawn(self) -> None:
        match, page = self._composed
        self.note(shown_to=page.end)
        if page.is_full:
            self.note(start=page.end)
            self._pages.turn_to(page.end)
            self.leave()
        else:
            self.delivered = match

    def move_down(self) -> None:
        """The moves stay where they are."""
        self._cut_short = "buried"
        self.wake()

    def leave(self) -> None:
        # An invitation has a control of this table too, and must not be taken for a page.
        self.note(after_id=max((self.place.after_id, *self.place.calls)), shown_to=self.place.start)
        self._cut_short, self._chatter = None, 0
        super().leave()

    async def lose(self) -> None:
        if not self._is_unshown:
            await self.owner.session.change(partial(upkeep.close, reason="lost"))
            self.venue = "lost"

    async def recover(self, error: discord.HTTPException) -> None:
        if error.code in errors.BLOCKED_BY_AUTOMOD:
            # If even the notice was blocked, the table itself is the cause: wait for a move.
            self.is_due |= self._cut_short != "blocked"
            self._cut_short = "blocked"
        elif self.owner.match.table.close_reason == "lost":
            await self.lose()
        else:
            await super().recover(error)
