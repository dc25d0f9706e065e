"""The broker. A message holds only a chunk's address, and losing one loses no work."""

import logging
from collections.abc import Iterable, Mapping
from typing import NamedTuple, Self

from celery import Celery
from kombu.exceptions import KombuError
from pydantic import RedisDsn
from redis import RedisError

from plainword.errors import ConfigurationError
from plainword.jobs.tables import SPLIT
from plainword.settings import Settings

SPLIT_TASK = "plainword.split_job"
SIMPLIFY_TASK = "plainword.simplify_chunk"

_NAME = "plainword"
_BROKER_ERRORS = (KombuError, RedisError, OSError)
_log = logging.getLogger(__name__)


class ChunkAddress(NamedTuple):
    job_id: str
    number: int


class Queue:
    def __init__(self, celery: Celery) -> None:
        self.celery = celery

    @classmethod
    def on_redis(cls, settings: Settings) -> Self:
        try:
            RedisDsn(settings.broker_url or "")
        except ValueError:
            raise ConfigurationError(
                "Set PLAINWORD_BROKER_URL to a Redis address such as redis://localhost:6379/0, "
                "or use `plainword serve`, which needs no broker."
            ) from None
        # Without these, sending to a frozen Redis holds a request for half a minute.
        limits = {"max_retries": 0, "socket_timeout": 3, "socket_connect_timeout": 2}
        return cls(_make_celery(settings.broker_url, limits))

    @classmethod
    def in_memory(cls) -> Self:
        return cls(_make_celery("memory://", {"polling_interval": 0.01}))

    def send(self, addresses: Iterable[ChunkAddress]) -> None:
        """Send what can be sent. The sweep makes up for the rest."""
        try:
            for job_id, number in addresses:
                if number == SPLIT:
                    self.celery.send_task(SPLIT_TASK, [job_id])
                else:
                    self.celery.send_task(SIMPLIFY_TASK, [job_id, number])
        except _BROKER_ERRORS as error:
            _log.warning("Cannot reach the broker, so work waits for the sweep: %s", error)

    def length(self) -> int | None:
        """Count the messages that no worker has taken; None if the broker cannot be reached."""
        try:
            with self.celery.connection_for_write() as connection:
                return int(connection.default_channel.queue_declare(_NAME).message_count)
        except _BROKER_ERRORS:
            return None


def _make_celery(url: str | None, transport_options: Mapping[str, float]) -> Celery:
    celery = Celery(_NAME, set_as_current=False)
    celery.conf.update(
        broker_url=url,
        broker_transport_options=transport_options,
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        task_default_queue=_NAME,
        task_ignore_result=True,
        task_publish_retry=False,
        # Together these keep a busy worker from holding a chunk that an idle one could take.
        task_acks_late=True,
        worker_prefetch_multiplier=1,
        worker_enable_remote_control=False,
    )
    return celery
