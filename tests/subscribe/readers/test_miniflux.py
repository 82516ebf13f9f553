"""Against a model of Miniflux's internal/api/feed_handlers.go and RefreshFeed."""

import copy
import json
import re
from pathlib import Path

import pytest
import requests

from feedtrim.subscribe.moves import Moves
from tests.samples import post, rss, texts

URL = "https://reader.example"
OURS = "http://feeds.example/"
PLAIN = {
    **dict.fromkeys(("username", "password", "cookie", "user_agent", "proxy_url"), ""),
    **dict.fromkeys(("crawler", "fetch_via_proxy", "ignore_http_cache"), False),
    "ignore_entry_updates": False,
}
SPECIAL = {
    "username": "me",
    "password": "s3cret",
    "cookie": "id=s3cret",
    "user_agent": "s3cret/1.0",
    "proxy_url": "http://proxy.example/",
    "fetch_via_proxy": True,
    "crawler": True,
}


class Miniflux:
    def __init__(self, web):
        self.feeds = {}
        self.refreshes = []  # each subscription as it was when it was fetched
        self.stored = {}
        self.refusal = None
        self.changes_left = float("inf")
        web.add_callback("GET", f"{URL}/v1/feeds", self.answer)
        web.add_callback("PUT", re.compile(rf"{URL}/v1/feeds/\d+"), self.answer)

    def subscribe(self, name, **settings):
        number = len(self.feeds) + 1
        address = f"https://site.example/{name}"
        self.feeds[number] = {"id": number, "feed_url": address, **PLAIN, **settings}
        return self.feeds[number]

    def answer(self, request):
        if request.headers.get("X-Auth-Token") != "t0ken":
            return self.error(401, "access unauthorized")
        if request.method == "GET":
            return 200, {}, json.dumps(list(self.feeds.values()))
        self.changes_left -= 1
        if self.changes_left < 0:
            raise requests.ConnectionError
        feed = self.feeds[int(request.url.split("/")[5])]
        if request.url.endswith("/refresh"):
            return self.refresh(feed)
        changes = json.loads(request.body)
        others = [other["feed_url"] for other in self.feeds.values() if other is not feed]
        if changes.get("feed_url") in others:
            return self.error(400, "This feed already exists.")
        feed.update({key: changes[key] for key in changes.keys() & feed.keys()})
        return 201, {}, json.dumps(feed)

    def refresh(self, feed):
        self.refreshes.append(dict(feed))
        if self.refusal:
            return self.error(500, f'fetcher: Get "{feed["feed_url"]}": {self.refusal}')
        if "feeds.example" in feed["feed_url"]:
            name = feed["feed_url"].rpartition("/")[2]
            self.stored[feed["id"]] = texts(Path("public", name).read_bytes(), "item/description")
        return 204, {}, ""

    def error(self, status, message):
        return status, {}, json.dumps({"error_message": message})


@pytest.fixture
def miniflux(web, configure, monkeypatch):
    monkeypatch.setenv("MINIFLUX_TOKEN", "t0ken\n")
    web.get(re.compile("https://site.example/"), body=rss(post()))
    configure(top=f"base_url = {OURS!r}", **{n: f"https://site.example/{n}" for n in "abcde"})
    return Miniflux(web)


@pytest.fixture
def switch(cli):
    return lambda *flags: cli("switch", "miniflux", URL + "/", *flags)


def test_the_first_refresh_finds_whole_text_and_carries_no_secret(miniflux, switch):
    feed, other = miniflux.subscribe("a", **SPECIAL), miniflux.subscribe("other")
    result = switch()
    assert (result.status, result.err) == (0, "")
    moved = {"id": 1, "feed_url": OURS + "a.xml", **PLAIN, "ignore_entry_updates": True}
    assert miniflux.refreshes == [moved | {"ignore_http_cache": True}]
    assert feed == moved
    assert "THE-END" in miniflux.stored[1][0]
    assert other["feed_url"] == "https://site.example/other"
    assert "excerpts begin with the next post" in result.out


def test_a_plain_subscription_still_takes_corrections(miniflux, switch):
    feed = miniflux.subscribe("a")
    switch()
    assert feed == {"id": 1, "feed_url": OURS + "a.xml", **PLAIN}


def test_undo_needs_neither_the_state_nor_the_feed(miniflux, switch, cli):
    miniflux.subscribe("a", **SPECIAL, ignore_http_cache=True)
    before = copy.deepcopy(miniflux.feeds)
    switch()
    assert Moves().path.stat().st_mode & 0o077 == 0
    assert f"switch miniflux {URL}/ --undo --feed a" in cli("remove", *"abcde").out
    Path("state").rename("gone")
    Path("config.toml").rename("moved.toml")
    assert switch("--undo", "--feed", "a", "-c", "moved.toml").status == 0
    assert miniflux.feeds == before
    assert "s3cret" not in Moves().path.read_text()


