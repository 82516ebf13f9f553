"""What is the same for every reader."""

import re
import threading
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from feedtrim.job.lock import locked
from feedtrim.subscribe.moves import Moves
from tests.samples import post, rss, texts

A, B, SHORT, DEAD = (f"https://site.example/{name}" for name in ("a", "b", "short", "dead"))
TOP = 'base_url = "http://feeds.example/"'
OURS = "http://feeds.example/{}.xml".format


@pytest.fixture(autouse=True)
def sources(web):
    future = post("future", more="<pubDate>1 Jan 2099 00:00 GMT</pubDate>")
    web.get(A, rss(post(), future))
    web.get(B, rss(post()))
    web.get(SHORT, rss(post(html="A few words.")))
    web.get(DEAD, status=404)


@pytest.fixture
def switch(cli):
    def run(*flags, urls=()):
        if urls:
            Path("urls").write_text("\n".join(urls))
        return cli("switch", "newsboat", "urls", *flags)

    return run


def subscribed():
    return Path("urls").read_text().split()


def whole(name):
    bodies = texts(Path(f"public/{name}.xml").read_bytes(), "item/description")
    return ["THE-END" in body for body in bodies]


def backdate():
    text = Path("config.toml").read_text()
    Path("config.toml").write_text(re.sub("cut_from = .*", "cut_from = 2020-01-01", text))


def test_what_moves_and_what_is_named(configure, switch, tables):
    configure(top=TOP, a=A, unsubscribed=B, short=SHORT, dead=DEAD)
    result = switch(urls=[A, SHORT, DEAD])
    assert subscribed() == [OURS("a"), SHORT, DEAD]
    assert [name for name, table in tables().items() if "cut_from" in table] == ["a"]
    assert abs(tables()["a"]["cut_from"] - datetime.now(UTC)) < timedelta(hours=1)
    assert "Left alone: short: trimming would hardly shorten" in result.out
    assert "Left alone: unsubscribed: the reader has no subscription" in result.out
    assert "not moved: dead: HTTP 404" in result.err
    assert result.status == 1


def test_only_later_posts_are_cut(configure, switch, cli, web):
    configure(top=TOP, a=A)
    switch(urls=[A])
    assert whole("a") == [True, True]
    web.replace("GET", A, rss(post("new"), post()))
    cli("run", "--force")
    assert whole("a") == [False, True]


def test_a_file_that_was_cut_before_is_never_moved_to(configure, switch, cli, web, tables):
    configure(top=TOP + '\nalert_after = "1d"', a=A)
    cli()
    web.replace("GET", A, status=503)
    assert switch("--feed", "a", urls=[A]).status == 1
    assert (subscribed(), tables()) == ([A], {"a": {"url": A}})


def test_a_named_feed_is_asked_for_at_once(configure, switch, cli, web):
    configure(top=TOP, a=A)
    web.replace("GET", A, status=429, headers={"Retry-After": "3600"})
    cli()
    web.replace("GET", A, rss(post()))
    switch("--feed", "a", urls=[A])
    assert subscribed() == [OURS("a")]


def test_it_waits_for_a_run_that_is_under_way(configure, switch):
    configure(top=TOP, a=A)
    has_begun = threading.Event()

    def run():
        with locked(Path("state/lock")):
            has_begun.set()
            time.sleep(0.5)

    threading.Thread(target=run).start()
    has_begun.wait()
    assert switch(urls=[A]).status == 0


def test_naming_a_feed_or_filtering_it_moves_a_short_one(configure, switch):
    configure(top=TOP, a=A, short=SHORT)
    switch("--feed", "short", urls=[A, SHORT])
    assert subscribed() == [A, OURS("short")]
    assert "did you mean 'short'" in switch("--feed", "shrot").err
    switch("--undo")
    configure('exclude = ["advert"]', top=TOP, short=SHORT)
    switch()
    assert subscribed() == [A, OURS("short")]


def test_switching_again_after_an_undo_takes_a_new_date(configure, switch, tables):
    configure(top=TOP, a=A, b=B)
    switch(urls=[A, B])
    backdate()
    switch("--undo", "--feed", "a")
    assert subscribed() == [A, OURS("b")]
    switch()
    assert [table["cut_from"].year > 2020 for table in tables().values()] == [True, False]


