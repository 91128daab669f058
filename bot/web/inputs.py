"""Carries out what a page asks for, and answers."""

import logging
from functools import partial

from cachetools import TTLCache

from bot.inputs.place import place_of_table
from bot.inputs.rematches import Rematches
from bot.messages.services import Services
from bot.session.sessions import Sessions
from bot.store import people
from bot.store.database import StorageError, storage_refusal
from bot.tables import absence, lobby, play
from bot.timing.downtime import STORAGE
from bot.web import protocol
from bot.web.pages import Pages
from bot.web.protocol import Act, Ask, Command, Hint, Looking, Numbered, Ping, Speak, Stamp
from bot.web.replies import Done, Pong
from bot.web.visit import Visit, send
from bot.wire.waits import Throttle
from engine.game import Refusal, RefusedError

log = logging.getLogger(__name__)

_FLOOD = 5
"""A page that sends this many times the limit is cut off."""
_KEPT_ANSWERS, _KEPT_SECONDS = 20_000, 3600


class PageInputs:
    def __init__(
        self, services: Services, sessions: Sessions, pages: Pages, rematches: Rematches
    ) -> None:
        self._services, self._sessions = services, sessions
        self._pages, self._rematches = pages, rematches
        most, clock = services.config.limits.clicks_per_second, services.clock
        self._throttle, self._flood = Throttle(most, clock), Throttle(_FLOOD * most, clock)
        self._taken: TTLCache[int, Refusal] = TTLCache(_KEPT_ANSWERS, _KEPT_SECONDS, clock.now)
        """What a repeat of each message is told."""

    async def hear(self, visit: Visit, text: str) -> None:
        user_id, message_id = visit.held.user_id, ""
        if visit.drawing.phase == "stopped":
            return
        if not self._flood.admits(user_id):
            visit.end("too_fast")
            return
        try:
            message = protocol.read(text)
            if isinstance(message, Ping):
                await send(visit.socket, Pong(now=self._services.clock.now()))
                return
            if isinstance(message, Looking):
                self._pages.set_looking(visit, on=message.on)
                return
            message_id = message.id
            if not self._throttle.admits(user_id):
                raise RefusedError("too_fast")
            done = Done(id=message_id, answer=await self._take_once(visit, message))
        except RefusedError as error:
            refusal = error.refusal
            why = visit.presenter.narrator.explain(refusal, visit.scene.text)
            done = Done(id=message_id, code=refusal.code, why=why, details=refusal.details)
        # So that a page never hears that a move is done while it still shows the table before.
        await visit.draw()
        await send(visit.socket, done)

    async def _take_once(self, visit: Visit, message: Numbered) -> object:
        key = hash((visit.held.id, message.id))
        if isinstance(message, Ask | Hint):
            return await self._take(visit, message)
        if earlier := self._taken.get(key):
            raise RefusedError(earlier.code, **earlier.details)
        self._taken[key] = Refusal("repeated")
        try:
            return await self._take(visit, message)
        except RefusedError as error:
            self._taken[key] = error.refusal
            raise

    async def _take(self, visit: Visit, message: Numbered) -> object:
        try:
            return await self._carry_out(visit, message)
        except RefusedError:
            raise
        except StorageError as error:
            log.warning("A request was refused: %s", error)
            self._services.downtime.begin(STORAGE)
            raise RefusedError(storage_refusal(error)) from None
        except Exception:
            log.exception("A request from a page failed")
            raise RefusedError("failed") from None

    async def _carry_out(self, visit: Visit, message: Numbered) -> object:
        user_id, table = visit.held.user_id, visit.match.table
        if isinstance(message, Speak):
            visit.held = visit.held._replace(language=message.language)
            await self._pages.save(visit)
            await visit.greet()
            return None
        if message.table != table.id:
            raise RefusedError("stale")
        visit.follow(await self._services.writer.load(table.id))
        if visit.match.table.seat_of(user_id) != visit.seat:
            raise RefusedError("not_seated")
        if visit.seat is not None:
            await self._sessions.rouse(visit.match.table)
            self._pages.set_looking(visit, on=True)
            visit.session.active(user_id)
        match message:
            case Act():
                await self._act(visit, message)
            case Ask():
                return self._answer(visit, message)
            case Hint():
                match, (view, found) = await visit.session.hint(user_id, message.prompt)
                visit.follow(match)
                return visit.touch.hint(found, view, visit.scene)
            case Stamp(name=name):
                now = self._services.clock.now()
                await visit.session.change(partial(play.stamp, user_id=user_id, name=name, now=now))
            case Command():
                await self._obey(visit, message)
        return None

    async def _act(self, visit: Visit, message: Act) -> None:
        user_id = visit.held.user_id
        request = protocol.read_as(message.request, visit.match.game.request_type)
        if not message.prompt and not isinstance(request, visit.touch.any_time):
            raise RefusedError("stale")
        visit.follow(await visit.session.act(user_id, message.prompt, request))
        for flag, on in visit.touch.preferences(request).items():
            await people.set_preference(self._services.database, user_id, flag, on=on)

    def _answer(self, visit: Visit, message: Ask) -> object:
        match, touch = visit.match, visit.touch
        seat = play.acting_seat(match, visit.held.user_id, message.prompt)
        visit.session.pending(seat, message.prompt, None)
        if message.question is None:
            return None
        question = protocol.read_as(message.question, touch.question_type)
        answer = touch.answer(
            match.view(seat), visit.scene, question, self._services.words_at(match)
        )
        visit.session.pending(seat, message.prompt, answer.pending)
        return answer.shown

    async def _obey(self, visit: Visit, command: Command) -> None:
        match, user_id, now = visit.match, visit.held.user_id, self._services.clock.now()
        table, writer = match.table, self._services.writer
        player = table.players[play.seat_of(match, user_id)]
        if command.name in ("rematch", "challenge"):
            place = place_of_table(table)
            following, is_new = await self._rematches.seat(player, table, place, command.name)
            self._pages.go_on(visit, following)
            if is_new:
                self._services.tasks.spawn(self._rematches.offer(player, table, following.table))
        elif command.name in ("start", "no_rematch"):
            if visit.lobby is None:
                raise RefusedError("stale")
            edit = lobby.start if command.name == "start" else lobby.leave
            await writer.change(visit.lobby.id, partial(edit, user_id=user_id))
        elif command.name == "leave":
            await writer.change(table.id, partial(absence.leave, user_id=user_id))
        else:
            change = absence.call_break if command.name == "pause" else absence.come_back
            await writer.change(table.id, partial(change, user_id=user_id, now=now))
