"""The stand-in as one object: its world, served on a loopback port."""

from typing import Self

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.playground import limits, payloads
from bot.playground.faults import Faults, Traffic
from bot.playground.interactions import TOKEN_SECONDS, Interactions
from bot.playground.model import SLASH_COMMAND, Channel, Guild
from bot.playground.person import Person
from bot.playground.rest import Rest
from bot.playground.routes import Routes
from bot.playground.world import World

_HOST = "127.0.0.1"
_INLINE = ("image/png", "image/jpeg", "image/gif", "image/webp")


class StandIn(World):
    """Use as `async with StandIn() as discord`, and point a bot at `api_url` and `gateway_url`.

    Each channel keeps its `history` most recently changed messages, and as many ephemeral ones.
    Without `keep_files`, the bot's uploads are measured and dropped.
    """

    def __init__(
        self,
        *,
        port: int = 0,
        faults: Faults | None = None,
        history: int = 500,
        keep_files: bool = True,
        answer_seconds: float = 3,
    ) -> None:
        super().__init__(faults, history, keep_files)
        self._port = port
        self._interactions = Interactions(answer_seconds)
        self.app = web.Application(
            middlewares=[self._only_from_here], client_max_size=limits.REQUEST_BYTES
        )
        Rest(self, Routes(self, self._interactions)).add_to(self.app)
        for path in ("/gateway", "/gateway/"):
            self.app.router.add_get(path, self.gateway.serve)
        self.app.router.add_get("/attachments/{id:[0-9]{1,20}}/{name}", self._download)
        self._runner = web.AppRunner(self.app, access_log=None, shutdown_timeout=1)

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, _HOST, self._port, backlog=1024).start()
        except OSError:
            await self._runner.cleanup()
            raise
        self._port = self._runner.addresses[0][1]
        self.url = f"http://{_HOST}:{self._port}"
        return self

    async def __aexit__(self, *_: object) -> None:
        self.gateway.close()
        await self._runner.cleanup()

    def add_person(
        self, name: str, *guilds: Guild, locale: str = "en-US", manager: bool = False
    ) -> Person:
        person = Person(self, self._interactions, next(self._fixed_ids), name)
        person.locale = locale
        for guild in guilds:
            person.join(guild, manager=manager)
        self._add_user(person)
        return person

    @property
    def bot_is_ready(self) -> bool:
        is_synced = any(command["type"] == SLASH_COMMAND for command in self.commands.values())
        return is_synced and self.gateway.all_connected

    async def wait_for_bot(self, timeout: float = 60) -> None:
        """Until commands are synced and every shard is connected."""
        await self.until(lambda: self.bot_is_ready, timeout)

    def age_tokens(
        self, seconds: float = TOKEN_SECONDS + 60, *, only_in: Channel | None = None
    ) -> None:
        """Make every interaction answered so far that much older."""
        self._interactions.age(seconds, only_in)

    def reset_traffic(self) -> None:
        self.traffic = Traffic()

    @web.middleware
    async def _only_from_here(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Keep other sites out, whether they call directly or rebind a name to loopback."""
        suffix = "" if self._port == 80 else f":{self._port}"
        host = request.headers.get("Host", "").lower()
        own = f"http://{host}"
        if host not in (_HOST + suffix, "localhost" + suffix):
            raise web.HTTPForbidden(text=f"Use {self.url}/")
        if request.headers.get("Origin", own) != own:
            raise web.HTTPForbidden(text="Requests from other sites are refused.")
        return await handler(request)

    async def _download(self, request: web.Request) -> web.Response:
        file = self.files.get(int(request.match_info["id"]))
        if file is None:
            raise web.HTTPNotFound
        kind = payloads.attachment(file, self.url)["content_type"]
        # An uploaded page must never run as this origin.
        headers = {"X-Content-Type-Options": "nosniff", "Cache-Control": "max-age=86400"}
        content_type = kind if kind in _INLINE else "application/octet-stream"
        return web.Response(body=file.data, content_type=content_type, headers=headers)
