import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.samples import ROOT, attributes, post, rss

FEED = rss(post("An ordinary title of quite a few words that is not an advert"))


@pytest.fixture(autouse=True)
def feed_file(isolated):
    Path("feed.xml").write_bytes(FEED)


@pytest.mark.parametrize("output", ["feed.xml", "./sub/../feed.xml", "soft.xml", "hard.xml"])
def test_trim_never_overwrites_its_source(cli, output):
    os.mkdir("sub")
    os.symlink("feed.xml", "soft.xml")
    os.link("feed.xml", "hard.xml")
    status, _, err = cli("trim", "feed.xml", "-o", output)
    assert (status, Path(output).read_bytes()) == (2, FEED)
    assert "own source" in err


@pytest.mark.parametrize("redirection", ["-o feed.xml < feed.xml", "feed.xml >> feed.xml"])
def test_nor_when_the_shell_opens_it(redirection):
    result = subprocess.run(
        f"'{sys.executable}' -m feedtrim trim {redirection}",
        shell=True,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
    )
    assert (result.returncode, Path("feed.xml").read_bytes()) == (2, FEED)


def test_another_file_is_replaced(cli):
    Path("copy.xml").write_bytes(FEED)
    assert cli("trim", "feed.xml", "-o", "copy.xml").status == 0
    assert b"THE-END" not in Path("copy.xml").read_bytes()


def test_a_runaway_pattern_ends(cli, monkeypatch):
    monkeypatch.setattr("feedtrim.job.alarm.SECONDS_FOR_A_FEED", 0.5)
    status, out, err = cli("trim", "feed.xml", "--exclude", r"/^(\w+\s?)+: sponsored$/")
    assert (status, out) == (1, "")
    assert "took over 0.5 seconds" in err


def test_a_comma_in_a_flags_pattern_is_ambiguous(cli):
    status, _, err = cli("trim", "feed.xml", "--include", "a, b")
    assert status == 2
    assert "repeat the flag" in err


def test_self_url(cli):
    out = cli("trim", "feed.xml", "--self-url", "https://site.example/short.xml").out
    [link] = attributes(out.encode(), "atom:link")
    assert (link["rel"], link["href"]) == ("self", "https://site.example/short.xml")
    assert cli("trim", "feed.xml", "--self-url", "short.xml").status == 2


@pytest.mark.parametrize("source", ["a", "./a.xml"])
def test_a_preview_never_replaces_the_config(source, configure, cli):
    Path("a.xml").write_bytes(rss(post()))
    configure(a="a.xml")
    Path("link").symlink_to("config.toml")
    assert "is the config" in cli("preview", source, "-o", "link").err
    assert cli("check").status == 0
