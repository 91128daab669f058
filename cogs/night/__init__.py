"""Game nights."""

from bot.client import Chabudai
from cogs.night.cog import GameNight
from cogs.night.running import RunningNights


async def setup(bot: Chabudai) -> None:
    running = RunningNights(bot)
    await bot.add_cog(running)
    await bot.add_cog(GameNight(bot, running))
