"""A server's records."""

from bot.client import Chabudai
from bot.records.keeping import record_match
from cogs.records.leaderboard import Leaderboard


async def setup(bot: Chabudai) -> None:
    bot.services.host.recorders.append(record_match)
    for cog in (Leaderboard,):
        await bot.add_cog(cog(bot))
