"""Time, memory and threads."""

import os
import signal
import subprocess
import sys
import threading
import tracemalloc
from pathlib import Path

import pytest

from feedtrim.job import schedule, workers
from feedtrim.job.update import Update
from tests.job.test_processes import COMMAND, wait_for
from tests.loopback import BOMB, FAULTS, reply
from tests.samples import post, rss

FEED = rss(post())
ENDLESS = r"exclude = ['/^(\w+\s?)+: sponsored$/']"
ORDINARY = rss(post("An ordinary title of quite an ordinary length for a post these days!"))


def refuse(*arguments, **options):
    raise OSError(11, "Resource temporarily unavailable")


@pytest.fixture
def endless(configure):
    Path("slow.xml").write_bytes(ORDINARY)
    Path("fine.xml").write_bytes(FEED)
    configure(ENDLESS, slow="slow.xml", fine="fine.xml")


@pytest.mark.parametrize("way", ["forked", "spawned", "no process"])
def test_a_feed_that_takes_too_long_fails_alone(way, endless, cli, monkeypatch):
    monkeypatch.setattr(workers, "SECONDS_FOR_A_FEED", 1)
    monkeypatch.setattr(threading, "active_count", lambda: 1 if way == "forked" else 2)
    if way == "no process":
        monkeypatch.setattr(os, "posix_spawn", refuse)
    result = cli()
    assert result.status == 1 and result.err.startswith("feedtrim: slow: trimming took over 1 s")
    assert os.listdir("public") == ["fine.xml"]


def test_the_stated_limit_is_within_a_minute():
    assert workers.SECONDS_FOR_A_FEED < 60
    manual = Path(__file__).parents[2] / "docs/operating.md"
    assert f"{workers.SECONDS_FOR_A_FEED} seconds" in manual.read_text()


def test_others_go_ahead_of_a_stuck_feed(server, configure, cli, monkeypatch):
    def after_the_other_is_in_work(handler):
        in_work.wait(30)
        reply(FEED)(handler)

    def task(self, real=Update.task):
        in_work.set()
        return real(self)

    in_work = threading.Event()
    monkeypatch.setattr(Update, "task", task)
    monkeypatch.setattr(workers, "SECONDS_FOR_A_FEED", 5)
    monkeypatch.setattr(schedule, "_SECONDS_UNTIL_STUCK", 0)
    server.routes = {"/slow": ORDINARY, "/fine": after_the_other_is_in_work}
    configure(ENDLESS, slow=f"{server.url}/slow", fine=f"{server.url}/fine")
    ended = []
    monkeypatch.setattr("feedtrim.cli.reports.show_outcome", lambda each: ended.append(each.name))
    cli("-v")
    assert ended == ["fine", "slow"]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the time limit ends them")
def test_workers_end_with_their_parent(endless):
    with subprocess.Popen(COMMAND, stderr=subprocess.PIPE, start_new_session=True) as job:
        try:
            wait_for(Path("public/fine.xml").exists)
            job.kill()
            job.communicate(timeout=20)  # stderr stays open while any worker lives
        except BaseException:
            os.killpg(job.pid, signal.SIGKILL)
            raise
    assert os.listdir("public") == ["fine.xml"]


@pytest.mark.parametrize("room", [0, 1, 3])
def test_a_run_goes_on_with_fewer_threads(room, start_server, configure, cli, monkeypatch):
    def start(thread, real=threading.Thread.start):
        if threading.current_thread() is threading.main_thread():  # the servers keep theirs
            if sum(each.is_alive() for each in ours) >= room:
                raise RuntimeError("can't start new thread")
            ours.append(thread)
        real(thread)

    ours, servers = [], [start_server() for _ in range(3)]
    for server in servers:
        server.routes = {"/": FEED, "/drip": FAULTS["drip"][0]}
    urls = {f"f{number}": f"{servers[number % 3].url}/?{number}" for number in range(12)}
    configure("timeout = 1", drip=f"{servers[0].url}/drip", **urls)
    monkeypatch.setattr(threading.Thread, "start", start)
    assert cli().err.startswith("feedtrim: drip: timed out")
    assert len(os.listdir("public")) == 12
    assert cli("trim", servers[0].url).status == 0


def peak_memory(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_oversized_bodies_are_not_held_in_memory(start_server, configure, cli):
    servers = [start_server() for _ in range(8)]
    for server in servers:
        server.routes["/"] = reply(BOMB, headers={"Content-Encoding": "gzip"})
    configure('max_size = "20MB"', **{f"f{n}": server.url for n, server in enumerate(servers)})
    assert peak_memory(cli) < 15 * 1024**2
    assert "max_size" in cli("status").out


def test_large_feeds_are_loaded_only_as_there_is_room(start_server, configure, cli, monkeypatch):
    monkeypatch.setattr(schedule, "_MOST_BYTES_IN_WORK", 3 * 1024**2)
    servers, large = [start_server() for _ in range(16)], rss(post(), head=" " * 2 * 1024**2)
    for server in servers:
        server.routes["/"] = large
    configure(**{f"f{number}": server.url for number, server in enumerate(servers)})
    assert peak_memory(cli) < 14 * 1024**2
    assert len(os.listdir("public")) == 16


def test_no_room_for_a_download_is_never_quiet(site, configure, cli, monkeypatch):
    site.routes["/"] = FEED
    configure(top='alert_after = "1d"', a=site.url)
    cli()
    site.routes["/"] = rss(post(), head=" " * 1024**2)
    monkeypatch.setattr("tempfile.TemporaryFile", refuse)
    assert "cannot hold a download in state_dir" in cli().err


def test_one_small_change_needs_no_process_and_keeps_the_time_limit(configure, cli, monkeypatch):
    for name in "ab":
        Path(f"{name}.xml").write_bytes(rss(post("x")))
    configure(ENDLESS, a="a.xml", b="b.xml")
    cli()
    monkeypatch.setattr(workers, "SECONDS_FOR_A_FEED", 1)
    monkeypatch.setattr(workers.Workers, "grow_to", lambda *arguments: pytest.fail("hired"))
    Path("a.xml").write_bytes(ORDINARY)
    assert cli().err.startswith("feedtrim: a: trimming took over 1 s")
