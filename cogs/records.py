"""Loads `bot.records`, which the command line and erasure use with no bot."""

from bot.client import Chabudai
from bot.records.boards import with_solo_place
from bot.records.endings import with_ending
from bot.records.gallery import Gallery
from bot.records.keeping import rebuild_stale, record_match
from bot.records.leaderboard import Leaderboard
from bot.records.replay_viewer import Replays
from bot.records.stats import Stats

_COGS = (Leaderboard, Gallery, Stats, Replays)


async def setup(bot: Chabudai) -> None:
    bot.before_play.append(lambda: rebuild_stale(bot.services.database))
    bot.services.writer.before_finish += (with_solo_place, with_ending)
    bot.services.writer.on_finish.append(record_match)
    for cog in _COGS:
        await bot.add_cog(cog(bot))


async def teardown(bot: Chabudai) -> None:
    bot.services.writer.before_finish.remove(with_solo_place)
    bot.services.writer.before_finish.remove(with_ending)
    bot.services.writer.on_finish.remove(record_match)
    for cog in _COGS:
        await bot.remove_cog(cog.__name__)
