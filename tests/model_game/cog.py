"""Race on Discord: its presenter, its command, and the extension's `setup`."""

import discord
from discord import app_commands

from bot.client import BotCog
from bot.refusals import RefusedError
from bot.tables.presenter import Play, Presenter, Show, whole_number
from bot.ui.commands import both
from bot.ui.screen import Button, Card, Screen
from bot.ui.text import catalog_beside
from tests.model_game.game import GAME, Add, TrapSet, best_amount
from tests.model_game.replay import frames


class RacePresenter(Presenter):
    game = GAME
    catalog = catalog_beside(__file__)
    colour = 0x3355AA

    def table(self, view, scene):
        return Screen(cards=(Card(text=scene.text("total", total=view.total, goal=view.goal)),))

    def panel(self, view, scene):
        trap = Card(text=scene.text("own_trap", trap=view.trap))
        buttons = tuple(Button(f"+{n}", scene.control("add", n)) for n in (1, 2) if view.is_my_turn)
        return Screen(cards=(*self.table(view, scene).cards, trap), rows=(buttons,))

    def narrate(self, fact, scene):
        if isinstance(fact, TrapSet):
            return scene.text("trap_set", name=scene.name(fact.seat), trap=fact.trap)
        return scene.text("counted", name=scene.name(fact.seat), total=fact.total)

    def press(self, view, scene, press, words):
        if press.verb != "add":
            raise RefusedError("unknown_control")
        return Play(Add(whole_number(press.argument)))

    def adviser(self, view):
        return best_amount if view.is_my_turn else None

    def hint(self, advice, view, scene):
        return Show(notice=scene.text("hint", amount=advice))

    def replay(self, facts, scene):
        told = ([self.narrate(fact, scene) for fact in frame] for frame in frames(facts))
        return [Card(text="\n".join(lines)) for lines in told]


class RaceCog(BotCog):
    @app_commands.command(name=both("race", "競争"), description=both("Count", "数えます"))
    async def race(self, interaction: discord.Interaction):
        await self.bot.handle(interaction, lambda call: self.bot.opener.open_lobby(call, "race"))


async def setup(bot):
    bot.add_game(RacePresenter())
    await bot.add_cog(RaceCog(bot))
