"""The two posts. Each has one button, whose id names its day or month and so marks the post."""

from datetime import date

from bot.daily import tries
from bot.daily.days import ONE_DAY
from bot.records import boards
from bot.records.boards import Board
from bot.records.ledger import EVERY, PLAYED, RATING, WINS
from bot.services import Services
from bot.ui.screen import Button, Card, Field, Screen
from bot.ui.text import Language, catalog_beside
from cogs.daily import screens as daily
from cogs.daily.kinds import KINDS
from cogs.records import shared as records

TEXT = catalog_beside(__file__)

_WINNERS_NAMED = 3
_PODIUM = 3
_LINES_ON_A_PODIUM = 5


async def _winners(services: Services, guild_id: int, day: date, game: str, lang: Language) -> str:
    text, board = TEXT[lang], await tries.board(services.database, guild_id, day, game)
    best = [standing for standing in board if standing.place == 1]
    if not best:
        return ""
    names = [records.shown_name(standing.name, text) for standing in best[:_WINNERS_NAMED]]
    if more := len(best) - len(names):
        names.append(text("morning.more", count=more))
    return text("morning.winners", names=text("comma").join(names), points=best[0].points)


async def morning(services: Services, guild_id: int, period: str, language: Language) -> Screen:
    """It shows nothing of a puzzle, since a look is a try."""
    text, theirs, day = TEXT[language], daily.TEXT[language], date.fromisoformat(period)
    fields = []
    for game, kind in KINDS.items():
        winners = await _winners(services, guild_id, day - ONE_DAY, game, language)
        title = f"{kind.emoji} {records.game_title(services, game, text)}"
        fields.append(Field(title, f"{theirs(f'{game}.blurb')}\n{winners}".strip()))
    title = text("morning.title", date=daily.date_label(day, theirs))
    play = Button(text("morning.play"), daily.control("home", day), "primary")
    return Screen(cards=(Card(title=title, fields=tuple(fields)),), rows=((play,),))


async def _top(services: Services, board: Board, language: Language) -> Field | None:
    text, page = records.TEXT[language], await boards.read_page(services.database, board, 0, 1)
    best = [line for line in page.lines if line.place <= _PODIUM and line.value > 0]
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
    if not tops:
        return None
    title = text("podium.title", month=records.month_label(month, records.TEXT[language]))
    card = Card(title=title, fields=tuple(tops.values()), footer=text("podium.footer"))
    # No page of the leaderboard has a control for page 0, which it takes for the first.
    more = Button(text("podium.boards"), f"board::{next(iter(tops))}:{month}:0")
    return Screen(cards=(card,), rows=((more,),))
