"""The demo page's server: a cast of players, a live feed of what one sees, and their actions."""

import asyncio
import contextlib
import weakref
from importlib.resources import files
from typing import Literal

import msgspec
from aiohttp import WSMsgType, web
from msgspec import Struct

from bot.playground import payloads
from bot.playground.filling import NotPossibleError, Upload
from bot.playground.interactions import Interaction, NoAnswerError
from bot.playground.model import Channel, Json, Kind, Message
from bot.playground.person import Person, works_in
from bot.playground.rest import json_response
from bot.playground.server import StandIn
from bot.playground.world import Change

Language = Literal["en", "ja"]

_LOCALES = {"en": "en-US", "ja": "ja"}
_CHANNEL_NAMES = {"en": "game-night", "ja": "あそびば"}
_CAST = (
    {"face": "🦊", "en": "Fox", "ja": "きつね"},
    {"face": "🐰", "en": "Rabbit", "ja": "うさぎ"},
    {"face": "🐻", "en": "Bear", "ja": "くま"},
    {"face": "🐸", "en": "Frog", "ja": "かえる"},
    {"face": "🐼", "en": "Panda", "ja": "パンダ"},
    {"face": "🐧", "en": "Penguin", "ja": "ペンギン"},
)
_CONTENT_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Cache-Control": "no-cache",
}


class Reference(Struct, frozen=True):
    """A value that JSON cannot hold: a user, a channel or a file."""

    user: int | None = None
    channel: int | None = None
    filename: str = ""
    data: bytes = b""


Value = str | bool | int | float | Reference


class Look(Struct, frozen=True):
    """Whose eyes the page looks through. With no player, the first."""

    language: Language
    player: int = 0


class Action(Look, frozen=True, kw_only=True):
    do: Literal["type", "slash", "click", "submit"]
    channel: int = 0
    message: int = 0
    text: str = ""
    """What is typed, the command's name, or the control's custom id."""
    kind: Kind = Kind.BUTTON
    values: list[Value] | None = None
    answers: dict[str, Value | list[Value]] = {}


