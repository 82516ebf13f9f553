import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.samples import ARTICLE, atom, post, rss

pytestmark = pytest.mark.skipif(not shutil.which("newsboat"), reason="needs newsboat")

BODY = f"<description>{ARTICLE}</description>"
LINK = '<link href="https://site.example/5"/>'
SOURCES = {
    "rss": rss(
        post("guid"),
        f"<link>https://site.example/2</link><pubDate>1 Jul 2024 10:00 EST</pubDate>{BODY}",
        f"<link>https://site.example/3</link><pubDate>2024-07-01 10:00\n</pubDate>{BODY}",
        f"<link>https://site.example/4</link><dc:date>2024-07-01T10:00:00+02:00</dc:date>{BODY}",
        f"<title>Only a title</title>{BODY}",
    ),
    "atom": atom(*(f"<id>urn:{n}</id>{LINK}<content>{ARTICLE}</content>" for n in range(3))),
}


def sql(statement, *values):
    with closing(sqlite3.connect("cache.db")) as connection, connection:
        return connection.execute(statement, values).fetchall()


def reload():
    Path.home().mkdir(parents=True, exist_ok=True)
    Path("config").touch()
    command = "newsboat -u urls -c cache.db -C config -x reload"
    subprocess.run(command.split(), check=True, capture_output=True)


@pytest.mark.parametrize("format", SOURCES)
def test_switching_keeps_entries_text_and_flags(format, server, configure, cli, tmp_path):
    def stored():
        rows = sql("SELECT guid, unread, content LIKE '%THE-END%' FROM rss_item ORDER BY id")
        return rows, {url for (url,) in sql("SELECT feedurl FROM rss_item")}

    Path("urls").write_text(old := f"{server.url}/feed")
    for body in (rss(post("no-longer-in-the-feed")), SOURCES[format]):
        server.routes["/feed"] = body
        reload()
    sql("UPDATE rss_item SET unread = id % 2")
    before, _ = stored()
    assert {(unread, is_whole) for _, unread, is_whole in before} == {(0, 1), (1, 1)}

    configure("words = 3", a=old)
    assert cli("switch", "newsboat", "urls").status == 0
    reload()
    assert stored() == (before, {(tmp_path / "public/a.xml").as_uri()})

    server.routes["/feed"] = rss(post("later"))
    cli("run", "--force")
    reload()
    [(content,)] = sql("SELECT content FROM rss_item WHERE guid = 'tag:later'")
    assert content.startswith("<p>word0 word1 word2…")

    cli("switch", "newsboat", "urls", "--undo")
    reload()
    assert stored() == ([*before, ("tag:later", 1, 1)], {old})


def test_ids_that_newsboat_misread_are_not_doubled(server, configure, cli):
    server.routes["/feed"] = rss(
        f"<link>https://site.example/1</link><guid>tag:1?a=1&b=2</guid>{BODY}",
        f"<link>https://site.example/2</link><guid>tag:2?a=1&amp;b=2</guid>{BODY}",
        f"<link>https://site.example/3?a=1&b=2</link><pubDate>1 Jul 2024 10:00 EST</pubDate>{BODY}",
    )
    Path("urls").write_text(old := f"{server.url}/feed")
    reload()
    sql("UPDATE rss_item SET unread = 0")
    configure(a=old)
    for flags in ([], ["--undo"]):
        assert "Moved a" in cli("switch", "newsboat", "urls", *flags).out
        reload()
        assert sql("SELECT unread FROM rss_item") == [(0,)] * 3


@pytest.mark.parametrize("line", ["exec:{} {}", "filter:{}:{}"])
def test_a_line_that_needs_no_config(line, server):
    server.routes["/feed"] = rss(post())
    command = f"{sys.executable} -m feedtrim trim --words 2"
    Path("urls").write_text('"' + line.format(command, f"{server.url}/feed") + '"\n')
    reload()
    assert sql("SELECT content FROM rss_item")[0][0].startswith("<p>word0 word1…</p>")
