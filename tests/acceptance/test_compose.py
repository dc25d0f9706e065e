"""The compose file: what Compose makes of it, and its commands run as plain processes."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from contextlib import ExitStack
from pathlib import Path

import psycopg
import pytest
import redis
import yaml

from tests.support.programs import (
    PLAINWORD,
    client_when_ready,
    free_port,
    missing,
    running,
    wait_for,
    wait_until_ended,
)

ROOT = Path(__file__).parents[2]
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
DOCUMENT = "".join(f"Room {n} is an *enormous* edifice.\n\n" for n in range(16))


def as_process(command, port):
    """Change only what a container would supply: the programs' paths, and the address."""
    local = {"plainword": PLAINWORD, "python": sys.executable, "0.0.0.0": "127.0.0.1"}
    return [local.get(word, word.replace("8000", str(port))) for word in command if word != "CMD"]


def compose_command():
    for command in (["docker", "compose"], ["docker-compose"]):
        version = [*command, "version"]
        if shutil.which(command[0]) and not subprocess.run(version, capture_output=True).returncode:
            return command
    return missing("docker compose")


def test_compose_accepts_the_file_and_publishes_only_the_api_on_loopback():
    command = [*compose_command(), "--profile", "gpu", "config", "--format", "json"]
    services = json.loads(subprocess.check_output(command, cwd=ROOT))["services"]
    assert set(services) == {"api", "worker", "gpu-worker", "migrate", "postgres", "redis"}
    ports = [(name, port["host_ip"]) for name, s in services.items() for port in s.get("ports", [])]
    assert ports == [("api", "127.0.0.1")]
    assert [name for name, service in services.items() if "healthcheck" not in service] == [
        "migrate"
    ]
    assert all(
        (ROOT / s["build"]["dockerfile"]).is_file() for s in services.values() if "build" in s
    )


def test_the_api_image_needs_only_its_own_dependencies():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    everything = {re.split("[>=]", line)[0] for line in project["project"]["dependencies"]}
    api = set(project["dependency-groups"]["api"])
    assert api < everything

    modules = [name.removesuffix("-community").replace("-", "_") for name in everything - api]
    modules.append("bs4")
    script = f"""
import sys
sys.modules.update(dict.fromkeys({modules}))
import plainword_cli.main, plainword_api.app, plainword.jobs.database
"""
    assert "torch" in modules
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.fixture
def stack(postgresql_url, redis_url, tmp_path):
    """Start a compose service's command, with settings that make short work of a short test."""
    port = free_port()
    env = {
        "PLAINWORD_DATABASE_URL": postgresql_url,
        "PLAINWORD_BROKER_URL": redis_url,
        "PLAINWORD_CHUNK_WORDS": "6",
        "PLAINWORD_LEASE_SECONDS": "6",
        "PLAINWORD_SWEEP_SECONDS": "1",
        "OMP_NUM_THREADS": "1",
    }

    class Stack(ExitStack):
        def start(self, service, log="log", **more):
            command = as_process(SERVICES[service]["command"], port)
            return self.enter_context(running(command, tmp_path / log, env | more))

        def healthy(self, service):
            command = as_process(SERVICES[service]["healthcheck"]["test"], port)
            return not subprocess.run(command, env=os.environ | env, capture_output=True).returncode

        def client(self):
            return self.enter_context(client_when_ready(port, "/healthz"))

    with Stack() as started:
        yield started


def test_two_workers_share_a_document_and_outlive_faults(
    stack, simplifier, postgresql_url, redis_url, tmp_path
):
    expected = simplifier.simplify(DOCUMENT, format="markdown")
    assert stack.start("migrate").wait(60) == 0
    stack.start("api")
    client = stack.client()
    assert stack.healthy("api")
    assert not stack.healthy("worker")

    def submit():
        return client.post("/v1/jobs", json={"text": DOCUMENT, "format": "markdown"})

    def check(location):
        assert wait_until_ended(client, location)["progress"] == {"done": 16, "total": 16}
        assert client.get(f"{location}/document").text == expected.text != DOCUMENT
        steps = client.get(f"{location}/steps").json()["items"]
        assert [step["word"] for step in steps] == [step.word for step in expected.steps]

    first, second = (stack.start("worker", log) for log in ("first", "second"))
    wait_for(lambda: client.get("/readyz").json().get("workers") == 2, 300)
    assert stack.healthy("worker")
    check(submit().headers["location"])
    assert all("done" in (tmp_path / log).read_text() for log in ("first", "second"))

    # Kill a worker while both hold a chunk, and lose every message too.
    location = submit().headers["location"]
    with psycopg.connect(postgresql_url, autocommit=True) as sql:
        held = "SELECT count(*) FROM chunks WHERE state = 'running' AND number > 0"
        wait_for(lambda: sql.execute(held).fetchone() == (2,))
    first.kill()
    redis.from_url(redis_url).flushall()
    check(location)

    second.terminate()
    assert second.wait(60) == 0
    assert "enormous" not in (tmp_path / "second").read_text()


def test_a_worker_that_cannot_load_its_models_says_why_and_stops(stack, tmp_path):
    worker = stack.start("worker", PLAINWORD_ENCODER=str(tmp_path))
    assert worker.wait(120) != 0
    assert "Cannot load the encoder (PLAINWORD_ENCODER)" in (tmp_path / "log").read_text()
