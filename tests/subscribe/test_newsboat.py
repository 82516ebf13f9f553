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
SOURCES = {
    "rss": rss(
        post("guid"),
        f"<link>https://site.example/2</link><pubDate>1 Jul 2024 10:00 EST</pubDate>{BODY}",
        f"<link>https://site.example/3</link><pubDate>2024-07-01 10:00\n</pubDate>{BODY}",
        f"<link>https://site.example/4</link><dc:date>2024-07-01T10:00:00+02:00</dc:date>{BODY}",
        f"<title>Only a title</title>{BODY}",
    ),
    "atom": atom(*(f"<id>urn:{n}</id><content>{ARTICLE}</content>" for n in range(3))),
}


def sql(statement, *values):
    with closing(sqlite3.connect("cache.db")) as connection, connection:
        return connection.execute(statement, values).fetchall()


def reload(url):
    Path("urls").write_text(f'"{url}"\n')
    Path("settings").write_text("cleanup-on-quit no\n")
    command = "newsboat -u urls -c cache.db -C settings -x reload"
    subprocess.run(command.split(), check=True, capture_output=True)


@pytest.mark.parametrize("format", SOURCES)
def test_switching_keeps_entries_and_read_flags(format, server, configure, cli, tmp_path):
    Path.home().mkdir(parents=True)
    server.routes["/feed"] = SOURCES[format]
    reload(old := f"{server.url}/feed")
    sql("UPDATE rss_item SET unread = id % 2")
    before = sql("SELECT guid, unread FROM rss_item ORDER BY id")
    assert {unread for _, unread in before} == {0, 1}

    configure("words = 3", a=old)
    cli()
    reload(new := (tmp_path / "public/a.xml").as_uri())
    assert sql("SELECT guid, unread FROM rss_item ORDER BY id") == before
    for url, content in sql("SELECT feedurl, content FROM rss_item"):
        assert url == new
        assert content.removeprefix("<p>").startswith("word0 word1 word2…")


def test_filter_line(server):
    Path.home().mkdir(parents=True)
    server.routes["/feed"] = rss(post())
    reload(f"filter:{sys.executable} -m feedtrim trim --words 2:{server.url}/feed")
    assert sql("SELECT content FROM rss_item")[0][0].startswith("<p>word0 word1…</p>")
