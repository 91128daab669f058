"""Drives the demo page in Chromium, for tests and screenshots."""

import contextlib
import os
import shutil
import subprocess

import pytest
from playwright.async_api import async_playwright, expect

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1120, "height": 800}
PATIENCE_MS = 30_000
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]

expect.set_options(timeout=PATIENCE_MS)


def _do_without(reason):
    if os.environ.get("CHABUDAI_REQUIRE_ALL") == "1":
        pytest.fail(reason)
    pytest.skip(reason)


def find_chromium():
    for name in ("chromium", "chromium-browser", "google-chrome"):
        if path := shutil.which(name):
            return path
    return _do_without("no Chromium on PATH (on Debian: apt install chromium)")


async def launch(playwright):
    return await playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)


def require_fonts():
    """Heights mean little in any other fonts."""
    listed = shutil.which("fc-list") and subprocess.check_output(["fc-list", ":", "family"])
    if not listed or b"Noto Sans CJK JP" not in listed or b"Noto Color Emoji" not in listed:
        _do_without("no Noto fonts (on Debian: apt install fonts-noto-cjk fonts-noto-color-emoji)")


class DemoPage:
    """`page` is Playwright's; `channel`, `dm` and `dialog` are locators."""

    def __init__(self, page):
        self.page = page
        self.channel = page.locator("#channel")
        self.dm = page.locator("#dm")
        self.dialog = page.locator("dialog[open]")

    async def show(self, pane):
        """At phone width, open the pane's tab."""
        if not await pane.is_visible():
            await self.page.click(f"#tabs [data-tab={await pane.get_attribute('id')}]")

    async def type(self, pane, text):
        """Send a message, or a command such as `/tanen` or `/say ねこ`."""
        await self.show(pane)
        box = pane.locator(".composer input")
        await box.fill(text)
        await box.press("Enter")

    async def press(self, pane, label):
        """The latest button or select whose label holds this text or pattern."""
        await self.show(pane)
        await pane.locator(".row button:enabled", has_text=label).last.click()

    async def pick(self, label):
        """In the sheet that a select opened."""
        await self.dialog.locator(".choices > *", has_text=label).first.click()

    async def submit(self, text=None):
        if text is not None:
            await self.dialog.locator("input, textarea").first.fill(text)
        await self.dialog.locator("[type=submit]").click()

    async def play_as(self, number):
        """0 is the manager."""
        button = self.page.locator("#players button").nth(number)
        await button.click()
        player = await button.get_attribute("data-player")
        await expect(self.page.locator("body")).to_have_attribute("data-me", player)


@contextlib.asynccontextmanager
async def open_page(url, *, language="en", size=DESKTOP, scale=1):
    """Yields once the bot is ready. Fails on any script error or request to another site."""
    problems = []

    def check_request(request):
        if not request.url.startswith(url):
            problems.append(request.url)

    async with async_playwright() as playwright:
        browser = await launch(playwright)
        try:
            page = await browser.new_page(locale=language, viewport=size, device_scale_factor=scale)
            page.set_default_timeout(PATIENCE_MS)
            page.on("pageerror", problems.append)
            page.on("request", check_request)
            await page.goto(url)
            await page.wait_for_selector("body[data-me]")
            # A first start builds the word index.
            await expect(page.locator("#status")).to_be_hidden(timeout=300_000)
            yield DemoPage(page)
        finally:
            await browser.close()
            assert problems == []
