"""The touch table's addresses: its files, signing in, and each page's socket."""

import asyncio
from pathlib import Path

from aiohttp import WSCloseCode, WSMsgType, web
from yarl import URL

from bot.inputs.rematches import Rematches
from bot.messages.services import Services
from bot.screens.scene import Scene
from bot.screens.standings import standings
from bot.session.sessions import Sessions
from bot.store.database import StorageError
from bot.tables.match import Match
from bot.ui.faces import draw_face
from bot.ui.screen import Picture
from bot.web import passes
from bot.web.inputs import PageInputs
from bot.web.listener import Listener, accept_socket
from bot.web.pages import Pages
from bot.web.visit import Visit, say_goodbye
from engine.game import RefusedError
from engine.regulars import REGULARS

FOLDER = Path(__file__).with_name("page")
_COOKIE = "chabudai"
_PASS = "/pass/{id:[0-9a-f]{16}}"


class Site:
    def __init__(self, services: Services, sessions: Sessions, rematches: Rematches) -> None:
        self._services, self._sessions = services, sessions
        self._url = URL(services.config.web.public_url)
        self.pages = Pages(services, sessions, rematches)
        self._inputs = PageInputs(services, sessions, self.pages, rematches)
        self._listener = Listener(services.config)

    async def start(self) -> None:
        router = self._listener.app.router
        router.add_get("/", self._index)
        router.add_post(f"{_PASS}/sign-in", self._sign_in)
        router.add_get(f"{_PASS}/socket", self._socket)
        router.add_get(f"{_PASS}/picture", self._picture)
        router.add_get(f"/faces/{{name:{'|'.join(REGULARS)}}}.png", self._face)
        # As in the source tree, so that tools follow the modules' imports as a browser does.
        router.add_static("/bot/web/page", FOLDER)
        for name, presenter in self._services.presenters.items():
            if presenter.touch:
                router.add_static(f"/cogs/{name}/page", presenter.touch.folder)
        self._listener.app.on_shutdown.append(self._close_sockets)
        await self._listener.start()

    async def stop(self) -> None:
        await self._listener.stop()

    async def _close_sockets(self, app: web.Application) -> None:
        restart = WSCloseCode.SERVICE_RESTART
        await asyncio.gather(*(v.socket.close(code=restart, drain=False) for v in self.pages.all()))

    async def _index(self, request: web.Request) -> web.FileResponse:
        return web.FileResponse(FOLDER / "index.html")

    async def _sign_in(self, request: web.Request) -> web.Response:
        pass_id, services = request.match_info["id"], self._services
        secret = (await request.read()).decode("ascii", "replace")
        try:
            spent = await passes.spend_link(
                services.database, pass_id, secret, services.clock.now()
            )
        except StorageError:
            return web.Response(status=web.HTTPServiceUnavailable.status_code)
        if spent is None:
            return web.Response(status=web.HTTPGone.status_code)
        response, (cookie, seconds) = web.Response(status=web.HTTPNoContent.status_code), spent
        # A path of its own lets one browser hold passes for several tables, or several people.
        response.set_cookie(
            _COOKIE,
            cookie,
            max_age=int(seconds),
            path=f"{self._url.raw_path.rstrip('/')}/pass/{pass_id}/",
            secure=self._url.scheme == "https",
            httponly=True,
            samesite="Strict",
        )
        return response

    async def _admit(self, request: web.Request) -> tuple[passes.Pass, Match]:
        services, cookie = self._services, request.cookies.get(_COOKIE, "")
        now = services.clock.now()
        if not (
            held := await passes.find(services.database, request.match_info["id"], cookie, now)
        ):
            raise RefusedError("signed_out")
        match = await services.writer.load(held.table_id)
        if not services.sharding.owns(match.table.guild_id):
            raise RefusedError("signed_out")
        return held, match

    async def _face(self, request: web.Request) -> web.Response:
        png = await self._services.api.pictures.png(
            Picture("", draw_face, (request.match_info["name"],))
        )
        return web.Response(body=png, content_type="image/png")

    async def _picture(self, request: web.Request) -> web.Response:
        """The one that ends the pass's match."""
        try:
            held, match = await self._admit(request)
        except (RefusedError, StorageError):
            raise web.HTTPNotFound from None
        presenter = self._services.presenters[match.table.game]
        scene = Scene(match.table, presenter.catalog[held.language])
        picture = match.outcome and standings(presenter, match.table, match.outcome, scene).picture
        if not picture:
            raise web.HTTPNotFound
        png = await self._services.api.pictures.png(picture)
        return web.Response(body=png, content_type="image/png", headers={"Vary": "Cookie"})

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        """It is accepted even to be refused, as a page cannot read why a handshake failed."""
        socket, visit = await accept_socket(request), None
        try:
            visit = Visit(self._services, self._sessions, socket, *await self._admit(request))
            await self.pages.enter(visit)
            self._listener.let_stay(request)
            async for message in socket:
                if message.type is not WSMsgType.TEXT:
                    break
                await self._inputs.hear(visit, message.data)
        except RefusedError as error:
            await say_goodbye(socket, error.refusal.code)
        except StorageError:
            await say_goodbye(socket, "storage")
        finally:
            if visit:
                self.pages.leave(visit)
        return socket
