"""`chabudai demo`: the real bot against a stand-in for Discord, with a page to play in."""

import argparse
import asyncio
import contextlib
import errno
import logging
import os
import socket
import sys
import tempfile
import threading
import webbrowser
from pathlib import Path

from bot.cli.streams import print_json
from bot.config import Config, DiscordConfig, StorageConfig, WebConfig
from bot.hosting.referee import load_referee
from bot.hosting.serving import serve, start_logging
from bot.playground import StandIn
from bot.playground.page import Page
from bot.terminal import say
from bot.terminal.errors import ExplainedError

USUAL_PORT = 8642
# Longer than Discord's 3, since the browser competes with the bot for this machine.
_ANSWER_SECONDS = 15


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port number from 0 to 65535")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        type=_port,
        metavar="N",
        help=f"serve on this port (default: {USUAL_PORT}, or any free one if that is taken)",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the page")


def execute(args: argparse.Namespace) -> None:
    asyncio.run(_run(args))


async def _run(args: argparse.Namespace) -> None:
    async with contextlib.AsyncExitStack() as stack:
        try:
            standin = await _listen(stack, USUAL_PORT if args.port is None else args.port)
        except ExplainedError:
            if args.port is not None:
                raise
            standin = await _listen(stack, 0)
        _announce(f"{standin.url}/", args)
        start_logging(logging.WARNING)
        # Off the event loop, so that the page can say why a first start is slow.
        await asyncio.to_thread(load_referee)
        folder = tempfile.TemporaryDirectory(prefix="chabudai-demo-", ignore_cleanup_errors=True)
        file = Path(stack.enter_context(folder), "demo.db")
        storage = StorageConfig(url=str(file), backups_kept=0)
        discord = DiscordConfig(
            token=standin.token,
            api_url=standin.api_url,
            gateway_url=standin.gateway_url,
            message_content=True,
        )
        listen = f"127.0.0.1:{_free_port()}"
        web = WebConfig(public_url=f"http://{listen}", listen=listen)
        await serve(Config(discord=discord, storage=storage, web=web))


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def _announce(url: str, args: argparse.Namespace) -> None:
    if args.json:
        print_json({"url": url})
    else:
        print(say("demo.address", url=url))
        print(say("demo.about"), flush=True)
    if not args.no_browser and _has_desktop():
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


async def _listen(stack: contextlib.AsyncExitStack, port: int) -> StandIn:
    standin = StandIn(port=port, history=200, answer_seconds=_ANSWER_SECONDS)
    Page(standin)
    try:
        return await stack.enter_async_context(standin)
    except OSError as error:
        key = "demo.port_taken" if error.errno == errno.EADDRINUSE else "demo.port_refused"
        raise ExplainedError(say(key, port=port, cause=error.strerror)) from None


def _has_desktop() -> bool:
    """Without one, Python would start a text browser in this terminal."""
    wanted = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, wanted))
