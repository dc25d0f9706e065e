"""Turns every error into an RFC 9457 problem that names its cause."""

import json
import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from starlette.exceptions import HTTPException

from plainword import errors
from plainword.results import Record

MEDIA_TYPE = "application/problem+json"

_STATUS = {
    errors.InvalidInputError: 422,
    errors.TooLargeError: 413,
    errors.JobNotFoundError: 404,
    errors.JobNotFinishedError: 409,
    errors.JobFailedError: 409,
}
_log = logging.getLogger(__name__)


class Problem(Record):
    """An error, as in RFC 9457."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str
    """The cause, in words."""
    code: str
    """The cause, for programs. It does not change between releases."""


def problem(
    status: int, code: str, detail: str, headers: Mapping[str, str] | None = None
) -> Response:
    body = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail, code=code)
    return Response(json.dumps(body.model_dump()), status, headers, MEDIA_TYPE)


def documented(descriptions: Mapping[int, str]) -> dict[int | str, dict[str, Any]]:
    """Describe a route's problems for the OpenAPI document."""
    content = {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}
    every: list[tuple[int | str, str]] = [*descriptions.items(), ("default", "Any other problem")]
    return {status: {"description": text, "content": content} for status, text in every}


def install(app: FastAPI) -> None:
    for error_type in _STATUS:
        app.exception_handler(error_type)(_own_error)
    for database_error in (InterfaceError, OperationalError, PoolTimeoutError):
        app.exception_handler(database_error)(_database_error)
    app.exception_handler(RequestValidationError)(_invalid_request)
    app.exception_handler(HTTPException)(_http_error)
    app.exception_handler(Exception)(_unexpected_error)


def _own_error(request: Request, error: errors.PlainwordError) -> Response:
    return problem(_STATUS[type(error)], error.code, str(error))


def _database_error(request: Request, error: Exception) -> Response:
    _log.error("The database failed: %s", str(error).split("\n")[0])
    detail = "The database cannot be reached. Try again."
    return problem(503, errors.DatabaseUnavailableError.code, detail, {"Retry-After": "5"})


def _invalid_request(request: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        detail = f"The body is not JSON: {first['ctx']['error']} at character {first['loc'][1]}."
        return problem(400, "invalid-json", detail)
    if isinstance(error.body, bytes):
        detail = 'Send JSON such as {"text": "…"}, with Content-Type: application/json.'
        return problem(415, "unsupported-media-type", detail)
    fields = [{**item, "loc": item["loc"][1:] or item["loc"]} for item in error.errors()[:10]]
    return problem(422, errors.InvalidInputError.code, errors.describe_fields(fields))


def _http_error(request: Request, error: HTTPException) -> Response:
    path = request.url.path
    code, detail = {
        400: ("invalid-json", "The body is not JSON in UTF-8."),
        404: ("no-such-route", f"There is nothing at {path}. /docs lists the routes."),
        405: ("method-not-allowed", f"{path} does not take {request.method}."),
        413: (errors.TooLargeError.code, error.detail),
    }.get(error.status_code, ("http-error", error.detail))
    return problem(error.status_code, code, detail, error.headers)


def _unexpected_error(request: Request, error: Exception) -> Response:
    detail = f"The server met an error ({type(error).__name__}). Its log has the details."
    return problem(500, "internal-error", detail)
