"""`/leaderboard`."""

import re

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.client import BotCog, game_choices
from bot.records import boards
from bot.records.boards import Board, Line, Page
from bot.records.gallery import ROUTE as GALLERY
from bot.records.ledger import BEST, CPU, EVERY, PLAYED, PROVISIONAL_MATCHES, RATING, SOLO, WINS
from bot.records.results import month_of
from bot.records.spreadsheet import results_file
from bot.records.wording import (
    ALL,
    TEXT,
    board_line,
    game_menu,
    game_title,
    month_label,
    picked,
    send_file,
)
from bot.screens.presenter import whole_number
from bot.store.servers import load_settings
from bot.ui.commands import both, option
from bot.ui.screen import NEUTRAL, Button, Card, Field, Option, Screen, Select
from bot.ui.text import Text, explain
from bot.wire.call import Call
from engine.game import RefusedError

_MEASURES = (RATING, WINS, BEST, CPU, SOLO, PLAYED)
_OPENING_MEASURES = (RATING, WINS, SOLO, PLAYED)
_MONTH = re.compile(r"[0-9]{4}-(0[1-9]|1[0-2])")
_MOST_MONTHS = 24
_OWN_PAGE = "own"


def _control(board: Board, change: object) -> str:
    """`change` is a page, or the part of the board that a menu's pick replaces."""
    return f"board:{board.game}:{board.measure}:{board.month}:{change}"


def _months(first: str, last: str) -> list[str]:
    """Latest first."""
    start, end = (int(month[:4]) * 12 + int(month[5:]) - 1 for month in (min(first, last), last))
    return [f"{n // 12}-{n % 12 + 1:02}" for n in range(end, start - 1, -1)][:_MOST_MONTHS]


def _paging(board: Board, page: Page, text: Text) -> tuple[Button, ...]:
    if page.last == 1:
        return ()
    number = page.number
    return (
        Button(text("button.previous"), _control(board, number - 1), disabled=number == 1),
        Button(text("button.next"), _control(board, number + 1), disabled=number == page.last),
        Button(text("board.own_page"), _control(board, _OWN_PAGE), disabled=page.own is None),
    )


