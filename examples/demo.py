"""Starts the service, submits a document, polls it, prints the edits and stops the service."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx

DOCUMENT = Path(__file__).with_name("notice.md")
OPTIONS = {"format": "markdown", "glossary": {"prior to": "before"}, "keep": ["crane"]}


def simplify(client: httpx.Client) -> None:
    submitted = client.post("/v1/jobs", json={"text": DOCUMENT.read_text("utf-8"), **OPTIONS})
    location = submitted.raise_for_status().headers["Location"]
    print(f"Submitted {DOCUMENT.name} as {location}")

    shown = None
    while (job := client.get(location).json())["status"] in ("queued", "running"):
        line = "{status}: {done} of {total} sentences".format(**job, **job["progress"])
        if line != shown:
            print(shown := line)
        time.sleep(0.2)
    if job["status"] != "succeeded":
        sys.exit(job["error"]["detail"])

    result = client.get(f"{location}/result").json()
    print()
    for edit in result["edits"]:
        print("{start:>4}  {original:<14} → {replacement:<14} {confidence:.2f}".format(**edit))
    print(f"\n{result['text']}")


def main() -> None:
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    with (
        tempfile.TemporaryDirectory() as data_dir,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as client,
        subprocess.Popen(
            [sys.executable, "-m", "plainword_cli", "serve", "--port", str(port)],
            env={**os.environ, "PLAINWORD_DATA_DIR": data_dir, "PLAINWORD_DATABASE_URL": ""},
        ) as service,
    ):
        try:
            while not is_ready(client):
                if service.poll() is not None:
                    sys.exit("The service stopped before it was ready.")
                time.sleep(0.2)
            simplify(client)
        finally:
            service.terminate()


def is_ready(client: httpx.Client) -> bool:
    try:
        return client.get("/readyz").is_success
    except httpx.TransportError:
        return False


if __name__ == "__main__":
    main()
