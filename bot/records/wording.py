"""What the screens of the records have in common."""

from bot.messages.services import Services
from bot.records.boards import Line
from bot.records.ledger import CPU, EVERY, PROVISIONAL_MATCHES, RATING, wins_by_level
from bot.ui.markup import MEDALS, clip, escape
from bot.ui.screen import Download, Option, Screen, Select
from bot.ui.text import Text, catalog_beside
from bot.wire.call import Call

TEXT = catalog_beside(__file__)

ALL = "all"
"""`EVERY` as a menu's value, which may not be empty."""


def shown_name(name: str, text: Text, *, has_title: bool = False) -> str:
    shown = escape(clip(name, 64)) or text("player.nameless")
    return text("player.titled", name=shown) if has_title else shown


def month_label(month: str, text: Text) -> str:
    if month == EVERY:
        return text("board.all_time")
    return text(
        "board.month", year=month[:4], month=text("board.months").split()[int(month[5:]) - 1]
    )


def _figure(line: Line, measure: str, text: Text) -> str:
    if measure == CPU:
        parts = [
            text("figure.level", level=text(f"level.{level}"), value=wins)
            for level, wins in wins_by_level(line.value).items()
            if wins
        ]
        return text("comma").join(parts) or text("figure.no_win")
    is_provisional = measure == RATING and line.matches < PROVISIONAL_MATCHES
    kind = "provisional" if is_provisional else measure
    return text(f"figure.{kind}", value=line.value, matches=line.matches)


def board_line(line: Line, measure: str, text: Text, *, has_title: bool = False) -> str:
    medal = MEDALS.get(line.place) if line.value > 0 else None
    return text(
        "board.line",
        place=medal or text("board.place", place=line.place),
        name=shown_name(line.name, text, has_title=has_title),
        figure=_figure(line, measure, text),
    )


def game_title(services: Services, game: str, text: Text) -> str:
    if game == EVERY:
        return text("overall")
    presenter = services.presenters.get(game)
    return presenter.catalog[text.language]("game.title") if presenter else game


def game_menu(services: Services, control: str, chosen: str, text: Text) -> Select:
    options = tuple(
        Option(game_title(services, game, text), game or ALL, chosen=game == chosen)
        for game in (EVERY, *services.presenters)
    )
    return Select(control, text("which_game"), options)


def picked(call: Call) -> str:
    value = "".join(call.values[:1])
    return EVERY if value == ALL else value


async def send_file(call: Call, file: Download, note: str) -> None:
    if call.bot_may("attach_files"):
        await call.private(Screen(content=note, downloads=(file,)))
    else:
        await call.tell(TEXT[call.language]("cannot_attach"))
