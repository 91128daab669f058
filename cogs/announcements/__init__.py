"""The morning post and the monthly podium."""

from bot.client import Chabudai
from cogs.announcements.posting import Announcer


async def setup(bot: Chabudai) -> None:
    await bot.add_cog(Announcer(bot))
