"""What discord.py has no public way to do: change addresses, send a heartbeat, skip an event."""

from contextlib import suppress
from typing import Any

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.config import DiscordConfig


async def log_in(client: discord.Client, settings: DiscordConfig) -> None:
    """To Discord, or to whatever the settings put in its place."""
    if settings.api_url:
        Route.BASE = settings.api_url.rstrip("/")
    await client.login(settings.token)
    if settings.gateway_url or settings.api_url:
        # A replaced API names its own gateway, so that Discord's is never dialled by mistake.
        gateway = settings.gateway_url or (await client.http.get_bot_gateway())[1]
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)


async def send_heartbeat(client: discord.AutoShardedClient, shard_id: int) -> None:
    """One more than the regular ones. A connection that has closed just gives no answer."""
    socket = client._get_websocket(shard_id=shard_id)
    if socket._keep_alive is not None:
        with suppress(discord.ConnectionClosed, ConnectionError):
            await socket.send_heartbeat(socket._keep_alive.beat())


async def heartbeat_seconds() -> float:
    """What the gateway's greeting asks for. No session is begun. Call it after `log_in`."""
    address = DiscordWebSocket.DEFAULT_GATEWAY.with_query(v=10, encoding="json")
    async with aiohttp.ClientSession() as session, session.ws_connect(address) as socket:
        try:
            return float((await socket.receive_json())["d"]["heartbeat_interval"]) / 1000
        except (KeyError, TypeError, ValueError) as error:
            raise ConnectionError("the gateway sent no greeting") from error


def ignore_own_edits(client: discord.Client) -> None:
    """Discord echoes each edit, and reading those is a twentieth of the CPU time at busy tables."""
    parsers = client._connection.parsers
    parse = parsers["MESSAGE_UPDATE"]

    def unless_ours(message: dict[str, Any]) -> None:
        if not client.user or message.get("author", {}).get("id") != str(client.user.id):
            parse(message)

    parsers["MESSAGE_UPDATE"] = unless_ours
