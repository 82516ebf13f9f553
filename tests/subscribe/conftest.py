import tomllib
from pathlib import Path

import pytest


@pytest.fixture
def tables():
    """The feeds in ./config.toml."""
    return lambda: tomllib.loads(Path("config.toml").read_text()).get("feeds", {})
