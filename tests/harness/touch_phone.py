"""The touch table in Chromium, on a phone that is used with fingers."""

import asyncio
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from tests.bot.playground.browser import PATIENCE_MS, launch

SMALL_PHONE = {"width": 360, "height": 640}
PHONE = {"width": 390, "height": 664}
"""What a browser's bars leave of 390 by 844."""

_OVERFLOWS = """() => {
  const seen = [...document.querySelectorAll("header button, .own button, input, .actions button")];
  const outside = seen.filter((control) => {
    const { left, top, right, bottom, width } = control.getBoundingClientRect();
    return width && (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1);
  });
  const { scrollWidth, scrollHeight } = document.documentElement;
  const scrolls = scrollWidth > innerWidth || scrollHeight > innerHeight;
  return [...(scrolls ? ["the page"] : []), ...outside.map((control) => control.outerHTML)];
}"""


class TouchPhone:
    def __init__(self, page, devtools):
        self.page, self._devtools = page, devtools
        self.gestures = 0

    def __call__(self, selector, text=None):
        return self.page.locator(selector, has_text=text)

    async def tap(self, target):
        self.gestures += 1
        await (self(target) if isinstance(target, str) else target).first.tap()

    async def press(self, label):
        """A button in the dialog if that is open, and otherwise under the table."""
        await self.tap(
            self(":is(dialog[open], body:not(:has(dialog[open]))) .action:enabled", label)
        )

    async def middle(self, target):
        if isinstance(target, tuple):
            return target
        element = (self(target) if isinstance(target, str) else target).first
        await (await element.element_handle()).wait_for_element_state("stable")
        box = await element.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def fingers(self, kind, *points):
        touches = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        await self._devtools.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches}
        )

    async def drag(self, source, target, *, by=(0, 0), lets_go=True):
        """The piece, which rides above the finger, ends this far from the target's middle."""
        self.gestures += 1
        x, y = await self.middle(source)
        await self.fingers("touchStart", (x, y))
        await self.fingers("touchMove", (x, y - 20))
        carried = await self(".carried").bounding_box()
        lift = y - 20 - carried["y"] - carried["height"] / 2
        to_x, to_y = await self.middle(target)
        end = to_x + by[0], to_y + by[1] + lift
        await self.fingers("touchMove", ((x + end[0]) / 2, (y + end[1]) / 2))
        await self.fingers("touchMove", end)
        if lets_go:
            await self.fingers("touchEnd")

    async def overflows(self):
        return await self.page.evaluate(_OVERFLOWS)

    async def photograph(self, path):
        await asyncio.sleep(0.7)
        await self.page.screenshot(path=path)


@asynccontextmanager
async def phones():
    """Yields a function that opens a link. Fails on any script error or request to another site."""
    problems = []

    async def open_link(link, size=SMALL_PHONE, *, is_new=False, **options):
        options = {"has_touch": True, "is_mobile": size["width"] < 900, **options}
        page = await (await browser.new_context(viewport=size, **options)).new_page()
        page.set_default_timeout(PATIENCE_MS)
        site = link.partition("#")[0]
        page.on("pageerror", problems.append)
        page.on("request", lambda r: r.url.startswith(site) or problems.append(r.url))
        page.on("console", lambda m: "Content Security" in m.text and problems.append(m.text))
        await page.goto(link)
        phone = TouchPhone(page, await page.context.new_cdp_session(page))
        await page.wait_for_selector("main")
        if not is_new and await phone("dialog[open]").count():
            await phone.tap("dialog .close")
        phone.gestures = 0
        return phone

    async with async_playwright() as playwright:
        browser = await launch(playwright)
        open_link.problems = problems
        try:
            yield open_link
        finally:
            await browser.close()
    assert problems == []
