"""`chabudai` with one fault planted, to show that the benchmark finds it.

python -m tests.benchmarks.faults.plants KIND run
"""

import itertools
import pkgutil
import sys
from functools import partial
from unittest.mock import patch

from msgspec.structs import replace

from bot.tables import upkeep


def _wrap(target, wrapper):
    """Replace a function or method by `wrapper`, which is given the original first."""
    original = pkgutil.resolve_name(target)
    patch(target, lambda *args, **named: wrapper(original, *args, **named)).start()


def lost():
    """One action in three is shown and never written."""
    numbers = itertools.count()

    async def write(original, writer, match, old):
        is_dropped = match.recent[-1].cause == "player" and next(numbers) % 3 == 0
        return is_dropped or await original(writer, match, old)

    _wrap("bot.tables.writer.TableWriter._write", write)


def twice():
    """An action is committed again, as by a retry after a success that went unnoticed."""

    async def change(original, writer, table_id, edit):
        made = []
        match = await original(writer, table_id, lambda old: made.append(edit(old)) or made[-1])
        if made[-1] and made[-1].cause == "player":
            match = await original(writer, table_id, lambda _: made[-1])
        return match

    _wrap("bot.tables.writer.TableWriter.change", change)


def stuck():
    """CPUs never answer."""
    _wrap("bot.session.scheduler.Scheduler._cpu_step", lambda *_: ())


def closed():
    """A CPU's move closes its table."""
    _wrap("bot.tables.absence.cpu_move", lambda _, match, *__: upkeep.close(match, "lost"))


def unfair():
    """Every clock has run out as it starts."""
    patch("bot.session.scheduler.DELIVERY_GRACE_SECONDS", -1000).start()


def secret():
    """A panel that asks nothing shows the next seat's cards."""

    def view(original, game, state, seat):
        seen = original(state, seat)
        if seat is None or seat in seen.waiting:
            return seen
        return replace(seen, hand=state.hands[(seat + 1) % len(state.hands)])

    game = type(pkgutil.resolve_name("engine.tanen.game.GAME"))
    _wrap(f"engine.tanen.game.{game.__name__}.view", view)


def error():
    """Every third press of a game's control raises."""
    numbers = itertools.count()

    async def on_game_control(original, *args):
        await original(*args)
        if next(numbers) % 3 == 0:
            raise RuntimeError("a planted error")

    _wrap("bot.inputs.controls.Controls.on_game_control", on_game_control)


def _garble_pages(garble):
    def page(original, record):
        whole = original(record)
        return whole._replace(content="\n".join(garble(whole.content.splitlines())))

    _wrap("bot.messages.pages.MovePages.page", page)


def worker():
    """Workers do not watch their parent, and are still busy when it dies."""
    busy = "import threading, time; threading.Thread(target=time.sleep, args=(60,)).start()"
    patch("bot.workers.cpus.prepare_worker", partial(exec, busy)).start()


PLANTS = {
    plant.__name__: plant for plant in (lost, twice, stuck, closed, unfair, secret, error, worker)
} | {
    "missing": partial(_garble_pages, lambda lines: lines[1:]),
    "repeated": partial(_garble_pages, lambda lines: lines[:1] + lines),
    "order": partial(_garble_pages, reversed),
}

if __name__ == "__main__":
    from bot.cli import main

    PLANTS[sys.argv.pop(1)]()
    sys.exit(main())
