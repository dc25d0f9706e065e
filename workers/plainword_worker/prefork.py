"""`plainword worker`: a Celery worker on Redis, with the models in a child process."""

import logging
import os
import signal
import socket
from contextlib import ExitStack

from celery import signals
from celery.worker import state

from plainword.errors import PlainwordError
from plainword.jobs.queue import Queue
from plainword.logs import configure_logging
from plainword.settings import Settings
from plainword_worker.tasks import ready_for_tasks

# A child that has hung keeps renewing its lease, so Celery must end it.
_TASK_SECONDS = 600
# Celery's own 4 s would kill every child while it loads, or first downloads, its models.
_START_SECONDS = 3600

_duty = ExitStack()
_log = logging.getLogger(__name__)


def run(queue: Queue) -> int:
    """Work until told to stop, and return the exit status."""
    queue.celery.conf.update(
        imports=[__name__],
        task_time_limit=_TASK_SECONDS,
        worker_proc_alive_timeout=_START_SECONDS,
        worker_pool_start_method="spawn",  # Neither CUDA nor OpenMP survives a fork.
    )
    queue.celery.set_default()
    worker = queue.celery.Worker(
        hostname=f"plainword-{os.getpid()}@{socket.gethostname()}",
        pool_cls="prefork",
        concurrency=1,  # One child already uses every core, or the whole GPU.
        quiet=True,
        redirect_stdouts=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    worker.start()
    return 1 if state.should_terminate else int(worker.exitcode or 0)


def _start_child(**_: object) -> None:
    try:
        settings = Settings.load()
        _duty.enter_context(ready_for_tasks(settings, Queue.on_redis(settings)))
    except Exception as error:
        # Celery would swallow the error and hand this child tasks, so stop the whole worker.
        _log.critical("%s", error, exc_info=not isinstance(error, PlainwordError))
        os.kill(os.getppid(), signal.SIGQUIT)
        os._exit(1)


signals.setup_logging.connect(lambda **_: configure_logging(), weak=False)
signals.worker_process_init.connect(_start_child)
signals.worker_process_shutdown.connect(lambda **_: _duty.close(), weak=False)
