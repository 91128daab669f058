"""States and facts as JSON, read back through each game's format upgrades."""

from functools import cache
from typing import Any

import msgspec

from engine.game import AnyGame, Game, State

encode = msgspec.json.Encoder().encode


class UnreadableSaveError(ValueError):
    """Stored data is damaged, or comes from a newer release."""


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)


def _decode(game: AnyGame, kind: Any, data: bytes | msgspec.Raw, version: int) -> Any:
    if version > game.version:
        raise UnreadableSaveError(f"{game.name} format {version} comes from a newer release")
    try:
        if version < game.version:
            stored = msgspec.json.decode(data)
            for old in range(version, game.version):
                stored = game.upgrade(stored, old)
            data = encode(stored)
        return _decoder(kind).decode(data)
    except (ValueError, msgspec.DecodeError) as error:
        raise UnreadableSaveError(f"damaged {game.name} data: {error}") from error


def decode_state(
    game: Game[State, Any, Any, Any], data: bytes | msgspec.Raw, version: int
) -> State:
    state: State = _decode(game, game.state_type, data, version)
    return state


def decode_fact(game: AnyGame, data: bytes | msgspec.Raw, version: int) -> Any:
    return _decode(game, game.fact_type, data, version)
