"""What the morning post and the monthly podium say."""

from datetime import date

from bot.messages.services import Services
from bot.records import boards
from bot.records import wording as records
from bot.records.boards import Board
from bot.records.ledger import EVERY, PLAYED, PROVISIONAL_MATCHES, RATING, WINS
from bot.store import words
from bot.ui.markup import clip, joined
from bot.ui.screen import Button, Card, Field, Screen
from bot.ui.text import Language, Text, catalog_beside
from cogs.daily import screens as daily
from cogs.daily import tries
from cogs.daily.days import ONE_DAY
from cogs.daily.kinds import KINDS, Look, Typed

TEXT = catalog_beside(__file__)

_WINNERS_NAMED = 3
_PODIUM = 3
_LINES_ON_A_PODIUM = 5


def _named(winners: list[str], text: Text) -> str:
    names = [records.shown_name(name, text) for name in winners[:_WINNERS_NAMED]]
    if more := len(winners) - len(names):
        names.append(text("morning.more", count=more))
    return text("comma").join(names)


async def _best_of(services: Services, guild_id: int, day: date, game: str, lang: Language) -> str:
    """Who came first at a puzzle, and the earliest of their answers that may be shown."""
    text, board = TEXT[lang], await tries.board(services.database, guild_id, day, game)
    best = [standing for standing in board if standing.place == 1 and standing.points > 0]
    if not best:
        return ""
    line = text(
        "morning.winners", names=_named([s.name for s in best], text), points=best[0].points
    )
    if not isinstance(kind := KINDS[game], Typed):
        return line
    banned = await words.banned(services.database, guild_id)
    look = Look(daily.TEXT[lang], services.presenters[game], pictures=False)
    answers = (kind.decode(standing.answer) for standing in best if standing.answer)
    said = (kind.said(answer, look) for answer in answers if kind.may_show(answer, banned))
    return joined(line, text.styled("**{}**", clip(next(said, ""), 200)))


async def morning(services: Services, guild_id: int, period: str, language: Language) -> Screen:
    """It shows nothing of today's puzzles, since a look is a try."""
    text, day, fields = TEXT[language], date.fromisoformat(period), []
    for game, kind in KINDS.items():
        if best := await _best_of(services, guild_id, day - ONE_DAY, game, language):
            fields.append(Field(f"{kind.emoji} {records.game_title(services, game, text)}", best))
    title = text("morning.title", date=daily.date_label(day, daily.TEXT[language]))
    play = Button(text("morning.play"), daily.control("home", day), "primary")
    return Screen(cards=(Card(title=title, fields=tuple(fields)),), rows=((play,),))


async def _top(services: Services, board: Board, language: Language) -> Field | None:
    text, page = records.TEXT[language], await boards.read_page(services.database, board, 0, 1)
    best = [line for line in page.lines if line.place <= _PODIUM and line.value > 0]
    if board.measure == RATING:
        best = [line for line in best if line.matches >= PROVISIONAL_MATCHES]
    lines = [records.board_line(line, board.measure, text) for line in best[:_LINES_ON_A_PODIUM]]
    if len(best) > len(lines):
        lines.append("…")
    return Field(text(f"measure.{board.measure}"), "\n".join(lines)) if lines else None


async def podium(
    services: Services, guild_id: int, month: str, language: Language
) -> Screen | None:
    """None for a month in which nobody played."""
    text = TEXT[language]
    tops: dict[str, Field] = {}
    for measure in (RATING, WINS, PLAYED):
        top = await _top(services, Board(guild_id, EVERY, measure, month), language)
        if top and not (measure == PLAYED and tops):
            tops[measure] = top
    fields = list(tops.values())
    champions, firsts = await tries.champions(services.database, guild_id, month)
    if champions:
        line = text("podium.champion", names=_named(champions, text), count=firsts)
        fields.append(Field(text("podium.puzzles"), line))
    if not fields:
        return None
    title = text("podium.title", month=records.month_label(month, records.TEXT[language]))
    card = Card(title=title, fields=tuple(fields), footer=text("podium.footer"))
    # No page of the leaderboard has a control for page 0, which it takes for the first.
    more = Button(text("podium.boards"), f"board::{next(iter(tops), PLAYED)}:{month}:0")
    return Screen(cards=(card,), rows=((more,),))
