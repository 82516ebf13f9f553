import os
import re
import shlex
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtrim.errors import FeedError
from feedtrim.subscribe.moves import Move
from feedtrim.subscribe.readers import newsboat
from feedtrim.subscribe.readers.newsboat import Newsboat
from tests.samples import post, rss

A = "https://site.example/a"
URLS = (
    b'\xef\xbb\xbf{a} tag "~Caf\xe9"  # https://site.example/a\r\n'
    b"# https://site.example/a\n"
    b'\t"{b}"\t!hidden\n'
    b"https://site.example/a/other\n\n"
    b'"query:Unread:unread = \\"yes\\""\n'
    b'"exec:feedtrim trim https://site.example/a"\n'
    b"{a}"
)


@pytest.fixture(autouse=True)
def feeds(web, configure):
    web.get(re.compile("https://site.example/"), body=rss(post()))
    configure(top='base_url = "http://feeds.example/é"', a=A, b="https://site.example/b?q=é")


def make_cache(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as database:
        database.executescript(
            "CREATE TABLE rss_feed (rssurl PRIMARY KEY, etag, lastmodified);"
            "CREATE TABLE rss_item (feedurl, guid);"
            f"INSERT INTO rss_feed VALUES ('{A}', 'tag', 9);"
            f"INSERT INTO rss_item VALUES ('{A}', '')"
        )
    return path


def cached(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT feedurl, rss_feed.* FROM rss_item, rss_feed").fetchall()


def test_only_addresses_change_and_undo_gives_every_byte_back(cli):
    def urls(a, b):
        return URLS.replace(b"{a}", a.encode()).replace(b"{b}", b.encode())

    Path("dotfile").write_bytes(before := urls(A, "https://SITE.example/b\\?q=%c3%a9"))
    Path("urls").symlink_to("dotfile")
    assert cli("switch", "newsboat", "urls").status == 0
    ours = "http://feeds.example/%C3%A9"
    assert Path("dotfile").read_bytes() == urls(f"{ours}/a.xml", f"{ours}/b.xml")
    with Path("urls").open("ab") as file:
        file.write(added := b"\nhttps://since.example/")
    assert cli("switch", "newsboat", "urls", "--undo").status == 0
    assert Path("dotfile").read_bytes() == before + added


@given(st.lists(st.sampled_from([*b'" \t\r\n#\\\xff', *b"ab"])).map(bytes))
def test_any_file_comes_back_as_it_was(data):
    Path("urls").write_bytes(data)
    reader = Newsboat(Path("urls"), None, Path("public"))
    moves = [
        Move("newsboat", found.key, found.address, f"http://new/{n}", found.settings, "", "")
        for n, found in enumerate(reader.subscriptions())
    ]
    reader.move(moves)
    assert [found.address for found in reader.subscriptions()] == [move.new for move in moves]
    reader.move_back(moves)
    assert Path("urls").read_bytes().replace(b"\\", b"") == data.replace(b"\\", b"")


@pytest.mark.parametrize("layout", ["beside", "xdg", "setting", "flag"])
def test_the_cache_moves_too(layout, cli, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    urls = Path(os.environ["XDG_CONFIG_HOME"], "newsboat/urls") if layout == "xdg" else Path("urls")
    urls.parent.mkdir(parents=True, exist_ok=True)
    urls.write_text(A)
    place = {"beside": "cache.db", "xdg": "data/newsboat/cache.db"}.get(layout, "my cache.db")
    cache = make_cache(tmp_path / place)
    if layout == "setting":
        Path("config").write_text(f'cache-file "{cache}" # mine\n')
    flags = ["--cache", cache] if layout == "flag" else []
    assert cli("switch", "newsboat", urls, *flags).err == ""
    assert cached(cache) == [(urls.read_text(), urls.read_text(), "", 0)] != [(A, A, "", 0)]
    cli("switch", "newsboat", urls, "--undo", *flags)
    assert cached(cache) == [(A, A, "", 0)]


def test_another_profiles_cache_is_not_touched(cli):
    cache = make_cache(Path.home() / ".newsboat/cache.db")
    Path("urls").write_text(A)
    assert "--cache" in cli("switch", "newsboat", "urls").err
    assert Path("urls").read_text() == A
    assert cached(cache) == [(A, A, "tag", 9)]


def test_the_cache_stays_if_the_file_cannot_be_written(cli, monkeypatch):
    def fail(*arguments):
        raise FeedError("full")

    monkeypatch.setattr(newsboat, "replace_named_file", fail)
    cache = make_cache(Path("cache.db"))
    Path("urls").write_text(A)
    assert cli("switch", "newsboat", "urls").status == 1
    assert cached(cache) == [(A, A, "tag", 9)]


def test_it_refuses_while_newsboat_runs(cli):
    make_cache(Path("cache.db"))
    Path("urls").write_text(A)
    hold = (
        "import os; f = open('cache.db.lock', 'w'); os.lockf(f.fileno(), os.F_LOCK, 0); input('.')"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold], **pipes) as running:
        running.stdout.read(1)
        result = cli("switch", "newsboat", "urls")
        running.communicate(b"\n")
    assert (result.status, Path("urls").read_text()) == (3, A)


@pytest.mark.parametrize("data", [A.encode("utf-16"), b"<opml/>"])
def test_another_kind_of_file_is_refused(data, cli):
    Path("urls").write_bytes(data)
    assert "is not a urls file" in cli("switch", "newsboat", "urls").err


@pytest.fixture
def usual():
    (folder := Path.home() / ".newsboat").mkdir(parents=True)
    (folder / "urls").write_text(A)
    return folder


def test_includes_lead_past_a_stale_cache(usual, cli):
    stale, real = make_cache(usual / "cache.db"), make_cache(Path.home() / "real.db")
    (usual / "more").mkdir()
    (usual / "config").write_text("cache-file ~/.newsboat/cache.db\ninclude more/a # it's mine")
    (usual / "more/a").write_text('include "~/.newsboat/config"\r\ninclude "b"\r\n')
    (usual / "more/b").write_text('cache-file "~/real.db"')
    assert str(real) in cli("switch", "newsboat", usual / "urls").out
    assert cached(real)[0][0] == (usual / "urls").read_text() != A == cached(stale)[0][0]


@pytest.mark.parametrize("flags", [[], ["--undo"]])
@pytest.mark.parametrize("cache", ["missing", "replaced", "empty", "of others", "named, of others"])
def test_it_refuses_where_the_articles_may_be_in_another_cache(cache, flags, usual, cli):
    if cache != "missing":
        with closing(sqlite3.connect(make_cache(usual / "cache.db"))) as database, database:
            if cache == "replaced":
                (usual / "config").write_text('cache-file "`pick-one`"')
            elif cache == "empty":
                database.execute("DELETE FROM rss_feed")
            else:
                database.execute("UPDATE rss_feed SET rssurl = 'https://other.example/'")
    named = ["--cache", usual / "cache.db"] if "named" in cache else []
    result = cli("switch", "newsboat", usual / "urls", *flags, *named)
    assert (result.status, (usual / "urls").read_text()) == (2, A)
    assert "--cache" in result.err


def test_a_newsboat_that_has_never_run_has_nothing_to_lose(cli):
    Path("urls").write_text(A)
    assert cli("switch", "newsboat", "urls").err == ""
    assert Path("urls").read_text() != A


def test_a_cache_that_an_interruption_left_behind_is_still_its_own(usual, cli):
    before = make_cache(cache := usual / "cache.db").read_bytes()
    cli("switch", "newsboat", usual / "urls")
    cache.write_bytes(before)
    assert cli("switch", "newsboat", usual / "urls", "--undo").status == 0
    assert (usual / "urls").read_text() == A


def test_the_undo_that_remove_suggests_moves_only_that_feed(cli):
    cache = make_cache(Path("my cache.db"))
    Path("urls").write_text(f"{A}\nhttps://site.example/b?q=é")
    Path("config.toml").rename("my.toml")
    cli("switch", "newsboat", "urls", "--cache", cache, "-c", "my.toml")
    command = cli("remove", "a", "-c", "my.toml").out.rpartition("with: feedtrim ")[2]
    assert cli(*shlex.split(command)).status == 0
    assert Path("urls").read_text().split() == [A, "http://feeds.example/%C3%A9/b.xml"]
    assert cached(cache)[0][0] == A
