import os
import re
import socket
import time
from collections import namedtuple
from pathlib import Path

import pytest
import responses
from hypothesis import HealthCheck, settings

from feedtrim.cli import main
from tests.loopback import MockServer, Server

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
    for name in ("HOME", "XDG_STATE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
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
def web(monkeypatch):
    """A made-up network, on which nothing opens a socket. Names are public, bar inside.example."""

    def look_up(host, *arguments, **options):
        named = "10.0.0.5" if host == "inside.example" else "93.184.216.34"
        return [(0, 0, 0, "", (named if host.endswith(".example") else host, 0))]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    with responses.RequestsMock(assert_all_requests_are_fired=False) as mock:
        yield mock


@pytest.fixture
def start_site(web):
    def start(url):
        site = MockServer(url)
        web.add_callback("GET", re.compile(re.escape(url) + "/"), site.respond, content_type=None)
        return site

    return start


@pytest.fixture
def site(start_site):
    """Like `server`, through `responses`."""
    return start_site("http://feeds.example")


@pytest.fixture
def wait(monkeypatch):
    """Moves the clock."""

    def advance(seconds):
        clock = time.time
        monkeypatch.setattr(time, "time", lambda: clock() + seconds)

    return advance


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
