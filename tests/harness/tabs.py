"""The touch table with no browser: a link, a cookie and a socket, as a page uses them."""

import asyncio
import itertools
import json
import socket
from contextlib import suppress

import aiohttp
import msgspec
from yarl import URL

from tests.harness.club import Club

_numbers = itertools.count()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def web_settings(**settings):
    listen = f"127.0.0.1:{free_port()}"
    return {"public_url": f"http://{listen}", "listen": listen, **settings}


def links_in(message):
    return [button["url"] for button in message.buttons if "url" in button]


class Tab:
    """It keeps all that it is sent, in `heard`."""

    def __init__(self, link, *, through=None, **options):
        """`through` is the address to connect to, if not the link's. `options` are aiohttp's."""
        url = URL(link)
        self.pass_id, _, self.secret = url.fragment.partition(".")
        self.origin, self.cookie = str(url.origin()), ""
        self.address = f"{through or str(url.with_fragment(None)).rstrip('/')}/pass/{self.pass_id}"
        self.heard, self.game, self.frame, self.goodbye = [], "", None, None
        self.on_frame = lambda frame: None
        self._options, self._socket, self._reading = options, None, None
        self._http = aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar())
        self._answers, self._pongs = {}, asyncio.Queue()

    @property
    def is_open(self):
        return self._reading is not None and not self._reading.done()

    @property
    def frames(self):
        return [message for message in self.heard if message["type"] == "Frame"]

    @property
    def view(self):
        return self.frame["view"]

    async def sign_in(self):
        headers, address = {"Origin": self.origin}, f"{self.address}/sign-in"
        async with self._http.post(
            address, data=self.secret, headers=headers, **self._options
        ) as reply:
            if "chabudai" in reply.cookies:
                self.cookie = reply.cookies["chabudai"].value
            return reply

    async def get(self, path):
        headers = {"Cookie": f"chabudai={self.cookie}"}
        async with self._http.get(f"{self.address}/{path}", headers=headers) as reply:
            return reply.status, await reply.read()

    async def connect(self, *, looking=True):
        await self.disconnect()
        self.goodbye = None
        self._socket = await self._http.ws_connect(
            f"{self.address}/socket",
            origin=self.origin,
            headers={"Cookie": f"chabudai={self.cookie}"},
            **self._options,
        )
        self._reading = asyncio.create_task(self._read())
        await self.look(on=looking)
        return self

    async def _read(self):
        async for raw in self._socket:
            if raw.type is not aiohttp.WSMsgType.TEXT:
                break
            self.heard.append(message := json.loads(raw.data))
            match message["type"]:
                case "Frame":
                    self.frame = message
                    self.on_frame(message)
                case "Welcome":
                    self.game = message["game"]
                case "Goodbye":
                    self.goodbye = message
                case "Pong":
                    self._pongs.put_nowait(message)
                case "Done" if waiting := self._answers.pop(message["id"], None):
                    waiting.set_result(message)

    async def _exchange(self, text, answer):
        """None if the socket closes first."""
        answer = asyncio.ensure_future(answer)
        with suppress(ConnectionError):
            await self._socket.send_str(text)
        try:
            await asyncio.wait([answer, self._reading], return_when="FIRST_COMPLETED", timeout=60)
            assert answer.done() or not self.is_open, f"nothing answers {text}"
            return answer.result() if answer.done() else None
        finally:
            answer.cancel()

    async def catch_up(self):
        if self.is_open:
            await self._exchange('{"type":"Ping"}', self._pongs.get())

    async def look(self, *, on):
        with suppress(ConnectionError):
            await self._socket.send_json({"type": "Looking", "on": on})
        await self.catch_up()

    async def send_text(self, text, answer_id=""):
        answer = self._answers[answer_id] = asyncio.get_running_loop().create_future()
        return await self._exchange(text, answer)

    async def send(self, kind, **fields):
        message = {"type": kind, "id": str(next(_numbers)), "table": self.frame["table"], **fields}
        return await self.send_text(msgspec.json.encode(message).decode(), message["id"])

    async def act(self, request, **fields):
        return await self.send(
            "Act", **{"prompt": self.frame["prompt"], "request": request} | fields
        )

    async def ask(self, question):
        return await self.send("Ask", prompt=self.frame["prompt"], question=question)

    async def command(self, name):
        return await self.send("Command", name=name)

    async def disconnect(self):
        if self._socket:
            await self._socket.close()
            await self._reading

    async def close(self):
        await self.disconnect()
        await self._http.close()


class TouchClub(Club):
    """A club with the touch table on."""

    def __init__(self, folder, *, web=(), **options):
        super().__init__(folder, web=web_settings(**dict(web)), **options)
        self.tabs = []

    async def wait(self, seconds):
        await super().wait(seconds)
        for tab in self.tabs:
            await tab.catch_up()

    async def links(self, person, table_id):
        """By the button on their panel or, for an onlooker, on the channel's table."""
        control = f"touch:{table_id}"
        places = (person.dm, self.channel, *self.channel.threads)
        seen = (message for place in places for message in reversed(person.sees(place)))
        message = next(m for m in seen if control in str(m.components))
        return links_in(await (await self.click(person, message, control)).reply())

    def new_tab(self, link):
        self.tabs.append(tab := Tab(link))
        self._stack.push_async_callback(tab.close)
        return tab

    async def open(self, person, table_id, *, shared=False):
        tab = self.new_tab((await self.links(person, table_id))[shared])
        await tab.sign_in()
        return await self.do(tab.connect())
