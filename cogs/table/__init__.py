"""The commands that work at any game's table."""

from bot.client import Chabudai
from cogs.table.rules import Rules
from cogs.table.seats import Seats
from cogs.table.upkeep import Upkeep


async def setup(bot: Chabudai) -> None:
    for cog in (Seats, Rules, Upkeep):
        await bot.add_cog(cog(bot))
