"""Finds work that has lost its worker or its message, and sends it again."""

from sqlalchemy import Engine, func, select, tuple_, update

from plainword.jobs.leases import Lease, Leases
from plainword.jobs.queue import ChunkAddress, Queue
from plainword.jobs.tables import Now, chunks


def sweep(engine: Engine, leases: Leases, queue: Queue, grace_seconds: float) -> None:
    """Any number of workers may do this at once."""
    for lease in _expired_leases(engine):
        queue.send(leases.give_up(lease, "its worker stopped answering", only_if_expired=True))
    backlog = queue.length()
    if backlog is not None:
        queue.send(_requeue_lost(engine, backlog, grace_seconds))


def _expired_leases(engine: Engine) -> list[Lease]:
    query = select(chunks.c.job_id, chunks.c.number, chunks.c.attempt).where(
        chunks.c.state == "running", chunks.c.lease_until < Now()
    )
    with engine.connect() as connection:
        return [Lease(*row) for row in connection.execute(query)]


def _requeue_lost(engine: Engine, backlog: int, grace_seconds: float) -> list[ChunkAddress]:
    """If messages are missing, send those that a later one has overtaken, or all if none is left.

    Age alone proves nothing behind a backlog, and would pile duplicates onto it.
    """
    taken = chunks.alias()
    latest_taken = select(func.max(taken.c.sent_at)).where(taken.c.state == "running")
    horizon = latest_taken.scalar_subquery() if backlog else Now()
    lost = (
        select(chunks.c.job_id, chunks.c.number)
        .where(chunks.c.state == "queued", chunks.c.sent_at < horizon - grace_seconds)
        .with_for_update(skip_locked=True, of=chunks)
    )
    with engine.begin() as connection:
        queued = select(func.count()).where(chunks.c.state == "queued")
        if connection.execute(queued).scalar_one() <= backlog:
            return []
        rows = connection.execute(
            update(chunks)
            .where(tuple_(chunks.c.job_id, chunks.c.number).in_(lost.correlate(None)))
            .values(sent_at=Now())
            .returning(chunks.c.job_id, chunks.c.number)
        )
        return [ChunkAddress(*row) for row in rows]
