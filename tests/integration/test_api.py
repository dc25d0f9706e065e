"""The routes over a real database, with the worker's tasks run by hand."""

import pytest
from fastapi.testclient import TestClient

from plainword.jobs import database
from plainword.jobs.queue import Queue
from plainword.settings import Settings
from plainword_api.app import create_app
from plainword_worker.runner import Runner
from tests.support.programs import free_port

SETTINGS = Settings(max_characters=10_000, max_request_bytes=50_000, allowed_hosts=["cms.example"])
GLOSSARY = {"level": "none", "glossary": {"obtain": "get"}}


class ListQueue:
    def __init__(self):
        self.waiting = []

    def send(self, addresses):
        self.waiting += addresses

    def length(self):
        return len(self.waiting)


def make_client(engine, queue):
    return TestClient(create_app(SETTINGS, engine, queue), base_url="http://localhost")


@pytest.fixture
def queue():
    return ListQueue()


@pytest.fixture
def client(engine, queue):
    return make_client(engine, queue)


@pytest.fixture
def runner(engine, queue, simplifier):
    return Runner(SETTINGS, engine, queue, simplifier)


@pytest.fixture
def run(client, queue, runner):
    def submit_and_work(text, **options):
        location = client.post("/v1/jobs", json={"text": text, **options}).headers["location"]
        while queue.waiting:
            job_id, number = queue.waiting.pop()
            runner.simplify_chunk(job_id, number) if number else runner.split_job(job_id)
        return location

    return submit_and_work


def assert_problem(response, status, code, cause):
    assert response.headers["content-type"] == "application/problem+json"
    problem = response.json()
    assert (response.status_code, problem["status"], problem["code"]) == (status, status, code)
    assert cause in problem["detail"]
    assert problem["type"] and problem["title"]


def test_a_new_job_is_queued_and_has_no_result(client):
    response = client.post("/v1/jobs", json={"text": "We obtain it."})
    job = response.json()
    assert (response.status_code, response.headers["location"]) == (202, f"/v1/jobs/{job['id']}")
    assert (job["status"], job["progress"], job["error"]) == (
        "queued",
        {"done": 0, "total": 0},
        None,
    )
    for part in ("result", "document", "steps"):
        assert_problem(
            client.get(f"/v1/jobs/{job['id']}/{part}"), 409, "job-not-finished", "queued"
        )


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("", {}),
        ("🚀 A \x00 <b>enormous</b> ed&shy;ifice.\r\n", {"format": "html", "offsets": "utf16"}),
        ("We obtain it. " * 700, GLOSSARY),
    ],
    ids=["empty", "model", "chunks"],
)
def test_the_service_gives_what_the_library_gives(client, run, simplifier, text, options):
    location, expected = run(text, **options), simplifier.simplify(text, **options)
    assert client.get(location).json()["status"] == "succeeded"
    assert client.get(f"{location}/result").json() == expected.model_dump()
    assert client.get(f"{location}/document").content == expected.text.encode()

    steps, page = [], {"next": ""}
    while page["next"] is not None:
        page = client.get(f"{location}/steps", params={"limit": 350, "cursor": page["next"]}).json()
        steps += page["items"]
    assert steps == [step.model_dump() for step in expected.steps]


def test_a_downloaded_page_cannot_run(client, run):
    response = client.get(run("<script>a()</script>", format="html", **GLOSSARY) + "/document")
    assert response.headers["content-type"] == "text/html; charset=utf-8"
    assert response.headers["content-disposition"].startswith("attachment")
    assert "sandbox" in response.headers["content-security-policy"]


def test_a_chunk_that_raises_fails_its_job_and_leaks_no_text(
    client, run, simplifier, monkeypatch, caplog
):
    def fail(chunk, options):
        raise KeyError(chunk[0].prose.text)

    monkeypatch.setattr(simplifier, "simplify_chunk", fail)
    location = run("A private matter.")
    job = client.get(location).json()
    assert (job["status"], job["error"]["code"]) == ("failed", "too-many-attempts")
    assert_problem(client.get(f"{location}/result"), 409, "job-failed", "KeyError")
    assert "KeyError" in caplog.text
    assert "private matter" not in caplog.text + job["error"]["detail"]


