"""A chunk's life: waiting, queued, running under a lease, done.

Every change starts by locking the job's row, so that changes to one job never interleave or
deadlock. Methods return the chunks that they have queued, for the caller to send after the commit.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Engine, and_, func, insert, select, update

from plainword.jobs.queue import ChunkAddress
from plainword.jobs.store import JobError
from plainword.jobs.tables import SPLIT, UNFINISHED, Now, chunks, edits, jobs, steps
from plainword.results import Outcome, Step

MAX_ATTEMPTS = 3
# Few, so that a short job never waits behind a book. Each claim queues another, so any number
# of idle workers still get one each.
QUEUED_CHUNKS = 2


class Lease(NamedTuple):
    """The right to work on a chunk. A later attempt number makes it stale."""

    job_id: str
    number: int
    attempt: int


class Claim(NamedTuple):
    lease: Lease
    sentences: Any
    queued: list[ChunkAddress]


class Leases:
    def __init__(self, engine: Engine, seconds: float) -> None:
        self._engine = engine
        self._seconds = seconds

    def claim(self, address: ChunkAddress) -> Claim | None:
        """Take a queued chunk. None means that the message was a duplicate or came late."""
        job_id, number = address
        with self._engine.begin() as connection:
            if not _lock_job(connection, job_id):
                return None
            chunk = connection.execute(
                update(chunks)
                .where(_chunk(job_id, number), chunks.c.state == "queued")
                .values(
                    state="running", attempt=chunks.c.attempt + 1, lease_until=Now() + self._seconds
                )
                .returning(chunks.c.attempt, chunks.c.sentences)
            ).first()
            if chunk is None:
                return None
            _update_job(connection, job_id, status="running")
            lease = Lease(job_id, number, chunk.attempt)
            return Claim(lease, chunk.sentences, _queue_more(connection, job_id))

    def renew(self, lease: Lease) -> None:
        with self._engine.begin() as connection:
            connection.execute(
                update(chunks).where(_held(lease)).values(lease_until=Now() + self._seconds)
            )

    def commit_split(self, lease: Lease, parts: Sequence[Sequence[Any]]) -> list[ChunkAddress]:
        """Store a document's chunks, each a list of sentences in JSON form."""
        job_id = lease.job_id
        with self._engine.begin() as connection:
            if not _end_lease(connection, lease, state="done"):
                return []
            rows = [
                {"number": number, "size": len(sentences), "sentences": sentences}
                for number, sentences in enumerate(parts, SPLIT + 1)
            ]
            if rows:
                waiting = insert(chunks).values(job_id=job_id, state="waiting", attempt=0)
                connection.execute(waiting, rows)
            _update_job(connection, job_id, total=sum(map(len, parts)))
            _finish_if_done(connection, job_id)
            return _queue_more(connection, job_id)

    def commit_chunk(self, lease: Lease, outcome: Outcome, chunk_steps: Sequence[Step]) -> bool:
        """Store a chunk's edits and steps, all or nothing. False means that the lease is stale."""
        job_id, number, _ = lease
        summary = outcome.model_dump(exclude={"edits"})
        edit_rows = [edit.model_dump() for edit in outcome.edits]
        step_rows = [{"position": n, **step.model_dump()} for n, step in enumerate(chunk_steps)]
        with self._engine.begin() as connection:
            if not _end_lease(connection, lease, state="done", sentences=None, summary=summary):
                return False
            for table, rows in ((edits, edit_rows), (steps, step_rows)):
                if rows:
                    connection.execute(
                        insert(table).values(job_id=job_id, chunk_number=number), rows
                    )
            size = select(chunks.c.size).where(_chunk(job_id, number)).scalar_subquery()
            _update_job(connection, job_id, done=jobs.c.done + size)
            _finish_if_done(connection, job_id)
            return True

    def give_up(
        self, lease: Lease, cause: str, only_if_expired: bool = False
    ) -> list[ChunkAddress]:
        """End an attempt that failed: queue the chunk again, or fail its job after the last."""
        expired = [chunks.c.lease_until < Now()] if only_if_expired else []
        with self._engine.begin() as connection:
            if not _end_lease(connection, lease, *expired, state="queued", sent_at=Now()):
                return []
            if lease.attempt < MAX_ATTEMPTS:
                return [ChunkAddress(lease.job_id, lease.number)]
            part = "Reading the document" if lease.number == SPLIT else f"Chunk {lease.number}"
            detail = f"{part} failed {lease.attempt} times. The last time, {cause}."
            error = JobError(code="too-many-attempts", detail=detail)
            _update_job(connection, lease.job_id, status="failed", error=error.model_dump())
            connection.execute(
                update(chunks)
                .where(chunks.c.job_id == lease.job_id, chunks.c.state != "done")
                .values(state="dropped", sentences=None)
            )
            return []


def _chunk(job_id: str, number: int) -> ColumnElement[bool]:
    return and_(chunks.c.job_id == job_id, chunks.c.number == number)


def _held(lease: Lease) -> ColumnElement[bool]:
    return and_(
        _chunk(lease.job_id, lease.number),
        chunks.c.attempt == lease.attempt,
        chunks.c.state == "running",
    )


def _update_job(connection: Connection, job_id: str, **values: object) -> bool:
    """Change a job unless it has ended."""
    unfinished = update(jobs).where(jobs.c.id == job_id, jobs.c.status.in_(UNFINISHED))
    return connection.execute(unfinished.values(**values)).rowcount == 1


def _lock_job(connection: Connection, job_id: str) -> bool:
    """A write is the one way to take a lock that SQLite and PostgreSQL share."""
    return _update_job(connection, job_id, updated_at=Now())


def _end_lease(
    connection: Connection, lease: Lease, *conditions: ColumnElement[bool], **values: object
) -> bool:
    ended = update(chunks).where(_held(lease), *conditions).values(lease_until=None, **values)
    return _lock_job(connection, lease.job_id) and connection.execute(ended).rowcount == 1


def _finish_if_done(connection: Connection, job_id: str) -> None:
    done = update(jobs).where(jobs.c.id == job_id, jobs.c.done == jobs.c.total)
    connection.execute(done.values(status="succeeded"))


def _queue_more(connection: Connection, job_id: str) -> list[ChunkAddress]:
    of_job = chunks.c.job_id == job_id
    queued = connection.execute(select(func.count()).where(of_job, chunks.c.state == "queued"))
    numbers = connection.scalars(
        select(chunks.c.number)
        .where(of_job, chunks.c.state == "waiting")
        .order_by(chunks.c.number)
        .limit(max(0, QUEUED_CHUNKS - queued.scalar_one()))
    ).all()
    connection.execute(
        update(chunks)
        .where(of_job, chunks.c.number.in_(numbers))
        .values(state="queued", sent_at=Now())
    )
    return [ChunkAddress(job_id, number) for number in numbers]
