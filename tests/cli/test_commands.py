import os
import pty
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from feedtrim import __version__, trim_feed
from feedtrim.cli import commands
from tests.samples import ROOT, post, rss, texts

FEED = rss(post())


def run(*arguments, given=b"", python=()):
    command = [sys.executable, *python, "-m", "feedtrim", *arguments]
    return subprocess.run(command, input=given, capture_output=True)


def test_the_example_config_runs(cli):
    shutil.copy(ROOT / "config.example.toml", ".")
    shutil.copytree(ROOT / "examples", "examples")
    assert cli("-c", "config.example.toml") == (0, "", "")
    assert len(texts(Path("public/garden.xml").read_bytes(), "item/description")) == 3
    assert cli("-c", "config.example.toml", "check").status == 0


def test_trim_from_a_pipe_a_file_and_a_url(server, cli):
    expected = trim_feed(FEED, words=3)
    assert run("trim", "--words", "3", given=FEED).stdout == expected
    Path("in.xml").write_bytes(FEED)
    server.routes["/"] = FEED
    for source in ("in.xml", server.url):
        assert cli("trim", source, "--words", 3).out.encode() == expected
    assert cli("trim", "in.xml", "--words", 3, "-o", "out.xml") == (0, "", "")
    assert Path("out.xml").read_bytes() == expected


def test_a_failed_trim_leaves_the_output(cli):
    Path("in.xml").write_bytes(FEED[:-20])
    Path("out.xml").write_text("old")
    assert cli("trim", "in.xml", "-o", "out.xml").status == 1
    assert Path("out.xml").read_text() == "old"


def test_excerpt():
    html = "<p>Low <a href=é>tide at</a> six\x1b</p>".encode()
    result = run("excerpt", "--words", "2", "--base-url", "https://s.example/", given=html)
    assert result.stdout.decode() == '<p>Low <a href="https://s.example/é">tide…</a></p>\n'


@pytest.mark.parametrize(
    "arguments",
    [
        "trim in.xml --words 1 --chars 1",
        "excerpt in.xml --words 0",
        "trim in.xml --remove >>",
        "-c missing.toml",
        "serve --every soon",
        "stauts",
    ],
)
def test_bad_usage_exits_2(arguments, cli):
    result = cli(*arguments.split())
    assert (result.status, result.out) == (2, "")


def test_a_config_mistake_comes_before_any_fetch(server, configure, cli):
    configure(a=server.url, b="ftp://site.example/")
    assert (cli().status, server.seen) == (2, [])


@pytest.mark.parametrize("name", commands.commands)
def test_help_has_an_example(name, cli):
    assert f"feedtrim {name}" in cli(name, "--help").out.partition("Example:")[2]


def test_a_terminal_gets_progress_and_a_summary(configure):
    Path("in.xml").write_bytes(FEED)
    configure(a="in.xml")
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "feedtrim"]
    subprocess.run(command, stdout=theirs, stderr=theirs, env=os.environ | {"TERM": "xterm"})
    os.close(theirs)
    shown = b""
    with suppress(OSError), open(ours, "rb", buffering=0) as terminal:
        while chunk := terminal.read(4096):
            shown += chunk
    assert b"Trimming" in shown
    assert b"1 updated, 0 unchanged, 0 failed" in shown


def test_commands_load_only_what_they_need(server, configure):
    def loaded(*arguments):
        log = run(*arguments, given=FEED, python=("-X", "importtime")).stderr.decode()
        modules = {line.rpartition("|")[2].strip() for line in log.splitlines()}
        return modules & {"feedparser", "feedgen", "lxml", "requests", "turbohtml"}

    server.routes["/"] = FEED
    configure(a=server.url)
    assert run("--version").stdout.decode() == f"feedtrim {__version__}\n"
    assert loaded("--version") == loaded("check") == set()
    assert loaded("trim") == {"feedparser", "feedgen", "lxml", "turbohtml"}
    assert "feedparser" in loaded("run")
    assert loaded("run") == {"requests"}
