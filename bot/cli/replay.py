"""`chabudai replay`"""

import argparse
import importlib
import importlib.util
import re
from datetime import UTC, datetime

from bot.cli.streams import print_json, read_text
from bot.records.replays import Replay, read_export
from bot.screens.presenter import Presenter
from bot.terminal.errors import BadInputError
from bot.ui.markup import one_line
from bot.ui.screen import Card
from bot.ui.text import LANGUAGES, Language

_MOST_BYTES = 10_000_000
_MARKUP = re.compile(r"\\(.)|\*\*|__|~~|```\w*\n?|`|^-# |^#+ |(?<=@)\u200b", re.MULTILINE)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="an export from /replay; - is standard input")
    parser.add_argument("--language", choices=LANGUAGES, default="en", help="default: en")


def _presenter(game: str) -> Presenter:
    """Found by name, as `bot` may not import `cogs`."""
    if re.fullmatch("[a-z]+", game) and importlib.util.find_spec(f"cogs.{game}"):
        found = getattr(importlib.import_module(f"cogs.{game}"), "PRESENTER", None)
        if isinstance(found, Presenter):
            return found
    raise ValueError(f"there is no game called {game!r}")


def _plain(text: str) -> str:
    """Without Discord's markup, and without anything that a terminal would obey."""
    bare = _MARKUP.sub(lambda found: found[1] or "", text)
    return "\n".join(one_line(f"|{line}")[1:] for line in bare.split("\n"))


def _steps(replay: Replay, language: Language) -> list[Card]:
    try:
        return replay.cards(_presenter(replay.table.game), language, pictures=False)
    except Exception as error:
        # Facts that each have the right form can still tell of a match that never was.
        raise ValueError("its events do not add up to a match; was the file edited?") from error


def _print_step(number: int, card: Card) -> None:
    print(f"\n[{number}] {_plain(card.title)}")
    lines = _plain(card.text).splitlines()
    for field in card.fields:
        lines += [_plain(field.name), *(f"  {line}" for line in _plain(field.text).splitlines())]
    for line in (*lines, *_plain(card.footer).splitlines()):
        print(f"  {line}")


def execute(args: argparse.Namespace) -> None:
    source = "standard input" if args.file == "-" else args.file
    try:
        replay = read_export(
            read_text(args.file, _MOST_BYTES, "an exported match"),
            lambda name: _presenter(name).game,
        )
        finished_at = datetime.fromtimestamp(replay.table.changed_at, UTC)
        cards = _steps(replay, args.language)
    except OSError as error:
        raise BadInputError(f"{source}: {error.strerror}") from None
    except (ValueError, OverflowError, RecursionError) as error:
        raise BadInputError(f"{source}: {one_line(str(error))}") from None
    if not args.json:
        title = _presenter(replay.table.game).catalog[args.language]("game.title")
        print(f"{title}  {finished_at:%Y-%m-%d %H:%M} UTC")
    for number, card in enumerate(cards, 1):
        if args.json:
            fields = [{"name": _plain(f.name), "text": _plain(f.text)} for f in card.fields]
            title, text = _plain(card.title), _plain(card.text)
            print_json({"step": number, "title": title, "text": text, "fields": fields})
        else:
            _print_step(number, card)
