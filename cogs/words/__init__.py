"""`/word`, and the buttons that remember words that passed a vote."""

from functools import partial

import discord
from discord import app_commands

from bot.client import BotCog, Chabudai, game_choices
from bot.screens.presenter import Presenter
from bot.screens.votes import dictionary_link
from bot.store import words
from bot.ui.commands import both, option
from bot.ui.markup import escape
from bot.ui.screen import Card, Screen
from bot.ui.text import Text, catalog_beside
from bot.wire.call import Call
from cogs.words.remembering import on_remember
from engine.game import RefusedError
from engine.kana import first_kana, letters, next_kana, sound_key
from engine.mahjong.tiles import tiles_of
from engine.words.cleaning import as_hiragana, clean
from engine.words.meanings import meaning_of
from engine.words.referee import Words
from engine.words.senses import MOST_KANA, GameName, is_hiragana
from engine.words.verdict import Verdict

TEXT = catalog_beside(__file__)

_MARKS = {"accept": "⭕", "vote": "🗳️", "reject": "❌"}
_MOST_OTHER_READINGS = 5


def _why(verdict: Verdict, words: Words) -> str:
    if verdict.reason:
        return verdict.reason
    if verdict.word_class == "server" or words.rulings.get(sound_key(verdict.reading)):
        return "added"
    return "familiar" if verdict.familiar else "rare"


def _boxed(kana: str) -> str:
    return "".join(map("［{}］".format, kana))


def _effects(reading: str, game: GameName, text: Text) -> list[str]:
    if game == "mahjong":
        return [text("fact.tiles", tiles=_boxed(tiles_of(reading)))]
    following, skipping = next_kana(reading), next_kana(reading, skip_long=True)
    return [
        text("fact.cards", cards=_boxed("".join(dict.fromkeys(letters(reading))))),
        text("fact.next", kana=following)
        + text("fact.skip_long", kana=skipping) * (skipping != following),
    ]


def explanation(
    typed: str, game: GameName, after: str, words: Words, presenter: Presenter, text: Text
) -> Card:
    def judge(reading: str | None = None) -> Verdict:
        return words.referee.judge(
            typed, game=game, after=after or None, server_words=words.rulings, reading=reading
        )

    verdict = judge()
    heading = verdict.decision if verdict.spelling else "no_word"
    lines = [
        text(f"verdict.{heading}", word=escape(verdict.spelling)),
        text(f"why.{_why(verdict, words)}", most=MOST_KANA[game], kana=after),
    ]
    if reading := verdict.reading:
        lines += ["", text("fact.reading", reading=reading, count=len(reading))]
        if verdict.written:
            lines.append(text("fact.written", link=dictionary_link(verdict.written, text)))
        if meaning := meaning_of(verdict.written, reading):
            lines.append(text("fact.meaning", meaning=escape(meaning)))
        if verdict.word_class:
            lines.append(text("fact.word_class", name=text(f"word_class.{verdict.word_class}")))
        if verdict.decision != "reject":
            lines += _effects(reading, game, text)
        # A word in kana has one reading, even if the referee heard it as another.
        readings = words.referee.readings(typed, words.rulings)
        others = [other for other in readings if sound_key(other) != sound_key(reading)]
        if others and len(readings) > 1:
            marked = (
                f"{other} {_MARKS[judge(other).decision]}"
                for other in others[:_MOST_OTHER_READINGS]
            )
            lines.append(text("fact.others", readings=text("comma").join(marked)))
    title = presenter.catalog[text.language]("game.title")
    return Card(title=title, text="\n".join(lines), colour=presenter.colour)


class ServerWords(BotCog):
    async def cog_load(self) -> None:
        self.bot.routes["remember"] = partial(on_remember, self.bot)

    @app_commands.command(
        name=both("word", "言葉"),
        description=both("Ask the referee about a word", "その言葉が使えるか、審判に聞きます"),
    )
    @option("word", "言葉", "In kana or kanji", "ひらがな・カタカナ・漢字のどれでも")
    @option("game", "ゲーム", "Judge it for one game only", "このゲームの判定だけを見ます")
    @option(
        "after",
        "最初の文字",
        "The kana that it must start with",
        "この文字から始まるかも確かめます",
    )
    async def word(
        self, interaction: discord.Interaction, word: str, game: str = "", after: str = ""
    ) -> None:
        await self.bot.handle(interaction, lambda call: self._explain(call, word, game, after))

    @word.autocomplete("game")
    async def _games(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return [c for c in await game_choices(interaction, typed) if c.value in MOST_KANA]

    async def _explain(self, call: Call, typed: str, game: str, after: str) -> None:
        text = TEXT[call.language]
        game = game and self.bot.presenter_named(game).game.name
        if game not in ("", *MOST_KANA):
            raise RefusedError("wordless_game")
        start = as_hiragana(clean(after[:20])[0])
        if after and not (len(start) == 1 and is_hiragana(start)):
            await call.tell(f"⚠️ {text('bad_start')}")
            return
        # Only shiritori has a kana to start with.
        wanted = game or ("tanen" if after else "")
        own = Words(
            self.services.referee, await words.rulings(self.services.database, call.guild_id)
        )
        cards = tuple(
            explanation(typed, name, first_kana(start), own, self.bot.presenter_named(name), text)
            for name in MOST_KANA
            if wanted in ("", name)
        )
        await call.private(Screen(cards=cards))


async def setup(bot: Chabudai) -> None:
    await bot.add_cog(ServerWords(bot))