def test_a_worker_whose_models_have_broken_stops(client, run, simplifier, monkeypatch):
    for method in ("simplify_chunk", "substitutes"):
        monkeypatch.setattr(simplifier, method, lambda *_: 1 / 0)
    with pytest.raises(SystemExit):
        run("A sentence.")


def test_bad_requests_name_their_cause(client, run):
    def post(content, content_type="application/json"):
        return client.post("/v1/jobs", content=content, headers={"content-type": content_type})

    steps = run("", **GLOSSARY) + "/steps"
    for response, *expected in [
        (post("{}"), 422, "invalid-input", "text: Field required"),
        (post("[]"), 422, "invalid-input", "body: "),
        (post('{"text": "a", "levl": 1}'), 422, "invalid-input", "levl"),
        (post('{"text": "a", "method": "x"}'), 422, "invalid-input", "'lsbert'"),
        (post('{"text": "\\ud800"}'), 422, "invalid-input", "surrogate"),
        (post('{"text": "a", "glossary": {"\\ud800": "a"}}'), 422, "invalid-input", "glossary"),
        (post('{"text": '), 400, "invalid-json", "character 9"),
        (post(b'{"text": "\xe9"}'), 400, "invalid-json", "UTF-8"),
        (post("Hello", "text/plain"), 415, "unsupported-media-type", "application/json"),
        (post(f'{{"text": "{"a" * 10_001}"}}'), 413, "too-large", "10,000"),
        (post(" " * 50_001), 413, "too-large", "50,000 bytes"),
        (post(iter([b" " * 30_000] * 2)), 413, "too-large", "50,000 bytes"),
        (client.get("/v1/jobs/" + "0" * 32), 404, "job-not-found", "id"),
        (client.get("/v1/jobs/a%00/result"), 404, "job-not-found", "id"),
        (client.get(steps, params={"cursor": "x"}), 422, "invalid-input", "cursor"),
        (client.get(steps, params={"limit": 0}), 422, "invalid-input", "limit"),
        (client.post("/v1/jobs?level=none", json={"text": ""}), 422, "invalid-input", "level"),
        (client.get("/v2"), 404, "no-such-route", "/v2"),
        (client.put("/v1/jobs"), 405, "method-not-allowed", "PUT"),
    ]:
        assert_problem(response, *expected)


def test_other_sites_are_refused(client):
    def get(**headers):
        return client.get("/openapi.json", headers=headers)

    assert_problem(get(host="other.example"), 403, "foreign-host", "PLAINWORD_ALLOWED_HOSTS")
    assert_problem(get(origin="http://other.example"), 403, "foreign-origin", "other sites")
    assert get(host="[::1]:8000").is_success
    assert get(host="cms.example:443", origin="https://cms.example:443").is_success


def test_ready_only_with_a_worker(client, runner):
    assert_problem(client.get("/readyz"), 503, "no-worker", "models")
    with runner.on_duty():
        assert client.get("/readyz").json() == {"status": "ok", "workers": 1}
    assert client.get("/readyz").status_code == 503


def test_a_job_is_accepted_while_the_broker_is_down(engine):
    queue = Queue.on_redis(Settings(broker_url=f"redis://127.0.0.1:{free_port()}/0"))
    client = make_client(engine, queue)
    location = client.post("/v1/jobs", json={"text": "a"}).headers["location"]
    assert client.get(location).json()["status"] == "queued"
    assert_problem(client.get("/readyz"), 503, "broker-unavailable", "broker")


def test_no_job_is_accepted_while_the_database_is_down(queue):
    engine = database.connect(Settings(database_url=f"postgresql://127.0.0.1:{free_port()}/a"))
    response = make_client(engine, queue).post("/v1/jobs", json={"text": "a"})
    assert_problem(response, 503, "database-unavailable", "database")


def test_openapi_describes_every_error_as_a_problem(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert {"/v1/jobs", "/v1/jobs/{id}/steps", "/readyz"} <= set(paths)
    assert {
        media_type
        for operations in paths.values()
        for operation in operations.values()
        for status, response in operation["responses"].items()
        if not status.startswith("2")
        for media_type in response["content"]
    } == {"application/problem+json"}
