import io
import re
import tomllib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import pytest

from feedtrim.subscribe.add import NewFeed, add_feeds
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

HOME, ELSEWHERE = "https://site.example", "https://elsewhere.example"
link = '<link rel="alternate" type="application/rss+xml" href="{}">'.format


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
    assert Path("config.toml").stat().st_mode & 0o077 == 0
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


def test_import_skips_our_own_addresses(cli, configure):
    Path("feed.xml").write_bytes(rss(post()))
    top = 'base_url = "https://me.example/feeds"'
    configure(top=top, gone="feed.xml")
    cli()
    configure(top=top, é="feed.xml")
    Path("config.toml").write_text(Path("config.toml").read_text().replace("é", '"é"'))
    Path("public/blog.xml").write_bytes(rss())
    outlines = (
        f'<outline text="{name}" xmlUrl="https://ME.example/feeds/{name}.xml"/>'
        for name in ("%C3%A9", "gone", "blog")
    )
    Path("in.opml").write_text(f"<opml><body>{''.join(outlines)}</body></opml>")
    assert "Skipped 2 feeds that feedtrim writes" in cli("import", "in.opml").out
    assert list(feeds()) == ["é", "blog"]
    assert "add its source" in cli("add", "https://me.example/feeds/gone.xml").err


def test_import_skips_a_removed_feed_that_the_reader_still_has(cli, configure):
    Path("feed.xml").write_bytes(rss(post()))
    configure(a="feed.xml")
    new = cli("switch", "manual").out.split()[1]
    cli("remove", "a")
    Path("in.opml").write_text(f'<opml><body><outline xmlUrl="{new}"/></body></opml>')
    assert "Skipped 1 feed" in cli("import", "in.opml").out


def test_add_finds_the_feed_that_a_page_announces(web, cli):
    page = f"<!doctype html>{link('/comments/feed')}{link('/missing')}{link('feed')}"
    web.get(f"{HOME}/blog/", page)
    web.get(f"{HOME}/missing", status=404)
    web.get(f"{HOME}/blog/feed", rss(post()))
    web.get(f"{HOME}/comments/feed", rss())
    assert cli("add", f"{HOME}/blog/").out == "Added site to config.toml\n"
    assert feeds() == {"site": f"{HOME}/blog/feed"}
    assert "Already" in cli("add", f"{HOME}/blog/feed").out
    assert cli("add", f"{HOME}/comments/feed", "Site").status == 2


def test_add_reads_the_link_header(web, cli):
    header = (
        '</wp-json/1>; rel="alternate"; type="application/json", '
        '</next>; rel=next; type="application/rss+xml", '
        '</feed>; REL="home Alternate"; Type="application/atom+xml"'
    )
    web.get(HOME, "<html>", headers={"Link": header})
    web.get(re.compile(f"{HOME}/."), rss())
    cli("add", HOME)
    assert feeds() == {"site": f"{HOME}/feed"}


def test_add_follows_a_meta_refresh(web, cli):
    web.get(HOME, '<html><meta http-equiv="refresh" content="0; url=/en/">')
    web.get(f"{HOME}/en/", f"<html>{link('feed')}")
    web.get(f"{HOME}/en/feed", rss())
    cli("add", HOME)
    assert feeds() == {"site": f"{HOME}/en/feed"}


def test_a_public_page_cannot_send_us_to_a_private_address(web, cli):
    web.get(HOME, f"<html>{link('http://inside.example/feed')}")
    web.get("http://inside.example/feed", rss())
    assert (cli("add", HOME).status, len(web.calls)) == (1, 1)


def test_add_keeps_a_variable(web, cli, monkeypatch):
    monkeypatch.setenv("TOKEN", "abc")
    web.get(f"{HOME}/feed?token=abc", rss())
    cli("add", HOME + "/feed?token=${TOKEN}", "a")
    assert feeds() == {"a": HOME + "/feed?token=${TOKEN}"}


