"""Opens SQLite or PostgreSQL and brings its tables up to date."""

import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Engine, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError

from plainword.errors import ConfigurationError, DatabaseUnavailableError
from plainword.settings import Settings

_MIGRATION_LOCK = int.from_bytes(b"plainwrd")
_CONNECT_ARGUMENTS = {"sqlite": {"timeout": 60}, "postgresql": {"connect_timeout": 5}}


def connect(settings: Settings) -> Engine:
    url = _url(settings)
    engine = create_engine(
        url,
        connect_args=_CONNECT_ARGUMENTS[url.get_backend_name()],
        pool_pre_ping=True,
        hide_parameters=True,  # They hold users' text, and errors reach the log.
    )
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _configure_sqlite)
    return engine


def migrate(engine: Engine) -> None:
    """Apply the missing migrations in one transaction. Processes that start at once take turns."""
    config = Config()
    config.set_main_option("script_location", "plainword.jobs:migrations")
    try:
        with engine.begin() as connection:
            if engine.dialect.name == "sqlite":
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    except DBAPIError as error:
        cause = str(error.orig).split("\n")[0]
        raise DatabaseUnavailableError(f"Cannot use the database {engine.url}: {cause}") from None
    except CommandError as error:
        raise ConfigurationError(f"The database is from a newer Plainword: {error}") from None


def _url(settings: Settings) -> URL:
    if not settings.database_url:
        return URL.create("sqlite", database=str(_private_file(settings.data_dir.expanduser())))
    try:
        url = make_url(settings.database_url.replace("postgres://", "postgresql://", 1))
    except (ArgumentError, ValueError):
        url = URL.create("unreadable")
    supported = url.drivername in ("sqlite", "postgresql", "postgresql+psycopg")
    if not supported or url.database in (None, "", ":memory:"):
        raise ConfigurationError(
            "PLAINWORD_DATABASE_URL must look like postgresql://user:password@host/name "
            "or sqlite:////path/to/file."
        )
    return url


def _private_file(folder: Path) -> Path:
    """The file holds users' documents, so only its owner may read it."""
    path = folder / "plainword.db"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        raise ConfigurationError(f"Cannot use PLAINWORD_DATA_DIR: {error}") from None
    return path


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")  # Polls go on while a chunk is stored.
    connection.execute("PRAGMA foreign_keys = ON")
