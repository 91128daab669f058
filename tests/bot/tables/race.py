"""A whole game in one file, as docs/adding-a-game.md describes: the first to count to ten wins."""

import discord
from discord import app_commands

from bot.client import BotCog
from bot.refusals import RefusedError
from bot.tables.presenter import Play, Presenter, whole_number
from bot.ui.commands import both
from bot.ui.screen import Button, Card, Screen
from bot.ui.text import catalog_beside
from engine.game import Game, Outcome, Prompt, Record, Refusal, Step, Tagged, public, rank_by
from engine.options import HouseRule


class State(Record, frozen=True):
    goal: int
    total: int = 0
    turn: int = 0


class Add(Tagged, frozen=True):
    amount: int


class Counted(Tagged, frozen=True):
    seat: int
    total: int


class Race(Game):
    name = "race"
    seat_counts = range(2, 3)
    house_rules = (HouseRule("goal", (10, 20), 10),)
    state_type, action_type, fact_type = State, Add, Counted

    def setup(self, options, humans, seed):
        return Step(State(options.resolve(self.house_rules)["goal"]))

    def apply(self, state, seat, action):
        if seat != state.turn:
            return Refusal("not_your_turn")
        if action.amount not in (1, 2):
            return Refusal("one_or_two")
        total = state.total + action.amount
        return Step(State(state.goal, total, 1 - seat), (public(Counted(seat, total)),))

    def hand_over(self, state, seat, *, human):
        return Step(state)

    def prompts(self, state):
        if state.total >= state.goal:
            return ()
        return (Prompt(state.turn, state.total + 1, "count", 30, Add(1)),)

    def view(self, state, seat):
        return state.total, seat == state.turn

    def outcome(self, state):
        scores = (state.turn, 1 - state.turn)
        return None if self.prompts(state) else Outcome(rank_by(scores), scores, "goal")

    def choose(self, view, level, rng):
        return Add(1 + rng.below(2))


class RacePresenter(Presenter):
    game = Race()
    catalog = catalog_beside(__file__)
    colour = 0x3355AA

    def table(self, view, scene):
        return Screen(cards=(Card(text=scene.text("total", total=view[0])),))

    def panel(self, view, scene):
        buttons = tuple(Button(f"+{n}", scene.control("add", n)) for n in (1, 2) if view[1])
        return Screen(cards=self.table(view, scene).cards, rows=(buttons,))

    def narrate(self, fact, scene):
        return scene.text("counted", name=scene.name(fact.seat), total=fact.total)

    def press(self, view, scene, press, words):
        if press.verb != "add":
            raise RefusedError("unknown_control")
        return Play(Add(whole_number(press.argument)))


class RaceCog(BotCog):
    @app_commands.command(name=both("race", "競争"), description=both("Count", "数えます"))
    async def race(self, interaction: discord.Interaction):
        await self.bot.handle(interaction, lambda call: self.bot.opener.open_lobby(call, "race"))


async def setup(bot):
    bot.add_game(RacePresenter())
    await bot.add_cog(RaceCog(bot))
