"""What a new lobby starts with: each game's length and house rules, and the mahjong themes."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from bot.screens.lobby import length_name, length_options, rule_options, rules_in_force
from bot.screens.presenter import Presenter
from bot.store.servers import ServerSettings
from bot.tables import choices, lobby
from bot.ui.markup import clip, escape, one_line
from bot.ui.screen import Button, Card, Form, Option, Select, TextBox
from cogs.settings.page import Verbs, Visit, control
from engine.options import Options

MOST_THEMES = 25
LONGEST_THEME = 30

_THEMED_GAME = "mahjong"


async def _change_options(visit: Visit, game: str, change: Callable[[Options], Options]) -> None:
    presenter = visit.bot.presenter_named(game)

    def apply(settings: ServerSettings) -> ServerSettings:
        changed = change(choices.opening_options(presenter.game, settings))
        chosen_for = tuple(sorted({*settings.chosen_for, game}))
        return replace(settings, options=settings.options | {game: changed}, chosen_for=chosen_for)

    await visit.change(apply)


def _presenter(visit: Visit) -> Presenter:
    return visit.bot.presenter_named(visit.argument or visit.choice)


async def _game(visit: Visit) -> None:
    presenter, own = _presenter(visit), visit.text
    game, text = presenter.game.name, presenter.catalog[own.language]
    options = choices.opening_options(presenter.game, await visit.settings())
    lines = (length_name(presenter, options, text), *rules_in_force(presenter, options, text))
    is_standard = options == choices.standard_options(presenter.game, options)
    await visit.show(
        Card(
            title=own("game.heading", game=text("game.title")),
            text="\n".join(lines),
            footer=own("game.footer"),
            colour=presenter.colour,
        ),
        Select(
            control("preset", game), text("lobby.preset"), length_options(presenter, options, text)
        ),
        Select(
            control("rule", game), text("lobby.house_rules"), rule_options(presenter, options, text)
        ),
        (Button(own("game.reset"), control("reset", game), disabled=is_standard), visit.back),
    )


async def _set_preset(visit: Visit) -> None:
    presenter = _presenter(visit)
    with_length = partial(choices.with_length, presenter.game, name=visit.choice)
    await _change_options(visit, presenter.game.name, with_length)
    await _game(visit)


async def _set_rule(visit: Visit) -> None:
    game = _presenter(visit).game
    await _change_options(visit, game.name, lambda o: lobby.with_rule(game, o, visit.choice))
    await _game(visit)


async def _reset(visit: Visit) -> None:
    presenter = _presenter(visit)
    await _change_options(
        visit, presenter.game.name, partial(choices.standard_options, presenter.game)
    )
    await _game(visit)


def themes_of(settings: ServerSettings) -> tuple[str, ...]:
    return settings.options.get(_THEMED_GAME, Options()).extras.get("themes", ())


async def _change_themes(visit: Visit, change: Callable[[list[str]], list[str]]) -> None:
    def apply(options: Options) -> Options:
        themes = tuple(dict.fromkeys(change(list(options.extras.get("themes", ())))))
        if len(themes) <= MOST_THEMES:
            return replace(options, extras=options.extras | {"themes": themes})
        visit.warn(visit.text("themes.too_many", most=MOST_THEMES))
        return options

    await _change_options(visit, _THEMED_GAME, apply)


async def _themes(visit: Visit) -> None:
    text, themes = visit.text, themes_of(await visit.settings())
    listed = "\n".join(f"・{escape(theme)}" for theme in themes) or text("themes.none")
    options = tuple(Option(theme, theme) for theme in themes)
    drop = Select(control("drop_themes"), text("themes.drop"), options, most=len(options))
    is_full = len(themes) >= MOST_THEMES
    await visit.show(
        Card(
            title=text("themes.title", count=len(themes), most=MOST_THEMES),
            text=listed,
            footer=text("themes.footer"),
        ),
        drop if themes else (),
        (
            Button(text("themes.add"), control("ask_themes"), "primary", disabled=is_full),
            Button(text("theme_words.button"), control("theme_words")),
            visit.back,
        ),
    )


async def _ask_themes(visit: Visit) -> None:
    text = visit.text
    box = TextBox(
        "themes",
        text("themes.label", most=LONGEST_THEME),
        placeholder=text("themes.example"),
        max_length=MOST_THEMES * (LONGEST_THEME + 2),
        multiline=True,
    )
    await visit.call.form(Form(control("add_themes"), text("themes.button"), (box,)))


async def _add_themes(visit: Visit) -> None:
    new = list(filter(None, map(one_line, visit.call.input("themes").splitlines())))
    if long := next((theme for theme in new if len(theme) > LONGEST_THEME), None):
        shown = escape(clip(long, 2 * LONGEST_THEME))
        visit.warn(visit.text("themes.too_long", theme=shown, most=LONGEST_THEME))
    elif not new:
        visit.warn(visit.text("themes.empty"))
    else:
        await _change_themes(visit, lambda themes: themes + new)
    await _themes(visit)


async def _drop_themes(visit: Visit) -> None:
    await _change_themes(visit, lambda themes: [t for t in themes if t not in visit.call.values])
    await _themes(visit)


VERBS: Verbs = {
    "game": _game,
    "preset": _set_preset,
    "rule": _set_rule,
    "reset": _reset,
    "themes": _themes,
    "ask_themes": _ask_themes,
    "add_themes": _add_themes,
    "drop_themes": _drop_themes,
}
