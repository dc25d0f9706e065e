"""The routes that a supervisor or load balancer asks."""

from fastapi import APIRouter, Response
from sqlalchemy import Engine

from plainword.jobs import presence
from plainword.jobs.queue import Queue
from plainword.results import Record
from plainword_api.problems import documented, problem


class Alive(Record):
    status: str = "ok"


class Ready(Alive):
    workers: int
    """Worker processes that have their models loaded."""


def routes(engine: Engine, queue: Queue) -> APIRouter:
    router = APIRouter(tags=["health"])

    @router.get("/healthz")
    async def alive() -> Alive:
        """The API's process is up."""
        return Alive()

    @router.get("/readyz", response_model=Ready, responses=documented({503: "Something is down"}))
    def ready() -> Ready | Response:
        """The database and the broker answer, and a worker has its models loaded."""
        workers = presence.count_ready(engine)
        if queue.length() is None:
            return problem(503, "broker-unavailable", "The broker cannot be reached.")
        if not workers:
            return problem(503, "no-worker", "No worker has its models loaded yet.")
        return Ready(workers=workers)

    return router
