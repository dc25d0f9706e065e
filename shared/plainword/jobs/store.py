"""Jobs as their owners see them: submit, poll, and read what came out."""

import re
import uuid
from collections import defaultdict
from datetime import datetime

from sqlalchemy import Connection, Engine, insert, select, tuple_

from plainword.errors import (
    InvalidInputError,
    JobFailedError,
    JobNotFinishedError,
    JobNotFoundError,
)
from plainword.jobs.tables import (
    SPLIT,
    UNFINISHED,
    JobStatus,
    Now,
    chunks,
    documents,
    edits,
    jobs,
    steps,
)
from plainword.options import Options
from plainword.results import Edit, Outcome, Record, Result, Step

_JOB_ID = re.compile(r"[0-9a-f]{32}")
_CURSOR = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")


class Progress(Record):
    """In sentences. Both are 0 until the document has been split."""

    done: int
    total: int


class JobError(Record):
    code: str
    detail: str


class Job(Record):
    id: str
    status: JobStatus
    progress: Progress
    error: JobError | None
    """Why the job failed."""
    created_at: datetime
    updated_at: datetime


class StepPage(Record):
    items: list[Step]
    next: str | None
    """Send this as `cursor` for the next page. Null on the last one."""


class JobStore:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def create(self, text: str, options: Options) -> Job:
        """Commit a job. The caller then sends its chunk 0 to the queue."""
        job_id = uuid.uuid4().hex
        with self._engine.begin() as connection:
            connection.execute(
                insert(jobs).values(
                    id=job_id, status="queued", done=0, total=0, created_at=Now(), updated_at=Now()
                )
            )
            connection.execute(
                insert(documents).values(
                    job_id=job_id, source=text.encode(), options=options.model_dump()
                )
            )
            connection.execute(
                insert(chunks).values(
                    job_id=job_id, number=SPLIT, state="queued", attempt=0, size=0, sent_at=Now()
                )
            )
            return _read_job(connection, job_id)

    def job(self, job_id: str) -> Job:
        with self._engine.connect() as connection:
            return _read_job(connection, job_id)

    def options(self, job_id: str) -> Options:
        with self._engine.connect() as connection:
            query = select(documents.c.options).where(documents.c.job_id == job_id)
            return Options.model_validate(connection.execute(query).scalar_one())

    def source(self, job_id: str) -> str:
        with self._engine.connect() as connection:
            query = select(documents.c.source).where(documents.c.job_id == job_id)
            return bytes(connection.execute(query).scalar_one()).decode()

    def result(self, job_id: str) -> Result:
        job = self._finished_job(job_id)
        if job.status != "succeeded":
            cause = job.error.detail if job.error else f"It was {job.status}."
            raise JobFailedError(f"The job has no result. {cause}")
        by_chunk = defaultdict(list)
        with self._engine.connect() as connection:
            query = select(edits).where(edits.c.job_id == job_id).order_by(edits.c.start)
            for row in connection.execute(query).mappings():
                by_chunk[row["chunk_number"]].append(Edit.model_validate(dict(row)))
            summaries = connection.execute(
                select(chunks.c.number, chunks.c.summary)
                .where(chunks.c.job_id == job_id, chunks.c.number != SPLIT)
                .order_by(chunks.c.number)
            ).all()
        outcomes = [Outcome(edits=by_chunk[number], **summary) for number, summary in summaries]
        return Result.assemble(self.source(job_id), self.options(job_id), outcomes)

    def steps(self, job_id: str, cursor: str | None, limit: int) -> StepPage:
        """Page through steps in document order, which holds still only once the job has ended."""
        self._finished_job(job_id)
        first = _CURSOR.fullmatch(cursor or "0-0")
        if not first:
            raise InvalidInputError("cursor: send the `next` of the page before, unchanged")
        order = (steps.c.chunk_number, steps.c.position)
        with self._engine.connect() as connection:
            query = (
                select(steps)
                .where(steps.c.job_id == job_id, tuple_(*order) >= (int(first[1]), int(first[2])))
                .order_by(*order)
                .limit(limit + 1)
            )
            rows = [dict(row) for row in connection.execute(query).mappings()]
        return StepPage(
            items=[Step.model_validate(row) for row in rows[:limit]],
            next="{chunk_number}-{position}".format(**rows[limit]) if rows[limit:] else None,
        )

    def _finished_job(self, job_id: str) -> Job:
        job = self.job(job_id)
        if job.status in UNFINISHED:
            raise JobNotFinishedError(f"The job is still {job.status}. Poll it until it ends.")
        return job


def _read_job(connection: Connection, job_id: str) -> Job:
    query = select(jobs).where(jobs.c.id == job_id)
    row = connection.execute(query).mappings().first() if _JOB_ID.fullmatch(job_id) else None
    if row is None:
        raise JobNotFoundError("No job has this id.")
    return Job.model_validate({**row, "progress": dict(row)})
