"""Takes the manual's pictures: a panel at a turn of each game, and a winning hand.

python -m tests.tools.manual_pictures
"""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from bot.ui.text import LANGUAGES
from tests.cogs.mahjong.support import LACKING_E, Seated
from tests.cogs.majoris.support import Seat
from tests.cogs.tanen.support import a_word, keep_cards, until_a_person_speaks
from tests.harness.club import Club, controls
from tests.harness.phone import club_on_a_phone

FOLDER = Path(__file__).parents[2] / "docs" / "images"
THEMES = ("からい", "速い")


async def until_offered(club, verb):
    """Declining whatever else is asked."""
    for _ in range(200):
        panel = club.panel(club.fox)
        if controls(panel, verb):
            return
        for other in ("next_game", "pass"):
            for control in controls(panel, other):
                await club.press(club.fox, panel, control)
        if controls(panel, "keep"):
            await keep_cards(club, [club.fox])
        await club.wait(0.5)
    raise AssertionError(f"no {verb} on {panel}")


async def tanen(club):
    table_id = await club.table("tanen", [club.fox], cpus=2)
    await until_a_person_speaks(club, table_id, [club.fox])
    await club.type(club.fox, a_word(await club.match(table_id), 0))
    await until_offered(club, "say")


async def mahjong(club):
    table = await Seated.at(club, {0: LACKING_E + "ぽ"}, humans=1, themes=THEMES)
    await table.type(0, "りんご ひかり たぬき")
    for _ in range(4):
        await table.discard_drawn(0)
        await until_offered(club, "discard")


async def majoris(club):
    fox = Seat(club, club.fox, await club.table("majoris", [club.fox], cpus=3, preset="quick"))
    for _ in range(5):
        await until_offered(club, "pick")
        await fox.play_a_turn()
    await until_offered(club, "pick")


async def take(stage, language):
    path = FOLDER / f"{stage.__name__}-{language}.png"
    with TemporaryDirectory() as folder:
        async with club_on_a_phone(Path(folder), language, scale=2) as (club, phone):
            await stage(club)
            await phone.photograph(path, club.panel(club.fox))
    Image.open(path).convert("RGB").quantize(256, dither=Image.Dither.NONE).save(
        path, optimize=True
    )


async def take_a_win(language):
    """The picture that the bot itself ends a match with."""
    hand = "りんす すいか からし しじみ みそ"
    with TemporaryDirectory() as folder:
        async with Club(Path(folder), locale={"en": "en-US", "ja": "ja"}[language]) as club:
            club.fox.name = {"en": "Fox", "ja": "きつね"}[language]
            table = await Seated.at(club, {0: hand}, humans=1, themes=THEMES)
            await table.type(0, hand)
            await table.tap(0, "tsumo")
            await table.tap(0, "declare")
            await club.wait(5)
            picture = club.channel.messages[-1].attachments[-1]
    (FOLDER / f"win-{language}.png").write_bytes(picture.data)


if __name__ == "__main__":
    for language in LANGUAGES:
        asyncio.run(take_a_win(language))
        for stage in (tanen, mahjong, majoris):
            asyncio.run(take(stage, language))
