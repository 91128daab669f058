"""Gives Discord the slash commands, and keeps trying until it has them."""

import logging
from typing import Any

import discord
from discord import app_commands
from discord.http import Route

from bot.timing.jobs import Job, Tasks
from bot.wire import errors
from bot.wire.api import Api
from bot.wire.waits import Backoff

log = logging.getLogger(__name__)

_SLASH_COMMAND, _ENTRY_POINT = 1, 4
_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 5.0, 900.0

Command = dict[str, Any]


async def _ask(client: discord.Client, method: str, **request: Any) -> list[Command]:
    """discord.py's own calls know no entry point, and would leave it out."""
    route = Route(method, "/applications/{id}/commands", id=client.application_id)
    return await client.http.request(route, **request) or []


async def registered(client: discord.Client) -> list[Command]:
    return await _ask(client, "GET", params={"with_localizations": "true"})


def slash_ids(commands: list[Command]) -> dict[str, int]:
    slash = (each for each in commands if each.get("type", _SLASH_COMMAND) == _SLASH_COMMAND)
    return {each["name"]: int(each["id"]) for each in slash}


class CommandSync:
    def __init__(
        self, tree: app_commands.CommandTree[Any], api: Api, tasks: Tasks, *, writes: bool
    ) -> None:
        """Of several processes one `writes`, and the others only learn the commands' ids."""
        self._tree, self._api, self._writes = tree, api, writes
        self._wait = Backoff(tasks.clock, _FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS)
        self._job = Job(tasks, self.attempt)
        self._has_failed = False

    @property
    def names(self) -> list[str]:
        return [command.name for command in self._tree.get_commands()]

    async def attempt(self) -> None:
        try:
            self._api.screens.command_ids = ids = slash_ids(await self._synced())
        except errors.REQUEST_ERRORS as error:
            why, self._has_failed = errors.describe(error), True
            log.warning("Could not sync the slash commands, and will try again: %s", why)
        else:
            if self._has_failed:
                log.warning("The slash commands are synced now")
            self._has_failed = False
            if ids.keys() >= set(self.names):
                return
        self._wait.start()
        self._job.back_off(self._wait.until)

    async def _synced(self) -> list[Command]:
        tree = self._tree
        await self._api.wait_for_budget()
        present = await registered(tree.client)
        if not self._writes:
            return present
        assert tree.translator is not None
        ours = [
            await command.get_translated_payload(tree, tree.translator)
            for command in tree.get_commands()
        ]
        # With Activities on, Discord refuses a list that lacks the application's entry point.
        entry_points = [each for each in present if each.get("type") == _ENTRY_POINT]
        await self._api.wait_for_budget()
        return await _ask(tree.client, "PUT", json=ours + entry_points)
