"""The log of a service process."""

import logging


def configure_logging() -> None:
    """Log to standard error: Plainword's own progress, and other libraries' warnings."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    for package in ("plainword", "plainword_api", "plainword_cli", "plainword_worker"):
        logging.getLogger(package).setLevel(logging.INFO)
