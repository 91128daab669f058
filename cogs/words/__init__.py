"""`/word`, and the button that remembers a word that passed a vote."""

import discord
from discord import app_commands

from bot.client import BotCog, Chabudai
from bot.refusals import RefusedError
from bot.store import words
from bot.tables import queries
from bot.tables.match import Match
from bot.tables.model import Note
from bot.tables.presenter import whole_number
from bot.ui.commands import both
from bot.ui.markup import escape
from bot.ui.screen import Screen
from bot.wire.call import Call
from cogs.words.explanation import TEXT, explanation
from engine.kana import first_kana, sound_key
from engine.words.cleaning import as_hiragana, clean
from engine.words.senses import MOST_KANA, is_hiragana
from engine.words.wordlist import MOST_WORDS, ListedWord

_OUTCOMES = {None: "done", True: "known", False: "banned"}


class ServerWords(BotCog):
    async def cog_load(self) -> None:
        self.bot.routes["remember"] = self._on_remember

    @app_commands.command(
        name=both("word", "言葉"),
        description=both("Ask the referee about a word", "その言葉が使えるか、審判に聞きます"),
    )
    @app_commands.rename(
        word=both("word", "言葉"), game=both("game", "ゲーム"), after=both("after", "最初の文字")
    )
    @app_commands.describe(
        word=both("In kana or kanji", "ひらがな・カタカナ・漢字のどれでも"),
        game=both("Judge it for one game only", "このゲームの判定だけを見ます"),
        after=both("The kana that it must start with", "この文字から始まるかも確かめます"),
    )
    @app_commands.choices(
        game=[
            app_commands.Choice(name=both("Mad Tanen", "マッド・タネン"), value="tanen"),
            app_commands.Choice(name=both("Hiragana Mahjong", "ひらがな麻雀"), value="mahjong"),
        ]
    )
    async def word(
        self, interaction: discord.Interaction, word: str, game: str = "", after: str = ""
    ) -> None:
        await self.bot.handle(interaction, lambda call: self._explain(call, word, game, after))

    async def _explain(self, call: Call, typed: str, game: str, after: str) -> None:
        text = TEXT[call.language]
        start = as_hiragana(clean(after[:20])[0])
        if after and not (len(start) == 1 and is_hiragana(start)):
            await call.tell(f"⚠️ {text('bad_start')}")
            return
        # Only shiritori has a kana to start with.
        wanted = game or ("tanen" if after else "")
        own = await self.services.words_of(call.guild_id)
        cards = tuple(
            explanation(typed, name, first_kana(start), own, self.bot.presenter_named(name), text)
            for name in MOST_KANA
            if wanted in ("", name)
        )
        await call.private(Screen(cards=cards))

    async def _voted_words(self, match: Match, seq: int) -> list[ListedWord]:
        if seq not in range(match.table.seq + 1):
            return []
        presenter = self.bot.actions.presenter(match)
        return [
            ListedWord(spelling, reading)
            for entry in await queries.entries(self.services.database, match.table.id, seq, seq)
            for fact in match.heard(entry, None)
            if not isinstance(fact, Note)
            for spelling, reading in presenter.voted_words(fact)
        ]

    async def _on_remember(self, call: Call, rest: str) -> None:
        table_id, _, seq = rest.partition(":")
        match, text = await self.bot.actions.load(call, table_id), TEXT[call.language]
        guild_id = match.table.guild_id
        if match.table.seat_of(call.user_id) is None and not call.is_manager:
            raise RefusedError("not_seated")
        voted = await self._voted_words(match, whole_number(seq))
        if not voted or not guild_id:
            raise RefusedError("unknown_control")
        try:
            before = await words.save(self.services.database, guild_id, voted, overrule=False)
        except words.ListFullError:
            await call.tell(text("remember.full", most=MOST_WORDS))
            return
        lines = (
            text(f"remember.{_OUTCOMES[before.get(sound_key(reading))]}", word=escape(spelling))
            for spelling, reading, _ in voted
        )
        await call.tell("\n".join(lines))


async def setup(bot: Chabudai) -> None:
    await bot.add_cog(ServerWords(bot))
