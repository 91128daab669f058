"""People who open a table through its real controls, play it out, and go again."""

import asyncio
import random
import re
import time
from collections import defaultdict

from bot.ui.screen import WARNING
from tests.benchmarks.crowd.player import Bell, Player, tried
from tests.benchmarks.crowd.reading import controls_in, table_of, viewer_of

_NAME = re.compile(r"\bp(\d+)s\d\b")
_RETRY_SECONDS = 3.0


class Party:
    def __init__(self, number, game, channel, people, habits, rng, cpus=(), choices=()):
        """`cpus` are levels, and `choices` the values to pick in the lobby."""
        self.number, self.game, self.channel, self.habits = number, game, channel, habits
        self.players = [Player(self, person, random.Random(rng.random())) for person in people]
        self.host = people[0]
        self.bell = Bell()
        self.messages = {}
        """The latest public message of each of the party's tables."""
        self.table = ""
        self._rng, self._cpus, self._choices = rng, cpus, choices
        self._ended = set()
        self._beat = None

    @property
    def message(self):
        return self.messages.get(self.table)

    @property
    def is_playing(self):
        return all(player.panel() for player in self.players)

    def _offered(self):
        return controls_in(self.message.components, "t")

    async def next_beat(self):
        """Hold a turn back so that the table, CPUs included, keeps to its pace."""
        people, now = len(self.players), time.monotonic()
        period = self.habits.seconds_a_move * (people + len(self._cpus)) / people
        if self._beat is None:
            self._beat = now - self._rng.random() * period
        self._beat = max(self._beat + period, now)
        await asyncio.sleep(self._beat - now)

    async def open_hand(self, person):
        if self.message and (hand := self._offered().get("hand")):
            await tried(person.use(self.message, hand[0].id))

    async def run(self):
        async with asyncio.TaskGroup() as group:
            for player in self.players:
                group.create_task(player.play())
            while True:
                await self._find_table()
                while "rematch" not in self._offered():
                    await self._arrange_lobby()
                self._ended.add(self.table)

    async def open_table(self):
        """Start one match, and leave its play to the caller."""
        await self._find_table()
        while "start" in self._offered():
            await self._arrange_lobby()

    def _unplayed(self):
        return [table for table in self.messages if table not in self._ended]

    async def _find_table(self):
        wants_rematch = self.table and self._rng.random() < 0.5
        while not self._unplayed():
            if wants_rematch:
                await tried(self.host.use(self.message, f"t:{self.table}:0:rematch:"))
            else:
                await tried(self.host.slash(self.channel, self.game))
            await self.bell.until(self._unplayed, _RETRY_SECONDS)
        self.table = self._unplayed()[-1]
        for player in self.players:
            player.bell.ring()

    def _lobby_click(self, offered):
        """Who presses what next, judging by the lobby as it is shown."""
        text = self.message.text
        for player in self.players:
            if player.person.name not in text:
                return player.person, offered["join"][0].id, None
        levels = re.findall(r"\((easy|normal|hard)\)", text)
        for index, (level, wanted) in enumerate(zip(levels, self._cpus, strict=False)):
            if level != wanted:
                return self.host, offered["cpu"][0].id, [f"{index}={wanted}"]
        if len(levels) < len(self._cpus) and "add_cpu" in offered:
            return self.host, offered["add_cpu"][0].id, None
        for length in offered.get("preset", ()):
            if length.argument in self._choices and not length.chosen:
                return self.host, length.id, None
        for menu in offered.get("pace", ()):
            for choice in self._choices:
                if choice in menu.options and choice not in menu.chosen:
                    return self.host, menu.id, [choice]
        return self.host, offered["start"][0].id, None

    async def _arrange_lobby(self):
        """Take one step, or in play just wait for the table to change."""
        message, offered = self.message, self._offered()
        rows = message.components
        if "start" in offered:
            person, custom_id, values = self._lobby_click(offered)
            await tried(person.use(message, custom_id, values))
        await self.bell.until(
            lambda: self.message is not message or message.components is not rows, _RETRY_SECONDS
        )


class Crowd:
    """All the parties on one stand-in. They play for as long as `async with` lasts."""

    def __init__(self, discord, seed=0):
        self.parties = []
        self.sightings = defaultdict(list)
        """When each table's lines of moves were shown to a user, or with 0 in the channel."""
        self.notices = defaultdict(list)
        """A move that concerns a player is told in a card of their panel, not above it."""
        self.posts = defaultdict(dict)
        """Each table's public messages, by id."""
        self._discord, self._rng = discord, random.Random(seed)
        self._players, self._party_at, self._table_of = {}, {}, {}
        self._tasks = []
        self._unsubscribe = discord.subscribe(self._notice)

    @property
    def players(self):
        return list(self._players.values())

    def add(self, game, habits, *, humans=4, channel=None, **lobby):
        """A party, by default in a server of its own."""
        number, discord = len(self.parties), self._discord
        channel = channel or discord.add_guild().channel
        people = [discord.add_person(f"p{number}s{n}", channel.guild) for n in range(humans)]
        rng = random.Random(self._rng.random())
        party = Party(number, game, channel, people, habits, rng, **lobby)
        self.parties.append(party)
        self._players |= {player.person: player for player in party.players}
        return party

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.stop()
        self._unsubscribe()

    async def start(self, over_seconds=0.0):
        for party in self.parties:
            self._tasks.append(asyncio.create_task(party.run()))
            await asyncio.sleep(over_seconds / len(self.parties))

    async def stop(self):
        """Raises whatever went wrong in a party."""
        tasks, self._tasks = self._tasks, []
        for task in tasks:
            task.cancel()
        for result in await asyncio.gather(*tasks, return_exceptions=True):
            if isinstance(result, Exception):
                raise result

    def _notice(self, change):
        message = change.message
        if message is None or not message.author.bot:
            return
        viewer, shown_table = viewer_of(message), table_of(message)
        table = self._table_of[message.id] = shown_table or self._table_of.get(message.id, "")
        if change.kind == "delete":
            self.posts[table].pop(message.id, None)
        elif table and message.content:
            self.sightings[table, viewer.id if viewer else 0].append((time.time(), message.content))
        if viewer and table and change.kind != "delete":
            cards = (card for card in message.embeds if card.get("color") == WARNING)
            self.notices[table, viewer.id] += ((time.time(), c["description"]) for c in cards)
        if change.kind == "create" and "My hand" in message.content:
            for player in self._players.values():
                player.was_pointed_to_channel |= message.pings(player.person)
        if viewer in self._players:
            self._players[viewer].bell.ring()
        elif viewer is None and table and change.kind != "delete":
            self.posts[table][message.id] = message
            if table not in self._party_at and (name := _NAME.search(message.text)):
                self._party_at[table] = self.parties[int(name[1])]
            if shown_table and (party := self._party_at.get(table)):
                party.messages[table] = message
                party.bell.ring()
