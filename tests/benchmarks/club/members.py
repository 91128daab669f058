"""What the club's people do: anything that they can see, and now and then nothing for days."""

from bot.playground.model import Kind
from tests.benchmarks.club.browsing import Browsing
from tests.benchmarks.club.good_play import play_well
from tests.benchmarks.club.hands import CHAT, GAMES
from tests.benchmarks.club.step import Step
from tests.benchmarks.crowd.tactics import words_by_first_kana

_SOCIABLE = ("join", "rematch", "start", "back", "add_cpu")


class Members(Browsing):
    def __init__(self, day):
        super().__init__(day)
        self._habits = {
            self._press_anything: 22,
            self._sit_with_others: 22,
            self._play: 12,
            self._use_a_command: 9,
            self._open_a_table: 2,
            self._open_a_night: 0.6,
            self._say_a_word: 8,
            self._chat: 2,
            self._stall: 1.5,
            self._play_on: 5,
            self._walk_out: 1,
            self._wait_for_the_others: 1,
            self._open_a_page: 5,
            self._play_on_a_page: 6,
            self._use_a_page: 6,
            self._wait: 12,
            self._restart: 0.5,
        }

    async def do_something(self):
        (habit,) = self._rng.choices([*self._habits], self._habits.values())
        await habit(self._rng.choice(self.present))

    # Pressing

    async def _press_anything(self, person):
        await self._press_one_of(person, self._in_sight(person))

    async def _sit_with_others(self, person):
        await self._press_these(person, self._rng.choice((_SOCIABLE, ("join",))))

    async def _play(self, person):
        for _ in range(3):
            offered = [p for p in self._in_sight(person) if p[1]["custom_id"].startswith("g:")]
            await self._press_one_of(person, offered)

    async def _walk_out(self, person):
        await self._command(person, "leave", {})
        await self._press_these(person, ("leave",))

    # Commands and typing

    async def _use_a_command(self, person):
        """Any that the bot has, so that a new one needs nothing here."""
        commands = self._club.discord.commands
        names = sorted(commands)
        (name,) = self._rng.choices(names, [(1 + self._tried[f"/{n}"]) ** -2 for n in names])
        self._tried[f"/{name}"] += 1
        options = {
            option["name"]: self._value_for(option)
            for option in commands[name].get("options", ())
            if option.get("required") or self._rng.random() < 0.5
        }
        await self._command(person, name, options)

    async def _open_a_table(self, person):
        await self._command(
            person, self._rng.choice(("tanen", *GAMES)), {}, self._rng.choice(self._channels)
        )

    async def _open_a_night(self, person):
        await self._command(
            person, "game-night", {"game": self._rng.choice(GAMES)}, self._club.channel
        )
        for other in self._rng.sample(self.present, 3):
            offered = [p for p in self._in_sight(other) if p[1]["custom_id"].startswith("night:")]
            await self._press_one_of(
                other, [p for p in offered if ":join" in p[1]["custom_id"]][-1:]
            )

    async def _chat(self, person):
        await self._type(person, self._rng.choice(self._places(person)), self._rng.choice(CHAT))

    def _speakers(self):
        """Each person who owes a word in Mad Tanen, and where."""
        return [
            (person, match)
            for person in self.present
            for match in self.tables_of(person, "tanen")
            if (prompt := match.prompts.get(match.table.seat_of(person.id)))
            and prompt.kind == "speak"
        ]

    async def _say_a_word(self, _):
        await self._pass(1)
        if not (speakers := self._speakers()):
            return
        person, match = self._rng.choice(speakers)
        table, channels = match.table, self._club.discord.channels
        word = self._rng.choice(words_by_first_kana()[match.state.kana] or ["ねこ"])
        if not word.startswith(match.state.kana):
            return
        place = self._rng.choice(
            [person.dm, channels[table.channel_id], channels.get(table.thread_id)]
        )
        place, meant = place or channels[table.channel_id], (table.id, word)
        if place is person.dm and person.dms_closed:
            return
        if self._rng.random() < 0.25:
            await self._command(person, "say", {"word": word}, place, meant)
        elif not place.locked:

            async def typing():
                person.type(place, word)

            await self._day.take(Step(f"{word} in {place.name}", (person,), word=meant), typing())

    async def _stall(self, person):
        """Hold a turn for as long as the table lets one."""
        if not (speakers := [pair for pair in self._speakers() if len(pair[1].table.staying) > 1]):
            return
        (person, match), by_breaks = self._rng.choice(speakers), self._rng.random() < 0.5
        seat = match.table.seat_of(person.id)
        for attempt in range(12):
            if self._day.tables[match.table.id].prompt_id(seat) != match.prompt_id(seat):
                return
            if by_breaks:
                page = await self._command(person, "help", {}, person.dm) or person.dm.messages[-1]
                for verb in ("pause", "back"):
                    control = {"custom_id": f"t:{match.table.id}:0:{verb}:", "type": Kind.BUTTON}
                    await self._press(person, page, control)
            else:
                await self._type(
                    person, person.dm, f"{match.state.kana}ぬぺ{'ぽねゆほ'[attempt % 4]}"
                )
            await self._pass(170 if by_breaks else 17)

    # Time

    async def _play_on(self, person):
        """The people of a table play for a good while, often to the brink of a result."""
        if not (tables := [match for match in self.tables_of(person) if not match.table.is_asleep]):
            return
        table = self._rng.choice(tables).table
        actors = tuple(self._day.person(p.user_id) for p in table.people if p.is_present)
        await self._day.take(
            Step(f"play on at {table.id}", actors), play_well(self._club, table.id, self._rng)
        )

    async def _wait_for_the_others(self, person):
        """One stays at the table, and wakes it, while the rest have put their phones down."""
        if not (tables := [m for m in self.tables_of(person) if len(m.table.staying) > 1]):
            return
        table_id = self._rng.choice(tables).table.id
        await self._command(person, "help", {}, person.dm)
        control = {"custom_id": f"t:{table_id}:0:back:", "type": Kind.BUTTON}
        page = person.dm.messages[-1]
        for _ in range(10):
            await self._press(person, page, control)
            await self._pass(45)
            if page.deleted:
                return

    async def _wait(self, _):
        (most,) = self._rng.choices((8, 70, 1500, 9 * 86_400), (55, 35, 9, 0.6))
        await self._pass(self._rng.uniform(most / 8, most))

    async def _restart(self, _):
        downtime = self._rng.choice((1, 60, 7200))
        self._day.downtime += downtime
        self._day.counts["restarts"] += 1
        await self._day.take(Step(f"a restart after {downtime} s"), self._club.restart(downtime))
        await self._reconnect_pages()
