"""A private PostgreSQL on a loopback port, for tests that may stop, freeze and restart it."""

import asyncio
import inspect
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

import psutil
import pytest

USER, PASSWORD = "chabudai", "open-sesame"
_PATIENCE_SECONDS = 120
_READY = "ready to accept connections"
_SETTINGS = {
    "listen_addresses": "127.0.0.1",
    "unix_socket_directories": "",
    "shared_buffers": "16MB",
    # The machine outlives every crash that a test stages, so nothing written is lost.
    "fsync": "off",
}
_EMPTY_IT = """DO $$ DECLARE name TEXT; BEGIN
    FOR name IN SELECT nspname FROM pg_namespace WHERE nspname !~ '^(pg_|information_)' LOOP
        EXECUTE format('DROP SCHEMA %I CASCADE', name);
    END LOOP;
    CREATE SCHEMA public;
END $$"""


def _programs():
    """The folder of the server's programs: on PATH, or Debian's newest."""
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    newest = max(debian, key=lambda path: float(path.parts[-3]), default=None)
    if initdb := shutil.which("initdb") or newest:
        return Path(initdb).resolve().parent
    reason = "no PostgreSQL server program (on Debian: apt install postgresql)"
    if os.environ.get("CHABUDAI_REQUIRE_ALL") == "1":
        pytest.fail(reason)
    return pytest.skip(reason)


def _account():
    """PostgreSQL will not run as root."""
    if os.name != "posix" or os.geteuid():
        return {}
    import pwd

    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


@contextmanager
def reserved_port():
    """A loopback port that the system gives to nobody else, also while nothing listens on it."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


async def eventually(condition):
    """Poll a plain or async function, for what happens in real time in another process."""
    async with asyncio.timeout(_PATIENCE_SECONDS):
        while True:
            value = condition()
            if value := await value if inspect.isawaitable(value) else value:
                return value
            await asyncio.sleep(0.02)


class Postgres:
    def __init__(self, programs, folder, port):
        self._programs, self._folder, self.port = programs, folder, port
        self._server = None
        self._options = {"cwd": folder, "env": {"LC_ALL": "C"}, **_account()}
        if "user" in self._options:
            shutil.chown(folder, self._options["user"])
        (folder / "password").write_text(PASSWORD)
        (folder / "password").chmod(0o644)
        self._run(
            *("initdb", "data", "--no-sync", "--encoding=UTF8", "--auth=scram-sha-256"),
            *(f"--username={USER}", "--pwfile=password"),
        )

    def _run(self, program, *arguments):
        command = [self._programs / program, *arguments]
        done = subprocess.run(command, capture_output=True, text=True, **self._options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def url(self, name, password=PASSWORD):
        return f"postgresql://{USER}:{password}@127.0.0.1:{self.port}/{name}"

    def run_sql(self, script):
        return self._run("psql", "-XAtc", script, self.url("postgres"))

    def new_database(self):
        """The address of an empty database. It is always the same one: a new one is 300 files."""
        self.run_sql(_EMPTY_IT)
        return self.url("postgres")

    def _is_ready(self):
        with suppress(FileNotFoundError):
            lines = (self._folder / "data/postmaster.pid").read_text().split()
            return lines[:1] == [str(self._server.pid)] and lines[-1] == "ready"
        return False

    def start(self):
        settings = [f"--{key}={value}" for key, value in _SETTINGS.items()]
        with (self._folder / "log").open("w") as log:
            self._server = subprocess.Popen(
                [self._programs / "postgres", "-D", "data", "-p", str(self.port), *settings],
                stdout=log,
                stderr=log,
                **self._options,
            )
        self._wait_until(self._is_ready)

    def _wait_until(self, is_ready):
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not is_ready():
            is_starting = self._server.poll() is None and time.monotonic() < deadline
            assert is_starting, (self._folder / "log").read_text()
            time.sleep(0.02)

    def stop(self):
        """As in a crash: no checkpoint, so the next start recovers from the write-ahead log."""
        if self._server is not None:
            self._server.send_signal(signal.SIGQUIT)
            self._server.wait(_PATIENCE_SECONDS)
            self._server = None

    def restart(self):
        self.stop()
        self.start()

    def crash_a_backend(self):
        """As when memory runs out: the server's main process stays, and recovers by itself."""
        log = self._folder / "log"
        recoveries = log.read_text().count(_READY)
        query = "SELECT pid FROM pg_stat_activity WHERE backend_type = 'checkpointer'"
        psutil.Process(int(self.run_sql(query))).kill()
        self._wait_until(lambda: log.read_text().count(_READY) > recoveries)

    @contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def frozen(self):
        """Connections stay open, and nothing is answered."""
        server = psutil.Process(self._server.pid)
        server.suspend()
        children = server.children()
        try:
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.suspend()
            yield
        finally:
            for process in (*children, server):
                with suppress(psutil.NoSuchProcess):
                    process.resume()


@contextmanager
def private_postgres():
    programs = _programs()
    with (
        # pytest's own folders are closed to other users.
        tempfile.TemporaryDirectory(prefix="chabudai-pg-") as folder,
        reserved_port() as port,
        # asyncpg's offer of TLS, if cut short, has asyncio log an error in some later test.
        patch.dict(os.environ, PGSSLMODE="disable"),
    ):
        postgres = Postgres(programs, Path(folder), port)
        try:
            postgres.start()
            yield postgres
        finally:
            postgres.stop()
