"""Whether the touch table's public address reaches this bot."""

import secrets
from contextlib import AsyncExitStack, suppress

import aiohttp

from bot.config import Config
from bot.hosting.check import Check, failed, passed
from bot.terminal import printable
from bot.terminal.errors import ExplainedError
from bot.web.listener import Listener, origin_of, proof

_PATIENCE_SECONDS = 10.0


async def _knock(config: Config) -> Check:
    url, challenge = config.web.public_url, secrets.token_hex()
    where = {"url": url, "listen": config.web.listen}
    timeout = aiohttp.ClientTimeout(total=_PATIENCE_SECONDS)
    try:
        async with (
            aiohttp.ClientSession(timeout=timeout) as session,
            session.ws_connect(f"{url}/check", origin=origin_of(config)) as socket,
        ):
            await socket.send_str(challenge)
            answer = (await socket.receive(_PATIENCE_SECONDS)).data
    except aiohttp.WSServerHandshakeError as error:
        return failed("web", "no_socket", status=error.status, **where)
    except aiohttp.ClientSSLError as error:
        return failed("web", "certificate", cause=printable(error), **where)
    except (aiohttp.ClientError, TimeoutError) as error:
        return failed("web", "unreachable", cause=printable(error) or "time-out", **where)
    if answer != proof(config, challenge):
        return failed("web", "another", **where)
    return passed("web", "reached", **where)


async def check_page(config: Config) -> Check:
    if not config.web.public_url:
        return passed("web", "off")
    async with AsyncExitStack() as stack:
        # While the bot is stopped, this answers in its place. A running bot has the port.
        with suppress(ExplainedError):
            listener = Listener(config)
            await listener.start()
            stack.push_async_callback(listener.stop)
        return await _knock(config)
