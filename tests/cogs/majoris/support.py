from msgspec.structs import replace

from bot.screens.scene import Scene
from bot.tables.match import Change
from bot.tables.model import Player, Table
from cogs.majoris import PRESENTER
from cogs.majoris.draft import draft_of
from engine.game import Step
from engine.majoris.game import GAME
from engine.majoris.model import Scrap
from engine.options import Options
from engine.rng import Rng, derive_seed
from tests.harness.club import control

# The most tiles that a game has, laid out for the most legal cells, and for the largest box.
LINE = "S" + "MMMFFFOOOC" * 7
CORNER = "S" + "MMMFFFOOOC" * 3 + "MMMFF/" + "/".join("FFFOOOMMMC" * 3 + "FFFOO")


def scene_for(seats, *, language="en", name="fox", **fields):
    table = Table(
        id="abcdefghij",
        game="majoris",
        guild_id=1,
        channel_id=1,
        language=language,
        created_at=0,
        seed=bytes(32),
        options=Options(),
        players=tuple(Player(seat + 1, name, language) for seat in range(seats)),
    )
    return Scene(table, PRESENTER.catalog[language], **fields)


def is_called(control, label):
    return label in (control["label"], control["label"].split()[0].rstrip(":"))


class Seat:
    """A person at a table, who acts through the controls on their panel."""

    def __init__(self, club, person, table_id, channel=None):
        self.club, self.person, self.table_id, self.channel = club, person, table_id, channel

    @property
    def panel(self):
        seen = self.person.sees(self.channel or self.person.dm)
        return next(m for m in reversed(seen) if m.embeds and (m.ephemeral or not self.channel))

    @property
    def result(self):
        """The latest result, which stands in the DM as a message of its own."""
        return next(m for m in reversed(self.person.dm.messages) if m.embeds and not m.controls)

    async def match(self):
        return await self.club.match(self.table_id)

    async def board(self):
        return "/".join((await self.match()).state.table.board.rows)

    async def face(self, state):
        """Put a position on the table."""

        def edit(match):
            later = replace(state, prompt_id=match.state.prompt_id + 1, humans=match.state.humans)
            return Change(match.table, Step(later))

        await self.club.bot.services.writer.change(self.table_id, edit)
        await self.club.settle()

    async def tap(self, *labels):
        """By a label, or its first word: `5` for "5: +9", and `moth` for "moth (2)"."""
        for label in labels:
            found = [button for button in self.panel.buttons if is_called(button, label)]
            options = [(m, o) for m in self.panel.selects for o in m["options"]]
            picks = [(m, o) for m, o in options if is_called(o, label.rpartition(" › ")[2])]
            if picks and not found:
                menu, option = picks[0]
                await self.club.select(self.person, self.panel, option["value"], menu=menu)
                continue
            assert found, (label, [b["label"] for b in self.panel.buttons])
            await self.club.press(self.person, self.panel, found[0])

    async def type(self, line):
        await self.club.type(self.person, line)

    async def forge(self, verb, argument):
        prompt_id = (await self.match()).prompt_id(0)
        custom_id = f"g:{self.table_id}:{prompt_id}:{verb}:{argument}"
        await self.club.force(self.person, self.panel, custom_id)

    def offers(self, verb="pick"):
        """Each draft that the panel offers, and a function that chooses it."""
        club, person, panel = self.club, self.person, self.panel
        found = {
            button["custom_id"].split(":")[4]: lambda b=button: club.press(person, panel, b)
            for button in panel.buttons
            if f":{verb}:" in button["custom_id"] and not button.get("disabled")
        }
        return found | {
            option["value"]: lambda o=option, m=menu: club.select(
                person, panel, o["value"], menu=m["custom_id"]
            )
            for menu in panel.selects
            for option in menu["options"]
            if f":{verb}:" in menu["custom_id"]
        }

    async def pick(self, *codes):
        """Choose each draft, turning to more cells until it is there."""
        for code in codes:
            for _ in range(3):
                if code not in self.offers() and (more := [c for c in self.offers() if "/" in c]):
                    await self.offers()[more[0]]()
            await self.offers()[code]()

    async def play_a_turn(self):
        """Tap out the move that an easy CPU would make."""
        match = await self.match()
        view = match.view(match.table.seat_of(self.person.id))
        move = GAME.choose(view, "easy", Rng(derive_seed(match.table.seq)))
        if isinstance(move, Scrap):
            await self.club.press(self.person, self.panel, control(self.panel, "scrap"))
            return
        draft = draft_of(move)
        placed = replace(draft, destination=None, discard=None)
        await self.pick(draft.tile, str(placed))
        if str(draft) not in self.offers("play"):
            await self.pick(str(draft))
        await self.offers("play")[str(draft)]()
        assert (await self.match()).state.prompt_id > match.state.prompt_id
