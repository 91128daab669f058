"""What the database holds, read with plain SQL from outside the bot."""

import pkgutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import msgspec

from bot.screens.recap import tell
from bot.screens.table import public_scene
from bot.tables.log import Entry
from bot.tables.model import Table
from engine import saves
from engine.game import Refusal

TURN_FACTS = ("WordPlayed", "TurnSkipped", "Discarded", "Placed", "SkullPlayed")


def query(database, sql, *args):
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as connection:
        return connection.execute(sql, args).fetchall()


@cache
def presenter_of(game):
    return pkgutil.resolve_name(f"cogs.{game}:PRESENTER")


class Told(NamedTuple):
    entry: Entry
    text: str
    is_card: bool
    """If so, `text` is the card's title."""


@dataclass
class Ledger:
    table: Table
    entries: list[Entry]

    @property
    def moves(self):
        """The entries that are a turn's word, discard or placement."""
        marks = [f'{{"type":"{name}"'.encode() for name in TURN_FACTS]
        return [
            entry
            for entry in self.entries
            if any(bytes(event.fact).startswith(tuple(marks)) for event in entry.events)
        ]

    def told(self, seat):
        """What a seat, or the public, should be told. Only the wording is the bot's own."""
        presenter = presenter_of(self.table.game)
        scene, found = replace(public_scene(presenter, self.table), seat=seat), []
        for entry in self.entries:
            facts = [
                saves.decode_fact(presenter.game, event.fact, entry.version)
                for event in entry.events
                if event.audience is None or seat in event.audience
            ]
            for heard in (*entry.notes, *facts):
                if item := tell(presenter, heard, scene):
                    is_card = not isinstance(item, str)
                    found.append(Told(entry, item.title if is_card else item, is_card))
        return found

    def states(self):
        """Each entry with the state after it, by the rules alone. Refused actions are skipped."""
        table, game, state = self.table, presenter_of(self.table.game).game, None
        for entry in self.entries:
            if entry.cause != "table":
                action = msgspec.json.decode(entry.action, type=game.action_type)
                step = game.apply(state, entry.seat, action)
                state = state if isinstance(step, Refusal) else step.state
            for note in entry.notes:
                if note.kind == "started":
                    humans = [player.level is None for player in table.players]
                    state = game.setup(table.options, humans, table.seed).state
                elif note.kind in ("silent", "left", "returned"):
                    state = game.hand_over(state, note.seat, human=note.kind == "returned").state
            if state is not None:
                yield entry, state


def ledgers(database, table_ids=None):
    """Tables with their logs, as of one moment: by default, all of them."""
    found = {}
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as connection:
        connection.execute("BEGIN")
        if table_ids is None:
            table_ids = [table_id for (table_id,) in connection.execute("SELECT id FROM tables")]
        for table_id in table_ids:
            snapshots = connection.execute("SELECT snapshot FROM tables WHERE id = ?", [table_id])
            log = connection.execute(
                "SELECT entry FROM log WHERE table_id = ? ORDER BY seq", [table_id]
            )
            for (snapshot,) in snapshots:
                entries = [msgspec.json.decode(entry, type=Entry) for (entry,) in log]
                found[table_id] = Ledger(msgspec.json.decode(snapshot, type=Table), entries)
    return found
