"""The referee's verdict on a word, with its reasons, as a card."""

from bot.tables.presenter import AnyPresenter, Words
from bot.ui.dictionary import dictionary_link
from bot.ui.markup import escape
from bot.ui.screen import Card
from bot.ui.text import Text, catalog_beside
from engine.kana import letters, next_kana, sound_key
from engine.mahjong.tiles import tiles_of
from engine.words.meanings import meaning_of
from engine.words.senses import MOST_KANA, GameName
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
    typed: str, game: GameName, after: str, words: Words, presenter: AnyPresenter, text: Text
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
            lines.append(text("fact.written", link=dictionary_link(verdict.written)))
        if meaning := meaning_of(verdict.written, reading):
            lines.append(text("fact.meaning", meaning=escape(meaning)))
        if verdict.word_class:
            lines.append(text("fact.word_class", name=text(f"word_class.{verdict.word_class}")))
        if verdict.decision != "reject":
            lines += _effects(reading, game, text)
        # A word in kana has one reading, even if the referee heard it as another.
        readings = words.referee.readings(typed)
        others = [other for other in readings if sound_key(other) != sound_key(reading)]
        if others and len(readings) > 1:
            marked = (
                f"{other} {_MARKS[judge(other).decision]}"
                for other in others[:_MOST_OTHER_READINGS]
            )
            lines.append(text("fact.others", readings=text("comma").join(marked)))
    title = presenter.catalog[text.language]("game.title")
    return Card(title=title, text="\n".join(lines), colour=presenter.colour)