@pytest.mark.parametrize("host", [HOME, ELSEWHERE, HOME + ":8443", HOME.replace("https", "http")])
def test_a_login_stays_with_its_site(host, web, cli):
    web.get(HOME, f"<html>{link(f'{host}/feed')}")
    web.get(f"{host}/feed", rss())
    with_login = HOME.replace("//", "//me:pw@")
    cli("add", with_login)
    assert ["Authorization" in call.request.headers for call in web.calls] == [True, host == HOME]
    assert feeds() == {"site": f"{with_login if host == HOME else host}/feed"}


@pytest.mark.parametrize("url", [HOME, f"{ELSEWHERE}/feed"])
def test_default_credentials_never_reach_a_new_site(url, web, cli, configure):
    defaults = '[defaults]\nusername = "me"\nheaders = { X-Api-Key = "k" }'
    configure(top=defaults, old=f"{HOME}/old")
    web.get(HOME, f"<html>{link(f'{ELSEWHERE}/feed')}")
    web.get(f"{ELSEWHERE}/feed", rss())
    result = cli("add", url)
    assert web.calls[-1].request.url == f"{ELSEWHERE}/feed"
    assert not {"Authorization", "X-Api-Key"} & set(web.calls[-1].request.headers)
    assert "[defaults]" in result.err  # or the next run would send them
    assert list(feeds()) == ["old"]


TOKEN = "k7Qx92LmZp41Vt8RbN3w"


@pytest.fixture
def add_with_token(web, cli):
    enclosure = f'<enclosure url="{HOME}/1.mp3?key={TOKEN}" type="audio/mpeg" length="1"/>'
    web.get(f"{HOME}/feed?key={TOKEN}", rss(post(more=enclosure)))
    return partial(cli, "add", f"{HOME}/feed?key={TOKEN}")


@pytest.mark.parametrize(("flag", "private"), [("--private", True), ("--no-private", False)])
def test_a_script_answers_the_private_question_with_a_flag(flag, private, add_with_token, tables):
    unanswered = add_with_token()
    assert (unanswered.status, Path("config.toml").exists()) == (2, False)
    assert flag in unanswered.err
    assert TOKEN not in unanswered.err
    assert add_with_token(flag).status == 0
    assert tables()["site"]["private"] is private
    assert add_with_token().out.startswith("Already")


@pytest.mark.parametrize(("typed", "private"), [("\n", True), ("n\n", False)])
def test_a_terminal_is_asked(typed, private, add_with_token, tables, monkeypatch, cli):
    terminal = io.StringIO(typed)
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", terminal)
    add_with_token()
    assert tables()["site"]["private"] is private
    assert cli().status == 0


def test_simultaneous_edits_all_land():
    wanted = [[NewFeed(f"https://site.example/{number}")] for number in range(8)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(partial(add_feeds, Path("config.toml")), wanted))
    assert len(feeds()) == 8


def test_add_checks_first(web, cli):
    web.get(HOME, "<html>")
    assert "announces no feed" in cli("add", HOME).err
    assert not Path("config.toml").exists()


@pytest.mark.parametrize("flag", ["--private", "--no-private"])
@pytest.mark.parametrize(
    ("typed", "secret"), [(f"/feed?key={TOKEN}", TOKEN), ("/feed?key=${KEY}", "swordfish")]
)
def test_a_title_that_shows_a_secret_gives_no_name(typed, secret, flag, web, cli, monkeypatch):
    monkeypatch.setenv("KEY", secret)
    web.get(f"{HOME}/feed", f"<rss><channel><title>Feed for {secret}</title></channel></rss>")
    assert cli("add", HOME + typed, flag).out == "Added site-example to config.toml\n"


def test_nor_does_an_imported_one_or_a_private_one_with_any_token():
    wanted = [
        NewFeed(f"{HOME}/{TOKEN}", f"Feed for {TOKEN}"),
        NewFeed(f"{HOME}/feed", f"Feed for {TOKEN}", private=True),
        NewFeed(f"{HOME}/{TOKEN}/other", "Garden", private=True),
    ]
    names = [name for name, _ in add_feeds(Path("config.toml"), wanted)]
    assert names == ["site-example", "site-example-2", "garden"]
