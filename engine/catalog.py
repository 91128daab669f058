"""The games by name. Each is imported only when it is asked for."""

from importlib import import_module

from engine.game import AnyGame

NAMES = ("tanen", "mahjong", "majoris")


def load_game(name: str) -> AnyGame:
    """Raises KeyError for a name that is not in `NAMES`."""
    if name not in NAMES:
        raise KeyError(name)
    game: AnyGame = import_module(f"engine.{name}.game").GAME
    return game
