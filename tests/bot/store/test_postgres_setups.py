"""PostgreSQL behind certificates and behind a pooler."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from bot.config import StorageConfig
from bot.config.sharding import Sharding
from bot.store.database import StorageError
from bot.store.opening import open_database
from bot.terminal.errors import BadInputError
from tests.harness.postgres import PASSWORD, USER, eventually, reserved_port


@pytest.mark.parametrize(
    ("query", "advice"),
    [
        ("sslmode=verify-full", "needs the root certificate"),
        ("sslmode=verify-ca", "needs the root certificate"),
        ("sslmode=verify-full&sslrootcert=missing.crt", "cannot read a certificate file"),
        ("sslmode=verify-full&sslrootcert=empty.crt", "cannot read a certificate file"),
    ],
)
async def test_a_missing_certificate_is_named(tmp_path, monkeypatch, query, advice):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    Path("empty.crt").write_text("not a certificate")
    with reserved_port() as port, pytest.raises(BadInputError, match=advice) as caught:
        await open_database(StorageConfig(url=f"postgresql://a:sesame@127.0.0.1:{port}/b?{query}"))
    assert "sesame" not in str(caught.value)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
async def pooled(postgres):
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if program is None:
        stop = pytest.fail if os.environ.get("CHABUDAI_REQUIRE_ALL") == "1" else pytest.skip
        stop("no PgBouncer (on Debian: apt install pgbouncer)")
    postgres.new_database()
    with tempfile.TemporaryDirectory() as folder, reserved_port() as port:
        Path(folder).chmod(0o755)
        Path(folder, "users").write_text(f'"{USER}" "{PASSWORD}"')
        Path(folder, "ini").write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "pool_mode = session\nauth_type = scram-sha-256\nauth_file = users\n"
        )
        as_nobody = [] if os.geteuid() else ["--user", "nobody"]
        process = subprocess.Popen([program, "--quiet", *as_nobody, "ini"], cwd=folder)
        try:
            await eventually(lambda: is_listening(port))
            yield StorageConfig(url=f"postgresql://{USER}:{PASSWORD}@127.0.0.1:{port}/postgres")
        finally:
            process.kill()
            process.wait()


async def test_two_processes_work_through_pgbouncer_in_session_mode(pooled):
    first, second, heard = await open_database(pooled), await open_database(pooled), []
    try:
        await first.join(Sharding(2, (0,)), heard.append, lambda: None)
        with pytest.raises(StorageError, match="already runs shard 0"):
            await second.join(Sharding(2, (0,)), heard.append, lambda: None)
        await second.join(Sharding(2, (1,)), heard.append, lambda: None)
        async with first.transaction() as transaction:
            await transaction.announce("hello")
        assert await eventually(lambda: heard) == ["hello"]
        assert await first._claim._link.fetch("SHOW idle_session_timeout") == [("20s",)]
    finally:
        await first.close()
        await second.close()


@pytest.mark.parametrize(
    "query",
    [
        "sslmode=prefer&channel_binding=require",
        "connect_timeout=15",
        "keepalives=1&options=-c%20work_mem%3D5MB&connect_timeout=0&gssencmode=disable",
    ],
)
async def test_an_address_from_a_hosted_database_works(postgres, query):
    storage = StorageConfig(url=f"{postgres.new_database()}?{query}")
    async with await open_database(storage) as database:
        await database.join(Sharding(), lambda message: None, lambda: None)
        assert (await database.fetch("SHOW work_mem") == [("5MB",)]) == ("options" in query)
