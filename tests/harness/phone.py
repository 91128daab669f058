"""Measures a Club's messages as the demo's page draws them on a phone."""

from contextlib import asynccontextmanager
from itertools import takewhile
from typing import NamedTuple

from bot.playground import payloads
from bot.playground.page import Page
from bot.ui.screen import GUIDANCE, WARNING
from tests.bot.playground.browser import PHONE, open_page, require_fonts
from tests.harness.club import Club

TALLEST_PANEL = 640
WITHIN_REACH = 520

_NOTICE_COLOURS = (GUIDANCE, WARNING)

_DRAW = """async ([messages]) => {
  const { drawMessage } = await import("./message.js");
  const stage = document.getElementById("measured") ?? document.createElement("div");
  stage.id = "measured";
  stage.style = "position: fixed; inset: 0; z-index: 9; background: var(--paper); display: flex;"
    + "flex-direction: column; justify-content: flex-end";
  stage.replaceChildren(...messages.map(drawMessage));
  document.body.append(stage);
  await Promise.all([...stage.querySelectorAll(".picture")].map((image) => image.decode()));
  const message = stage.lastChild, { bottom, height } = message.getBoundingClientRect();
  const cards = [...message.querySelectorAll(".embed")];
  const reach = cards.map((card) => bottom - card.getBoundingClientRect().top);
  return [height, reach];
}"""


class Measured(NamedTuple):
    height: float
    reaches: list[float]
    """How far the top of each card is from the bottom of the message."""


class Phone:
    def __init__(self, club, page):
        self.club, self.page = club, page

    async def measure(self, *messages):
        """Draw the messages at the bottom of the screen, and measure the last."""
        # A deadline's width depends on how far off it is.
        await self.page.clock.set_fixed_time(self.club.clock.now())
        drawn = [payloads.message(message, origin="") | {"pings": False} for message in messages]
        return Measured(*await self.page.evaluate(_DRAW, [drawn]))

    async def assert_fits(self, panel, *, ordinary=True):
        """The last card and the notices above it are in reach, and a guide is on the screen.

        An ordinary panel must also fit as a whole, unless it has a notice.
        """
        height, reaches = await self.measure(panel)
        *above, _ = panel.embeds
        notices = list(takewhile(lambda card: card.get("color") in _NOTICE_COLOURS, above[::-1]))
        needed = 1 + sum("🔰" not in card["description"] for card in notices)
        assert reaches[-needed] <= WITHIN_REACH, (reaches, panel.text)
        top = reaches[-1 - len(notices)] if notices or not ordinary else height
        assert top <= TALLEST_PANEL, (height, reaches, panel.text)

    async def photograph(self, path, *messages):
        await self.measure(*messages)
        await self.page.locator("#measured .message").last.screenshot(path=path)


@asynccontextmanager
async def club_on_a_phone(folder, language, *, scale=1, **options):
    require_fonts()
    club = Club(folder, locale={"en": "en-US", "ja": "ja"}[language], **options)
    Page(club.discord)
    async with (
        club,
        open_page(f"{club.discord.url}/", language=language, size=PHONE, scale=scale) as demo,
    ):
        yield club, Phone(club, demo.page)
