"""`chabudai score majoris`: what each area of a board is worth."""

import argparse

from bot.cli.streams import print_json, read_text
from bot.terminal.errors import BadInputError
from engine.majoris.areas import AREA_SIZE
from engine.majoris.board import NAMES, Area
from engine.majoris.notation import LEGEND, areas_among, parse_tiles

MAX_BYTES = 1_000_000
# Each adds a binary digit to the points, and Python prints no more than 4,300 digits.
MOST_DOUBLERS = 10_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help=f"the board, one row a line, or - for standard input: {LEGEND}. "
        f"At most {MAX_BYTES:,} bytes",
    )
    parser.add_argument(
        "--modifiers",
        choices=("tile", "area"),
        default="tile",
        help="count a cat or +5 for each tile of an area (the default), or once for the area",
    )


def _fields(area: Area) -> dict[str, object]:
    column, row = area.cells[0]
    return {
        "material": NAMES[area.material],
        "tiles": area.size,
        "points": area.points,
        "cats": area.cats,
        "plus_tiles": area.plus_tiles,
        "doublers": area.doublers,
        "row": row + 1,
        "column": column + 1,
    }


def _describe(area: Area) -> str:
    column, row = area.cells[0]
    touching = (("cat", area.cats), ("+5", area.plus_tiles), ("×2", area.doublers))
    modifiers = ", ".join(f"{name}: {count}" for name, count in touching if count)
    return (
        f"{NAMES[area.material]:<8} {area.size:>3} tiles {area.points:>5} points"
        f"  from row {row + 1}, column {column + 1}{f'  ({modifiers})' if modifiers else ''}"
    )


def execute(args: argparse.Namespace) -> None:
    name = "standard input" if args.file == "-" else args.file
    try:
        tiles = parse_tiles(read_text(args.file, MAX_BYTES, "a board file"))
    except OSError as error:
        raise BadInputError(f"cannot read {name}: {error.strerror}") from error
    except ValueError as error:
        raise BadInputError(f"{name}: {error}") from error
    areas = areas_among(tiles, args.modifiers)
    if any(area.doublers > MOST_DOUBLERS for area in areas):
        raise BadInputError(f"{name}: at most {MOST_DOUBLERS:,} ×2 tiles may touch one area")
    total = sum(area.points for area in areas)
    if args.json:
        print_json({"areas": [_fields(area) for area in areas]})
    elif areas:
        print(*map(_describe, areas), f"Total: {total} points", sep="\n")
    else:
        print(f"No areas: an area is {AREA_SIZE} or more connected tiles of one material.")
