"""What is kept about people and servers, and deleting it."""

from bot.client import Chabudai
from cogs.privacy.erasing import Erasing
from cogs.privacy.forgetting import Forgetting
from cogs.privacy.purging import Purging


async def setup(bot: Chabudai) -> None:
    erasing = Erasing(bot)
    bot.before_play.append(erasing.finish)
    for cog in (Forgetting, Purging):
        await bot.add_cog(cog(bot, erasing))
