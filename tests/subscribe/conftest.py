import tomllib
from pathlib import Path

import pytest
import responses


@pytest.fixture
def web():
    with responses.RequestsMock(assert_all_requests_are_fired=False) as mock:
        yield mock


@pytest.fixture
def tables():
    """The feeds in ./config.toml."""
    return lambda: tomllib.loads(Path("config.toml").read_text()).get("feeds", {})
