from cogs.night import flow, storage
from cogs.night.runner import LOOK_SECONDS
from tests.cogs.records.support import answer, finish


def crowd(club, count):
    more = range(len(club.people), count)
    locale = club.fox.locale
    club.people += [club.discord.add_person(f"guest{n}", club.guild, locale=locale) for n in more]
    return club.people[:count]


class Evening:
    """A night, used through its real message."""

    def __init__(self, club, night_id):
        self.club, self.id = club, night_id

    @property
    def message(self):
        (only,) = (m for m in self.club.channel.messages if f"night:{self.id}:" in str(m.controls))
        return only

    async def stored(self):
        return await storage.load(self.club.database, self.id)

    async def press(self, person, verb, message=None):
        return await self.club.click(person, message or self.message, f"night:{self.id}:{verb}")

    async def told(self, person, verb, message=None):
        reply = await (await self.press(person, verb, message)).reply()
        assert reply.ephemeral
        return reply

    async def tables(self):
        return [(await self.club.match(each)).table for each in (await self.stored()).table_ids]

    async def look(self):
        await self.club.wait(LOOK_SECONDS)

    async def play_round(self):
        matches = [await finish(self.club, table.id) for table in await self.tables()]
        await self.look()
        return matches

    async def rest(self):
        await self.club.wait(flow.BREAK_SECONDS)


async def signed_up(club, people, **options):
    message = await answer(club, people[0], "game-night", **options)
    evening = Evening(club, message.buttons[0]["custom_id"].split(":")[1])
    for person in people[1:]:
        await evening.press(person, "join")
    return evening


async def started(club, people, **options):
    evening = await signed_up(club, people, **options)
    await evening.press(people[0], "start")
    return evening
