"""`/rules`: each game's pages, its house rules, and the way into a guided first game."""

from itertools import count, takewhile

import discord
from discord import app_commands

from bot.client import BotCog, game_choices
from bot.screens.lobby import rule_value
from bot.screens.presenter import Presenter, whole_number
from bot.ui.commands import both, option
from bot.ui.screen import Button, Card, Field, Screen, button_rows
from bot.ui.text import Text, catalog_beside
from bot.wire.call import Call
from engine.game import RefusedError

TEXT = catalog_beside(__file__)


def _pages(presenter: Presenter, text: Text, own: Text) -> list[Card]:
    numbers = takewhile(lambda number: f"rules.{number}.title" in text, count(1))
    pages = [Card(title=text(f"rules.{n}.title"), text=text(f"rules.{n}.text")) for n in numbers]
    house_rules = tuple(
        Field(
            text(f"rule.{rule.key}"),
            (text(f"rule_help.{rule.key}") + "\n" if f"rule_help.{rule.key}" in text else "")
            + " / ".join(rule_value(rule.key, value, text) for value in rule.choices),
        )
        for rule in presenter.game.house_rules
    )
    presets = "\n".join(f"- {text(f'preset.{preset}')}" for preset in presenter.game.lengths)
    return [*pages, Card(title=own("rules.house"), text=presets, fields=house_rules)]


class Rules(BotCog):
    async def cog_load(self) -> None:
        self.bot.routes |= {"rules": self._on_page, "guided": self._on_guided}
        self.bot.quick_routes.add("rules")

    @app_commands.command(
        name=both("rules", "ルール"),
        description=both(
            "Read a game's rules, or learn it in a guided game",
            "ルールを読んだり、練習したりできます",
        ),
    )
    @option("game", "ゲーム", "Which game", "どのゲームか")
    @app_commands.autocomplete(game=game_choices)
    async def rules(self, interaction: discord.Interaction, game: str | None = None) -> None:
        await self.bot.handle(interaction, lambda call: call.aside(self._screen(call, game, 1)))

    async def _on_page(self, call: Call, rest: str) -> None:
        game, _, page = rest.partition(":")
        screen = self._screen(call, game, whole_number(page.rstrip("!")))
        # A page's own buttons end in "!". Any other button is on a table, which must stay.
        is_on_a_page = page.endswith("!") and call.on_private_message
        await (call.update if is_on_a_page else call.aside)(screen)

    async def _on_guided(self, call: Call, game: str) -> None:
        await self.bot.opener.open_guided(call, self.bot.presenter_named(game).game.name)

    def _menu(self, call: Call) -> Screen:
        own = TEXT[call.language]
        texts = {name: p.catalog[call.language] for name, p in self.services.presenters.items()}
        card = Card(
            title=own("rules.title"),
            text=own("rules.intro"),
            fields=tuple(
                Field(text("game.title"), f"{text('game.blurb')} `/{name}`")
                for name, text in texts.items()
            ),
        )
        games = [
            Button(text("game.title"), f"rules:{name}:1!", "primary")
            for name, text in texts.items()
        ]
        privacy = Button(own("rules.privacy"), "privacy:")
        return Screen(cards=(card,), rows=(*button_rows(games), (privacy,)))

    def _screen(self, call: Call, game: str | None, number: int) -> Screen:
        if not game:
            return self._menu(call)
        presenter, own = self.bot.presenter_named(game), TEXT[call.language]
        game, text = presenter.game.name, presenter.catalog[call.language]
        pages = _pages(presenter, text, own)
        if number not in range(1, len(pages) + 1):
            raise RefusedError("unknown_control")
        page = pages[number - 1]
        card = Card(
            title=own("rules.page", game=text("game.title"), title=page.title),
            text=page.text,
            fields=page.fields,
            colour=presenter.colour,
        )
        tabs = [
            Button(other.title, f"rules:{game}:{index}!", disabled=index == number)
            for index, other in enumerate(pages, 1)
        ]
        more = (
            Button(own("rules.guided"), f"guided:{game}", "success", "🔰"),
            Button(own("rules.others"), "rules::1!"),
        )
        return Screen(cards=(card,), rows=(*button_rows(tabs), more))
