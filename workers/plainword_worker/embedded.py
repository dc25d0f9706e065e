"""The worker inside `plainword serve`: Celery's solo pool on a thread, fed from memory."""

import threading
from collections.abc import Callable

from celery.app.trace import setup_worker_optimizations
from celery.worker import state

from plainword.errors import ConfigurationError
from plainword.jobs.queue import Queue
from plainword.settings import Settings
from plainword_worker.tasks import ready_for_tasks


class EmbeddedWorker:
    def __init__(self, settings: Settings, queue: Queue, on_end: Callable[[], None]) -> None:
        self._settings, self._queue, self._on_end = settings, queue, on_end
        self._thread = threading.Thread(target=self._run, name="worker", daemon=True)
        self._working = threading.Event()
        self._error: Exception | None = None

    def start(self) -> None:
        self._queue.celery.finalize()
        self._thread.start()

    def stop(self) -> None:
        """Let the chunk in hand finish, and raise what ended the worker, if anything did."""
        state.should_stop = 0
        if self._working.is_set():
            self._thread.join()
        if self._error:
            raise self._error

    def _run(self) -> None:
        celery = self._queue.celery
        try:
            with ready_for_tasks(self._settings, self._queue):
                self._working.set()
                setup_worker_optimizations(celery)
                celery.WorkController(
                    pool_cls="solo",
                    concurrency=1,
                    without_gossip=True,
                    without_heartbeat=True,
                    without_mingle=True,
                ).start()
                if state.should_stop is None:
                    raise ConfigurationError("The worker has stopped. The log above says why.")
        except Exception as error:
            self._error = error
        finally:
            self._on_end()
