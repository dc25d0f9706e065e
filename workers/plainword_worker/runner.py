"""Does a chunk's work under its lease, and keeps house in between."""

import logging
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pydantic import TypeAdapter
from sqlalchemy import Engine

from plainword.jobs import presence
from plainword.jobs.leases import Claim, Leases
from plainword.jobs.queue import ChunkAddress, Queue
from plainword.jobs.store import JobStore
from plainword.jobs.sweep import sweep
from plainword.jobs.tables import SPLIT
from plainword.settings import Settings
from plainword_engine import Simplifier
from plainword_engine.sentences import Chunk

_CHUNK = TypeAdapter(Chunk)
_log = logging.getLogger(__name__)


class Runner:
    def __init__(
        self, settings: Settings, engine: Engine, queue: Queue, simplifier: Simplifier
    ) -> None:
        self._settings = settings
        self._engine = engine
        self._queue = queue
        self._simplifier = simplifier
        self._store = JobStore(engine)
        self._leases = Leases(engine, settings.lease_seconds)

    def split_job(self, job_id: str) -> None:
        self._attempt(ChunkAddress(job_id, SPLIT), self._split)

    def simplify_chunk(self, job_id: str, number: int) -> None:
        self._attempt(ChunkAddress(job_id, number), self._simplify)

    @contextmanager
    def on_duty(self) -> Iterator[None]:
        """Count as a ready worker, and sweep.

        The sweep has a thread and is no task, or it would wait in the very queue that it mends.
        """
        lease, pause = self._settings.lease_seconds, self._settings.sweep_seconds
        presence.announce(self._engine, lease)
        try:
            with (
                _every(lease / 4, lambda: presence.announce(self._engine, lease)),
                _every(pause, lambda: sweep(self._engine, self._leases, self._queue, pause)),
            ):
                yield
        finally:
            presence.announce(self._engine, 0)

    def _attempt(self, address: ChunkAddress, work: Callable[[Claim], None]) -> None:
        claim = self._leases.claim(address)
        if claim is None:
            return
        lease = claim.lease
        try:
            with _every(self._settings.lease_seconds / 4, lambda: self._leases.renew(lease)):
                self._queue.send(claim.queued)
                work(claim)
        except Exception as error:
            # An exception's message may quote the document, so only its type and place are told.
            kind, place = type(error).__name__, "".join(traceback.format_tb(error.__traceback__))
            _log.error("Job %s, chunk %d, attempt %d: %s\n%s", *lease, kind, place)
            self._queue.send(self._leases.give_up(lease, f"its worker met an error ({kind})"))
            self._stop_if_broken()

    def _stop_if_broken(self) -> None:
        """A GPU error can stick, and this process would then use up every job's attempts."""
        try:
            self._simplifier.load()
        except Exception:
            _log.exception("The models no longer work, so this process stops.")
            raise SystemExit(1) from None

    def _split(self, claim: Claim) -> None:
        job_id = claim.lease.job_id
        chunks = self._simplifier.split(self._store.source(job_id), self._store.options(job_id))
        parts = [_CHUNK.dump_python(chunk, mode="json") for chunk in chunks]
        self._queue.send(self._leases.commit_split(claim.lease, parts))
        _log.info("Job %s: split into %d chunks", job_id, len(parts))

    def _simplify(self, claim: Claim) -> None:
        chunk = _CHUNK.validate_python(claim.sentences)
        outcome, steps = self._simplifier.simplify_chunk(
            chunk, self._store.options(claim.lease.job_id)
        )
        stored = self._leases.commit_chunk(claim.lease, outcome, steps)
        _log.info("Job %s, chunk %d, attempt %d: %s", *claim.lease, "done" if stored else "stale")


@contextmanager
def _every(seconds: float, action: Callable[[], None]) -> Iterator[None]:
    """Repeat an action on a thread for as long as the block runs, whatever it raises."""
    stop = threading.Event()

    def repeat() -> None:
        while not stop.wait(seconds):
            try:
                action()
            except Exception as error:
                _log.warning("Trying again in %g s: %s", seconds, str(error).split("\n")[0])

    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
