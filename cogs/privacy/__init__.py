"""`/forget-me`, and the page that says what is kept about people and servers."""

import discord
from discord import app_commands

from bot.client import BotCog, Chabudai
from bot.ui.commands import both
from bot.ui.screen import WARNING, Button, Card, Field, Screen
from bot.ui.text import catalog_beside
from bot.wire.call import Call
from cogs.privacy.erasing import Erasing
from cogs.privacy.purging import Purging
from engine.game import RefusedError

TEXT = catalog_beside(__file__)

_SECTIONS = ("kept", "unkept", "seen", "deleting")


class Forgetting(BotCog):
    def __init__(self, bot: Chabudai, erasing: Erasing) -> None:
        super().__init__(bot)
        self._erasing = erasing

    async def cog_load(self) -> None:
        self.bot.routes |= {"privacy": self._on_privacy, "forget": self._on_answer}

    @app_commands.command(
        name=both("forget-me", "データ削除"),
        description=both("Delete what is stored about you", "あなたについての記録を削除します"),
    )
    async def forget_me(self, interaction: discord.Interaction) -> None:
        await self.bot.handle(interaction, self._ask)

    async def _ask(self, call: Call) -> None:
        text = TEXT[call.language]
        card = Card(title=text("forget.title"), text=text("forget.question"), colour=WARNING)
        buttons = (
            Button(text("forget.cancel"), "forget:no"),
            Button(text("forget.confirm"), f"forget:{call.user_id}", "danger"),
        )
        more = (Button(text("privacy.title"), "privacy:"),)
        await call.private(Screen(cards=(card,), rows=(buttons, more)))

    async def _on_answer(self, call: Call, answer: str) -> None:
        if answer not in ("no", str(call.user_id)) or not call.on_private_message:
            raise RefusedError("unknown_control")
        if answer != "no":
            await self._erasing.forget(call.user_id)
        outcome = "forget.cancelled" if answer == "no" else "forget.done"
        await call.update(Screen(content=TEXT[call.language](outcome)))

    async def _on_privacy(self, call: Call, rest: str) -> None:
        text, days = TEXT[call.language], self.services.config.storage.purge_after_days
        fields = tuple(
            Field(text(f"privacy.{part}_title"), text(f"privacy.{part}", days=days))
            for part in _SECTIONS
        )
        await call.private(Screen(cards=(Card(title=text("privacy.title"), fields=fields),)))


async def setup(bot: Chabudai) -> None:
    erasing = Erasing(bot)
    bot.before_play.append(erasing.finish)
    for cog in (Forgetting, Purging):
        await bot.add_cog(cog(bot, erasing))
