"""The errors that Plainword raises on purpose. Each has a stable code and names its cause."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar


class PlainwordError(Exception):
    """An error whose message is fit to show to the user."""

    code: ClassVar[str]


class InvalidInputError(PlainwordError, ValueError):
    """A document or an option cannot be used as given."""

    code = "invalid-input"


class TooLargeError(InvalidInputError):
    """The input is past a stated limit."""

    code = "too-large"


class ConfigurationError(PlainwordError):
    """A setting, or a model or file that it names, cannot be used."""

    code = "bad-configuration"


class DatabaseUnavailableError(PlainwordError):
    """The database cannot be reached."""

    code = "database-unavailable"


class JobNotFoundError(PlainwordError):
    """No job has this id."""

    code = "job-not-found"


class JobNotFinishedError(PlainwordError):
    """The job has no result yet."""

    code = "job-not-finished"


class JobFailedError(PlainwordError):
    """The job ended without a result."""

    code = "job-failed"


def describe_fields(errors: Iterable[Mapping[str, Any]]) -> str:
    """Put pydantic's findings on one line, leaving out the values, which may be private."""
    return "; ".join(
        f"{'.'.join(map(str, error['loc']))}: {error['msg'].removeprefix('Value error, ')}"
        for error in errors
    )
