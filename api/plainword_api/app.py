"""Puts the API together."""

from importlib.metadata import version

from fastapi import FastAPI
from sqlalchemy import Engine

from plainword.jobs.queue import Queue
from plainword.jobs.store import JobStore
from plainword.settings import Settings
from plainword_api import health, jobs, problems
from plainword_api.guards import BodyLimit, KnownHosts


def create_app(settings: Settings, engine: Engine, queue: Queue) -> FastAPI:
    app = FastAPI(
        title="Plainword",
        summary="Replaces hard words in English documents and changes nothing else.",
        version=version("plainword"),
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.include_router(jobs.routes(JobStore(engine), queue, settings.max_characters))
    app.include_router(health.routes(engine, queue))
    app.add_middleware(BodyLimit, settings.max_request_bytes)
    app.add_middleware(KnownHosts, settings.allowed_hosts)
    problems.install(app)
    return app
