"""A match's length and its pace: each is one choice that sets several house rules."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.store.servers import ServerSettings
from engine.game import AnyGame, RefusedError
from engine.options import Options, RuleValue
from engine.voting import THEME_WORDS


def _length_rules(game: AnyGame) -> set[str]:
    by_preset = {rule.key for rule in game.house_rules if rule.quick_default is not None}
    return by_preset.union(*(length.rules for length in game.lengths.values()))


def with_length(game: AnyGame, options: Options, name: str) -> Options:
    if name not in game.lengths:
        raise RefusedError("unknown_control")
    length, owned = game.lengths[name], _length_rules(game)
    kept = {key: value for key, value in options.rules.items() if key not in owned}
    return replace(options, preset=length.preset, rules=kept | length.rules)


def with_pace(game: AnyGame, options: Options, name: str) -> Options:
    if name not in game.paces:
        raise RefusedError("unknown_control")
    return replace(options, rules=options.rules | dict(game.paces[name]))


def _in_force(game: AnyGame, options: Options) -> Mapping[str, RuleValue]:
    return {"": options.preset} | options.resolve(game.house_rules)


def length_of(game: AnyGame, options: Options) -> str | None:
    """None once a house rule has made the match other than any length's name promises."""
    now = _in_force(game, options)
    alike = (
        name for name in game.lengths if _in_force(game, with_length(game, options, name)) == now
    )
    return next(alike, None)


def pace_of(game: AnyGame, options: Options) -> str | None:
    now = _in_force(game, options).items()
    return next((name for name, rules in game.paces.items() if rules.items() <= now), None)


def other_rules(game: AnyGame, options: Options) -> dict[str, RuleValue]:
    """The house rules in force that neither the length nor the pace accounts for."""
    usual = Options(options.preset)
    if length := length_of(game, options):
        usual = with_length(game, usual, length)
    if pace := pace_of(game, options):
        usual = with_pace(game, usual, pace)
    implied = _in_force(game, usual)
    return {k: value for k, value in _in_force(game, options).items() if implied[k] != value}


def standard_options(game: AnyGame, options: Options) -> Options:
    """What a lobby opens on where the server has chosen nothing. Its own content is kept."""
    return with_length(game, Options(extras=options.extras), game.opening_length)


def opening_options(game: AnyGame, settings: ServerSettings) -> Options:
    stored = settings.options.get(game.name, Options())
    return stored if game.name in settings.chosen_for else standard_options(game, stored)


def with_theme_words(game: AnyGame, options: Options, settings: ServerSettings) -> Options:
    extras = {key: value for key, value in options.extras.items() if key != THEME_WORDS}
    if game.has_themes and settings.theme_words:
        extras[THEME_WORDS] = tuple(map(str, settings.theme_words))
    return replace(options, extras=extras)
