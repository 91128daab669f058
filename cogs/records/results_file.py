"""A manager's export of the results. Its button is on the settings screen."""

from bot.client import BotCog
from bot.records.spreadsheet import results_file
from bot.wire.call import Call
from cogs.records.shared import TEXT, send_file


class ResultsFile(BotCog):
    async def cog_load(self) -> None:
        self.bot.routes["results-csv"] = self._on_export

    async def _on_export(self, call: Call, rest: str) -> None:
        call.require_manager()
        text = TEXT[call.language]
        if file := await results_file(self.services.database, call.guild_id):
            await send_file(call, file, text("results_file"))
        else:
            await call.tell(text("board.no_matches"))
