import os
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings

from plainword.settings import Settings

pytest_plugins = ["tests.support.programs", "tests.support.tiny_models"]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

for name in [name for name in os.environ if name.startswith("PLAINWORD_")]:
    del os.environ[name]


@pytest.fixture(scope="session")
def simplifier():
    """The real models, with default settings."""
    from plainword_engine import Simplifier

    return Simplifier(Settings())


@pytest.fixture(scope="session")
def data():
    """The public data sets, which are not part of the project."""
    folder = Path(os.environ.get("TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("the public data sets are absent: set TEST_DATA to their folder")
    return folder