def test_cut_all(configure, switch, tables):
    configure("cut_from = 2020-01-01", top=TOP, a=A)
    switch("--cut-all", urls=[A])
    assert (tables(), whole("a")) == ({"a": {"url": A}}, [False, False])


def test_cut_all_spares_what_another_reader_holds(configure, switch, cli):
    configure(top=TOP, a=A)
    cli("switch", "manual")
    switch("--cut-all", urls=[A])
    assert whole("a") == [True, True]


def test_a_dry_run_writes_nothing(configure, switch, tmp_path):
    def files():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    configure(top=TOP, a=A, short=SHORT)
    switch("--undo", "--dry-run", urls=[A, SHORT])
    before = files()
    out = switch("--dry-run").out
    assert ("Would move a\n" in out, "Left alone: short" in out, files()) == (True, True, before)
    switch()
    before = files()
    assert "Would move a back" in switch("--undo", "--dry-run").out
    assert files() == before


@pytest.mark.parametrize(
    ("keys", "urls", "reason"),
    [
        ("", {"a": [A, B]}, "a merge is a new feed"),
        ("", {"a": A, "twin": A}, "another feed has the same url"),
        ('format = "atom"', {"a": A}, "show entries twice"),
        ("", {"a": A.replace("//", "//you:pw@")}, "no subscription"),
    ],
)
def test_a_doubtful_match_stays(keys, urls, reason, configure, switch):
    configure(keys, top=TOP, **urls)
    assert reason in switch(urls=[mine := A.replace("//", "//me:pw@")]).out
    assert subscribed() == [mine]


def test_a_private_feed_moves_to_its_real_file(configure, switch, monkeypatch):
    monkeypatch.setenv("NAME", "a")
    configure("private = true", a="https://site.example/${NAME}")
    switch(urls=[A])
    [file] = Path("public").glob("*.xml")
    assert (subscribed(), file.name == "a.xml") == ([file.absolute().as_uri()], False)


def test_manual_prints_pairs_and_nothing_else(configure, cli, tables):
    configure(top=TOP, a=A.replace("//", "//me:pw@"), short=SHORT)
    assert cli("switch", "manual", "--dry-run").out == f"(dry run)\t{A}\t{OURS('a')}\n"
    assert cli("switch", "manual").out == f"{A}\t{OURS('a')}\n"
    backdate()
    assert cli("switch", "manual").out == f"{A}\t{OURS('a')}\n"
    assert tables()["a"]["cut_from"].year == 2020
    for _ in range(2):
        assert cli("switch", "manual", "--undo").out == f"{OURS('a')}\t{A}\n"
    assert "cut_from" in tables()["a"]  # the reader has not moved back yet


def test_manual_cannot_know_whether_a_list_with_a_wrong_base_url_was_used(configure, cli):
    configure(top=TOP, a=A)
    cli("switch", "manual")
    Path("config.toml").write_text(Path("config.toml").read_text().replace("feeds.ex", "new.ex"))
    new = "http://new.example/a.xml"
    for _ in range(2):
        assert cli("switch", "manual").out == f"{A}\t{new}\n{OURS('a')}\t{new}\n"


def test_manual_after_starting_the_config_afresh(configure, cli):
    for _ in range(2):
        configure(top=TOP, a=A)
        cli()
        cli("switch", "manual")
    assert whole("a") == [True, True]


@pytest.mark.parametrize("text", ["{", '{"version": 2, "moves": []}', "[]"])
def test_moves_that_cannot_be_read_are_not_overwritten(text, configure, switch):
    configure(top=TOP, a=A)
    path = Moves().path
    path.parent.mkdir(parents=True)
    path.write_text(text)
    assert str(path) in switch(urls=[A]).err
    assert (path.read_text(), subscribed()) == (text, [A])


def test_a_second_reader_is_told_that_cut_from_moves(configure, switch, cli):
    configure(top=TOP, a=A)
    assert "cut_from" not in switch(urls=[A]).out
    backdate()
    result = cli("switch", "manual")
    assert "Note: a: cut_from moves forward" in result.err
    assert result.out == f"{A}\t{OURS('a')}\n"
