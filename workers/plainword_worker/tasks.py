"""The Celery tasks, and the runner that serves them in this process."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from celery import shared_task

from plainword.jobs.database import connect
from plainword.jobs.queue import SIMPLIFY_TASK, SPLIT_TASK, Queue
from plainword.settings import Settings

if TYPE_CHECKING:
    from plainword_worker.runner import Runner

_runner: "Runner"
_log = logging.getLogger(__name__)


@shared_task(name=SPLIT_TASK)  # type: ignore[untyped-decorator]
def split_job(job_id: str) -> None:
    _runner.split_job(job_id)


@shared_task(name=SIMPLIFY_TASK)  # type: ignore[untyped-decorator]
def simplify_chunk(job_id: str, number: int) -> None:
    _runner.simplify_chunk(job_id, number)


@contextmanager
def ready_for_tasks(settings: Settings, queue: Queue) -> Iterator[None]:
    """Load the models first, so that a worker that cannot load them uses up no attempts."""
    # Imported here so that a prefork worker's parent process never loads torch.
    from plainword_engine import Simplifier
    from plainword_worker.runner import Runner

    global _runner
    _log.info("Loading the models. The first start downloads them.")
    simplifier = Simplifier(settings)
    simplifier.load()
    _runner = Runner(settings, connect(settings), queue, simplifier)
    with _runner.on_duty():
        _log.info("The worker is ready.")
        yield
