"""The lobby, and the menu of house rules that the server's settings also use."""

from collections.abc import Collection, Iterator

from bot.screens.presenter import Presenter
from bot.screens.scene import Scene, table_control
from bot.tables import choices
from bot.tables.cpus import next_cpu
from bot.tables.lobby import CPU_LEVELS, HINTS_RULE, NO_CLOCK
from bot.tables.model import Table
from bot.tables.names import thread_title
from bot.ui.faces import faces_picture
from bot.ui.screen import Button, Card, Field, Option, Row, Screen, Select
from bot.ui.text import Text
from engine.options import Options, RuleValue

REMOVE_CPU = "remove"

Settings = Collection[tuple[str, RuleValue]]
"""House rules, each with one of its values."""


def rule_value(key: str, value: RuleValue, text: Text) -> str:
    """A game can name a value at `rule_value.<key>.<value>`, or all at `rule_value.<key>.any`."""
    if isinstance(value, bool):
        return text("value.on" if value else "value.off")
    for name in (f"rule_value.{key}.{value}", f"rule_value.{key}.any"):
        if name in text:
            return text(name, value=value)
    if isinstance(value, int) and key.endswith("seconds"):
        for unit, seconds in (("days", 86400), ("hours", 3600), ("minutes", 60)):
            if value > (86400 if unit == "days" else 60) and value % seconds == 0:
                return text(f"value.{unit}", count=value // seconds)
        return text("value.seconds", count=value)
    return str(value)


def _rule_line(key: str, value: RuleValue, text: Text) -> str:
    return text("lobby.rule", rule=text(f"rule.{key}"), value=rule_value(key, value, text))


def rules_in_force(
    presenter: Presenter, options: Options, text: Text, but: Settings = ()
) -> list[str]:
    """A line for each house rule, leaving out switches that are off."""
    in_force = options.resolve(presenter.game.house_rules).items()
    return [
        _rule_line(*rule, text) for rule in in_force if rule[1] is not False and rule not in but
    ]


def _rule_option(key: str, value: RuleValue, text: Text) -> Option:
    help_key = f"rule_help.{key}"
    description = text(help_key) if help_key in text else ""
    return Option(_rule_line(key, value, text), f"{key}={value}", description)


def rule_options(
    presenter: Presenter, options: Options, text: Text, but: Settings = ()
) -> tuple[Option, ...]:
    """Every change of one house rule that could be made, for `lobby.with_rule`."""
    in_force = options.resolve(presenter.game.house_rules)
    return tuple(
        _rule_option(rule.key, value, text)
        for rule in presenter.game.house_rules
        for value in rule.choices
        if value != in_force[rule.key] and (rule.key, value) not in but
    )


def length_options(presenter: Presenter, options: Options, text: Text) -> tuple[Option, ...]:
    chosen = choices.length_of(presenter.game, options)
    return tuple(Option(text(f"preset.{n}"), n, chosen=n == chosen) for n in presenter.game.lengths)


def length_name(presenter: Presenter, options: Options, text: Text) -> str:
    length = choices.length_of(presenter.game, options)
    return text(f"preset.{length}" if length else "lobby.own_length")


def _pace_options(presenter: Presenter, table: Table, text: Text) -> tuple[Option, ...]:
    chosen = NO_CLOCK if table.is_unhurried else choices.pace_of(presenter.game, table.options)
    no_clock = Option(text("pace.no_clock"), NO_CLOCK, chosen=chosen == NO_CLOCK)
    paces = tuple(
        Option(
            text(f"pace.{name}", time=rule_value("turn_seconds", rules["turn_seconds"], text)),
            name,
            chosen=name == chosen,
        )
        for name, rules in presenter.game.paces.items()
    )
    return (no_clock, *paces) if paces and len(table.people) == 1 else paces


def house_rules_screen(presenter: Presenter, table: Table, text: Text) -> Screen:
    """The private page behind a lobby's More button. It leaves to the pace what that sets."""
    paced = [rule for pace in presenter.game.paces.values() for rule in pace.items()]
    has_a_pace = choices.pace_of(presenter.game, table.options)
    lines = rules_in_force(presenter, table.options, text, paced if has_a_pace else ())
    lines.append(_rule_line(HINTS_RULE, table.hints_allowed, text))
    changes = (
        *rule_options(presenter, table.options, text, paced),
        _rule_option(HINTS_RULE, not table.hints_allowed, text),
    )
    card = Card(title=text("lobby.more_title"), text="\n".join(lines), colour=presenter.colour)
    menu = Select(table_control(table.id, "rule"), text("lobby.house_rules"), changes)
    return Screen(cards=(card,), rows=(menu,))


def _cpu_options(table: Table, scene: Scene) -> Iterator[Option]:
    text = scene.text
    for index, seat in enumerate(table.cpu_seats):
        name, own = scene.label(seat), table.players[seat]
        # A menu sends no value twice running, so each names what it changes.
        now = f"{own.regular}{len(table.players)}"
        for level in CPU_LEVELS:
            other = next_cpu(level, table.players, own.regular).regular
            if other or level != own.level:
                called = text(f"regular.{other}.name" if other else "player.earlier_cpu")
                label = text("lobby.cpu_to", name=name, other=called, level=text(f"level.{level}"))
                yield Option(
                    label, f"{index}={level}={now}", other and text(f"regular.{other}.taste")
                )
        yield Option(text("lobby.remove_cpu", name=name), f"{index}={REMOVE_CPU}={now}")


def seat_line(table: Table, seat: int, scene: Scene) -> str:
    level = table.players[seat].level
    if level is None:
        return scene.titled_name(seat)
    return scene.text(
        "player.with_level", name=scene.name(seat), level=scene.text(f"level.{level}")
    )


def lobby_screen(presenter: Presenter, table: Table) -> Screen:
    text = presenter.catalog[table.language]
    scene = Scene(table, text)
    counts = presenter.game.seat_counts
    seated = [
        seat_line(table, seat, scene)
        if scene.is_cpu(seat)
        else f"🙂 {seat_line(table, seat, scene)}"
        for seat in scene.seats
    ]
    others = choices.other_rules(presenter.game, table.options)
    others |= {} if table.hints_allowed else {HINTS_RULE: False}
    rules = [length_name(presenter, table.options, text)]
    if (about := f"preset_help.{choices.length_of(presenter.game, table.options)}") in text:
        rules.append(text(about))
    regulars = tuple(filter(None, map(scene.regular, scene.seats)))
    rules += [_rule_line(key, value, text) for key, value in others.items()]
    rules += [text("lobby.invitees_only")] * table.invitees_only
    awaited = sum(table.seat_of(user_id) is None for user_id in table.awaited)
    missing = counts[0] - len(table.players)
    if awaited:
        footer = text("lobby.awaiting", count=awaited)
    else:
        footer = text("lobby.cpus_fill", count=missing) if missing > 0 else text("lobby.ready")
    card = Card(
        title=thread_title(table, text),
        text=text("game.blurb"),
        fields=(
            Field(text("lobby.seats", count=len(seated), most=counts[-1]), "\n".join(seated)),
            Field(text("lobby.rules"), "\n".join(rules)),
        ),
        picture=faces_picture(regulars, text) if regulars and table.can_attach else None,
        footer=footer,
        colour=presenter.colour,
    )
    return Screen(cards=(card,), rows=_lobby_rows(presenter, table, scene))


def _lobby_rows(presenter: Presenter, table: Table, scene: Scene) -> tuple[Row, ...]:
    text = scene.text
    is_full = len(table.players) == presenter.game.seat_counts[-1]
    other_language = "en" if table.language == "ja" else "ja"

    def control(verb: str, argument: str = "") -> str:
        return table_control(table.id, verb, argument)

    join = Button(text("button.join"), control("join"), "primary")
    call = Button(text("button.invite"), control("calling"))
    lengths = tuple(
        Button(each.label, control("preset", each.value), "primary" if each.chosen else "secondary")
        for each in length_options(presenter, table.options, text)
    )
    paces = _pace_options(presenter, table, text)
    cpus = tuple(_cpu_options(table, scene))
    return (
        (
            *((join, call) if table.guild_id else ()),
            Button(text("button.add_cpu"), control("add_cpu"), disabled=is_full),
            Button(text("button.start"), control("start"), "success"),
        ),
        lengths,
        *([Select(control("pace"), text("lobby.pace"), paces)] if paces else []),
        *([Select(control("cpu"), text("lobby.cpus"), cpus)] if cpus else []),
        (
            Button(text("button.more"), control("more")),
            Button(text("button.rules"), f"rules:{table.game}:1"),
            Button(text("button.other_language"), control("language", other_language)),
            Button(text("button.leave"), control("leave"), "danger"),
        ),
    )
