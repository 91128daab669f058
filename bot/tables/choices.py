"""A match's length and its pace: each is one choice that sets several house rules."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.refusals import RefusedError
from bot.store.servers import ServerSettings
from bot.tables.presenter import AnyPresenter
from engine.options import Options, RuleValue


def _length_rules(presenter: AnyPresenter) -> set[str]:
    by_preset = {rule.key for rule in presenter.game.house_rules if rule.quick_default is not None}
    return by_preset.union(*(length.rules for length in presenter.lengths.values()))


def with_length(presenter: AnyPresenter, options: Options, name: str) -> Options:
    if name not in presenter.lengths:
        raise RefusedError("unknown_control")
    length, owned = presenter.lengths[name], _length_rules(presenter)
    kept = {key: value for key, value in options.rules.items() if key not in owned}
    return replace(options, preset=length.preset, rules=kept | length.rules)


def with_pace(presenter: AnyPresenter, options: Options, name: str) -> Options:
    if name not in presenter.paces:
        raise RefusedError("unknown_control")
    return replace(options, rules=options.rules | dict(presenter.paces[name]))


def _in_force(presenter: AnyPresenter, options: Options) -> Mapping[str, RuleValue]:
    return {"": options.preset} | options.resolve(presenter.game.house_rules)


def length_of(presenter: AnyPresenter, options: Options) -> str | None:
    """None once a house rule has made the match other than any length's name promises."""
    now = _in_force(presenter, options)
    alike = (
        name
        for name in presenter.lengths
        if _in_force(presenter, with_length(presenter, options, name)) == now
    )
    return next(alike, None)


def pace_of(presenter: AnyPresenter, options: Options) -> str | None:
    now = _in_force(presenter, options).items()
    return next((name for name, rules in presenter.paces.items() if rules.items() <= now), None)


def other_rules(presenter: AnyPresenter, options: Options) -> dict[str, RuleValue]:
    """The house rules in force that neither the length nor the pace accounts for."""
    usual = Options(options.preset)
    if length := length_of(presenter, options):
        usual = with_length(presenter, usual, length)
    if pace := pace_of(presenter, options):
        usual = with_pace(presenter, usual, pace)
    implied = _in_force(presenter, usual)
    return {k: value for k, value in _in_force(presenter, options).items() if implied[k] != value}


def standard_options(presenter: AnyPresenter, options: Options) -> Options:
    """What a lobby opens on where the server has chosen nothing. Its own content is kept."""
    return with_length(presenter, Options(extras=options.extras), presenter.opening_length)


def opening_options(presenter: AnyPresenter, settings: ServerSettings) -> Options:
    game = presenter.game.name
    stored = settings.options.get(game, Options())
    is_chosen = game in settings.chosen_for or stored != Options(extras=stored.extras)
    return stored if is_chosen else standard_options(presenter, stored)
