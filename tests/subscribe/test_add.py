import tomllib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import pytest

from feedtrim.subscribe.add import Subscription, subscribe
from tests.samples import SHARED, post, rss

OPML = """<?xml version="1.0"?><opml version="2.0"><head><title/></head><body>
<outline text="News">
  <outline text="Café & Co's “News”" xmlUrl="https://a.example/?x=1&copy=2"/>
  <outline text="Deep"><outline title="Новости дня" xmlurl="feed://b.example/"></outline></outline>
</outline>
<outline text="हिन्दी" xmlUrl="https://c.example/${HOME}"/>
<outline text="CAFE: co's news" xmlUrl="https://d.example/" category="/Food"/>
<outline text="e.example/?token=1" xmlUrl="https://www.e.example/"/>
<outline text="Again" xmlUrl="https://D.example/"/>
<outline text="Local&#27;[2J" xmlUrl="file:///feed.xml"/>
</body></opml>"""


def feeds():
    tables = tomllib.loads(Path("config.toml").read_text())["feeds"]
    return {name: table["url"] for name, table in tables.items()}


def test_import(cli):
    Path("in.opml").write_text(OPML)
    result = cli("import", "in.opml")
    assert feeds() == {
        "cafe-cos-news": "https://a.example/?x=1&copy=2",
        "новости-дня": "http://b.example/",
        "हिन्दी": "https://c.example/$%7BHOME}",
        "cafe-cos-news-2": "https://d.example/",
        "e-example": "https://www.e.example/",
    }
    assert result.err == "feedtrim: skipped Local[2J: not an http(s) address\n"
    assert cli("check").status == 0
    assert "Added 0 feeds" in cli("import", "in.opml").out


def test_import_one_folder_keeps_the_rest_of_the_config(cli):
    before = b'# Mine\r\n[feeds.old]\r\nurl = "http://b.example/"  # note'
    Path("config.toml").write_bytes(before)
    Path("in.opml").write_text(OPML)
    assert "it has: deep, food, news" in cli("import", "in.opml", "--folder", "nwes").err
    cli("import", "in.opml", "--folder", "news")
    assert list(feeds()) == ["old", "cafe-cos-news"]
    assert Path("config.toml").read_bytes().startswith(before + b"\r\n")


@pytest.mark.parametrize(("text", "cause"), [("<html>", "not OPML"), (OPML[:300], "cut off")])
def test_import_refuses(text, cause, cli):
    Path("in.opml").write_text(text)
    assert cause in cli("import", "in.opml").err
    assert not Path("config.toml").exists()


@pytest.mark.parametrize("path", sorted(SHARED.glob("opml/*")), ids=lambda path: path.name)
def test_real_exports_import_whole(path, cli):
    assert cli("import", path).status == 0
    urls = {outline.get("xmlUrl") for outline in ElementTree.parse(path).iter("outline")}
    assert set(feeds().values()) == urls - {None}


def test_add_finds_the_feed_that_a_page_announces(server, cli):
    link = '<link rel="alternate" type="application/rss+xml" href="{}">'.format
    page = f"<!doctype html>{link('/comments/feed')}{link('/missing')}{link('feed')}"
    server.routes = {"/blog/": page.encode(), "/blog/feed": rss(post()), "/comments/feed": rss()}
    assert cli("add", f"{server.url}/blog/").out == "Added site to config.toml\n"
    assert feeds() == {"site": f"{server.url}/blog/feed"}
    assert "Already" in cli("add", f"{server.url}/blog/feed").out
    assert cli("add", f"{server.url}/comments/feed", "Site").status == 2


def test_add_keeps_a_variable_and_a_login(server, cli, monkeypatch):
    monkeypatch.setenv("TOKEN", "abc")
    page = b'<html><link rel="alternate" type="application/atom+xml" href="/feed">'
    server.routes = {"/": page, "/feed": rss()}
    with_login = server.url.replace("//", "//me:pw@")
    cli("add", server.url + "/feed?token=${TOKEN}", "a")
    cli("add", with_login, "b")
    assert server.seen[0][0] == "/feed?token=abc"
    assert feeds() == {"a": server.url + "/feed?token=${TOKEN}", "b": f"{with_login}/feed"}


def test_simultaneous_edits_all_land():
    wanted = [[Subscription(f"https://site.example/{number}")] for number in range(8)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(partial(subscribe, Path("config.toml")), wanted))
    assert len(feeds()) == 8


def test_add_checks_first(server, cli):
    server.routes["/"] = b"<html>"
    assert "announces no feed" in cli("add", server.url).err
    assert not Path("config.toml").exists()
