"""Writes the records: one match as it finishes, or a whole server afresh from its results."""

from bot.records.ledger import EVERY, Exhibit, Ledger, Rivalry, Standing, Tally
from bot.records.results import Result, load_results, lock_records, result_of, save_result
from bot.store.database import Database, Reader, Transaction
from bot.store.servers import load_settings
from bot.tables.model import Table
from engine.game import Outcome

# Each part of a ledger has a table of its name: the columns of its keys, and of its values.
_PARTS = {
    "standings": (("user_id", "game", "month", "measure"), Standing._fields),
    "rating_steps": (("user_id", "game", "step"), ("rating",)),
    "rivals": (("user_id", "game", "rival_id"), Rivalry._fields),
    "feats": (("user_id", "game", "kind"), Tally._fields),
    "gallery": (("user_id", "game", "kind", "table_id"), Exhibit._fields),
}
DERIVED_TABLES = tuple(_PARTS)


def _marks(first: int, count: int) -> str:
    return ", ".join(f"${number}" for number in range(first, first + count))


def is_recorded(table: Table) -> bool:
    """A puzzle has a board of its own, and a lesson is only practice."""
    return bool(table.people) and not (table.is_puzzle or table.is_guided)


async def record_match(transaction: Transaction, table: Table, outcome: Outcome) -> None:
    """Runs as a match finishes."""
    if not is_recorded(table):
        return
    settings = await load_settings(transaction, table.guild_id)
    names = {player.user_id: player.name for player in table.people}
    await add_result(
        transaction, table.guild_id, result_of(table, outcome, settings.time_zone), names
    )


async def add_result(
    transaction: Transaction, guild_id: int, result: Result, names: dict[int, str]
) -> None:
    """Does nothing for a match that is already counted."""
    await lock_records(transaction, guild_id)
    if not await save_result(transaction, guild_id, result):
        return
    await transaction.execute_many(
        """INSERT INTO members VALUES ($1, $2, $3)
        ON CONFLICT (user_id, guild_id) DO UPDATE SET name = $3""",
        [(user_id, guild_id, name) for user_id, name in names.items()],
    )
    ledger = await ledger_for(transaction, guild_id, result)
    ledger.add(result)
    await _write(transaction, guild_id, ledger)


async def ledger_for(reader: Reader, guild_id: int, result: Result) -> Ledger:
    """The stored rows that a result can change."""
    user_ids = [seat.user_id for seat in result.people]
    users = _marks(4, len(user_ids))
    ledger = Ledger()
    for name, kind, condition, more in (
        ("standings", Standing, f"AND month IN ($3, ${4 + len(user_ids)})", [result.month]),
        ("rivals", Rivalry, f"AND rival_id IN ({users})", []),
        ("feats", Tally, "", []),
    ):
        keys, values = _PARTS[name]
        rows = await reader.fetch(
            f"""SELECT {", ".join(keys + values)} FROM {name}
            WHERE user_id IN ({users}) AND guild_id = $1 AND game IN ($2, $3) {condition}""",
            *(guild_id, result.game, EVERY, *user_ids, *more),
        )
        getattr(ledger, name).update({row[: len(keys)]: kind(*row[len(keys) :]) for row in rows})
    return ledger


async def _write(transaction: Transaction, guild_id: int, ledger: Ledger) -> None:
    for name, (keys, values) in _PARTS.items():
        columns = ("guild_id", *keys, *values)
        await transaction.execute_many(
            f"""INSERT INTO {name} ({", ".join(columns)}) VALUES ({_marks(1, len(columns))})
            ON CONFLICT (guild_id, {", ".join(keys)})
            DO UPDATE SET {", ".join(f"{column} = excluded.{column}" for column in values)}""",
            [(guild_id, *key, *row) for key, row in getattr(ledger, name).items() if key[0] > 0],
        )


async def rebuild(database: Database, guild_id: int) -> int:
    """Work out a server's records again from its raw results, and say from how many matches."""
    async with database.transaction() as transaction:
        await lock_records(transaction, guild_id)
        results = await load_results(transaction, guild_id)
        ledger = Ledger()
        for result in results:
            ledger.add(result)
        for name in DERIVED_TABLES:
            await transaction.execute(f"DELETE FROM {name} WHERE guild_id = $1", guild_id)
        await _write(transaction, guild_id, ledger)
        await transaction.execute("DELETE FROM stale_records WHERE guild_id = $1", guild_id)
    return len(results)


async def rebuild_stale(database: Database) -> None:
    """For the servers whose raw results a migration has changed."""
    for (guild_id,) in await database.fetch("SELECT guild_id FROM stale_records"):
        await rebuild(database, guild_id)
