"""What every page of the settings has: the caller, the server's settings and a way to answer."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from cachetools import LRUCache

from bot.client import Chabudai
from bot.store import servers
from bot.store.servers import ServerSettings
from bot.ui.screen import GUIDANCE, WARNING, Button, Card, Row, Screen
from bot.ui.text import catalog_beside
from bot.wire.call import Call

TEXT = catalog_beside(__file__)
ROUTE = "settings"


def control(verb: str, argument: object = "") -> str:
    return f"{ROUTE}:{verb}:{argument}"


class Offer(NamedTuple):
    """A list of words that waits for a manager's answer."""

    text: str
    bans_named: frozenset[str] = frozenset()
    """The sound keys of the bans that they were told it would lift."""


Offers = LRUCache[tuple[int, int], Offer]
"""By the server, and the interaction that was answered with the question."""


class Visit:
    """One use of the settings. It can only be made for a manager of the caller's server."""

    def __init__(self, bot: Chabudai, call: Call, offers: Offers, argument: str = "") -> None:
        call.require_manager()
        self.bot = bot
        self.call = call
        self.offers = offers
        self.argument = argument
        self.choice = "".join(call.values[:1])
        self.database = bot.services.database
        self.text = TEXT[call.language]
        self.back = Button(self.text("button.back"), control("home"))
        self._notices: tuple[Card, ...] = ()

    async def settings(self) -> ServerSettings:
        return await servers.load_settings(self.database, self.call.guild_id)

    async def change(self, change: Callable[[ServerSettings], ServerSettings]) -> None:
        await servers.change_settings(self.database, self.call.guild_id, change)
        self.note_change()

    def note_change(self) -> None:
        """Cogs that plan by the settings listen for `on_settings_change`."""
        self.bot.dispatch("settings_change", self.call.guild_id)

    def note(self, line: str) -> None:
        self._notices += (Card(text=line, colour=GUIDANCE),)

    def warn(self, line: str) -> None:
        self._notices += (Card(text=f"⚠️ {line}", colour=WARNING),)

    async def show(self, card: Card, *rows: Row) -> None:
        call = self.call
        screen = Screen(cards=(card, *self._notices), rows=tuple(filter(None, rows)))
        await call.reply(screen)


Verbs = dict[str, Callable[[Visit], Awaitable[None]]]
"""What each verb of a page's controls does."""