class Leaderboard(BotCog):
    async def cog_load(self) -> None:
        self.bot.routes |= {"board": self._on_control, "results-csv": self._on_export}
        self.bot.quick_routes.add("board")

    async def _on_export(self, call: Call, rest: str) -> None:
        """Its button is on the settings screen."""
        call.require_manager()
        text = TEXT[call.language]
        if file := await results_file(self.services.database, call.guild_id):
            await send_file(call, file, text("results_file"))
        else:
            await call.tell(text("board.no_matches"))

    @app_commands.command(
        name=both("leaderboard", "ランキング"),
        description=both("See this server's rankings", "このサーバーのランキングを表示します"),
    )
    @option("game", "ゲーム", "One game only", "ゲームごとに見る")
    @app_commands.autocomplete(game=game_choices)
    async def leaderboard(self, interaction: discord.Interaction, game: str | None = None) -> None:
        async def answer(call: Call) -> None:
            name = self.bot.presenter_named(game).game.name if game else EVERY
            board = await self._likeliest(call, name, _OPENING_MEASURES, EVERY)
            await call.public(await self._screen(call, board, 1))

        await self.bot.handle(interaction, answer)

    def _games_for(self, measure: str) -> list[str]:
        """The games that have a board by this measure."""
        games = self.services.writer.games
        if measure == SOLO:
            return [name for name, game in games.items() if 1 in game.seat_counts]
        if measure == BEST:
            # Points that change hands say little of one player, so the gallery stands in.
            return [name for name, game in games.items() if not game.starting_points]
        return [EVERY, *games]

    def _boards_for(
        self, call: Call, game: str, measures: tuple[str, ...], month: str
    ) -> list[Board]:
        """Where a measure has no board over all games, each game's own stands in."""
        found = []
        for measure in measures:
            games = self._games_for(measure)
            fitting = [game] if game in games else games if game == EVERY else []
            found += [Board(call.guild_id, name, measure, month) for name in fitting]
        return found

    async def _likeliest(
        self, call: Call, game: str, measures: tuple[str, ...], month: str
    ) -> Board:
        """The first of these boards with the caller on it or, failing that, with anyone."""
        database = self.services.database
        candidates = self._boards_for(call, game, measures, month)
        if not candidates:
            raise RefusedError("unknown_control")
        own = await boards.boards_with(database, call.guild_id, call.user_id, month)
        if found := next((board for board in candidates if board in own), None):
            return found
        return (await boards.occupied(database, candidates, call.user_id) or candidates)[0]

    async def _or_an_occupied_one(self, call: Call, board: Board) -> Board:
        if await boards.occupied(self.services.database, [board], call.user_id):
            return board
        return await self._likeliest(call, board.game, _OPENING_MEASURES, board.month)

    async def _on_control(self, call: Call, rest: str) -> None:
        try:
            screen = await self._asked_for(call, rest)
        except RefusedError as error:
            fresh = await self._screen(
                call, await self._likeliest(call, EVERY, _OPENING_MEASURES, EVERY), 1
            )
            screen = replace(fresh, content=f"⚠️ {explain(error.refusal, call.text)}")
        await call.reply(screen)

    async def _asked_for(self, call: Call, rest: str) -> Screen:
        if rest.count(":") != 3:
            raise RefusedError("unknown_control")
        game, measure, month, change = rest.split(":")
        board, number = Board(call.guild_id, game, measure, month), None
        if change in ("game", "measure", "month"):
            parts = {"game": game, "measure": measure, "month": month, change: picked(call)}
            board, number = Board(call.guild_id, **parts), 1
        elif change != _OWN_PAGE:
            number = whole_number(change)
        is_month = board.month == EVERY or _MONTH.fullmatch(board.month)
        if not is_month or board.measure not in _MEASURES:
            raise RefusedError("unknown_control")
        if board.game not in self._games_for(board.measure):
            measures = _OPENING_MEASURES if change == "game" else (board.measure,)
            board = await self._likeliest(call, board.game, measures, board.month)
        elif change in ("game", "month"):
            board = await self._or_an_occupied_one(call, board)
        return await self._screen(call, board, number)

    async def _screen(self, call: Call, board: Board, number: int | None) -> Screen:
        text, database = TEXT[call.language], self.services.database
        first_month = await boards.first_month(database, call.guild_id, call.user_id)
        if first_month is None:
            return Screen(cards=(Card(title=text("board.name"), text=text("board.no_matches")),))
        page = await boards.read_page(database, board, call.user_id, number)
        settings = await load_settings(database, call.guild_id)
        months = _months(first_month, month_of(call.calendar_at, settings.time_zone))
        gallery = Button(text("gallery.name"), f"{GALLERY}:{board.game}")
        titled = await boards.titled(database, board, page)
        rows = (
            (*_paging(board, page, text), gallery),
            await self._game_menu(call, board),
            await self._measure_menu(call, board),
            Select(
                _control(board, "month"),
                text("board.which_month"),
                tuple(
                    Option(month_label(month, text), month or ALL, chosen=month == board.month)
                    for month in (EVERY, *months)
                ),
            ),
        )
        return Screen(cards=(self._card(call, board, page, titled),), rows=rows)

    async def _game_menu(self, call: Call, board: Board) -> Select:
        """Of the games that have been played in the period."""
        menu = game_menu(self.services, _control(board, "game"), board.game, TEXT[call.language])
        games = [board._replace(game=game, measure=PLAYED) for game in self._games_for(PLAYED)]
        played = await boards.occupied(self.services.database, games, call.user_id)
        values = {each.game or ALL for each in (board, *played)} | {ALL}
        return replace(menu, options=tuple(o for o in menu.options if o.value in values))

    async def _measure_menu(self, call: Call, board: Board) -> Select:
        """Of the boards that have someone on them."""
        text = TEXT[call.language]
        candidates = self._boards_for(call, board.game, _MEASURES, board.month)
        occupied = await boards.occupied(self.services.database, candidates, call.user_id)
        measures = {each.measure for each in (board, *occupied)}
        options = tuple(
            Option(text(f"measure.{measure}"), measure, chosen=measure == board.measure)
            for measure in _MEASURES
            if measure in measures
        )
        return Select(_control(board, "measure"), text("board.which_measure"), options)

    def _card(self, call: Call, board: Board, page: Page, titled: set[int]) -> Card:
        text = TEXT[call.language]

        def written(line: Line) -> str:
            return board_line(line, board.measure, text, has_title=line.user_id in titled)

        heading = text(
            "board.heading",
            measure=text(f"measure.{board.measure}"),
            month=month_label(board.month, text),
        )
        lines = [*map(written, page.lines)] or [text("board.empty")]
        fields: tuple[Field, ...] = ()
        footer = [text(f"about.{board.measure}", matches=PROVISIONAL_MATCHES)]
        if not call.guild_id:
            footer = [text("board.in_dm")]
        elif page.lines:
            if page.own not in page.lines:
                own = written(page.own) if page.own else text("board.not_on")
                fields = (Field(text("board.own"), own),)
            count = text("board.count", players=page.players, page=page.number, last=page.last)
            footer.append(count)
        presenter = self.services.presenters.get(board.game)
        return Card(
            title=text("board.title", game=game_title(self.services, board.game, text)),
            text="\n".join([heading, *lines]),
            fields=fields,
            footer="\n".join(footer),
            colour=presenter.colour if presenter else NEUTRAL,
        )
