import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path

import pytest

from tests.job.test_processes import wait_for
from tests.samples import post, rss


@pytest.fixture
def serve():
    started = []

    def start(*arguments):
        command = [sys.executable, "-m", "feedtrim", "serve", "--port", "0", *arguments]
        with open("errors", "w") as errors:
            started.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors))
        address = started[-1].stdout.readline().decode().rpartition("//")[2].strip("/\n")
        assert address.startswith("127.0.0.1:")

        def get(path, **headers):
            connection = HTTPConnection(address)
            connection.request("GET", path, headers=headers)
            return connection.getresponse()

        return get

    yield start
    for process in started:
        process.terminate()
        process.communicate(timeout=10)


def test_serves_the_output_and_nothing_else(serve, configure, cli):
    Path("in.xml").write_bytes(rss(post()))
    configure(top="index = true", a="in.xml")
    cli()
    Path("public/.hidden").touch()
    Path("public/link.xml").symlink_to("../config.toml")
    get = serve()
    response = get("/a.xml")
    assert response.read() == Path("public/a.xml").read_bytes()
    assert response.headers["Content-Type"] == "application/xml"
    for name, ask in (("ETag", "If-None-Match"), ("Last-Modified", "If-Modified-Since")):
        assert get("/a.xml", **{ask: response.headers[name]}).status == 304
    assert b"Trimmed feeds" in get("/").read()
    for path in ("/../config.toml", "/%2e%2e/in.xml", "/.hidden", "/link.xml", "/%00", "/a.xml/b"):
        assert get(path).status == 404


def test_every_carries_on_after_a_failed_run(serve, configure):
    configure(a="in.xml")
    get = serve("--every", "0.2s")
    wait_for(lambda: "a: cannot read" in Path("errors").read_text())
    Path("in.xml").write_bytes(rss(post()))
    wait_for(Path("public/a.xml").exists)
    assert get("/a.xml").status == 200
