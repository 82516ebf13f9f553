"""Real processes: signals, the lock, and workers."""

import os
import random
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from queue import SimpleQueue

import pytest

from feedtrim import trim_feed
from feedtrim.config.load import load
from feedtrim.fetch.download import Download
from feedtrim.job.task import Task
from feedtrim.job.workers import Workers
from tests.loopback import hang
from tests.samples import post, rss

COMMAND = [sys.executable, "-m", "feedtrim"]


def unmarked(output):
    return re.sub(rb"<!-- config \w+ -->", b"", output)


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.001)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_stops_the_run_and_frees_the_lock(number, server, configure, cli):
    server.routes["/"] = hang
    configure(a=server.url)
    with subprocess.Popen(COMMAND, stderr=subprocess.PIPE) as job:
        wait_for(lambda: server.seen)
        assert cli().status == 3
        job.send_signal(number)
        assert job.communicate(timeout=10)[1] == b""
    assert job.returncode == (-number if number == signal.SIGKILL else 128 + number)
    server.routes["/"] = rss()
    assert cli().status == 0


def test_kills_at_random_moments_leave_no_broken_file(configure, cli):
    """Set KILLS for a longer trial."""
    names = [f"f{number}" for number in range(15)]
    configure(**dict.fromkeys(names, "source.xml"))
    whole = set()

    def change_source(version):
        Path("source.xml").write_bytes(feed := rss(*[post(f"v{version}")] * 10))
        whole.add(trimmed := trim_feed(feed))
        return trimmed

    def outputs():
        return {unmarked(Path(f"public/{name}.xml").read_bytes()) for name in names}

    change_source("first")
    cli()
    moments = random.Random(1)
    for version in range(int(os.environ.get("KILLS", 12))):
        change_source(version)
        before = os.stat("public").st_mtime_ns
        with subprocess.Popen(COMMAND) as job:
            if version % 3:  # most kills fall while files are being written
                wait_for(lambda before=before: os.stat("public").st_mtime_ns != before)
            time.sleep(moments.uniform(0, 0.05 if version % 3 else 0.3))
            job.kill()
        assert outputs() <= whole
    Path("public/.f0.xml.0123abcd.feedtrim-tmp").touch()
    last = change_source("last")
    assert cli() == (0, "", "")
    assert outputs() == {last}
    assert len(os.listdir("public")) == len(names)


class Fatal:
    """Ends the process that unpickles it."""

    def __reduce__(self):
        return os._exit, (1,)


def test_a_worker_that_dies_fails_only_its_feed(configure):
    configure(a="a.xml")
    good = Task(load(Path("config.toml")).feeds[0], 0, {0: Download(rss(post()))})
    events, products = SimpleQueue(), []
    workers = Workers(events.put)
    workers.grow_to(1)
    for task in (good, good._replace(now=Fatal()), good):
        workers.submit(task, 0, products.append)
        events.get(timeout=30)()
    workers.stop()
    first, second, third = products
    assert first.made.data == third.made.data == trim_feed(rss(post()))
    assert "died" in second.error


def test_local_feeds_do_not_load_requests(configure):
    Path("in.xml").write_bytes(rss(post()))
    configure(a="in.xml")
    command = [sys.executable, "-X", "importtime", "-m", "feedtrim"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "feedtrim.job.downloads" in log and "urllib3" not in log


def test_a_signal_sets_the_status_even_if_a_library_turns_it_into_an_error(configure):
    """Python 3.11 does so with whatever is raised while a class is being made."""
    configure(a="a.xml")
    program = """if True:
        import signal, feedtrim.cli, feedtrim.job.run
        def run(*arguments, **options):
            try:
                signal.raise_signal(signal.SIGINT)
            except BaseException as error:
                raise RuntimeError from error
        feedtrim.job.run.run = run
        feedtrim.cli.main([])
    """
    done = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


def test_a_signal_during_a_fork_stops_the_run(configure):
    Path("a.xml").write_bytes(rss(post()))
    configure(a="a.xml")
    program = """if True:
        import os, signal, feedtrim.cli
        os.register_at_fork(before=lambda: signal.raise_signal(signal.SIGINT))
        feedtrim.cli.main([])
    """
    done = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (done.returncode, done.stderr, Path("public").exists()) == (130, b"", False)
