"""The Celery worker: it splits jobs, simplifies chunks and sweeps."""
