import gzip
import socket
import ssl
import threading
import time
from base64 import b64encode
from pathlib import Path

import pytest
import requests
import responses
import trustme

from feedtrim import FeedError
from feedtrim.config.options import FetchOptions
from feedtrim.fetch.source import fetch
from tests.loopback import BOMB, FAULTS, drop, redirect, reply
from tests.samples import post, rss, texts

FEED = rss(post())
OUTPUT = Path("public/a.xml")


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_one_line_and_leaves_the_last_good_file(fault, start_server, configure, cli):
    server, other = start_server(), start_server()
    url = server.url.replace("//", "//me:hunter2@")
    configure("timeout = 1", a=f"{url}/a?token=t0ps3cret", b=f"{other.url}/b")
    server.routes = other.routes = {"/a": FEED, "/b": FEED}
    assert cli() == (0, "", "")
    good = OUTPUT.read_bytes()

    route, cause = FAULTS[fault]
    server.routes, other.routes = {"/a": route}, {"/b": rss(post("two"))}
    result = cli()
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1)
    assert result.err.startswith("feedtrim: a: ") and cause in result.err
    assert OUTPUT.read_bytes() == good
    assert b"tag:two" in Path("public/b.xml").read_bytes()
    shown = result.err + cli("status").out
    stored = Path("state/state.sqlite3").read_text("latin-1")
    assert not [secret for secret in ("hunter2", "t0ps3cret") if secret in shown + stored]


@pytest.fixture
def tls(monkeypatch, tmp_path):
    """A server's context, and the authority that vouches for it and that feedtrim trusts."""
    ours = trustme.CA()
    ours.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "ca.pem"))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    ours.issue_cert("127.0.0.1").configure_cert(context)
    return context, ours


def test_an_https_proxy_is_checked_against_the_same_authorities(tls, start_server, server):
    proxy = start_server(tls=tls[0])
    proxy.routes[f"{server.url}/"] = FEED
    assert fetch(server.url, FetchOptions(proxy=proxy.url)).body == FEED
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls[0])
    with pytest.raises(FeedError, match="proxy failed"):
        fetch(server.url, FetchOptions(proxy=proxy.url))


@pytest.mark.parametrize(("trusted", "name"), [(False, "127.0.0.1"), (True, "other.example")])
def test_bad_certificate(trusted, name, tls, start_server, configure, cli):
    context, ours = tls
    server = start_server(tls=context)
    server.routes["/"] = FEED
    configure(a=server.url)
    assert cli().status == 0
    good = OUTPUT.read_bytes()

    (ours if trusted else trustme.CA()).issue_cert(name).configure_cert(context)
    server.routes["/"] = rss()
    assert "bad certificate" in cli().err
    assert OUTPUT.read_bytes() == good


def test_a_dropped_connection_is_tried_once_more(server):
    server.routes["/"] = lambda handler: (reply(FEED) if server.seen[1:] else drop)(handler)
    assert fetch(server.url, FetchOptions()).body == FEED
    server.routes["/"] = drop
    with pytest.raises(FeedError):
        fetch(server.url, FetchOptions())
    assert len(server.seen) == 4


def test_the_body_of_a_redirect_is_not_read(server):
    headers = {"Location": "/b", "Content-Encoding": "gzip", "Content-Length": 2 * len(BOMB)}
    server.routes = {"/a": reply(BOMB, 302, headers), "/b": FEED}
    assert fetch(f"{server.url}/a", FetchOptions(max_size=10_000)).body == FEED


