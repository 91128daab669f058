"""The page on its own, with the tiny bot behind it."""

import io
import time

import aiohttp
import discord
import pytest
from PIL import Image
from playwright.async_api import expect

from bot.playground import StandIn
from bot.playground.page import Page
from tests.bot.playground.browser import PHONE, open_page
from tests.bot.playground.support import Form, button, running, view_of

MARKDOWN = {
    "**b** *i* _i_ __u__ ~~s~~": "<strong>b</strong> <em>i</em> <em>i</em> <u>u</u> <s>s</s>",
    "***both***": "<strong><em>both</em></strong>",
    r"\*\*a\*\* \_b\_ \|\|c\|\| \`d\` \\ **\***": r"**a** _b_ ||c|| `d` \ <strong>*</strong>",
    "snake_case_name 2 * 3 * 4": "snake_case_name 2 * 3 * 4",
    "`**x**`": "<code>**x**</code>",
    "a\n```txt\n# *b*\n```\nc": "<pre># *b*</pre>",
    "a\n## b\n-# c": '<div class="heading h2">b</div><div class="subtext">c</div>',
    "> a\n> b\nc": "<blockquote><div>a\nb</div></blockquote><div>c</div>",
    "- a\n- b\n3. c": '<ul><li>a</li><li>b</li></ul><ol start="3"><li>c</li></ol>',
    "||a||": '<span class="spoiler">a</span>',
    "<img src=x onerror=alert(1)>": "&lt;img src=x onerror=alert(1)&gt;",
    "[a](javascript:alert(1))": "[a](javascript:alert(1))",
}


@pytest.fixture
async def stage():
    standin = StandIn(answer_seconds=30)
    page = Page(standin)
    async with standin, running(standin) as bot:
        yield standin, page, bot


async def test_messages_are_drawn_safely_and_only_for_those_who_may_see(stage):
    standin, cast, bot = stage
    fox = cast.players[0]
    channel = bot.get_channel(cast.guild.channel.id)
    async with open_page(standin.url, language="ja", size=PHONE) as demo:
        for source in MARKDOWN:
            await channel.send(source)
        await channel.send(f"<@{fox.id}> <#{channel.id}> <t:{int(time.time()) + 7200}:R>")
        await expect(demo.channel).to_contain_text("@きつね #あそびば 2 時間後")
        drawn = await demo.channel.locator(".markdown").evaluate_all("n => n.map(x => x.innerHTML)")
        for expected, html in zip(MARKDOWN.values(), drawn[:-1], strict=True):
            assert expected in html

        png = io.BytesIO()
        Image.new("RGB", (900, 90)).save(png, "PNG")
        png.seek(0)
        files = [
            discord.File(png, "h.png", description="手札"),
            discord.File(io.BytesIO(b"1"), "a.json"),
        ]
        embed = discord.Embed(title="ひみつ").set_image(url="attachment://h.png")
        await (await bot.create_dm(discord.Object(fox.id))).send(embed=embed, files=files)
        await expect(demo.page.locator("#tabs .unread")).to_have_text("DM")
        await demo.show(demo.dm)
        await expect(demo.dm.get_by_alt_text("手札")).to_have_js_property("naturalWidth", 900)
        await expect(demo.page.locator("#tabs .unread")).to_have_count(0)
        assert await demo.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        async with demo.page.expect_download() as download:
            await demo.dm.get_by_text("a.json").click()
        assert (await (await download.value).path()).read_bytes() == b"1"

        await demo.play_as(1)
        await expect(demo.page.locator("body")).not_to_contain_text("ひみつ")

        await demo.show(demo.channel)
        thread = await (await channel.send("lobby")).create_thread(name="second table")
        await thread.send("a move")
        await expect(demo.channel.locator(".message")).to_have_count(1)
        await expect(demo.channel).to_contain_text("a move")
        await demo.channel.get_by_role("button", name="# あそびば").click()
        await expect(demo.channel.locator(".message").last).to_contain_text("second table")


async def test_commands_selects_and_modals_reach_the_bot(stage):
    standin, cast, bot = stage
    file = {"name": "b.txt", "mimeType": "text/plain", "buffer": b"SM"}
    async with open_page(standin.url) as demo:
        await demo.type(demo.channel, "/g")
        await demo.dialog.get_by_label("count").fill("3")
        await demo.dialog.get_by_label("flag").select_option(label="No")
        await demo.dialog.get_by_label("who").select_option(label="🐻 Bear")
        got, _ = await bot.receive(demo.submit("123"))
        given = got.namespace
        assert (given.word, given.count, given.flag, given.who.name) == ("123", 3, False, "Bear")

        options = [discord.SelectOption(label=kana) for kana in "あいう"]
        tiles = discord.ui.Select(placeholder="Tiles", options=options, max_values=2)
        await got.response.send_message(view=view_of(tiles, button("Open")), ephemeral=True)
        await demo.press(demo.channel, "Tiles")
        await demo.pick("あ")
        await demo.pick("う")
        got, _ = await bot.receive(demo.submit())
        assert got.data["values"] == ["あ", "う"]
        await got.response.edit_message(content="picked")
        await expect(demo.channel.locator(".ephemeral")).to_contain_text("picked")

        await demo.page.get_by_text("日本語").click()
        await expect(demo.dm).to_contain_text("きつねのDM")
        got, _ = await bot.receive(demo.press(demo.channel, "Open"))
        assert (got.locale.value, got.guild_locale.value) == ("ja", "ja")
        await got.response.send_modal(form := Form())
        await demo.pick("y")
        await demo.dialog.get_by_label("Board").set_input_files(file)
        got, _ = await bot.receive(demo.submit("ねこ"))
        await got.response.defer()
        assert (form.word.component.value, form.level.component.value) == ("ねこ", "b")
        assert form.rules.component.values == ["y"]
        assert await form.board.component.values[0].read() == b"SM"

        await demo.type(demo.dm, "いぬ")
        await expect(demo.dm).to_contain_text("いぬ")
        assert cast.players[0].dm.messages[-1].content == "いぬ"


@pytest.mark.parametrize(
    "body",
    [
        b"\xff",
        b"[]",
        b'{"language": "en", "do": "type", "channel": 1, "text": "a"}',
        b'{"language": "en", "do": "submit"}',
        b'{"language": "en", "do": "type", "text": "\\ud800"}',
    ],
)
async def test_a_bad_action_is_refused_cleanly(stage, body):
    async with aiohttp.ClientSession() as http:
        response = await http.post(f"{stage[0].url}/act", data=body)
        assert (response.status, (await response.json())["error"]) == (400, "impossible")
