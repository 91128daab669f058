"""What the club's people do: anything that they can see, and now and then nothing for days."""

from collections import Counter
from contextlib import suppress
from unittest.mock import patch

from bot.playground.filling import Upload
from bot.playground.model import Kind, modal_inputs
from bot.playground.person import works_in
from bot.tables import absence, play
from engine.game import RefusedError
from engine.rng import Rng, derive_seed
from tests.benchmarks.club.step import Step
from tests.benchmarks.crowd.tactics import words_by_first_kana

_PEOPLE = 6
_IN_SIGHT = 6
"""The messages of one place that a person looks at, unless they scroll back."""
_GAMES = ("tanen", "mahjong", "majoris")
_CHAT = ("おはよう", "brb", "@everyone `x` **y**", "3", "ロン", "ねこ いぬ")
_ANSWERS = {
    "game": (*_GAMES, "麻雀", "chess"),
    "rounds": (1, 2, 2, 3, 99),
    "start": ("in 5 min", "10分後", "明日 21時", "soon"),
    "word": ("うさぎ", "東京", "ぬぺぽ", "<@1>"),
}
_FILES = (Upload("words.txt", "ぬぺぽ\n".encode()), Upload("cat.png", b"\x89PNG\0"))
_SOCIABLE = ("join", "rematch", "start", "back", "add_cpu")


def _kind(custom_id):
    """The same for every control that does the same thing."""
    parts = custom_id.split("~")[0].split(":")
    if parts[0] in ("g", "t"):
        return parts[3]
    return parts[2] if parts[0] == "night" else parts[0]


