"""The gateway: sessions, shards, intents, and replay after a lost connection."""

import asyncio
import contextlib
import secrets
from collections import deque
from typing import Literal, Protocol

import msgspec
from aiohttp import WSMsgType, web
from discord import Intents

from bot.playground import payloads
from bot.playground.faults import Faults, Traffic
from bot.playground.model import Guild, Json, User

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID_SESSION, _HELLO, _ACK = 0, 1, 2, 6, 9, 10, 11
_UNKNOWN_ERROR, _BAD_TOKEN, _BAD_SHARD, _DISALLOWED_INTENTS = 4000, 4004, 4010, 4014
_REPLAY_EVENTS = 5000
# A quicker reply can beat discord.py's note of having sent the heartbeat, and it then warns.
_ACK_SECONDS = 0.1

# Frames to send, in order. A number closes the connection with that code.
Outbox = asyncio.Queue[bytes | int]


def _frame(op: int, data: object = None) -> bytes:
    return msgspec.json.encode({"op": op, "d": data, "s": None, "t": None})


class Session:
    def __init__(self, shard: tuple[int, int], intents: Intents) -> None:
        self.id = secrets.token_hex(8)
        self.shard = shard
        self.intents = intents
        self.outbox: Outbox | None = None
        self.sequence = 0
        self.sent: deque[bytes] = deque(maxlen=_REPLAY_EVENTS)

    def serves(self, guild: Guild | None) -> bool:
        number, count = self.shard
        return number == ((guild.id >> 22) % count if guild else 0)

    def send(self, event: str, data: Json) -> None:
        self.sequence += 1
        frame = msgspec.json.encode({"op": _DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.sent.append(frame)
        if self.outbox:
            self.outbox.put_nowait(frame)

    def disconnect(self) -> None:
        if self.outbox:
            self.outbox.put_nowait(_UNKNOWN_ERROR)
            self.outbox = None


class Served(Protocol):
    """What the gateway needs of the world that it serves."""

    token: str
    bot: User
    guilds: dict[int, Guild]
    allows_message_content: bool
    faults: Faults
    traffic: Traffic

    @property
    def gateway_url(self) -> str: ...

    def announce(self, kind: Literal["bot"]) -> None: ...


class Gateway:
    def __init__(self, world: Served) -> None:
        self._world = world
        self._sessions: dict[str, Session] = {}
        self._outboxes: set[Outbox] = set()
        self.heartbeat_seconds = 41.25
        self.is_flowing = asyncio.Event()
        """While this is cleared, connections stay open and nothing arrives on them."""
        self.is_flowing.set()

    @property
    def connected_shards(self) -> set[int]:
        return {session.shard[0] for session in self._sessions.values() if session.outbox}

    @property
    def all_connected(self) -> bool:
        counts = {session.shard[1] for session in self._sessions.values() if session.outbox}
        return bool(counts) and self.connected_shards >= set(range(max(counts)))

    def sessions_for(self, guild: Guild | None) -> list[Session]:
        if guild and not guild.has_bot:
            return []
        return [session for session in self._sessions.values() if session.serves(guild)]

    def send(self, session: Session, event: str, data: Json) -> None:
        if self._world.faults.happens(self._world.faults.gateway_drop):
            session.disconnect()
        session.send(event, data)

    def dispatch(self, guild: Guild | None, event: str, data: Json) -> None:
        for session in self.sessions_for(guild):
            self.send(session, event, data)

    def drop(self, *, resumable: bool = True) -> None:
        """Break every connection. Events meanwhile are replayed only if it is resumable."""
        for session in self._sessions.values():
            session.disconnect()
        if not resumable:
            self._sessions.clear()

    def close(self) -> None:
        self.is_flowing.set()
        for outbox in self._outboxes:
            outbox.put_nowait(_UNKNOWN_ERROR)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        outbox = Outbox()
        outbox.put_nowait(_frame(_HELLO, {"heartbeat_interval": self.heartbeat_seconds * 1000}))
        self._outboxes.add(outbox)
        writer = asyncio.create_task(_write(socket, outbox, self.is_flowing))
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    self._receive(msgspec.json.decode(frame.data), outbox)
        finally:
            self._outboxes.discard(outbox)
            for session in self._sessions.values():
                if session.outbox is outbox:
                    session.outbox = None
            outbox.put_nowait(_UNKNOWN_ERROR)
            await writer
        return socket

    def _receive(self, frame: Json, outbox: Outbox) -> None:
        op, data = frame["op"], frame["d"]
        if op == _HEARTBEAT:
            asyncio.get_running_loop().call_later(_ACK_SECONDS, outbox.put_nowait, _frame(_ACK))
        elif op in (_IDENTIFY, _RESUME) and data["token"] != self._world.token:
            outbox.put_nowait(_BAD_TOKEN)
        elif op == _IDENTIFY:
            self._identify(data, outbox)
        elif op == _RESUME:
            self._resume(data, outbox)

    def _identify(self, data: Json, outbox: Outbox) -> None:
        world = self._world
        number, count = data.get("shard", (0, 1))
        intents = Intents.none()
        intents.value = data.get("intents", 0)
        if not 0 <= number < count:
            outbox.put_nowait(_BAD_SHARD)
            return
        if intents.message_content and not world.allows_message_content:
            outbox.put_nowait(_DISALLOWED_INTENTS)
            return
        world.traffic.identifies += 1
        session = Session((number, count), intents)
        session.outbox = outbox
        self._sessions = {
            old.id: old for old in self._sessions.values() if old.outbox or old.shard[0] != number
        } | {session.id: session}
        guilds = [g for g in world.guilds.values() if g.has_bot and session.serves(g)]
        ready = {
            "v": 10,
            "user": payloads.user(world.bot),
            "application": {"id": str(world.bot.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": world.gateway_url,
            "shard": session.shard,
        }
        session.send("READY", ready)
        for guild in guilds:
            session.send("GUILD_CREATE", payloads.guild(guild, world.bot) | {"unavailable": False})
        world.announce("bot")

    def _resume(self, data: Json, outbox: Outbox) -> None:
        session = self._sessions.get(data["session_id"])
        missed = session.sequence - (data["seq"] or 0) if session else -1
        if session is None or not 0 <= missed <= len(session.sent):
            outbox.put_nowait(_frame(_INVALID_SESSION, False))
            return
        self._world.traffic.resumes += 1
        session.disconnect()
        session.outbox = outbox
        for frame in list(session.sent)[len(session.sent) - missed :]:
            outbox.put_nowait(frame)
        session.send("RESUMED", {})
        self._world.announce("bot")


async def _write(socket: web.WebSocketResponse, outbox: Outbox, is_flowing: asyncio.Event) -> None:
    with contextlib.suppress(ConnectionError):
        while isinstance(frame := await outbox.get(), bytes):
            await is_flowing.wait()
            await socket.send_frame(frame, WSMsgType.TEXT)
        await socket.close(code=frame)
