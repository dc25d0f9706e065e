"""The tables. A change here needs a migration in migrations/versions.

Times are seconds since 1970 by the database's clock, so that no two machines have to agree.
"""

from typing import Any, Literal

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.functions import FunctionElement

JobStatus = Literal["queued", "running", "succeeded", "failed", "canceled"]
UNFINISHED: tuple[JobStatus, ...] = ("queued", "running")

# Chunk 0 stands for the whole document, and its work is to be split into the others.
# That gives splitting the same lease, attempts and sweep as simplifying.
SPLIT = 0


class Now(FunctionElement[float]):
    type = Double()
    inherit_cache = True


@compiles(Now, "postgresql")
def _postgresql_now(*_: object, **__: object) -> str:
    return "CAST(extract(epoch FROM statement_timestamp()) AS double precision)"


@compiles(Now, "sqlite")
def _sqlite_now(*_: object, **__: object) -> str:
    return "((julianday('now') - 2440587.5) * 86400)"


def _job_id() -> Column[Any]:
    return Column("job_id", ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True)


metadata = MetaData(
    naming_convention={"pk": "pk_%(table_name)s", "fk": "fk_%(table_name)s_%(column_0_name)s"}
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("status", String(16), nullable=False),
    Column("done", Integer, nullable=False),
    Column("total", Integer, nullable=False),
    Column("error", JSON(none_as_null=True)),
    Column("created_at", Double, nullable=False),
    Column("updated_at", Double, nullable=False),
)

# Apart from `jobs`, which is polled and updated all the time.
documents = Table(
    "documents",
    metadata,
    _job_id(),
    Column("options", JSON, nullable=False),
    Column("source", LargeBinary, nullable=False),  # UTF-8; PostgreSQL's text cannot hold a NUL
)

chunks = Table(
    "chunks",
    metadata,
    _job_id(),
    Column("number", Integer, primary_key=True),
    Column("state", String(16), nullable=False),  # waiting, queued, running, done or dropped
    Column("attempt", Integer, nullable=False),
    Column("sent_at", Double),
    Column("lease_until", Double),
    Column("size", Integer, nullable=False),
    Column("sentences", JSON(none_as_null=True)),  # until the chunk is done
    Column("summary", JSON(none_as_null=True)),  # once it is: its outcome, less the edits
    Index("ix_chunks_state", "state", "job_id", "number"),
)

edits = Table(
    "edits",
    metadata,
    _job_id(),
    Column("start", Integer, primary_key=True),  # in code points
    Column("end", Integer, nullable=False),
    Column("chunk_number", Integer, nullable=False),
    Column("id", String(32), nullable=False),
    Column("original", Text, nullable=False),
    Column("replacement", Text, nullable=False),
    Column("applied", Boolean, nullable=False),
    Column("confidence", Double, nullable=False),
    Column("alternatives", JSON, nullable=False),
    Column("group", String(32)),
)

steps = Table(
    "steps",
    metadata,
    _job_id(),
    Column("chunk_number", Integer, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("sentence_number", Integer, nullable=False),
    Column("sentence", Text, nullable=False),
    Column("round", Integer, nullable=False),
    Column("word", Text, nullable=False),
    Column("complexity", Double),
    Column("features", JSON, nullable=False),
    Column("candidates", JSON, nullable=False),
    Column("decision", String(16), nullable=False),
    Column("reason", Text, nullable=False),
    Column("edit_id", String(32)),
)

# One row for each worker process that has its models loaded.
workers = Table(
    "workers",
    metadata,
    Column("host", String(255), primary_key=True),
    Column("process", Integer, primary_key=True),
    Column("alive_until", Double, nullable=False),
)
