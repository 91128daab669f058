"""The REST API's transport: tokens, bodies, injected faults and rate limits."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

import msgspec
from aiohttp import web

from bot.playground.errors import ApiError, Code, RateLimitError, refusal
from bot.playground.faults import Bucket, Faults
from bot.playground.messages import Call, Handler
from bot.playground.model import Attachment, Channel
from bot.playground.routes import Routes
from bot.playground.world import World

_CHANNEL_WRITE = re.compile(r"(POST|PATCH|DELETE) /channels/\{channel\}/messages(/\{message\})?$")
_MOST_TOKENS = 20_000


class RateLimits:
    """Only the global one and the ban are published; the rest are reported."""

    def __init__(self) -> None:
        self.everywhere = Bucket(50, 1)
        self.refusals = Bucket(10_000, 600)
        """Replies of 401, 403 and 429. An address that uses them up is banned."""
        self._channels: defaultdict[str, Bucket] = defaultdict(lambda: Bucket(5, 5))
        self._tokens: defaultdict[str, Bucket] = defaultdict(lambda: Bucket(5, 2))
        self._token_posts: defaultdict[Channel, Bucket] = defaultdict(lambda: Bucket(30, 60))

    def of_counted(self, route: str, channel_id: str) -> list[Bucket]:
        return [self._channels[channel_id]] if _CHANNEL_WRITE.match(route) else []

    def of_token(self, method: str, token: str, channel: Channel, faults: Faults) -> list[Bucket]:
        if len(self._tokens) > _MOST_TOKENS:
            del self._tokens[next(iter(self._tokens))]
        is_post = method == "POST" or (method == "PATCH" and faults.token_edits_count)
        return [self._tokens[token], *[self._token_posts[channel]] * is_post]


_BASE = "/api/v10"
_EXEMPT = re.compile(r"\w+ /(interactions|webhooks)/")
_IN_PLAY = re.compile(r"\w+ /(interactions|webhooks|channels|users/@me/channels)")
_INVALID = (401, 403, 429)
# Without such headers, discord.py sends one request at a time on each route.
_NO_LIMIT = {
    "X-RateLimit-Limit": "1000",
    "X-RateLimit-Remaining": "999",
    "X-RateLimit-Reset-After": "1",
}


def json_response(data: object, status: int = 200) -> web.Response:
    """With no charset in the content type, or discord.py would take it for text."""
    body = msgspec.json.encode(data)
    return web.Response(body=body, status=status, content_type="application/json")


def _error_response(error: ApiError) -> web.Response:
    if isinstance(error, RateLimitError):
        return _too_many(error.seconds, "shared", error.code)
    return json_response({"code": error.code, "message": str(error)}, error.status)


def _too_many(wait: float, scope: str, code: int = 0) -> web.Response:
    everywhere = scope == "global"
    body = {"message": "You are being rate limited.", "retry_after": wait, "global": everywhere}
    body |= {"code": code} if code else {}
    response = json_response(body, 429)
    # Without Via, discord.py takes a 429 for a ban.
    response.headers.update(
        {"Via": "1.1 stand-in", "Retry-After": str(int(wait) + 1), "X-RateLimit-Scope": scope}
    )
    if everywhere:
        response.headers["X-RateLimit-Global"] = "true"
    return response


def _form_parts(content_type: str, body: bytes) -> Iterator[tuple[str, str, bytes]]:
    """Each part's name, file name and data. aiohttp's reader would cost more than the bot does."""
    boundary = content_type.partition("boundary=")[2].strip('"')
    _, *parts, end = (b"\r\n" + body).split(f"\r\n--{boundary}".encode())
    if not end.startswith(b"--"):
        raise ValueError("the form is cut short")
    for part in parts:
        head, _, data = part.partition(b"\r\n\r\n")
        names = dict(re.findall(r'(\w+)="([^"]*)"', head.decode()))
        yield names.get("name", ""), names.get("filename", ""), data


class Rest:
    def __init__(self, world: World, routes: Routes) -> None:
        self._world = world
        self._routes = routes
        self._limits = RateLimits()

    def add_to(self, app: web.Application) -> None:
        for route, handler in self._routes.table().items():
            method, path = route.split()
            app.router.add_route(method, _BASE + path, partial(self._serve, route, handler))
        app.router.add_route("*", _BASE + "/{rest:.*}", partial(self._serve, "* unknown", _unknown))

    async def _serve(self, route: str, handler: Handler, request: web.Request) -> web.Response:
        world = self._world
        try:
            call = await self._read(request)
        except (ValueError, ConnectionError):  # also when the bot dies halfway through an upload
            return _error_response(refusal(Code.INVALID_FORM_BODY, "unreadable body"))
        if delay := world.faults.one_way_delay():
            await asyncio.sleep(delay)
        await world.faults.wait_if_stalled(_line(request))
        if _EXEMPT.match(route):
            world.traffic.exempt += 1
        else:
            world.traffic.counted += 1
            if (channel_id := call.path.get("channel", "")).isdecimal():
                world.traffic.counted_in[int(channel_id)] += 1
        response = self._turn_away(route, request)
        if response is None:
            response = self._within_limits(route, handler, request, call)
        if response.status in _INVALID and response.headers.get("X-RateLimit-Scope") != "shared":
            self._limits.refusals.take()
        world.traffic.routes[route] += 1
        world.traffic.statuses[response.status] += 1
        if delay:
            await asyncio.sleep(delay)
        return response

    async def _read(self, request: web.Request) -> Call:
        raw = await request.read()
        uploads: dict[str, Attachment] = {}
        if request.content_type == "multipart/form-data":
            parts, raw = _form_parts(request.headers["Content-Type"], raw), b""
            for name, filename, data in parts:
                if index := re.fullmatch(r"files\[(\d+)\]", name):
                    keep, traffic = self._world.keep_files, self._world.traffic
                    traffic.uploads += 1
                    traffic.uploaded_bytes += len(data)
                    uploads[index[1]] = self._world.new_file(filename or "file", data, keep=keep)
                elif name == "payload_json":
                    raw = data
        return Call(request.match_info, request.query, msgspec.json.decode(raw or b"{}"), uploads)

    def _turn_away(self, route: str, request: web.Request) -> web.Response | None:
        faults, is_counted = self._world.faults, not _EXEMPT.match(route)
        if faults.is_banned or (faults.enforce_limits and self._limits.refusals.left < 0):
            return web.Response(status=429, text="error code: 1015")
        if faults.is_down:
            return web.Response(status=503, text="upstream connect error")
        if is_counted and request.headers.get("Authorization") != f"Bot {self._world.token}":
            return _error_response(refusal(Code.UNAUTHORIZED))
        if is_counted and faults.enforce_limits and not self._limits.everywhere.take():
            self._world.traffic.over_limit += 1
            return _too_many(self._limits.everywhere.reset_after, "global")
        return None

    def _buckets(self, route: str, call: Call) -> list[Bucket]:
        faults, (method, path) = self._world.faults, route.split()
        if not faults.enforce_limits:
            return []
        token = call.path.get("token", "")
        if path.startswith("/webhooks/") and (channel := self._routes.channel_of_token(token)):
            return self._limits.of_token(method, token, channel, faults)
        return self._limits.of_counted(route, call.path.get("channel", ""))

    def _within_limits(
        self, route: str, handler: Handler, request: web.Request, call: Call
    ) -> web.Response:
        buckets = self._buckets(route, call)
        if full := next((bucket for bucket in buckets if not bucket.take()), None):
            self._world.traffic.over_limit += 1
            response = _too_many(full.reset_after, "user")
        else:
            response = self._attempt(route, handler, request, call)
        tightest = min(buckets, key=lambda bucket: bucket.left, default=None)
        response.headers.update(tightest.headers("writes") if tightest else _NO_LIMIT)
        return response

    def _attempt(
        self, route: str, handler: Handler, request: web.Request, call: Call
    ) -> web.Response:
        line = _line(request)
        fault = self._world.faults.draw(line, at_random=bool(_IN_PLAY.match(route)))
        if fault and not fault.after:
            return _error_response(fault.error)
        try:
            result = _call(handler, call)
            response = web.Response(status=204) if result is None else json_response(result)
        except ApiError as error:
            name = line if handler is _unknown else route
            self._world.traffic.refusals.append((name, error.code, str(error)))
            response = _error_response(error)
        return _error_response(fault.error) if fault else response


def _line(request: web.Request) -> str:
    return f"{request.method} {request.path.removeprefix(_BASE)}"


def _call(handler: Handler, call: Call) -> object:
    try:
        return handler(call)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise refusal(Code.INVALID_FORM_BODY, f"malformed request ({error!r})") from error


def _unknown(_: Call) -> None:
    raise refusal(Code.NOT_FOUND, "the stand-in does not serve this route")
