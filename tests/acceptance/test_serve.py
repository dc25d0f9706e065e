"""`plainword serve` and the demo, as real processes."""

import os
import socket
import subprocess
import sys
from pathlib import Path

from tests.support.programs import (
    PLAINWORD,
    client_when_ready,
    free_port,
    running,
    wait_until_ended,
)

ROOT = Path(__file__).parents[2]


def test_a_job_outlives_the_process_that_accepted_it(tmp_path):
    port = free_port()
    command = [PLAINWORD, "serve", "--port", str(port)]
    env = {"PLAINWORD_DATA_DIR": str(tmp_path / "data")}
    with running(command, env=env) as service, client_when_ready(port, "/healthz") as client:
        location = client.post("/v1/jobs", json={"text": "An enormous dog."}).headers["location"]
        service.kill()

    with running(command, env=env) as service, client_when_ready(port) as client:
        assert wait_until_ended(client, location)["status"] == "succeeded"
        assert "enormous" not in client.get(f"{location}/document").text
        service.terminate()
        assert service.wait(60) == 0
    assert (tmp_path / "data" / "plainword.db").stat().st_mode & 0o077 == 0


def test_a_taken_port_or_a_bad_model_stops_it_with_the_cause(tmp_path):
    def serve(port, **env):
        env = {**os.environ, "PLAINWORD_DATA_DIR": str(tmp_path), **env}
        command = [PLAINWORD, "serve", "--port", str(port)]
        done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)
        assert done.returncode == 1
        assert "Traceback" not in done.stderr
        return done.stderr

    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Address already in use" in serve(taken.getsockname()[1])
    assert "PLAINWORD_DEVICE" in serve(0, PLAINWORD_DEVICE="abacus")


def test_the_demo():
    output = subprocess.check_output([sys.executable, ROOT / "examples" / "demo.py"], text=True)
    assert "prior to       → before" in output
    assert "`permit --obtain`" in output
