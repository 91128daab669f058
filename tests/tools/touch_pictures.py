"""Takes the README's picture of the touch table: each game on a phone, side by side.

python -m tests.tools.touch_pictures
"""

import asyncio
import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.cogs.mahjong.support import LACKING_E, Seated
from tests.cogs.tanen.support import a_word
from tests.harness.monkey import Monkey
from tests.harness.tabs import TouchClub
from tests.harness.touch_phone import phones
from tests.tools.manual_pictures import FOLDER, THEMES, majoris, tanen, until_offered

_GAP = 24


def _latest(club):
    return list(club.bot.sessions.running)[-1]


async def _tanen(club, open_phone):
    await tanen(club)
    phone = await open_phone(_latest(club))
    await phone(".own input").fill(a_word(await club.match(_latest(club)), 0))
    return phone


async def _mahjong(club, open_phone):
    table = await Seated.at(club, {0: LACKING_E + "ぽ"}, humans=1, themes=THEMES)
    await table.type(0, "りんご ひかり たぬき いえ")
    for _ in range(3):
        await table.discard_drawn(0)
        await until_offered(club, "discard")
    phone = await open_phone(table.id)
    await phone.drag(phone(".tray .tile", "し"), ".spot")
    await phone.drag(phone(".tray .tile", "じ"), phone(".shelf .tile", "し"), by=(30, 0))
    await phone.drag(phone(".tray .tile", "み"), phone(".shelf .tile", "じ"), by=(30, 0))
    await asyncio.sleep(1)
    return phone


async def _majoris(club, open_phone):
    await majoris(club)
    await Monkey(club, _latest(club), [club.fox]).until_turn_of(club.fox)
    phone = await open_phone(_latest(club))
    await phone.tap(".hand .piece:not(.barred)")
    return phone


async def _take(stage, locale):
    with TemporaryDirectory() as folder:
        async with TouchClub(Path(folder), locale=locale) as club, phones() as open_link:

            async def open_phone(table_id):
                link = (await club.links(club.fox, table_id))[0]
                return await open_link(link, device_scale_factor=1.5)

            phone = await stage(club, open_phone)
            await asyncio.sleep(1)
            return Image.open(io.BytesIO(await phone.page.screenshot()))


if __name__ == "__main__":
    for language, locale in (("ja", "ja"), ("en", "en-US")):
        shots = [asyncio.run(_take(stage, locale)) for stage in (_tanen, _mahjong, _majoris)]
        width, height = shots[0].size
        picture = Image.new("RGBA", (len(shots) * (width + _GAP) - _GAP, height))
        for place, shot in enumerate(shots):
            picture.paste(shot, (place * (width + _GAP), 0))
        picture.save(FOLDER / f"touch-{language}.png", optimize=True)
