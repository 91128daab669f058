"""The one port that the bot opens, and what every answer from it has in common."""

import asyncio
import hmac
from collections.abc import Awaitable, Callable
from contextlib import suppress

from aiohttp import web
from yarl import URL

from bot.config import Config
from bot.config.addresses import host_and_port
from bot.config.sharding import Sharding
from bot.terminal import say
from bot.terminal.errors import ExplainedError
from bot.web.protocol import MOST_BYTES

STRANGER_SECONDS = 30.0
"""How long a connection can stay open without being a signed-in page."""
_HEARTBEAT_SECONDS = 10.0

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


def origin_of(config: Config) -> str:
    return str(URL(config.web.public_url).origin())


def proof(config: Config, challenge: str) -> str:
    """What only this bot, with these shards, can answer."""
    about = f"touch table {Sharding.of(config.discord).ids} {challenge}"
    return hmac.new(config.discord.token.encode(), about.encode(), "sha256").hexdigest()


async def accept_socket(request: web.Request) -> web.WebSocketResponse:
    # With no compression, the size of a frame tells nothing of a secret in it.
    socket = web.WebSocketResponse(
        timeout=1, heartbeat=_HEARTBEAT_SECONDS, max_msg_size=MOST_BYTES, compress=False
    )
    await socket.prepare(request)
    return socket


class _TurnedAway(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


class Listener:
    """By itself it answers only the doctor. Add routes to `app` before `start`."""

    def __init__(self, config: Config) -> None:
        self._config, self._origin = config, origin_of(config)
        self.app = web.Application(client_max_size=MOST_BYTES, middlewares=[self._guard])
        self.app.on_response_prepare.append(self._add_headers)
        self.app.router.add_get("/check", self._prove)
        self._runner = web.AppRunner(self.app, access_log=None, shutdown_timeout=2)
        self._server: asyncio.Server | None = None
        self._strangers: dict[object, asyncio.TimerHandle] = {}

    async def start(self) -> None:
        await self._runner.setup()
        listen = self._config.web.listen
        try:
            loop = asyncio.get_running_loop()
            self._server = await loop.create_server(self._accept, *host_and_port(listen))
        except OSError as error:
            await self._runner.cleanup()
            cause = error.strerror
            raise ExplainedError(say("web.cannot_listen", listen=listen, cause=cause)) from None

    async def stop(self) -> None:
        if self._server:
            self._server.close()
            self._server = None
            await self._runner.cleanup()
        for alarm in self._strangers.values():
            alarm.cancel()

    def _accept(self) -> asyncio.BaseProtocol:
        server = self._runner.server
        if server is None or len(server.connections) >= self._config.web.max_connections:
            return _TurnedAway()
        connection = server()
        loop = asyncio.get_running_loop()
        self._strangers[connection] = loop.call_later(STRANGER_SECONDS, self._drop, connection)
        return connection

    def _drop(self, connection: web.RequestHandler) -> None:
        del self._strangers[connection]
        if connection.transport:
            connection.transport.abort()

    def let_stay(self, request: web.Request) -> None:
        if alarm := self._strangers.pop(request.protocol, None):
            alarm.cancel()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Another site's page can make a browser post or open a socket, but not lie about that."""
        is_only_reading = request.method in ("GET", "HEAD") and "Upgrade" not in request.headers
        if not is_only_reading and request.headers.get("Origin") != self._origin:
            raise web.HTTPForbidden
        response = await handler(request)
        # A proxy must not reuse a connection that is about to be dropped as a stranger's.
        response.force_close()
        return response

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        sockets = self._origin.replace("http", "ws", 1)
        policy = (
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            f"connect-src 'self' {sockets}; base-uri 'none'; form-action 'none'; "
            "frame-ancestors 'none'; require-trusted-types-for 'script'"
        )
        response.headers.update(
            {
                "Content-Security-Policy": policy,
                "Cache-Control": "no-cache",
                "Referrer-Policy": "same-origin",
                "X-Content-Type-Options": "nosniff",
                "X-Robots-Tag": "noindex",
                "Server": "chabudai",
            }
        )

    async def _prove(self, request: web.Request) -> web.WebSocketResponse:
        socket = await accept_socket(request)
        with suppress(TypeError, ConnectionError):
            await socket.send_str(proof(self._config, await socket.receive_str()))
        await socket.close()
        return socket