def test_undo_leaves_another_configs_feeds(miniflux, switch):
    feed = miniflux.subscribe("a")
    switch()
    Path("other.toml").write_text("")
    assert switch("--undo", "-c", "other.toml").out == "Moved 0 feeds back\n"
    assert feed["feed_url"] == OURS + "a.xml"


def test_undo_of_a_move_made_by_hand_while_the_source_is_down(miniflux, switch):
    feed = miniflux.subscribe("a", feed_url=OURS + "a.xml")
    miniflux.refusal = "timeout"
    assert switch("--undo").status == 0
    assert feed == {"id": 1, "feed_url": "https://site.example/a", **PLAIN}


def test_a_failed_refresh_puts_everything_back(miniflux, switch):
    for name in "abcde":
        miniflux.subscribe(name, **SPECIAL)
    before, config = copy.deepcopy(miniflux.feeds), Path("config.toml").read_text()
    miniflux.refusal = 'fetcher: refusing to access private network host "10.0.0.2"'
    result = switch()
    [line] = result.err.splitlines()
    assert re.search("a, b, c, d, e: .*refusing to access.*FETCHER_ALLOW_PRIVATE_NETWORKS=1", line)
    assert (result.status, miniflux.feeds, len(miniflux.refreshes)) == (1, before, 3)
    assert Path("config.toml").read_text() == config
    assert list(Moves()) == []


@pytest.mark.parametrize("undo_next", [False, True])
@pytest.mark.parametrize("changes", range(6))
def test_it_may_be_cut_off_at_any_request(changes, undo_next, miniflux, switch):
    miniflux.subscribe("a", **SPECIAL)
    miniflux.subscribe("b")
    before = copy.deepcopy(miniflux.feeds)
    miniflux.changes_left = changes
    assert switch().status == 1
    miniflux.changes_left = float("inf")
    if not undo_next:
        assert switch().status == 0
        assert [(f["feed_url"], f["ignore_http_cache"]) for f in miniflux.feeds.values()] == [
            (OURS + "a.xml", False),
            (OURS + "b.xml", False),
        ]
        assert all("THE-END" in miniflux.stored[number][0] for number in (1, 2))
    switch("--undo")
    assert miniflux.feeds == before


def test_repeating_changes_nothing(miniflux, switch):
    miniflux.subscribe("a")
    switch()
    config = Path("config.toml").read_text()
    miniflux.changes_left = 0
    result = switch()
    assert (result.status, Path("config.toml").read_text()) == (0, config)
    assert "Moved 0 feeds; 1 already moved" in result.out


def test_subscriptions_follow_a_new_base_url(miniflux, switch, tables):
    feed = miniflux.subscribe("a", **SPECIAL)
    before = dict(feed)
    switch()
    text = Path("config.toml").read_text().replace(OURS, OURS + "new/")
    Path("config.toml").write_text(re.sub("cut_from = .*", "cut_from = 2020-01-01", text))
    switch()
    assert (feed["feed_url"], tables()["a"]["cut_from"].year) == (OURS + "new/a.xml", 2020)
    switch("--undo")
    assert feed == before


def test_an_old_miniflux_keeps_what_it_crawled(miniflux, switch):
    feed = miniflux.subscribe("a", crawler=True)
    del feed["ignore_entry_updates"]
    assert "--cut-all accepts that" in switch().out
    assert feed["crawler"]
    switch("--cut-all")
    assert not feed["crawler"]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ({"status": 401}, "MINIFLUX_TOKEN"),
        ({"status": 302, "headers": {"Location": "https://elsewhere.example/"}}, "redirects"),
        ({"status": 404}, "HTTP 404"),
        ({"body": "<html>"}, "not Miniflux's"),
        ({"json": ["a"]}, "not Miniflux's"),
        ({"body": requests.ConnectTimeout()}, "does not answer"),
    ],
)
def test_a_wrong_address_or_token(reply, cause, miniflux, web, cli):
    web.get("https://wrong.example/v1/feeds", **reply)
    result = cli("switch", "miniflux", "https://wrong.example/v1")
    assert (result.status, len(web.calls)) == (1, 1)
    assert cause in result.err


def test_it_needs_a_token_and_a_base_url(miniflux, switch, configure, monkeypatch):
    configure(a="https://site.example/a")
    assert "set base_url" in switch().err
    monkeypatch.delenv("MINIFLUX_TOKEN")
    assert "set MINIFLUX_TOKEN" in switch().err


@pytest.mark.parametrize("changes", [1, 2, 99])
def test_a_failed_move_to_a_new_base_url_keeps_the_first(changes, miniflux, switch):
    feed = miniflux.subscribe("a", **SPECIAL)
    original = dict(feed)
    switch()
    moved = dict(feed)
    Path("config.toml").write_text(Path("config.toml").read_text().replace(OURS, OURS + "new/"))
    miniflux.refusal = "404"
    for miniflux.changes_left in (changes, 99):
        assert switch().status == 1
    assert feed == moved
    miniflux.refusal = None
    switch("--undo")
    assert feed == original
