"""The real bot and cogs on a real SQLite file, against the stand-in, with a manual clock.

Each action returns once the bot has finished everything that it set off.
"""

import asyncio
from contextlib import AsyncExitStack, suppress
from unittest.mock import patch

import yarl

from bot.client import Chabudai
from bot.messages import showing
from bot.playground import StandIn
from bot.store.opening import open_database
from bot.tables import queries
from engine.words.referee import open_referee
from tests.harness.clock import ManualClock
from tests.harness.setup import config_for_tests, repeatable, unfinished_work

NAMES = ("fox", "owl", "cat", "elk", "bee", "yak", "emu")


class Club:
    def __init__(self, folder, *, seed=0, locale="en-US", paced=False, **config):
        """`config` overrides settings by section, such as `limits={"tables_per_user": 1}`."""
        self.config = config_for_tests(folder, **config)
        self.clock = ManualClock()
        self.discord = StandIn(answer_seconds=30)
        self.guild = self.discord.add_guild("club", locale=locale)
        self.channel = self.guild.channel
        self.people = [
            self.discord.add_person(name, self.guild, locale=locale, manager=name == "fox")
            for name in NAMES
        ]
        self.fox, self.owl, self.cat, self.elk = self.people[:4]
        self.bot = None
        self._stack = AsyncExitStack()
        self._seed, self._paced = seed, paced

    async def __aenter__(self):
        self._stack.enter_context(repeatable(self._seed, paced=self._paced))
        await self._stack.enter_async_context(self.discord)
        gateway = yarl.URL(self.discord.gateway_url)
        for name, value in (
            ("discord.http.Route.BASE", self.discord.api_url),
            ("discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY", gateway),
        ):
            self._stack.enter_context(patch(name, value))
        self._stack.push_async_callback(self.stop)
        try:
            await self.start()
        except BaseException:
            await self._stack.aclose()
            raise
        return self

    async def __aexit__(self, kind, error, traceback):
        await self._stack.aclose()
        assert not self.discord.traffic.malformed

    @property
    def database(self):
        return self.bot.services.database

    async def start(self):
        database = await open_database(self.config.storage)
        self.bot = Chabudai(self.config, database, open_referee(), self.clock)
        self._connection = None
        await self.bot.login(self.discord.token)
        self._connection = asyncio.create_task(self.bot.connect())
        await self.discord.wait_for_bot()
        await self.settle()

    async def stop(self):
        if self.bot is None:
            return
        await self.bot.close()
        if self._connection:
            self._connection.cancel()
            with suppress(asyncio.CancelledError):
                await self._connection
        await self.database.close()
        self.bot = None
        self.clock.clear()
        await self.discord.until(lambda: not self.discord.bot_is_ready)

    async def restart(self, downtime=60):
        await self.stop()
        self.clock.time += downtime
        await self.start()

    def _has_unread_events(self):
        sessions = self.discord.gateway._sessions
        sockets = [shard._parent.ws for shard in self.bot.shards.values()]
        return len(sockets) < len(self.bot.shard_ids) or any(
            ws.session_id not in sessions or sessions[ws.session_id].sequence != ws.sequence
            for ws in sockets
        )

    async def _quiet(self):
        async with asyncio.timeout(60):
            while (work := unfinished_work(self.bot)) or self._has_unread_events():
                await (asyncio.wait(work) if work else asyncio.sleep(0.001))

    async def wait(self, seconds):
        """Let time pass: clocks run out and CPUs move."""
        await self.clock.advance(seconds, self._quiet)

    async def settle(self):
        await self.wait(0)

    async def let_screens_catch_up(self):
        """Where edits are spaced, a screen can be a moment behind."""
        await self.wait(showing.SPACING_SECONDS)

    async def do(self, action):
        """Await one of a person's actions, and then the bot."""
        interaction = await action
        await self.settle()
        return interaction

    async def slash(self, person, name, /, channel=None, **options):
        return await self.do(person.slash(channel or self.channel, name, **options))

    async def press(self, person, message, button):
        return await self.do(person.press(message, button))

    async def select(self, person, message, *values, menu=None):
        return await self.do(person.select(message, *values, menu=menu))

    async def click(self, person, message, custom_id, values=None):
        """Use a control by its custom id. The message must still have it."""
        return await self.do(person.use(message, custom_id, values))

    async def force(self, person, message, custom_id, values=None):
        """Send any custom id: a press that crossed an edit on its way, or an altered one."""
        return await self.do(person.click(message, custom_id, values))

    async def submit(self, person, opened, answers):
        return await self.do(person.submit(opened, answers))

    async def type(self, person, text, channel=None):
        message = person.type(channel or person.dm, text)
        await self.settle()
        return message

    async def lobby(self, game, people, *, cpus=0, preset="full", rules=(), channel=None):
        """Open a lobby through its real controls. `rules` are like "turn_seconds=10".

        With no `preset`, it keeps the length that it opens on.
        """
        host = people[0]
        lobby = await (await self.slash(host, game, channel)).reply()
        for person in people[1:]:
            await self.press(person, lobby, control(lobby, "join"))
        for _ in range(cpus):
            await self.press(host, lobby, control(lobby, "add_cpu"))
        if preset is not None:
            await self.force(
                host, lobby, control(lobby, "start").replace("start:", f"preset:{preset}")
            )
        if rules:
            page = (await self.press(host, lobby, control(lobby, "more"))).message
            for rule in rules:
                # Forced, as the menu leaves out the clocks that a pace sets.
                await self.force(host, page, control(page, "rule"), [rule])
            self.discord.delete_message(page)
        return lobby

    async def table(self, game, people, **lobby_options):
        """Start a match, with `people` in the first seats. Returns its table's id."""
        lobby = await self.lobby(game, people, **lobby_options)
        start = control(lobby, "start")
        await self.press(people[0], lobby, start)
        return start.split(":")[1]

    async def confirm(self, person, command, channel=None):
        """Use `/leave` or `/end-table`, and tap the red button that it answers with."""
        question = await (await self.slash(person, command, channel)).reply()
        (red,) = (button for button in question.buttons if button["style"] == 4)
        return await self.press(person, question, red)

    async def hint(self, person, panel=None):
        """Tap Hint, and agree to its cost if asked."""
        panel = panel or self.panel(person)
        tapped = await self.press(person, panel, control(panel, "hint"))
        asked = controls(panel, "take_hint")
        return await self.press(person, panel, asked[0]) if asked else tapped

    async def match(self, table_id):
        """The stored table and its whole state, for a test to look at."""
        return await self.bot.services.writer.load(table_id)

    async def log(self, table_id):
        return await queries.entries(self.database, table_id, 0, 1 << 30)

    def panel(self, person, channel=None):
        """The latest message with a card that a person can see: by default, their DM panel."""
        seen = person.sees(channel or person.dm)
        return next(message for message in reversed(seen) if message.embeds)

    def public_text(self, channel=None):
        return "\n".join(message.text for message in (channel or self.channel).messages)


def controls(message, verb):
    """The custom ids of a table's or game's controls with this verb."""
    ids = [found["custom_id"] for found in message.controls if not found.get("disabled")]
    return [custom_id for custom_id in ids if custom_id.split(":")[3:4] == [verb]]


def control(message, verb):
    found = controls(message, verb)
    assert found, f"no {verb} among {[c['custom_id'] for c in message.controls]}: {message.text}"
    return found[0]
