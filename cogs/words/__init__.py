"""`/word`, and the buttons that remember words that passed a vote."""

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
from bot.ui.markup import clip, escape
from bot.ui.screen import Option, Screen, Select
from bot.ui.text import Text
from bot.wire.call import Call
from cogs.words.explanation import TEXT, explanation
from engine.kana import first_kana, sound_key
from engine.words.cleaning import as_hiragana, clean
from engine.words.senses import MOST_KANA, is_hiragana
from engine.words.wordlist import MOST_WORDS, ListedWord

_OUTCOMES = {None: "done", True: "known", False: "banned"}
_IN_A_MENU, _MENUS = 25, 5


def _menus(table_id: str, voted: dict[int, tuple[str, str]], text: Text) -> Screen:
    options = [Option(clip(word[0], 40), str(place), word[1]) for place, word in voted.items()]
    options.reverse()
    pages = [options[at : at + _IN_A_MENU] for at in range(0, len(options), _IN_A_MENU)]
    rows = tuple(
        Select(f"remember:{table_id}:w{number}", text("remember.pick"), tuple(page), 1, len(page))
        for number, page in enumerate(pages[:_MENUS])
    )
    return Screen(content=text("remember.which"), rows=rows)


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
    async def word(
        self, interaction: discord.Interaction, word: str, game: str = "", after: str = ""
    ) -> None:
        await self.bot.handle(interaction, lambda call: self._explain(call, word, game, after))

    @word.autocomplete("game")
    async def _games(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return [c for c in self.bot.game_choices(interaction, typed) if c.value in MOST_KANA]

    async def _explain(self, call: Call, typed: str, game: str, after: str) -> None:
        text = TEXT[call.language]
        game = game and self.bot.presenter_named(game).game.name
        if game not in ("", *MOST_KANA):
            raise RefusedError("no_words")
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
        """`w` and a number names one of the match's voted words, and `all` asks for the list."""
        table_id, _, which = rest.partition(":")
        match = await self.bot.actions.load(call, table_id)
        if match.table.seat_of(call.user_id) is None and not call.is_manager:
            raise RefusedError("not_seated")
        if not match.table.has_started:
            raise RefusedError("unknown_control")
        voted = dict(enumerate(self.bot.actions.presenter(match).voted_in(match.view(None))))
        if which == "all" and voted:
            await call.aside(_menus(table_id, voted, TEXT[call.language]))
        elif which.startswith("w"):
            picked = [voted.get(whole_number(place)) for place in call.values or (which[1:],)]
            await self._save(call, match, [ListedWord(*word) for word in picked if word])
        else:
            # An earlier release's button names the log entry of one vote.
            await self._save(call, match, await self._voted_words(match, whole_number(which)))

    async def _save(self, call: Call, match: Match, voted: list[ListedWord]) -> None:
        guild_id, text = match.table.guild_id, TEXT[call.language]
        if not voted or not guild_id:
            raise RefusedError("unknown_control")
        try:
            before = await words.save(self.services.database, guild_id, voted)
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