class Page:
    """Create it before the stand-in starts."""

    def __init__(self, standin: StandIn) -> None:
        self._standin = standin
        self.guild = standin.add_guild("Chabudai")
        self.players = [
            standin.add_person(role["en"], self.guild, manager=role is _CAST[0]) for role in _CAST
        ]
        self._language = ""
        self._speak("en")
        self._modals: dict[Person, Interaction] = {}
        self._sockets: weakref.WeakSet[web.WebSocketResponse] = weakref.WeakSet()
        router = standin.app.router
        router.add_get("/", _static)
        router.add_get(r"/{name:[a-z]+\.(?:css|js|svg)}", _static)
        router.add_get("/live", self._live)
        router.add_post("/act", self._act)
        standin.app.on_shutdown.append(self._close_sockets)

    async def _close_sockets(self, _: web.Application) -> None:
        await asyncio.gather(*(socket.close() for socket in self._sockets))

    def _speak(self, language: Language) -> None:
        """There is one server, so the language is that of the page that was used last."""
        if language == self._language:
            return
        self._language = language
        for player, role in zip(self.players, _CAST, strict=True):
            player.name, player.locale = role[language], _LOCALES[language]
        self.guild.channel.name = _CHANNEL_NAMES[language]
        self._standin.set_locale(self.guild, _LOCALES[language])
        self._standin.announce("channels")

    def _player(self, player_id: int) -> Person:
        return next((player for player in self.players if player.id == player_id), self.players[0])

    def _channels(self) -> list[Channel]:
        return [place for top in self.guild.channels for place in (top, *top.threads)]

    # The live feed

    def _stage(self, me: Person) -> Json:
        standin = self._standin
        return {
            "type": "stage",
            "ready": standin.bot_is_ready,
            "me": str(me.id),
            "dm": str(me.dm.id),
            "bot": payloads.user(standin.bot),
            "players": [
                {"id": str(p.id), "name": p.name, "face": role["face"]}
                | {"manager": p in self.guild.managers}
                for p, role in zip(self.players, _CAST, strict=True)
            ],
            "channels": [payloads.channel(channel) for channel in self._channels()],
            "commands": [
                command | {"in_dm": works_in(command, me.dm)}
                for command in standin.commands.values()
                if _may_use(command, self.guild.channel.permissions_of(me))
            ],
        }

    def _everything(self, me: Person) -> list[Json]:
        seen = [_shown(m, me) for channel in (*self._channels(), me.dm) for m in me.sees(channel)]
        return [self._stage(me), {"type": "history", "messages": seen}]

    def _news(self, change: Change, me: Person) -> list[Json]:
        message = change.message
        if message is None:
            return [self._stage(me)]
        if message.is_visible_to(me):
            return [{"type": change.kind, "message": _shown(message, me)}]
        if change.kind == "create" and (recipient := message.channel.recipient):
            return [{"type": "mail", "player": str(recipient.id)}]
        return []

    async def _live(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False, heartbeat=30, timeout=1)
        await socket.prepare(request)
        self._sockets.add(socket)
        outbox: asyncio.Queue[list[Json]] = asyncio.Queue()
        me: Person | None = None

        async def write() -> None:
            with contextlib.suppress(ConnectionError):
                while True:
                    for update in await outbox.get():
                        await socket.send_frame(msgspec.json.encode(update), WSMsgType.TEXT)

        def watch(change: Change) -> None:
            if me:
                outbox.put_nowait(self._news(change, me))

        writer = asyncio.create_task(write())
        unsubscribe = self._standin.subscribe(watch)
        try:
            with contextlib.suppress(msgspec.DecodeError):
                async for frame in socket:
                    if frame.type is WSMsgType.TEXT:
                        look = msgspec.json.decode(frame.data, type=Look, strict=False)
                        self._speak(look.language)
                        me = self._player(look.player)
                        outbox.put_nowait(self._everything(me))
        finally:
            unsubscribe()
            writer.cancel()
        return socket

    # Actions

    async def _act(self, request: web.Request) -> web.Response:
        try:
            action = msgspec.json.decode(await request.read(), type=Action, strict=False)
            self._speak(action.language)
            player = self._player(action.player)
            answer = await self._perform(player, action)
        except (msgspec.DecodeError, NotPossibleError) as error:
            return json_response({"error": "impossible", "detail": str(error)}, 400)
        except NoAnswerError:
            return json_response({"error": "unanswered"}, 504)
        if answer and answer.modal:
            self._modals[player] = answer
        return json_response({"modal": answer and answer.modal})

    async def _perform(self, player: Person, action: Action) -> Interaction | None:
        answers = {name: self._resolve(value) for name, value in action.answers.items()}
        if action.do == "submit":
            opened = self._modals.get(player)
            if not (opened and opened.modal and opened.modal["custom_id"] == action.text):
                raise NotPossibleError("that form is no longer open")
            return await player.submit(opened, answers)
        channel = self._channel(action.channel)
        if action.do == "type":
            player.type(channel, action.text)
            return None
        if action.do == "slash":
            return await player.slash(channel, action.text, **answers)
        message = channel.posts.get(action.message) or channel.ephemerals.get(action.message)
        if message is None:
            raise NotPossibleError("that message is gone")
        values = None if action.values is None else [self._resolve(v) for v in action.values]
        return await player.use(message, action.text, values, action.kind)

    def _channel(self, channel_id: int) -> Channel:
        if channel_id not in self._standin.channels:
            raise NotPossibleError("that channel is gone")
        return self._standin.channels[channel_id]

    def _resolve(self, value: Value | list[Value]) -> object:
        if isinstance(value, list):
            return [self._resolve(item) for item in value]
        if not isinstance(value, Reference):
            return value
        if value.user:
            return self._player(value.user)
        return self._channel(value.channel) if value.channel else Upload(value.filename, value.data)


def _may_use(command: Json, permissions: int) -> bool:
    return not int(command.get("default_member_permissions") or 0) & ~permissions


def _shown(message: Message, me: Person) -> Json:
    invoked = message.invoked and {"user": str(message.invoked[0].id), "name": message.invoked[1]}
    return payloads.message(message, origin="") | {"invoked": invoked, "pings": message.pings(me)}


async def _static(request: web.Request) -> web.Response:
    name = request.match_info.get("name", "index.html")
    file = files(__package__) / "static" / name
    if not file.is_file():
        raise web.HTTPNotFound
    kind = _CONTENT_TYPES.get(name.rpartition(".")[2], "image/svg+xml")
    return web.Response(
        body=file.read_bytes(), content_type=kind, charset="utf-8", headers=_HEADERS
    )
