"""Live messages that a whole channel sees, and finding them when Discord tells of that channel."""

from abc import abstractmethod
from typing import Any

import discord

from bot.messages.message import LiveMessage
from bot.messages.tracked import P
from bot.ui.screen import Screen
from bot.wire import errors
from bot.wire.api import SILENT, LatestScreen, Mark
from bot.wire.call import Call


class PublicMessage(LiveMessage[P]):
    @property
    @abstractmethod
    def homes(self) -> set[int]:
        """The channels and threads that it depends on and, negated, its server."""

    @abstractmethod
    async def lose(self) -> None:
        """Its channel has gone."""

    @property
    def is_silent(self) -> bool:
        return self.place.number > 0

    async def post(self, screen: LatestScreen, earlier_try: Mark | None) -> int:
        nonce, flags = f"{self.owner.id}-{self.place.number}", SILENT if self.is_silent else 0
        return await self.services.api.send(
            self.place.channel_id, screen, nonce, flags=flags, earlier_try=earlier_try
        )

    async def open_with(self, call: Call, screen: Screen, opened: str) -> None:
        """Make the first message the answer to the command, or else post it like a later one."""
        with self.showing.writing() as write:
            if call.answered:
                # A deferred answer is private.
                await call.tell(opened)
            elif token := await call.public(screen):
                write.screen, self.token = screen, token
                self.stand_at(self.place.channel_id, token.message_id, token.at)
            else:
                self.note(is_sending=True)

    def note_chatter(self, channel_id: int) -> None:
        """Somebody has written in one of its homes."""

    async def recover(self, error: discord.HTTPException) -> None:
        await (self.lose() if error.code == errors.UNKNOWN_CHANNEL else super().recover(error))


class PublicMessages:
    def __init__(self) -> None:
        self._by_home: dict[int, set[PublicMessage[Any]]] = {}

    def at(self, home: int) -> list[PublicMessage[Any]]:
        return list(self._by_home.get(home, ()))

    def all(self) -> set[PublicMessage[Any]]:
        return set().union(*self._by_home.values())

    def add(self, message: PublicMessage[Any]) -> None:
        for home in message.homes - {0}:
            self._by_home.setdefault(home, set()).add(message)

    def remove(self, message: PublicMessage[Any]) -> None:
        for home in message.homes & self._by_home.keys():
            self._by_home[home].discard(message)
            if not self._by_home[home]:
                del self._by_home[home]