def test_timeout_covers_the_name_look_up(monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(socket, "getaddrinfo", lambda *a, **k: released.wait(30) and [])
    with pytest.raises(FeedError, match="timed out"):
        fetch("http://slow.example/", FetchOptions(timeout=0.1))
    released.set()


def test_credentials_stay_with_their_origin(start_site, configure, cli, monkeypatch):
    home, away = start_site("http://a.example"), start_site("http://a.example:81")
    home.routes = {"/a": redirect("/b"), "/b": redirect(away.url)}
    away.routes["/"] = FEED
    monkeypatch.setenv("KEY", "k-123")
    Path("netrc").write_text("default login other password other")
    monkeypatch.setenv("NETRC", "netrc")
    keys = 'username = "me"\npassword = "pä"\nheaders = { X-Key = "${KEY}" }'
    configure(keys, a=f"{home.url}/a")
    assert cli().status == 0
    sent = [(headers["Authorization"], headers["X-Key"]) for _, headers in home.seen + away.seen]
    login = "Basic " + b64encode("me:pä".encode()).decode()
    assert sent == [(login, "k-123"), (login, "k-123"), (None, None)]
    assert away.seen[0][1]["User-Agent"].startswith("feedtrim/")


def test_proxies(start_server, monkeypatch):
    proxy, site = start_server(), start_server()
    proxy.routes[f"{site.url}/"] = b"through the proxy"
    site.routes["/"] = b"direct"
    assert fetch(site.url, FetchOptions(proxy=proxy.url)).body == b"through the proxy"
    monkeypatch.setenv("http_proxy", proxy.url)
    assert fetch(site.url, FetchOptions()).body == b"through the proxy"
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert fetch(site.url, FetchOptions()).body == b"direct"


@pytest.mark.parametrize("host", ["inside.example", "127.0.0.1", "[::1]", "[::ffff:10.0.0.5]"])
def test_no_redirect_from_public_to_private(host, web):
    web.get("http://public.example/", status=302, headers={"Location": f"//{host}/"})
    with pytest.raises(FeedError, match="private address"):
        fetch("http://public.example/", FetchOptions())
    assert len(web.calls) == 1


def test_a_name_that_turns_private_after_the_check_gets_no_request(server, monkeypatch):
    """The checks of both names are told "public"; the connection then goes to loopback."""
    monkeypatch.setattr("feedtrim.fetch.http._addresses", lambda url: ["93.184.216.34"])
    server.routes["/"] = FEED
    with responses.RequestsMock(passthru_prefixes=(server.url,)) as mock:
        mock.get("http://public.example/", status=302, headers={"Location": server.url})
        with pytest.raises(FeedError, match="private address"):
            fetch("http://public.example/", FetchOptions())
    assert server.seen == []


def test_a_redirect_from_private_to_public_is_followed(web):
    location = {"Location": "https://public.example/"}
    web.get("http://inside.example/", status=301, headers=location)
    web.get("https://public.example/", body=FEED)
    assert fetch("http://inside.example/", FetchOptions()).moved_to == "https://public.example/"


def test_only_a_few_requests_at_a_time_for_one_host(server, configure, cli):
    active, peaks = [], []

    def slow(handler):
        active.append(handler)
        peaks.append(len(active))
        time.sleep(0.1)
        active.pop()
        reply(FEED)(handler)

    server.routes["/"] = slow
    configure(**{f"f{number}": f"{server.url}/?{number}" for number in range(12)})
    assert cli().status == 0
    assert 1 < max(peaks) <= 4


def test_two_hundred_feeds_a_fifth_of_them_faulty(start_server, configure, cli):
    servers = [start_server(f"127.0.0.{number}") for number in range(1, 21)]
    faults = [route for name, (route, _) in FAULTS.items() if name not in ("gzip-bomb", "429")]
    urls = {}
    for number in range(200):
        server = servers[number // 10]
        server.routes[f"/{number}"] = FEED if number % 5 else faults[number // 5 % len(faults)]
        urls[f"f{number}"] = f"{server.url}/{number}"
    configure("timeout = 3", **urls)
    result = cli("-v")
    assert (result.status, result.err.count("\n")) == (1, 40)
    assert len(list(Path("public").iterdir())) == 160


def test_a_move_behind_a_temporary_redirect_is_no_move(site):
    site.routes = {"/a": redirect("/b", 302), "/b": redirect("/c", 301), "/c": FEED}
    assert fetch(f"{site.url}/a", FetchOptions()).moved_to is None


def test_a_304_that_was_not_asked_for_is_a_failure(site):
    site.routes["/"] = reply(status=304)
    with pytest.raises(FeedError, match="304"):
        fetch(site.url, FetchOptions())


def test_credentials_are_not_sent_in_the_clear_after_a_redirect(web):
    web.get("https://a.example:81/", status=302, headers={"Location": "http://a.example:81/"})
    web.get("http://a.example:81/", body=FEED)
    fetch("https://me:pw@a.example:81/", FetchOptions())
    assert ["Authorization" in call.request.headers for call in web.calls] == [True, False]


def test_early_hints_are_passed_over(server):
    def hinting(handler):
        handler.wfile.write(b"HTTP/1.1 103 Early Hints\r\nLink: </a.css>; rel=preload\r\n\r\n" * 2)
        reply(FEED, 203, {"Link": "</feed>; rel=alternate"})(handler)

    server.routes["/"] = hinting
    download = fetch(server.url, FetchOptions())
    assert (download.body, download.link) == (FEED, "</feed>; rel=alternate")


@pytest.mark.parametrize(("name", "path"), [("voilà", "/voil%C3%A0"), ("Å", "/%C3%85")])
def test_a_location_whose_last_byte_looks_like_a_space(name, path, server):
    server.routes = {"/": redirect(f"/{name}".encode().decode("latin-1")), path: FEED}
    assert fetch(server.url, FetchOptions()).body == FEED


@pytest.mark.parametrize("password", ["pä€", "p%C3%A4%E2%82%AC"])
def test_a_proxy_password_goes_as_utf_8(password, start_server):
    proxy, site = start_server(), start_server()
    proxy.routes[f"{site.url}/"] = FEED
    fetch(site.url, FetchOptions(proxy=proxy.url.replace("//", f"//me:{password}@")))
    assert (
        proxy.seen[0][1]["Proxy-Authorization"] == "Basic " + b64encode("me:pä€".encode()).decode()
    )


def test_a_socks_proxy_that_is_down_is_named_as_the_cause(server, monkeypatch):
    pytest.importorskip("socks")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("all_proxy", f"socks5://127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(FeedError, match="SOCKS proxy failed"):
            fetch(server.url, FetchOptions())


def test_a_socks_proxy_is_named_as_the_cause(server, monkeypatch):
    def not_installed(*arguments, **options):
        raise requests.exceptions.InvalidSchema

    monkeypatch.setattr("requests.adapters.SOCKSProxyManager", not_installed)
    monkeypatch.setenv("all_proxy", server.url.replace("http", "socks5"))
    with pytest.raises(FeedError, match="SOCKS"):
        fetch(server.url, FetchOptions())


@pytest.mark.parametrize(
    ("route", "cause"),
    [
        (reply(gzip.compress(FEED)), "gzip data"),
        (reply(FEED, headers={"Content-Encoding": "gzip"}), "labelled as gzip"),
        (reply(status=406), "Accept"),
    ],
)
def test_the_cause_is_named(route, cause, site):
    site.routes["/"] = route
    with pytest.raises(FeedError, match=cause):
        fetch(site.url, FetchOptions())


@pytest.mark.parametrize(
    "stub",
    [
        '<!DOCTYPE html><meta http-equiv="refresh" content="0; url=/new?a=1&amp;copy=2">',
        "\ufeff<HTML><META CONTENT=\"5;URL='new?a=1&copy=2'\" HTTP-EQUIV=Refresh>",
    ],
)
def test_a_meta_refresh_is_followed(stub, site):
    site.routes = {"/": stub.encode(), "/new": FEED}
    download = fetch(site.url, FetchOptions())
    assert (download.url, download.moved_to) == (f"{site.url}/new?a=1&copy=2", None)


@pytest.mark.parametrize(
    "start", ["<rss><![CDATA[", "<html><noscript>", '<html><link type="application/rss+xml">']
)
def test_a_refresh_in_a_feed_or_a_real_page_is_not(start, site):
    site.routes["/"] = body = f'{start}<meta http-equiv="refresh" content="0; url=/new">'.encode()
    assert fetch(site.url, FetchOptions()).body == body


def test_a_meta_refresh_cannot_lead_to_a_private_address(site):
    site.routes["/"] = b'<meta http-equiv="refresh" content="0; url=http://inside.example/">'
    with pytest.raises(FeedError, match="private address"):
        fetch(site.url, FetchOptions())


def test_the_job_keeps_nothing_of_a_dropped_first_try(server, configure, cli):
    longer = rss(*[post("dropped")] * 300)
    dropped = reply(longer[:-30], headers={"Content-Length": len(longer)})
    server.routes["/"] = lambda handler: (reply(FEED) if server.seen[1:] else dropped)(handler)
    configure(a=server.url)
    assert cli() == (0, "", "")
    assert texts(OUTPUT.read_bytes(), "guid") == ["tag:one"]


def test_the_job_hangs_up_on_a_download_that_timed_out(server, configure, cli):
    def drip(handler):
        try:
            FAULTS["header-drip"][0](handler)
        finally:
            ended.set()

    ended = threading.Event()
    server.routes["/"] = drip
    configure("timeout = 0.5", a=server.url)
    assert "timed out" in cli().err
    assert ended.wait(10)
