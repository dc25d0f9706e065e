"""Claims, leases and the sweep, on SQLite and PostgreSQL."""

import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select, update

from plainword.errors import ConfigurationError, DatabaseUnavailableError, JobFailedError
from plainword.jobs import database, tables
from plainword.jobs.leases import MAX_ATTEMPTS, QUEUED_CHUNKS, Leases
from plainword.jobs.queue import ChunkAddress
from plainword.jobs.store import JobStore
from plainword.jobs.sweep import sweep
from plainword.options import Options
from plainword.readability import Counts
from plainword.results import Edit, Outcome
from plainword.settings import Settings
from tests.support.programs import PLAINWORD, free_port


class Broker:
    def __init__(self, backlog=0):
        self.sent, self.backlog = [], backlog

    def send(self, addresses):
        self.sent += [address.number for address in addresses]

    def length(self):
        return self.backlog


class Job:
    """A job whose text is one letter for each chunk."""

    def __init__(self, engine, text):
        self.engine, self.store, self.leases = engine, JobStore(engine), Leases(engine, 60)
        self.id = self.store.create(text, Options()).id
        self.queued = self.leases.commit_split(self.claim(0).lease, [[letter] for letter in text])

    def claim(self, number):
        return self.leases.claim(ChunkAddress(self.id, number))

    def commit(self, lease, replacement="X"):
        span = {"start": lease.number - 1, "end": lease.number, "original": "a", "group": None}
        edit = Edit(
            id="e", replacement=replacement, applied=True, confidence=1, alternatives=[], **span
        )
        outcome = Outcome(edits=[edit], before=Counts(), after=Counts(), models=[])
        return self.leases.commit_chunk(lease, outcome, [])

    def wind_back(self, column, seconds=100):
        with self.engine.begin() as connection:
            connection.execute(
                update(tables.chunks).values({column: tables.chunks.c[column] - seconds})
            )

    def sweep(self, backlog=0):
        broker = Broker(backlog)
        sweep(self.engine, self.leases, broker, grace_seconds=5)
        return sorted(broker.sent)


def test_chunks_finish_in_any_order(engine):
    job = Job(engine, "abc")
    claims = [job.claim(number) for number in (1, 2, 3)]
    assert [claim.sentences for claim in claims] == [["a"], ["b"], ["c"]]
    for done, claim in enumerate(reversed(claims)):
        state = job.store.job(job.id)
        assert (state.status, state.progress.done, state.progress.total) == ("running", done, 3)
        assert job.commit(claim.lease, str(claim.lease.number))
    assert job.store.result(job.id).text == "123"


def test_a_job_keeps_few_chunks_in_the_queue(engine):
    job = Job(engine, "abcdefgh")
    assert len(job.queued) == QUEUED_CHUNKS
    assert job.claim(QUEUED_CHUNKS + 1) is None
    assert job.claim(1).queued == [(job.id, QUEUED_CHUNKS + 1)]


def test_of_many_workers_one_gets_the_chunk(engine):
    job = Job(engine, "a")
    with ThreadPoolExecutor(8) as pool:
        claims = list(pool.map(job.claim, [1] * 8))
    assert sum(claim is not None for claim in claims) == 1


def test_commits_that_race_finish_the_job(engine):
    job = Job(engine, "a" * 12)
    leases = [job.claim(number).lease for number in range(1, 13)]
    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(job.commit, leases * 2)) == 12
    assert job.store.result(job.id).text == "X" * 12


def test_a_stale_attempt_cannot_commit(engine):
    job = Job(engine, "a")
    first = job.claim(1).lease
    assert job.sweep() == []
    job.wind_back("lease_until")
    assert job.sweep() == [1]
    second = job.claim(1).lease
    assert (first.attempt, second.attempt) == (1, 2)
    assert not job.commit(first, "old")
    assert job.commit(second, "new")
    assert job.store.result(job.id).text == "new"


def test_a_renewed_lease_is_not_swept(engine):
    job = Job(engine, "a")
    lease = job.claim(1).lease
    job.wind_back("lease_until")
    job.leases.renew(lease)
    assert job.sweep() == []
    assert job.leases.give_up(lease, "", only_if_expired=True) == []
    assert job.commit(lease)


def test_a_chunk_that_keeps_dying_fails_its_job_and_no_other(engine):
    job, other = Job(engine, "ab"), Job(engine, "a")
    for _ in range(MAX_ATTEMPTS):
        assert job.claim(1)
        job.wind_back("lease_until")
        job.sweep()
    with pytest.raises(JobFailedError, match=r"Chunk 1 failed 3 times.*stopped answering"):
        job.store.result(job.id)
    assert job.claim(2) is None
    assert other.commit(other.claim(1).lease)


def test_the_sweep_sends_lost_messages_and_adds_nothing_to_a_backlog(engine):
    job = Job(engine, "abcd")
    job.wind_back("sent_at")
    assert job.sweep(backlog=1) == []
    assert job.sweep(backlog=None) == []
    assert job.sweep(backlog=0) == [1, 2]
    assert job.sweep(backlog=0) == []

    job.wind_back("sent_at")
    Job(engine, "a").claim(1)  # A later message has come through, so the earlier ones are gone.
    assert job.sweep(backlog=2) == []
    assert job.sweep(backlog=1) == [1, 2]


def test_times_are_the_clocks(engine):
    with engine.connect() as connection:
        assert connection.scalar(select(tables.Now())) == pytest.approx(time.time(), abs=30)


def test_migrations_that_start_at_once_give_the_tables(database_url):
    environment = {**os.environ, "PLAINWORD_DATABASE_URL": database_url}
    processes = [subprocess.Popen([PLAINWORD, "migrate"], env=environment) for _ in range(3)]
    assert [process.wait(120) for process in processes] == [0, 0, 0]
    with database.connect(Settings(database_url=database_url)).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []


def test_a_bad_database_is_named_without_its_password():
    with pytest.raises(ConfigurationError, match="PLAINWORD_DATABASE_URL must look like"):
        database.connect(Settings(database_url="mysql://a:secret@127.0.0.1/b"))
    url = f"postgresql://a:secret@127.0.0.1:{free_port()}/b"
    with pytest.raises(DatabaseUnavailableError, match="Cannot use the database") as raised:
        database.migrate(database.connect(Settings(database_url=url)))
    assert "secret" not in str(raised.value)
