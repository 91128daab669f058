"""The parts of migrations that SQL cannot do. They read plain JSON, as today's structs move on."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Raw

from bot.store.database import Transaction

Json = dict[str, Any]

# A damaged row stays as it is, and must not stop the others.
_DAMAGE = (ValueError, msgspec.DecodeError, LookupError, TypeError, AttributeError)


async def _hint_takers(transaction: Transaction, table_id: str) -> set[int]:
    query = """SELECT entry FROM log WHERE table_id = $1 AND entry LIKE '%"kind":"hint"%'"""
    entries = (msgspec.json.decode(entry) for (entry,) in await transaction.fetch(query, table_id))
    return {note["seat"] for entry in entries for note in entry["notes"] if note["kind"] == "hint"}


async def _move_hint_to_its_taker(transaction: Transaction, table_id: str) -> None:
    query = "SELECT snapshot FROM tables WHERE id = $1"
    ((snapshot,),) = await transaction.fetch(query, table_id)
    table = msgspec.json.decode(snapshot, type=dict[str, Raw])
    del table["hinted"]
    players = msgspec.json.decode(table["players"])
    for seat in await _hint_takers(transaction, table_id) or range(len(players)):
        players[seat]["hinted"] = True
    rewritten = msgspec.json.encode(table | {"players": players}).decode()
    await transaction.execute("UPDATE tables SET snapshot = $2 WHERE id = $1", table_id, rewritten)
    if '"honour":true' not in snapshot and '"is_self_counted":true' not in snapshot:
        await transaction.execute_many(
            "UPDATE results SET helped = 0 WHERE table_id = $1 AND seat = $2",
            [(table_id, seat) for seat, player in enumerate(players) if "hinted" not in player],
        )


async def _move_hints_to_their_takers(transaction: Transaction) -> None:
    query = """SELECT id FROM tables WHERE snapshot LIKE '%"hinted":true%'"""
    for (table_id,) in await transaction.fetch(query):
        with suppress(*_DAMAGE):
            await _move_hint_to_its_taker(transaction, table_id)


def _one_purpose(table: Json) -> None:
    is_unlisted, is_guided = table.pop("unlisted"), table.pop("guided")
    kind, *parts = table.pop("tag").split(":")
    purpose: Json = {"type": "Guided" if is_guided else "Private" if is_unlisted else "Public"}
    if kind == "night":
        purpose = {"type": "NightRound", "night_id": parts[0]}
    elif kind:
        purpose = {"type": "Puzzle", "replay_at": float(parts[-1])}
    table["purpose"] = purpose
    table["options"]["extras"].pop("banned_words", None)
    if table.get("clock_chosen") is None:
        table["clock_chosen"] = "turn_seconds" in table["options"]["rules"]


def _one_place(place: Json) -> None:
    """A channel's message counted its pages, and a DM's its sends."""
    if "start" in place:
        has_message = bool(place["message_id"])
        place |= {"after_id": place.pop("previous_id"), "is_sending": not has_message}
        place |= {"number": place["number"] + has_message, "sent_at": place.get("sent_at") or 0}
    else:
        place |= {"number": place.pop("sends"), "to_delete": place.pop("litter", [])}


def _night_place(night: Json) -> None:
    post, channel_id = night["post"], night["channel_id"]
    replaced_id, _ = post.pop("replaced_id"), post.pop("digest")
    post |= {"channel_id": channel_id, "is_sending": not post["message_id"]}
    post["to_delete"] = [[channel_id, replaced_id]] if replaced_id else []


def _chosen_games(settings: Json) -> None:
    options = settings.get("options", {}).items()
    chosen = {game for game, own in options if own["rules"] or own["preset"] != "full"}
    settings["chosen_for"] = sorted(chosen.union(settings.get("chosen_for", ())))


async def _one_of_each(transaction: Transaction) -> None:
    for name, keys, column, edit in (
        ("tables", ("id",), "snapshot", _one_purpose),
        ("surfaces", ("table_id", "user_id"), "place", _one_place),
        ("nights", ("id",), "snapshot", _night_place),
        ("servers", ("guild_id",), "settings", _chosen_games),
    ):
        where = " AND ".join(f"{key} = ${number}" for number, key in enumerate(keys, 1))
        update = f"UPDATE {name} SET {column} = ${len(keys) + 1} WHERE {where}"
        for key in await transaction.fetch(f"SELECT {', '.join(keys)} FROM {name}"):
            rows = await transaction.fetch(f"SELECT {column} FROM {name} WHERE {where}", *key)
            with suppress(*_DAMAGE):
                edit(stored := msgspec.json.decode(rows[0][0]))
                await transaction.execute(update, *key, msgspec.json.encode(stored).decode())
                # Whoever a rematch awaits must be found by their seat, to be forgotten.
                for user_id in stored.get("awaited", ()):
                    query = "INSERT INTO seats VALUES ($1, $2, -1) ON CONFLICT DO NOTHING"
                    await transaction.execute(query, *key, user_id)


REWRITES: dict[int, Callable[[Transaction], Awaitable[None]]] = {
    6: _move_hints_to_their_takers,
    7: _one_of_each,
}
"""Each runs after the SQL of the migration with its number."""