class Members:
    def __init__(self, day):
        self._day, self._club, self._rng = day, day.club, day.rng
        self.everyone, self.present = [], []
        self._channels = [day.club.channel, day.club.discord.add_channel(day.club.guild, "games")]
        self._tried = Counter()
        for _ in range(_PEOPLE):
            self._admit()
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
            self._wait: 12,
            self._restart: 0.5,
        }

    def _admit(self):
        number, club = len(self.everyone), self._club
        locale, is_manager = (
            ("ja", "en-US")[number % 2],
            not any(p in club.guild.managers for p in self.present),
        )
        person = club.discord.add_person(
            f"Zq{number}x", club.guild, locale=locale, manager=is_manager
        )
        person.dms_closed = number % _PEOPLE == 5
        self.everyone.append(person)
        self.present.append(person)

    async def do_something(self):
        (habit,) = self._rng.choices([*self._habits], self._habits.values())
        await habit(self._rng.choice(self.present))

    def tables_of(self, person, game=""):
        return [
            match
            for match in self._day.tables.values()
            if match.table.status == "playing"
            and game in ("", match.table.game)
            and match.table.seat_of(person.id) in match.table.staying
        ]

    def _places(self, person):
        threads = [thread for channel in self._channels for thread in channel.threads]
        return [
            *[person.dm] * (not person.dms_closed),
            *self._channels,
            *(t for t in threads[-_IN_SIGHT:] if not t.locked),
        ]

    def _in_sight(self, person):
        far = 60 if self._rng.random() < 0.1 else _IN_SIGHT
        return [
            (message, control)
            for place in self._places(person)
            for message in [seen for seen in person.sees(place) if seen.controls][-far:]
            for control in message.controls
            if "custom_id" in control and not control.get("disabled")
        ]

    # Pressing

    def _picks(self, control):
        rng = self._rng
        if "options" in control:
            count = rng.randint(control.get("min_values", 1), control.get("max_values", 1))
            return [option["value"] for option in rng.sample(control["options"], count)]
        choices = {
            Kind.USER_SELECT: self.present,
            Kind.CHANNEL_SELECT: self._channels,
            Kind.FILE_UPLOAD: _FILES,
        }.get(control["type"])
        return choices and [rng.choice(choices)]

    async def _press(self, person, message, control):
        custom_id, picks = control["custom_id"], self._picks(control)
        self._tried[_kind(custom_id)] += 1
        invitees = tuple(picks) if control["type"] == Kind.USER_SELECT else ()
        for _ in range(1 + (self._rng.random() < 0.06)):
            step = Step(
                f"{custom_id} {picks or ''} in {message.channel.name}",
                (person,),
                custom_id,
                invitees,
            )
            sent = await self._day.take(step, self._click(step, message, picks, control["type"]))
            if person not in self.present or message.deleted:
                return
        if sent.modal and self._rng.random() < 0.9:
            await self._fill_in(person, sent)

    async def _click(self, step, message, picks, kind):
        person = step.person
        sent = await self._club.do(person.click(message, step.control, picks, kind))
        if step.control == f"forget:{person.id}":
            # They never come back, so that their name has no right to.
            self.present.remove(person)
            self._admit()
            self._day.counts["people forgotten"] += 1
        return sent

    async def _fill_in(self, person, opened):
        answers = {}
        for _, control in modal_inputs(opened.modal):
            if control["type"] == Kind.TEXT_INPUT:
                typed = self._rng.choice((*_CHAT, *_ANSWERS["word"])) * (
                    control.get("min_length") or 1
                )
                answers[control["custom_id"]] = typed[: control.get("max_length")]
            else:
                answers[control["custom_id"]] = self._picks(control)
        custom_id = opened.modal["custom_id"]
        step = Step(f"{custom_id} {answers}", (person,), custom_id)
        await self._day.take(step, person.submit(opened, answers))

    async def _press_one_of(self, person, offered):
        """Each kind of control has its chance, and those seldom tried have the best."""
        by_kind = {}
        for message, control in offered:
            by_kind.setdefault(_kind(control["custom_id"]), []).append((message, control))
        if kinds := sorted(by_kind):
            (kind,) = self._rng.choices(kinds, [(1 + self._tried[kind]) ** -0.5 for kind in kinds])
            await self._press(person, *self._rng.choice(by_kind[kind]))

    async def _press_anything(self, person):
        await self._press_one_of(person, self._in_sight(person))

    async def _press_these(self, person, verbs, table_id=""):
        offered = [pair for pair in self._in_sight(person) if table_id in pair[1]["custom_id"]]
        await self._press_one_of(person, [p for p in offered if _kind(p[1]["custom_id"]) in verbs])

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

    async def _command(self, person, name, options, place=None, word=None):
        command = self._club.discord.commands[name]
        place = place or self._rng.choice([p for p in self._places(person) if works_in(command, p)])
        invitees = (options["invite"],) if "invite" in options else ()
        step = Step(f"/{name} {options} in {place.name}", (person,), invitees=invitees, word=word)
        await self._day.take(step, person.slash(place, name, **options))

    def _value_for(self, option):
        by_type = {4: (0, 2), 5: (True, False), 6: self.present, 11: _FILES}.get(
            option["type"], _CHAT
        )
        listed = [choice["value"] for choice in option.get("choices", ())]
        known = {**_ANSWERS, "match": [*self._day.tables] or ["none"]}
        return self._rng.choice(listed or known.get(option["name"], by_type))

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
            person, self._rng.choice(("tanen", *_GAMES)), {}, self._rng.choice(self._channels)
        )

    async def _open_a_night(self, person):
        await self._command(
            person, "game-night", {"game": self._rng.choice(_GAMES)}, self._club.channel
        )
        for other in self._rng.sample(self.present, 3):
            offered = [p for p in self._in_sight(other) if p[1]["custom_id"].startswith("night:")]
            await self._press_one_of(
                other, [p for p in offered if ":join" in p[1]["custom_id"]][-1:]
            )

    async def _type(self, person, place, line, word=None):
        async def typing():
            person.type(place, line)

        await self._pass(1)
        await self._day.take(Step(f"{line!r} in {place.name}", (person,), word=word), typing())

    async def _chat(self, person):
        await self._type(person, self._rng.choice(self._places(person)), self._rng.choice(_CHAT))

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
        await self._day.take(Step(f"play on at {table.id}", actors), self._play_well(table.id))

    def _good_moves(self, match):
        game, state, moves, turns = match.game, match.state, [], []
        most = self._rng.choice((5, 400, 400))
        while (prompts := game.prompts(state)) and len(moves) < most:
            seat, seed = prompts[0].seat, derive_seed(match.table.seq, len(moves))
            turns += [len(moves)] * prompts[0].required
            moves.append((seat, game.choose(game.view(state, seat), "easy", Rng(seed))))
            step = game.apply(state, *moves[-1])
            state = step.state
            if any(type(event.fact) is game.result_fact for event in step.events):
                break
        left = self._rng.choice((0, 0, 1, 2))
        return moves[: turns[-left]] if 0 < left <= len(turns) else moves

    async def _play_well(self, table_id):
        writer, now = self._club.bot.services.writer, self._club.clock.now

        def edit(match):
            player = match.table.players[seat]
            if player.is_present:
                return play.move(match, player.user_id, 0, action)
            return absence.cpu_move(match, match.table.timer_of(seat), action, now())

        match = await writer.load(table_id)
        await self._club.bot.sessions.rouse(match.table)
        # Drawing every move would take most of the time.
        with patch.object(writer, "on_change", []), suppress(RefusedError):
            for seat, action in self._good_moves(match):  # noqa: B007
                match = await writer.change(table_id, edit)
        writer.publish(match)

    async def _pass(self, seconds):
        await self._day.take(Step(f"{seconds:.0f} s pass"), self._club.wait(seconds))

    async def _wait(self, _):
        (most,) = self._rng.choices((8, 70, 1500, 9 * 86_400), (55, 35, 9, 0.6))
        await self._pass(self._rng.uniform(most / 8, most))

    async def _restart(self, _):
        downtime = self._rng.choice((1, 60, 7200))
        self._day.downtime += downtime
        self._day.counts["restarts"] += 1
        await self._day.take(Step(f"a restart after {downtime} s"), self._club.restart(downtime))
