"""What the club's people do on the touch table."""

from tests.benchmarks.club.hands import Hands
from tests.benchmarks.club.step import Step
from tests.harness.page_play import answer_prompt, is_asked
from tests.harness.tabs import links_in

_MOST_TABS = 6
_COMMANDS = {"pause": "pause", "back": "back", "rematch": "rematch", "leave": "leave"}
_COMMANDS |= {"start": "start", "no_rematch": "leave", "challenge": "rematch"}
"""With the verb of the control on Discord that does the same."""


class Browsing(Hands):
    def __init__(self, day):
        super().__init__(day)
        self.owners = {}
        """By tab."""

    def is_on_page(self, person, table_id):
        """Whether a page of theirs shows their seat at this table."""
        frames = (tab.frame for tab in self._club.tabs if self.owners[tab] is person and tab.frame)
        return any(frame["table"] == table_id and frame["seat"] is not None for frame in frames)

    async def _open_a_page(self, person):
        await self._press_these(person, ("touch",))
        seen = (message for place in self._places(person) for message in person.sees(place)[-2:])
        if not (links := [link for message in seen for link in links_in(message)]):
            return
        if len(self._club.tabs) >= _MOST_TABS:
            await self._close(self._club.tabs[0])
        tab = self._club.new_tab(links[0] if self._rng.random() < 0.7 else self._rng.choice(links))
        self.owners[tab] = person

        async def follow_the_link():
            await tab.sign_in()
            await tab.connect()

        await self._day.take(Step("opens a page", (person,)), follow_the_link())
        if tab.frame is None:
            await self._close(tab)

    async def _close(self, tab):
        self._club.tabs.remove(tab)
        await self._day.take(Step(f"{self.owners[tab].name} closes a page"), tab.close())

    async def _reconnect_pages(self):
        async def connect(tab):
            await tab.connect()

        for tab in self._club.tabs:
            await self._day.take(Step(f"{self.owners[tab].name}'s page is back"), connect(tab))

    async def _on_a_page(self, tab, kind, verb, action):
        control = f"{kind}:{tab.frame['table']}:0:{verb}:"
        self._day.counts["uses of a page"] += 1
        await self._day.take(Step(f"{control} on a page", (self.owners[tab],), control), action)

    async def _play_on_a_page(self, _):
        for _ in range(3):
            if asked := list(filter(is_asked, self._club.tabs)):
                tab = self._rng.choice(asked)
                await self._on_a_page(tab, "g", "move", answer_prompt(tab, self._rng))

    async def _use_a_page(self, _):
        if not (tabs := [tab for tab in self._club.tabs if tab.is_open]):
            return
        tab, rng = self._rng.choice(tabs), self._rng
        name = rng.choice(
            ("rematch", "challenge", "start") if tab.frame["ending"] else ("back", "look")
        )
        name = rng.choice((name, name, *rng.sample((*_COMMANDS, "hint", "stamp"), 1)))
        if name == "look":
            await self._day.take(
                Step("a page is looked at or not"), tab.look(on=rng.random() < 0.5)
            )
        elif name == "hint":
            await self._on_a_page(tab, "t", name, tab.send("Hint", prompt=tab.frame["prompt"]))
        elif name == "stamp":
            await self._on_a_page(tab, "t", name, tab.send("Stamp", name="clap"))
        else:
            await self._on_a_page(tab, "t", _COMMANDS[name], tab.command(name))
