"""Messages that notify one player, which an edit of their panel cannot do."""

import logging
from contextlib import suppress

import discord

from bot.messages.notices import mute_button
from bot.messages.panel import Panel
from bot.screens.scene import table_control
from bot.store import nudges
from bot.tables.log import Note
from bot.tables.model import Timer
from bot.tables.names import thread_title
from bot.tables.timers import warning_seconds
from bot.ui.markup import day_and_time
from bot.ui.screen import Button, Screen, mentioning
from bot.ui.text import Text, duration
from bot.wire import errors
from bot.wire.budget import Ticket, Urgency
from bot.wire.errors import unless_refused
from bot.wire.tokens import EditToken
from engine.options import SLOW_SECONDS

log = logging.getLogger(__name__)

# Someone who acted this recently is still looking, and needs no notification.
LOOKING_SECONDS = 25.0
# A message would move the buttons under the finger of someone who is tapping.
_TAPPING_SECONDS, _CHOOSING_SECONDS = 10.0, 120.0
_IN_SIGHT_SECONDS = 600.0
_CALLS = {"woken": "woken", "reinvited": "woken", "joined": "company", "returned": "company"}


class Reminders:
    """One stands at a time: in the DM or, if the panel is out of reach, as a mention."""

    def __init__(self, panel: Panel) -> None:
        self._panel, self._owner, self._seat = panel, panel.owner, panel.seat
        self._api = panel.services.api
        self._token: EditToken | None = None
        """The one that sent the standing reminder, and so can delete it."""
        self.buzzed_at = panel.place.sent_at
        """When a new panel, or the pointer to one, last notified the player."""

    async def send_what_is_due(self) -> None:
        """Raises if a DM is refused as closed."""
        panel, table, timer = self._panel, self._owner.match.table, self._timer()
        is_unreached = panel.is_out_of_reach and not panel.is_set_aside
        if is_unreached and not panel.place.told_closed and table.is_open:
            await self._mention("closed" if panel.place.closed else "barred", "c")
            self.buzzed_at = panel.now()
            panel.note(told_closed=True)
        if panel.place.reminded_of != self._prompt_id():
            self._take_back()
        await self._call_back()
        await self._tell_of_a_stand_in()
        if timer:
            await self._remind(timer)
        # The edit of a panel is not enough where a manager has ended the match.
        is_gone = table.players[self._seat].absence == "left"
        if table.close_reason == "ended" and not panel.place.told_ended and not is_gone:
            await self._notify("ended", "e")
            panel.note(told_ended=True, reminder=None)

    def _timer(self) -> Timer | None:
        """Of the prompt that is worth a notification: a turn or, at a slow pace, any."""
        table = self._owner.match.table
        timer = table.timer_of(self._seat)
        if timer is None or table.is_asleep or not table.players[self._seat].is_present:
            return None
        if self._panel.is_set_aside:
            return None
        return timer if timer.required or timer.allowed >= SLOW_SECONDS else None

    def _prompt_id(self) -> int:
        return timer.prompt_id if (timer := self._timer()) else 0

    def _take_back(self) -> None:
        if reminder := self._panel.place.reminder:
            self._panel.discard(*reminder, self._token)
            self._panel.note(reminder=None)

    async def _remind(self, timer: Timer) -> None:
        """Announce a turn that follows a wait, and one that is near its end, each once."""
        panel, prompt_id = self._panel, timer.prompt_id
        has_waited = timer.started - max(panel.player.at, self.buzzed_at) > LOOKING_SECONDS
        if has_waited and prompt_id == self._prompt_id() != panel.place.reminded_of:
            await self._notify("your_turn" if timer.required else "your_answer", f"r{prompt_id}")
        moment, now = self._owner.session.warning_time(self._seat), panel.now()
        if moment and moment <= now and prompt_id == self._prompt_id() != panel.place.warned_of:
            has_begun = panel.player.at > timer.started
            if now - panel.player.at > (_CHOOSING_SECONDS if has_begun else _TAPPING_SECONDS):
                await self._notify("deadline", f"l{prompt_id}")
            panel.note(warned_of=prompt_id)

    async def _tell_of_a_stand_in(self) -> None:
        panel, player = self._panel, self._owner.match.table.players[self._seat]
        is_news = player.absence == "silent" and player.away_since > panel.place.told_away_since
        if is_news and self._owner.is_open:
            await self._notify("stood_in", f"s{player.away_since}")
            panel.note(told_away_since=player.away_since)

    async def _call_back(self) -> None:
        """Say that clocks are about to start, to all but whoever has caused that."""
        panel, table = self._panel, self._owner.match.table
        until = table.players[self._seat].called_until
        if until <= panel.place.called_until or table.status != "playing":
            return
        entries = reversed(self._owner.match.recent)
        notes = (note for entry in entries for note in entry.notes if note.kind in _CALLS)
        cause = next(notes, Note("woken"))
        waker = cause.seat
        sender_id = 0 if waker is None else table.players[waker].user_id
        nudge = panel.services.database, sender_id, [panel.user_id], f"{table.id} {until}"
        if waker != self._seat and (not sender_id or await nudges.take(*nudge, panel.now())):
            await self._notify(_CALLS[cause.kind], f"w{int(until) % 10**8}", sender_id)
            if panel.now() - panel.place.sent_at > _IN_SIGHT_SECONDS and not panel.place.closed:
                panel.move_down()
        panel.note(called_until=until)

    async def _notify(self, key: str, mark: str, sender_id: int = 0) -> None:
        """`sender_id` is the person who has caused it, if any."""
        panel, sent, token = self._panel, None, None
        if not panel.is_out_of_reach and panel.place.channel_id:
            sent, token = await self._send_dm(key, mark, sender_id)
        sent = sent or await self._mention(key, mark, sender_id)
        self._take_back()
        self._token = token
        panel.note(reminded_of=self._prompt_id(), reminder=sent)

    def _screen(self, key: str, text: Text, sender_id: int) -> Screen:
        table = self._owner.match.table
        timer = table.timer_of(self._seat)
        line = text(
            f"dm.{key}",
            game=thread_title(table, text),
            date=timer and day_and_time(table.shown_time(timer.deadline)),
            time=timer and duration(warning_seconds(timer), text),
        )
        back = Button(text("button.come_back"), table_control(table.id, "back"), "success")
        row = (back,) if key == "stood_in" else (mute_button(sender_id, text),) if sender_id else ()
        return Screen(content=line, rows=(row,) if row else ())

    def _nonce(self, mark: str) -> str:
        return f"{self._owner.id}-{self._seat}{mark}"

    async def _mention(self, key: str, mark: str, sender_id: int = 0) -> tuple[int, int] | None:
        table, channel_id = self._owner.match.table, self._owner.channel_id
        if not table.is_public:
            return None
        text = self._owner.presenter.catalog[table.language]
        told = self._screen(key, text, sender_id)
        how = (
            text("dm.tap_hand")
            if table.is_open and key not in ("closed", "barred", "stood_in")
            else ""
        )
        screen = mentioning([self._panel.user_id], told.content + how, *told.rows)
        with unless_refused():
            ticket = Ticket(Urgency.PROMPT)
            return channel_id, await self._api.send(channel_id, screen, self._nonce(mark), ticket)
        return None

    async def _send_dm(
        self, key: str, mark: str, sender_id: int
    ) -> tuple[tuple[int, int] | None, EditToken | None]:
        """Where it went unless Discord refused it, and the token that sent it, if one did."""
        panel, owner, channel_id = self._panel, self._owner, self._panel.place.channel_id
        language = panel.player.language or owner.match.table.players[self._seat].language
        screen = self._screen(key, owner.presenter.catalog[language], sender_id)
        if (token := panel.token) and token.is_valid(panel.now()):
            with suppress(errors.ThrottledError), unless_refused():
                sent = await self._api.follow_up(token, screen, 0)
                return (channel_id, sent.message_id), sent
        try:
            nonce, ticket = self._nonce(mark), Ticket(Urgency.PROMPT)
            message_id = await self._api.send(channel_id, screen, nonce, ticket, is_dm=True)
            return (channel_id, message_id), None
        except errors.NewDmsBarredError:
            pass
        except discord.HTTPException as error:
            if errors.is_passing(error) or error.code in errors.DMS_CLOSED:
                raise
            log.warning("A reminder of table %s was refused: %s", owner.id, error)
        return None, None
