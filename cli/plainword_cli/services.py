"""`plainword serve`, `api`, `worker` and `migrate`"""

import logging
import signal
import socket
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from plainword.errors import ConfigurationError
from plainword.logs import configure_logging

if TYPE_CHECKING:
    from fastapi import FastAPI
    from sqlalchemy import Engine
    from uvicorn import Server

    from plainword.settings import Settings

Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]

_LOOPBACK = "127.0.0.1"
_log = logging.getLogger(__name__)


def serve(port: Port = 8000) -> None:
    """Run the API, a worker and SQLite in one process, on this machine only."""
    from plainword.jobs.queue import Queue
    from plainword.settings import Settings
    from plainword_api.app import create_app
    from plainword_worker.embedded import EmbeddedWorker

    settings, queue = Settings.load(), Queue.in_memory()
    server = _server(create_app(settings, _open_database(settings), queue))
    listener = _listen(_LOOPBACK, port)
    embedded = EmbeddedWorker(settings, queue, on_end=lambda: setattr(server, "should_exit", True))
    embedded.start()
    _run(server, listener)
    embedded.stop()


def api(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = _LOOPBACK,
    port: Port = 8000,
) -> None:
    """Run the API alone, on PLAINWORD_DATABASE_URL and PLAINWORD_BROKER_URL."""
    from plainword.jobs.queue import Queue
    from plainword.settings import Settings
    from plainword_api.app import create_app

    settings = Settings.load()
    queue = Queue.on_redis(settings)
    _run(_server(create_app(settings, _open_database(settings), queue)), _listen(host, port))


def worker(
    check: Annotated[
        bool, typer.Option("--check", help="Only say whether a worker on this host is ready.")
    ] = False,
) -> None:
    """Run a worker, on PLAINWORD_DATABASE_URL and PLAINWORD_BROKER_URL. It uses a GPU if it can."""
    from plainword.jobs import presence
    from plainword.jobs.queue import Queue
    from plainword.settings import Settings
    from plainword_worker import prefork

    settings = Settings.load()
    queue = Queue.on_redis(settings)
    engine = _open_database(settings)
    if check:
        ready = presence.count_ready(engine, on_this_host=True)
        print(f"Workers ready on this host: {ready}")
        raise typer.Exit(0 if ready else 1)
    engine.dispose()
    raise typer.Exit(prefork.run(queue))


def migrate() -> None:
    """Bring the database's tables up to date. The other commands do so too as they start."""
    from plainword.settings import Settings

    print(f"{_open_database(Settings.load()).url} is up to date.")


def _open_database(settings: "Settings") -> "Engine":
    from plainword.jobs import database

    configure_logging()
    engine = database.connect(settings)
    database.migrate(engine)
    return engine


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise ConfigurationError(
            f"Cannot listen on {host}, port {port}: {error.strerror}"
        ) from None
    # asyncio sets this only on sockets that it makes. Without it each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    _log.info("Listening on http://%s:%d (the routes are at /docs)", *listener.getsockname()[:2])
    return listener


def _server(app: "FastAPI") -> "Server":
    import uvicorn

    return uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=10))


def _run(server: "Server", listener: socket.socket) -> None:
    """Serve until SIGINT or SIGTERM, and then return, where uvicorn would end the process."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        server.run([listener])
