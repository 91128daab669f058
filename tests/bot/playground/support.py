"""A tiny discord.py bot whose every answer the test writes."""

import asyncio
import contextlib

import discord
import pytest
import yarl
from discord import app_commands, ui


class TinyBot(discord.AutoShardedClient):
    def __init__(self, *, message_content=False, **options):
        intents = discord.Intents(guilds=True, messages=True, message_content=message_content)
        super().__init__(intents=intents, guild_ready_timeout=0.01, **options)
        self.interactions = asyncio.Queue()
        self.heard = asyncio.Queue()
        self.tree = app_commands.CommandTree(self)

        @self.tree.command(description="Go")
        async def go(
            interaction: discord.Interaction,
            word: str | None = None,
            count: int | None = None,
            flag: bool | None = None,
            who: discord.Member | None = None,
            where: discord.TextChannel | None = None,
            file: discord.Attachment | None = None,
        ):
            self.interactions.put_nowait(interaction)

    async def setup_hook(self):
        await self.tree.sync()

    async def before_identify_hook(self, shard_id, *, initial=False):
        """The stand-in needs no pause between shards."""

    async def on_interaction(self, interaction):
        if interaction.type is not discord.InteractionType.application_command:
            self.interactions.put_nowait(interaction)

    async def on_message(self, message):
        self.heard.put_nowait(message)

    async def receive(self, action):
        """Start a person's action. Returns the bot's side of it, and the person's as a task."""
        task = asyncio.ensure_future(action)
        return await asyncio.wait_for(self.interactions.get(), 10), task


@contextlib.asynccontextmanager
async def running(standin, token=None, **options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(discord.http.Route, "BASE", standin.api_url)
        gateway = yarl.URL(standin.gateway_url)
        patch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
        patch.setattr(discord.backoff.ExponentialBackoff, "delay", lambda _: 0.01)
        async with TinyBot(**options) as bot:
            await bot.login(token or standin.token)
            connection = asyncio.create_task(bot.connect())
            await asyncio.wait_for(bot.wait_until_ready(), 20)
            yield bot
        await connection


class Form(ui.Modal, title="Form"):
    note = ui.TextDisplay("Read me")
    word = ui.Label(text="Word", component=ui.TextInput(max_length=5))
    level = ui.Label(
        text="Level",
        component=ui.RadioGroup(
            options=[discord.RadioGroupOption(label=x, default=x == "b") for x in "ab"]
        ),
    )
    rules = ui.Label(
        text="Rules",
        component=ui.CheckboxGroup(options=[discord.CheckboxGroupOption(label=x) for x in "xyz"]),
    )
    board = ui.Label(text="Board", component=ui.FileUpload())


def view_of(*items):
    view = ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    view.stop()
    return view


def button(label):
    return ui.Button(label=label, custom_id=label.lower())


@contextlib.contextmanager
def refused(code):
    with pytest.raises(discord.HTTPException) as caught:
        yield
    assert caught.value.code == code
