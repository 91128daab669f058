"""A server's records."""

from bot.client import Chabudai
from bot.records.boards import with_solo_place
from bot.records.keeping import rebuild_stale, record_match
from cogs.records.leaderboard import Leaderboard
from cogs.records.replay import Replays
from cogs.records.results_file import ResultsFile
from cogs.records.stats import Stats


async def setup(bot: Chabudai) -> None:
    bot.before_play.append(lambda: rebuild_stale(bot.services.database))
    bot.services.writer.before_finish.append(with_solo_place)
    bot.services.writer.on_finish.append(record_match)
    for cog in (Leaderboard, Stats, Replays, ResultsFile):
        await bot.add_cog(cog(bot))


async def teardown(bot: Chabudai) -> None:
    bot.services.writer.before_finish.remove(with_solo_place)
    bot.services.writer.on_finish.remove(record_match)
