import ipaddress
import logging
import os
import sys

import pytest

pytest.register_assert_rewrite("tests.harness")

from bot.hosting.referee import load_referee  # noqa: E402
from tests.harness.club import Club  # noqa: E402
from tests.harness.commands import command, configure  # noqa: E402, F401
from tests.harness.postgres import private_postgres  # noqa: E402


def _is_local(host):
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host in (None, "", "localhost")


def stay_on_loopback(event, args):
    """An audit hook, so that no test can reach Discord or anything else by mistake."""
    if event == "socket.getaddrinfo":
        host = args[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(args[1], tuple):
        host = args[1][0]
    else:
        return
    if not _is_local(host.decode() if isinstance(host, bytes) else host):
        raise RuntimeError(f"tests may only use loopback, not {host}")


sys.addaudithook(stay_on_loopback)

# Commands speak the locale's language, and the tests read English unless they ask for Japanese.
for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "CHABUDAI_COMMAND"):
    os.environ.pop(name, None)
os.environ["LANG"] = "C.UTF-8"


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart():
    """Build the word index first if need be, so that no test's patience runs out on it."""
    load_referee()


@pytest.fixture(autouse=True)
def no_logged_errors(request, caplog):
    """discord.py only logs an exception in a handler, so a logged error fails the test."""
    yield
    logged = caplog.get_records("call") + caplog.records
    errors = [record for record in logged if record.levelno >= logging.ERROR]
    if request.node.get_closest_marker("logs_errors"):
        assert errors, "the test is marked logs_errors, and no error was logged"
    else:
        assert not errors, [logging.Formatter().format(record) for record in errors]


@pytest.fixture
async def club(tmp_path):
    async with Club(tmp_path) as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    with private_postgres() as server:
        yield server
