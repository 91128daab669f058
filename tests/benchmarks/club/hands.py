"""The club's people, what they see, and how they press, type and give commands."""

from collections import Counter

from bot.playground.filling import Upload
from bot.playground.model import Kind, modal_inputs
from bot.playground.person import works_in
from tests.benchmarks.club.step import Step

_PEOPLE = 6
_IN_SIGHT = 6
"""The messages of one place that a person looks at, unless they scroll back."""
GAMES = ("tanen", "mahjong", "majoris")
CHAT = ("おはよう", "brb", "@everyone `x` **y**", "3", "ロン", "ねこ いぬ")
_ANSWERS = {
    "game": (*GAMES, "麻雀", "chess"),
    "rounds": (1, 2, 2, 3, 99),
    "start": ("in 5 min", "10分後", "明日 21時", "soon"),
    "word": ("うさぎ", "東京", "ぬぺぽ", "<@1>"),
}
_FILES = (Upload("words.txt", "ぬぺぽ\n".encode()), Upload("cat.png", b"\x89PNG\0"))


def _kind(custom_id):
    """The same for every control that does the same thing."""
    parts = custom_id.split("~")[0].split(":")
    if parts[0] in ("g", "t"):
        return parts[3]
    return parts[2] if parts[0] == "night" else parts[0]


class Hands:
    def __init__(self, day):
        self._day, self._club, self._rng = day, day.club, day.rng
        self.everyone, self.present = [], []
        self._channels = [day.club.channel, day.club.discord.add_channel(day.club.guild, "games")]
        self._tried = Counter()
        for _ in range(_PEOPLE):
            self._admit()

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
                typed = self._rng.choice((*CHAT, *_ANSWERS["word"])) * (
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

    async def _press_these(self, person, verbs, table_id=""):
        offered = [pair for pair in self._in_sight(person) if table_id in pair[1]["custom_id"]]
        await self._press_one_of(person, [p for p in offered if _kind(p[1]["custom_id"]) in verbs])

    async def _command(self, person, name, options, place=None, word=None):
        command = self._club.discord.commands[name]
        place = place or self._rng.choice([p for p in self._places(person) if works_in(command, p)])
        invitees = (options["invite"],) if "invite" in options else ()
        step = Step(f"/{name} {options} in {place.name}", (person,), invitees=invitees, word=word)
        await self._day.take(step, person.slash(place, name, **options))

    def _value_for(self, option):
        by_type = {4: (0, 2), 5: (True, False), 6: self.present, 11: _FILES}.get(
            option["type"], CHAT
        )
        listed = [choice["value"] for choice in option.get("choices", ())]
        known = {**_ANSWERS, "match": [*self._day.tables] or ["none"]}
        return self._rng.choice(listed or known.get(option["name"], by_type))

    async def _type(self, person, place, line, word=None):
        async def typing():
            person.type(place, line)

        await self._pass(1)
        await self._day.take(Step(f"{line!r} in {place.name}", (person,), word=word), typing())

    async def _pass(self, seconds):
        await self._day.take(Step(f"{seconds:.0f} s pass"), self._club.wait(seconds))
