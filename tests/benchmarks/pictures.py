"""How long a Majoris board takes to draw and encode: `python -m tests.benchmarks.pictures`."""

import asyncio
import statistics
import time

from msgspec.structs import replace

from bot.ui.screen import Picture
from bot.workers.pictures import PictureRenderer
from cogs.majoris.board_card import draw_board
from cogs.majoris.sketch import numbered, sketch_of
from engine.majoris.game import GAME
from engine.majoris.legal import legal_cells
from tests.engine.majoris.support import position

TWELVE = """
    ....MM...... ...CMMX..... ..OOOMFF.... ..OC.MFFC... COOOSKFF.MM. ..P.MC.FFMMM
    .FFFMMMOC.MC FFC..XMOOOP. .K...C.O.OOC .....FFO..O. .....F.C..MM ....CF.....M
"""
TWENTY = "MMM.OOO.FFCMMFOOCFFF ..MSCOXFPF..K..O..FC ...M.O.C...MMM.OC... ..FFFO.....C.MMMXOOO"
MARKERS = [(0, (4, 0), False), (1, (5, 1)), (2, (2, 2)), (3, (7, 3))]
ROUNDS = 200
BOARDS_A_SECOND = 30


def sketch(rows, markers=(), *, with_numbers=False):
    state = position(rows, *["MFO"] * 4, markers=markers)
    cells = legal_cells(GAME.view(state, 0), "M") if with_numbers else ()
    return replace(sketch_of(state.table), labels=numbered(cells))


def milliseconds(board):
    start = time.thread_time()
    draw_board(board)
    return (time.thread_time() - start) * 1000


async def loop_delays(board, seconds=3):
    """How late the event loop wakes, in ms, while the renderer draws at a busy server's rate."""
    renderer, delays, drawings = PictureRenderer(), [], []
    start = time.perf_counter()
    while (now := time.perf_counter()) < start + seconds:
        if board and len(drawings) < (now - start) * BOARDS_A_SECOND:
            # A sketch of its own each time, or the renderer would draw only one.
            fresh = replace(board, trails=((0, (4, 0)),) * len(drawings))
            drawings.append(asyncio.create_task(renderer.png(Picture("", draw_board, (fresh,)))))
        await asyncio.sleep(0.002)
        delays.append((time.perf_counter() - now - 0.002) * 1000)
    await asyncio.gather(*drawings)
    renderer.close()
    return statistics.median(delays), statistics.quantiles(delays, n=100)[98]


def main():
    boards = {
        "12 × 12": sketch(TWELVE, MARKERS),
        "12 × 12, cells numbered": sketch(TWELVE, MARKERS, with_numbers=True),
        "20 wide, cells numbered": sketch(TWENTY, with_numbers=True),
    }
    print(f"{'CPU time':26}{'first':>10}{'median':>10}{'worst':>10}{'size':>9}")
    for name, board in boards.items():
        first, *rest = (milliseconds(board) for _ in range(ROUNDS + 1))
        times = "".join(f"{ms:7.1f} ms" for ms in (first, statistics.median(rest), max(rest)))
        print(f"{name:26}{times}{len(draw_board(board)) / 1000:6.0f} KB")
    for name, board in (("idle", None), (f"{BOARDS_A_SECOND} boards a second", boards["12 × 12"])):
        median, p99 = asyncio.run(loop_delays(board))
        print(f"Event loop delay, {name}: median {median:.1f} ms, p99 {p99:.1f} ms")


if __name__ == "__main__":
    main()
