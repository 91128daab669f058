"""The commands that work at any game's table."""

from bot.client import Chabudai
from cogs.table.channels import Channels
from cogs.table.ending import Ending
from cogs.table.rules import Rules
from cogs.table.seats import Seats


async def setup(bot: Chabudai) -> None:
    for cog in (Seats, Rules, Ending, Channels):
        await bot.add_cog(cog(bot))
