"""Whose files they are: two configs, private feeds, pages, and feeds that have left."""

import json
import os
import re
import shutil
import threading
from pathlib import Path

import pytest

from feedtrim.config.load import load
from feedtrim.job.outputs import Outputs, is_written
from tests.loopback import reply
from tests.samples import attributes, post, rss, texts

FEED = rss(post())
TAGGED = reply(FEED, headers={"ETag": "1"})
OUTPUT = Path("public/a.xml")
PRIVATE = "private = true"


@pytest.fixture(autouse=True)
def served(site):
    site.routes = {"/": TAGGED, "/other": rss(post("other"))}


def files():
    return {path.name: path.read_bytes() for path in Path("public").iterdir()}


@pytest.mark.parametrize("keys", ["", PRIVATE])
@pytest.mark.parametrize("state", ["state", "its-own"])
def test_a_config_leaves_another_configs_files(keys, state, site, configure, cli):
    configure(keys, "index = true", a=site.url)
    cli()
    before = files()
    text = Path("config.toml").read_text().replace(site.url, f"{site.url}/other")
    Path("second.toml").write_text(text.replace('"state"', f'"{state}"'))
    result = cli("-c", "second.toml", "--force")
    assert result.status == 1 and "a: another config" in result.err
    second = load(Path("second.toml"))
    assert Outputs(second).remove_feed("a") == []
    assert files() == before


@pytest.mark.parametrize("keys", ["", PRIVATE])
def test_a_moved_config_takes_its_files_back(keys, site, configure, cli):
    configure(keys, "index = true", a=site.url)
    cli()
    before = files()
    Path("config.toml").rename("moved.toml")
    assert "--take-over" in cli("-c", "moved.toml").err
    assert cli("-c", "moved.toml", "--take-over", "--dry-run").status == 0
    assert files() == before
    assert cli("-c", "moved.toml", "--take-over") == cli("-c", "moved.toml") == (0, "", "")
    assert files().keys() == before.keys()


def test_a_config_that_moves_with_its_output_needs_nothing(site, configure, cli):
    configure(a=site.url)
    cli()
    Path("new").mkdir()
    for name in ("config.toml", "public"):
        shutil.move(name, "new")
    assert cli("-c", "new/config.toml") == (0, "", "")


def test_a_config_from_a_pipe_is_known_by_its_state_dir(site, cli, tmp_path):
    text = f"state_dir = '{tmp_path}/state'\n[feeds.a]\nurl = '{site.url}'"
    for pipe in (Path("one"), Path("two")):
        os.mkfifo(pipe)
        threading.Thread(target=pipe.write_text, args=(text,), daemon=True).start()
        assert cli("-c", pipe) == (0, "", "")


def test_a_private_name_is_random_and_outlasts_state_file_and_token(site, configure, cli):
    top = 'base_url = "https://f.example/"'
    configure(PRIVATE, top, a=site.url)
    assert cli("status", "--urls").out == ""
    cli()
    [name] = files()
    assert re.fullmatch(r"a\.[0-9a-f]{32}\.xml", name)
    assert attributes(files()[name], "atom:link")[0]["href"] == f"https://f.example/{name}"
    for loss in (
        lambda: shutil.rmtree("state"),
        lambda: shutil.rmtree("public"),
        lambda: configure(PRIVATE, top, a=f"{site.url}/?token=new"),
    ):
        loss()
        assert cli("status", "--urls").out.endswith(f"\thttps://f.example/{name}\n")
        assert cli().status == 0 and list(files()) == [name]
    shutil.rmtree("state")
    shutil.rmtree("public")
    cli()
    assert name not in files()


def test_turning_private_leaves_no_copy_even_if_the_source_is_down(site, configure, cli):
    configure("", "index = true", a=site.url)
    cli()
    good = OUTPUT.read_bytes()
    site.routes.clear()
    configure(PRIVATE, "index = true", a=site.url)
    cli("--dry-run")
    assert OUTPUT.exists()
    result = cli()
    [name] = files().keys() - {"index.html", "feeds.opml"}
    assert name != "a.xml" and files()[name] == good
    assert name[2:-4] not in result.err + str(files().values())


def test_turning_public_keeps_the_private_file_until_the_other_is_written(site, configure, cli):
    configure(PRIVATE, a=site.url)
    cli()
    before = files()
    configure(a=f"{site.url}/missing")
    cli()
    assert files() == before
    configure(a=site.url)
    cli()
    assert list(files()) == ["a.xml"]


def test_a_write_error_does_not_name_a_private_file(site, configure, cli, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    configure(PRIVATE, a=site.url)
    message = cli().err
    assert "No space" in message and not re.search("[0-9a-f]{32}", message)


def test_a_page_comes_and_goes_with_index_despite_304(site, configure, cli):
    for top, expected in (("", False), ("index = true", True), ("", False), ("index = true", True)):
        configure(top=top, a=site.url, index=site.url)
        assert cli() == (0, "", "")
        assert ("a.html" in files(), "index_.html" in files()) == (expected, expected)
    assert b"word1" in files()["a.html"]
    cli()
    assert site.seen[-1][1]["If-None-Match"] == "1"


def test_a_strangers_page_stays_and_the_feed_goes_on(site, configure, cli):
    Path("public").mkdir()
    Path("public/a.html").write_text("mine")
    configure(top="index = true", a=site.url)
    assert "a.html was not written by feedtrim" in cli().err
    assert texts(OUTPUT.read_bytes(), "guid") == ["tag:one"]
    assert cli().status == 1 and site.seen[-1][1]["If-None-Match"] == "1"
    configure(a=site.url)
    assert cli().status == 0 and files()["a.html"] == b"mine"


@pytest.mark.parametrize("keys", ["", PRIVATE])
@pytest.mark.parametrize("state_is_lost", [True, False])
def test_a_file_whose_feed_has_left_is_reported(keys, state_is_lost, site, configure, cli):
    configure(keys, a=site.url, b=site.url)
    cli()
    configure(keys, b=site.url)
    if state_is_lost:
        shutil.rmtree("state")
    first = cli()
    assert first.status == 0 and first.err.startswith("feedtrim: a: no longer in the config")
    assert cli().err == ""
    status = cli("status", "--json")
    assert (status.err, len(json.loads(status.out))) == (first.err, 1)
    assert len(Outputs(load(Path("config.toml"))).remove_feed("a")) == 1
    assert cli("status").err == "" and len(files()) == 1


def test_only_what_the_job_wrote_is_listed(site, configure, cli):
    configure(top="index = true", a=site.url)
    cli()
    Path("public/config.toml~").write_text("secret")
    cli("trim", site.url, "-o", "public/by-hand.xml")
    config = load(Path("config.toml"))
    names = ["a.html", "a.xml", "feeds.opml", "index.html"]
    assert [name for name in sorted(files()) if is_written(config, Path("public", name))] == names


def test_taking_over_leaves_another_configs_index(site, configure, cli):
    configure(top="index = true", a=site.url)
    cli()
    before = files()
    Path("second.toml").write_text(f"[feeds.z]\nurl = '{site.url}'")
    assert cli("-c", "second.toml", "--take-over").status == 0
    assert files() == before | {"z.xml": files()["z.xml"]}


def test_turning_index_off_removes_the_page_of_a_feed_that_has_left(site, configure, cli):
    configure(top="index = true", a=site.url, b=site.url)
    cli()
    Path("public/mine.html").write_text("mine")
    configure(a=site.url)
    cli()
    assert sorted(files()) == ["a.xml", "b.xml", "mine.html"]
