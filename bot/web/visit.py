"""One open page: whose it is, the table that it shows, and keeping it current."""

import asyncio
from contextlib import suppress

import msgspec
from aiohttp import web

from bot.messages.services import Services
from bot.screens.presenter import Presenter
from bot.screens.scene import Scene
from bot.screens.touch import Touch
from bot.session.session import Session
from bot.session.sessions import Sessions
from bot.tables.match import Match
from bot.tables.model import Table
from bot.timing.jobs import Job
from bot.ui.text import LANGUAGES, SHARED
from bot.web.frames import Framer, page_text, welcome
from bot.web.passes import Pass
from bot.web.replies import Frame, Goodbye
from engine.game import RefusedError

_encode = msgspec.json.Encoder().encode


async def send(socket: web.WebSocketResponse, message: object) -> None:
    """A page that has gone gets the whole table again when it is back."""
    with suppress(ConnectionError):
        await socket.send_str(_encode(message).decode())


async def say_goodbye(socket: web.WebSocketResponse, code: str) -> None:
    why = "\n".join(page_text(SHARED, language)(f"refusal.{code}") for language in LANGUAGES)
    await send(socket, Goodbye(code=code, why=why))
    await socket.close()


class Visit:
    def __init__(
        self,
        services: Services,
        sessions: Sessions,
        socket: web.WebSocketResponse,
        held: Pass,
        match: Match,
    ) -> None:
        self._services, self._sessions, self.socket = services, sessions, socket
        self.held, self.match = held, match
        self.lobby: Table | None = None
        """Of a rematch that has not begun."""
        self.is_looking = False
        self.drawing = Job(services.tasks, self.draw)
        self._sent: Frame | None = None
        self._framer = Framer(self.presenter, self.touch)
        self._source: object = None
        """What the last frame was made from."""
        self._order = asyncio.Lock()

    @property
    def seat(self) -> int | None:
        return None if self.held.only_watches else self.match.table.seat_of(self.held.user_id)

    @property
    def session(self) -> Session:
        return self._sessions.of(self.match)

    @property
    def presenter(self) -> Presenter:
        return self._services.presenters[self.match.table.game]

    @property
    def touch(self) -> Touch:
        assert self.presenter.touch is not None
        return self.presenter.touch

    @property
    def scene(self) -> Scene:
        text = page_text(self.presenter.catalog, self.held.language)
        return Scene(self.match.table, text, self.seat)

    def follow(self, match: Match) -> None:
        if match.table.id == self.match.table.id and match.table.seq >= self.match.table.seq:
            self.match = match

    async def greet(self) -> None:
        await send(self.socket, welcome(self.presenter, self.touch, self.held.language))

    async def draw(self) -> None:
        """Send the table, unless the page has it as it is."""
        async with self._order:
            if self.drawing.phase == "stopped":
                return
            match, session, user_id = self.match, self.session, self.held.user_id
            timer = match.table.timer_of(self.seat)
            if session.is_on_page(user_id):
                session.shown(timer)
            source = match, self.lobby, self.held, timer and session.ends_at(timer)
            if source == self._source:
                return
            self._source = source
            with suppress(RefusedError):
                with self._services.writer.guard(match.table.id):
                    frame = self._framer.frame(session, match, self.scene, user_id, self.lobby)
                if frame != self._sent:
                    self._sent = frame
                    await send(self.socket, frame)

    def end(self, code: str) -> None:
        self.drawing.stop()
        self._services.tasks.spawn(say_goodbye(self.socket, code))
