"""The built wheel, away from the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_wheel_has_the_weights_and_the_migrations(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    env = {**os.environ, "PYTHONPATH": str(tmp_path / "site"), "PLAINWORD_DATA_DIR": str(tmp_path)}

    def python(*arguments, text=""):
        command = [sys.executable, *arguments]
        return subprocess.check_output(command, cwd=tmp_path, env=env, input=text, text=True)

    assert str(tmp_path) in python("-c", "import plainword; print(plainword.__file__)")
    assert "up to date" in python("-m", "plainword_cli", "migrate")
    options = ["--level", "none", "--glossary", "purchase=buy"]
    assert python("-m", "plainword_cli", "simplify", *options, text="I purchased it.") == (
        "I bought it."
    )
