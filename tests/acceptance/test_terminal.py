"""`plainword simplify` with a terminal for its output."""

import os
import pty
import subprocess
from contextlib import suppress

from tests.support.programs import PLAINWORD


def test_a_terminal_gets_a_progress_bar_and_coloured_edits(tmp_path):
    (tmp_path / "a.txt").write_text("We utilize [red] it.\x1b[2J")
    screen, terminal = pty.openpty()
    command = [PLAINWORD, "simplify", "a.txt", "--level", "none", "--glossary", "utilize=use"]
    env = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=terminal, stderr=terminal, env={**env, "TERM": "xterm"}
    ) as process:
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # Linux ends a terminal's output with an error.
            while data := os.read(screen, 65536):
                shown += data
    os.close(screen)

    text = shown.decode()
    assert process.returncode == 0
    assert "sentences" in text
    assert "31mutilize" in text
    assert "32muse" in text
    assert "[red] it." in text
    assert "\x1b[2J" not in text
    assert "Edits: 1 applied" in text
