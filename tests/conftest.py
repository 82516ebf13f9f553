import os
from collections import namedtuple
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from feedtrim.cli import main
from tests.loopback import Server

Result = namedtuple("Result", "status out err")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("EXAMPLES", 120)),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """No test sees the developer's config, state or proxies."""
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name == "FEEDTRIM_CONFIG":
            monkeypatch.delenv(name)
    for name in ("HOME", "XDG_STATE_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home" / name.lower()))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def start_server():
    started = []

    def start(*arguments, **options):
        started.append(Server(*arguments, **options))
        return started[-1]

    yield start
    for server in started:
        server.close()


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ending:
            main([str(argument) for argument in arguments])
        return Result(ending.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def configure():
    """Writes ./config.toml. `keys` go to every feed, and `top` to the top of the file."""

    def write(keys="", top="", **urls):
        tables = (f"[feeds.{name}]\nurl = {url!r}\n{keys}\n" for name, url in urls.items())
        Path("config.toml").write_text(f'state_dir = "state"\n{top}\n' + "".join(tables))

    return write
