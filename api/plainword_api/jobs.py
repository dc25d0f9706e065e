"""The routes under /v1/jobs."""

from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Query, Request, Response

from plainword.errors import InvalidInputError
from plainword.formats import FILE_TYPES
from plainword.jobs.queue import ChunkAddress, Queue
from plainword.jobs.store import Job, JobStore, StepPage
from plainword.jobs.tables import SPLIT
from plainword.options import Options, check_text
from plainword.results import Result
from plainword_api.problems import documented

_UNKNOWN = {404: "No job has this id"}
_NO_RESULT = documented({**_UNKNOWN, 409: "The job has not ended, or has failed"})


class Submission(Options):
    """A document, and how to simplify it."""

    text: str
    """The document's source."""


def routes(store: JobStore, queue: Queue, max_characters: int) -> APIRouter:
    router = APIRouter(prefix="/v1/jobs", tags=["jobs"])

    @router.post(
        "",
        status_code=202,
        responses=documented({413: "The document is too large", 422: "An option is not valid"}),
    )
    def submit(
        submission: Submission, request: Request, response: Response, afterwards: BackgroundTasks
    ) -> Job:
        """Queue a document. `Location` is the address to poll."""
        if request.query_params:
            names = ", ".join(request.query_params)
            raise InvalidInputError(f"Options go in the JSON body, not in the address: {names}.")
        check_text(submission.text, max_characters)
        options = Options.model_validate(submission.model_dump(exclude={"text"}))
        job = store.create(submission.text, options)
        afterwards.add_task(queue.send, [ChunkAddress(job.id, SPLIT)])
        response.headers["Location"] = f"{router.prefix}/{job.id}"
        return job

    @router.get("/{id}", responses=documented(_UNKNOWN))
    def status(id: str) -> Job:
        """Poll a job."""
        return store.job(id)

    @router.get("/{id}/result", responses=_NO_RESULT)
    def result(id: str) -> Result:
        """Get the simplified text and its edits."""
        return store.result(id)

    @router.get(
        "/{id}/document",
        response_class=Response,
        responses={200: {"content": {t.media_type: {} for t in FILE_TYPES.values()}}, **_NO_RESULT},
    )
    def document(id: str) -> Response:
        """Download the simplified document in its own format, as UTF-8."""
        text = store.result(id).text
        file_type = FILE_TYPES[store.options(id).format]
        headers = {
            # A document's own scripts must never run at this address.
            "Content-Disposition": f'attachment; filename="{id}{file_type.suffixes[0]}"',
            "Content-Security-Policy": "sandbox; default-src 'none'",
            "X-Content-Type-Options": "nosniff",
        }
        return Response(text, media_type=file_type.media_type, headers=headers)

    @router.get("/{id}/steps", responses=documented({**_UNKNOWN, 409: "The job has not ended"}))
    def steps(
        id: str, cursor: str | None = None, limit: Annotated[int, Query(ge=1, le=1000)] = 100
    ) -> StepPage:
        """Page through the turns of the recursion, in document order."""
        return store.steps(id, cursor, limit)

    return router
