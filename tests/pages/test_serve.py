import gzip
import shutil
import socket
import time
from pathlib import Path

import pytest

from feedtrim.pages.serve import local_port
from tests.job.test_processes import wait_for
from tests.loopback import hang
from tests.samples import post, rss


@pytest.fixture(autouse=True)
def source(isolated):
    Path("in.xml").write_bytes(rss(post()))


def test_a_feed_is_served_with_validators(serve, configure, cli):
    configure(a="in.xml")
    cli()
    site = serve()
    response = site.get("/a.xml")
    assert response.read() == Path("public/a.xml").read_bytes()
    assert response.headers["Content-Type"] == "application/xml"
    for name, ask in (("ETag", "If-None-Match"), ("Last-Modified", "If-Modified-Since")):
        assert site.get("/a.xml", **{ask: response.headers[name]}).status == 304


def test_only_what_the_job_wrote_is_served(serve, configure, cli):
    configure(top="index = true", a="in.xml")
    cli()
    cli("preview", "a", "-o", "public/preview.html")
    for name in ("config.toml~", ".hidden", "notes.xml"):
        shutil.copy("config.toml", f"public/{name}")
    shutil.copy("public/a.xml", "public/a.xml~")
    Path("public/a.xml.gz").write_bytes(gzip.compress(b"not ours"))
    Path("public/link.xml").symlink_to("../config.toml")
    site = serve()
    served = {p.name for p in Path("public").iterdir() if site.get(f"/{p.name}").status == 200}
    assert served == {"a.xml", "a.html", "index.html", "feeds.opml"}
    for path in ("/../config.toml", "/%2e%2e/in.xml", "/%00.xml", "/a.xml/b", f"/{'a' * 300}.xml"):
        assert site.get(path).status == 404
    feed = site.get("/a.xml", **{"Accept-Encoding": "gzip"}).read()
    assert feed == Path("public/a.xml").read_bytes()


def test_a_private_feed_is_served_but_not_listed(serve, configure, cli):
    configure("private = true", "index = true", diary="in.xml")
    cli()
    site = serve()
    (path,) = Path("public").glob("diary*")
    assert site.get(f"/{path.name}").read() == path.read_bytes()
    assert site.get("/diary.xml").status == site.get("/diary.html").status == 404
    assert b"diary" not in site.get("/").read() + site.get("/feeds.opml").read()


def test_before_the_first_run_it_says_so(serve, configure, cli, browser):
    configure(a="in.xml")
    site = serve()
    assert site.get("/a.xml").status == 503
    browser.open(site.url)
    assert browser.one("h1").text == "The job has not run yet"
    cli()
    browser.open(site.url)
    assert "index = true" in browser.texts("code")


def test_during_the_first_run_it_says_so(serve, server, configure):
    server.routes["/"] = hang
    configure(top="index = true", a=server.url)
    site = serve("--every", "1h")
    wait_for(lambda: server.seen)
    assert b"first run is under way" in site.get("/").read()


def test_a_head_request_gets_no_body(serve, configure):
    configure(a="in.xml")
    with socket.create_connection(tuple(serve().host.split(":"))) as connection:
        connection.sendall(b"HEAD / HTTP/1.0\r\n\r\n")
        with connection.makefile("rb") as reply:
            assert reply.read().endswith(b"\r\n\r\n")


def test_the_state_is_not_needed(serve, configure, cli):
    configure(top="index = true", a="in.xml")
    cli()
    shutil.rmtree("state")
    site = serve()
    assert [site.get(path).status for path in ("/", "/a.xml", "/b.xml")] == [200, 200, 404]


def test_the_index_follows_the_config(serve, configure, cli):
    configure(top="index = true", a="in.xml")
    cli()
    site = serve()
    configure(top="index = true", a="in.xml", b="in.xml")
    cli()
    assert f"{site.url}/b.xml".encode() in site.get("/feeds.opml").read()
    Path("config.toml").write_text("half an edit")
    assert site.get("/").status == site.get("/b.xml").status == 200


def test_the_index_says_when_the_job_has_stopped(serve, configure, cli, browser, monkeypatch):
    configure(top="index = true", a="in.xml")
    now = time.time()
    for hours in (202, 201, 200):
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", lambda hours=hours: now - hours * 3600)
            cli()
    browser.open(serve().url)
    assert browser.one(".run b").text == "The job has stopped."


@pytest.mark.parametrize(("base", "warns"), [("localhost:1", True), ("feeds.example", False)])
def test_warns_of_a_base_url_with_another_port(base, warns, serve, configure):
    configure(top=f'base_url = "http://{base}/"', a="in.xml")
    serve().get("/")
    assert ("base_url names port" in Path("errors").read_text()) == warns


@pytest.mark.parametrize(
    ("url", "port"),
    [
        ("http://127.0.0.2:81/x", 81),
        ("https://[::1]/", 443),
        ("http://LOCALHOST", 80),
        ("http://192.0.2.1:82", 82),
        ("http://192.0.2.2:82", None),
    ],
)
def test_local_port(url, port):
    assert local_port(url, own_host="192.0.2.1") == port


def test_every_carries_on_after_a_failed_run(serve, configure):
    configure(a="later.xml")
    site = serve("--every", "0.2s")
    wait_for(lambda: "cannot read" in Path("errors").read_text())
    Path("in.xml").rename("later.xml")
    wait_for(lambda: site.get("/a.xml").status == 200)
