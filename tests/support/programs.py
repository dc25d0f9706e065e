"""Real Redis, PostgreSQL and Plainword processes, each started on loopback by the tests."""

import glob
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import httpx
import psycopg
import pytest
import redis

PLAINWORD = str(Path(sys.executable).with_name("plainword"))


def missing(program):
    """Skip, unless this is a run that must test everything."""
    (pytest.fail if os.environ.get("REQUIRE_PROGRAMS") else pytest.skip)(
        f"{program} is not installed"
    )


def find_program(name, *patterns):
    # Debian keeps PostgreSQL's programs off the PATH.
    installed = [path for pattern in patterns for path in sorted(glob.glob(pattern))]  # noqa: PTH207
    return next(reversed(installed), None) or shutil.which(name) or missing(name)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, seconds=120, ignoring=()):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            if value := condition():
                return value
        except ignoring:
            pass
        time.sleep(0.05)
    raise AssertionError(f"waited {seconds} s in vain")


@contextmanager
def running(command, log=None, env=None, **options):
    with Path(log or os.devnull).open("ab") as output:
        process = subprocess.Popen(
            command, stdout=output, stderr=output, env={**os.environ, **(env or {})}, **options
        )
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(30)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


@contextmanager
def client_when_ready(port, route="/readyz"):
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=30, trust_env=False) as client:
        wait_for(lambda: client.get(route).is_success, 600, ignoring=httpx.TransportError)
        yield client


def wait_until_ended(client, location):
    def ended():
        job = client.get(location).json()
        return job["status"] not in ("queued", "running") and job

    return wait_for(ended, 240)


@pytest.fixture
def redis_url(tmp_path):
    port = free_port()
    command = [find_program("redis-server"), "--bind", "127.0.0.1", "--port", str(port)]
    with running([*command, "--save", ""], cwd=tmp_path):
        url = f"redis://127.0.0.1:{port}/0"
        wait_for(redis.from_url(url).ping, ignoring=redis.ConnectionError)
        yield url


@pytest.fixture(scope="session")
def postgresql_server():
    initdb = Path(find_program("initdb", "/usr/lib/postgresql/*/bin/initdb")).resolve()
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        as_user = {"user": user, "cwd": folder}
        create = [
            initdb,
            "-D",
            "db",
            "-U",
            "test",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
            "-N",
        ]
        subprocess.run(create, check=True, capture_output=True, **as_user)
        start = [initdb.with_name("postgres"), "-D", "db", "-h", "127.0.0.1", "-p", str(port)]
        with running([*start, "-F", "-k", ""], **as_user) as server:
            url = f"postgresql://test@127.0.0.1:{port}"
            wait_for(lambda: psycopg.connect(f"{url}/postgres"), ignoring=psycopg.Error).close()
            yield url
            server.send_signal(2)  # Fast shutdown, which waits for no client.


@pytest.fixture
def postgresql_url(postgresql_server):
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(f"{postgresql_server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{postgresql_server}/{name}"


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/test.db"
    return request.getfixturevalue("postgresql_url")


@pytest.fixture
def engine(database_url):
    from plainword.jobs import database
    from plainword.settings import Settings

    engine = database.connect(Settings(database_url=database_url))
    database.migrate(engine)
    yield engine
    engine.dispose()
