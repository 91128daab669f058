"""The daily puzzles."""

from bot.client import Chabudai
from cogs.daily.cog import Daily


async def setup(bot: Chabudai) -> None:
    await bot.add_cog(Daily(bot))
