"""Which worker processes are ready for work."""

import os
import socket

from sqlalchemy import Engine, delete, func, insert, or_, select

from plainword.jobs.tables import Now, workers


def announce(engine: Engine, seconds: float) -> None:
    """Count this process as ready for so many seconds more, and forget those that have lapsed."""
    host, process = socket.gethostname(), os.getpid()
    own = (workers.c.host == host) & (workers.c.process == process)
    with engine.begin() as connection:
        connection.execute(delete(workers).where(or_(own, workers.c.alive_until < Now() - 3600)))
        connection.execute(
            insert(workers).values(host=host, process=process, alive_until=Now() + seconds)
        )


def count_ready(engine: Engine, on_this_host: bool = False) -> int:
    query = select(func.count()).where(workers.c.alive_until > Now())
    if on_this_host:
        query = query.where(workers.c.host == socket.gethostname())
    with engine.connect() as connection:
        return connection.execute(query).scalar_one()
