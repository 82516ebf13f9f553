import json
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from feedtrim.config.load import load
from feedtrim.job import work
from feedtrim.job.outputs import is_written
from feedtrim.job.state import FORMAT_VERSION, State
from tests.loopback import reply
from tests.samples import post, rss, texts

RELEASE = Path(__file__).parent / "release_0_1_0"
STATE = Path("state/state.sqlite3")
LAST_RUN = 1_760_003_600


def query(statement):
    with closing(sqlite3.connect(STATE)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def released(monkeypatch):
    """The folder as 0.1.0 left it, an hour later."""
    shutil.copytree(RELEASE, ".", dirs_exist_ok=True)
    STATE.parent.mkdir()
    with closing(sqlite3.connect(STATE)) as connection:
        connection.executescript(Path("state.sql").read_text())
    monkeypatch.setattr(time, "time", lambda: LAST_RUN + 3600)


def test_migration_keeps_every_value(released):
    records, bodies = query("SELECT * FROM feeds"), query("SELECT * FROM bodies")
    assert (len(records), len(bodies), query("PRAGMA user_version")) == (5, 2, [(1,)])
    with closing(State(STATE.parent)) as state:
        for name, record in state.feeds.items():
            state.put(name, record)
        state.save()
    assert query("PRAGMA user_version") == [(FORMAT_VERSION,)]
    with closing(State(STATE.parent)) as state:
        for name, text in records:
            old, new = json.loads(text), state.feeds[name]
            for key, source in old.pop("sources").items():
                assert {field: getattr(new.sources[key], field) for field in source} == source
            assert {field: getattr(new, field) for field in old} == old
        for name, key, *body in bodies:
            assert list(state.body(name, key)) == body


def test_status_reads_the_old_format_and_leaves_it(released, cli):
    before = STATE.read_bytes()
    feeds = {feed["name"]: feed for feed in json.loads(cli("status", "--json").out)}
    assert [feed["health"] for feed in feeds.values()] == ["ok"] * 3 + ["failing"] * 2
    assert feeds["moved"]["moved_to"] == ["http://feeds.example/new"]
    assert feeds["moved"]["last_run"] == "2025-10-09T09:53:20+00:00"
    assert STATE.read_bytes() == before
    assert is_written(load(Path("config.toml")), Path("public/moved.xml"))


def test_the_first_run_after_an_upgrade_carries_on(released, site, cli):
    dated = texts(Path("public/undated.xml").read_bytes(), "atom:entry/atom:updated")
    site.routes = {
        "/undated": rss("<title>edited</title><guid>tag:undated</guid>"),
        "/north": rss(post()),
        "/south": reply(status=500),
    }
    quiet = cli("run", "undated", "planet", "busy")
    assert quiet == (0, "", "")
    assert {path for path, _ in site.seen} == set(site.routes)
    undated = Path("public/undated.xml").read_bytes()
    assert texts(undated, "atom:entry/atom:title") == ["edited"]
    assert texts(undated, "atom:entry/atom:updated") == dated
    assert texts(Path("public/planet.xml").read_bytes(), "guid") == ["tag:one", "tag:south"]


def test_an_old_output_whose_feed_has_left_is_reported(released, configure, cli):
    configure(new="new.xml")
    assert cli().err.count("no longer in the config") == 5
    assert cli("status").err.count("no longer in the config") == 5


def test_memory_is_handed_back_and_loaded_only_to_trim(site, configure, cli, monkeypatch):
    def trim(feeds, options, setting, real=work.trim):
        return real(feeds, options, setting)._replace(memory=setting.memory + b"+")

    monkeypatch.setattr(work, "trim", trim)
    monkeypatch.setattr("feedtrim.job.workers.Workers._hire", lambda self: None)
    configure(a=site.url)
    for name in ("one", "two"):
        site.routes["/"] = rss(post(name))
        cli()
    assert query("SELECT memory FROM memories") == [(b"++",)]
    monkeypatch.setattr(State, "memory", lambda *arguments: pytest.fail("loaded"))
    assert cli().status == 0


def test_bodies_are_kept_only_while_they_are_needed(site, configure, cli):
    site.routes["/"] = rss(post())
    x, y = f"{site.url}/?x", f"{site.url}/?y"
    for urls, count in (([x, y], 2), ([x], 1), (x, 0)):
        configure(a=urls)
        cli()
        assert len(query("SELECT source FROM bodies")) == count


def test_a_damaged_stored_body_is_fetched_again(site, configure, cli):
    tagged = reply(rss(post("x")), headers={"ETag": "1"})
    site.routes = {"/x": tagged, "/y": rss(post("y"))}
    configure(a=[f"{site.url}/x", f"{site.url}/y"])
    cli()
    query("UPDATE bodies SET body = x'00'")
    site.routes["/y"] = rss(post("z"))
    assert cli().status == cli().status == 0
    assert [headers["If-None-Match"] for path, headers in site.seen if path == "/x"] == [
        None,
        "1",
        None,
    ]
    assert texts(Path("public/a.xml").read_bytes(), "item/title") == ["x", "z"]


def test_a_memory_of_the_wrong_type_counts_as_forgotten(site, configure, cli):
    configure(a=site.url)
    site.routes["/"] = rss(post("one"))
    cli()
    query("UPDATE memories SET memory = 'text'")
    site.routes["/"] = rss(post("two"))
    assert cli().status == 0
    assert texts(Path("public/a.xml").read_bytes(), "item/title") == ["two"]
