"""A feed that was read, but could not be trimmed."""

from pathlib import Path

import pytest

from feedtrim.job import workers
from feedtrim.job.update import Update
from tests.loopback import reply
from tests.samples import post, rss

TOKEN = "Zx9Qw3Er7Ty1Ui5Op2As"
TELLING = reply(rss(post(f"Your key is {TOKEN}")), headers={"ETag": '"1"'})


@pytest.fixture
def url(site):
    site.routes["/"] = TELLING
    return f"{site.url}/?key={TOKEN}"


def last_validator(site):
    return site.seen[-1][1]["If-None-Match"]


def test_it_is_asked_for_changes_only_and_stays_failed(url, site, configure, cli, monkeypatch):
    configure(a=url)
    question = cli().err
    assert "private = true" in question
    monkeypatch.setattr(Update, "task", lambda self: pytest.fail("trimmed"))
    for _ in range(2):
        assert cli() == (1, "", question)
        assert last_validator(site) == '"1"'
    assert len(site.seen) == 3


def test_a_change_at_the_source_ends_the_hold(url, site, configure, cli):
    configure(a=url)
    cli()
    site.routes["/"] = reply(rss(post()), headers={"ETag": '"2"'})
    assert cli().status == cli().status == 0
    assert Path("public/a.xml").exists()


def test_going_back_to_the_options_that_worked_ends_the_hold(url, configure, cli):
    for keys, status in (("private = false", 0), ("", 1), ("private = false", 0)):
        configure(keys, a=url)
        assert cli().status == cli().status == status


def test_it_is_tried_again_after_a_day(url, site, configure, cli, wait):
    configure(a=url)
    cli()
    wait(25 * 3600)
    assert cli().status == 1
    assert last_validator(site) is None


@pytest.mark.parametrize(("product", "status"), [(workers._too_slow(), 1), (workers._DIED, 0)])
def test_the_time_limit_holds_a_feed_and_a_death_does_not(
    product, status, url, configure, cli, monkeypatch
):
    configure("private = false", a=url)
    with monkeypatch.context() as patch:
        patch.setattr(workers.Workers, "submit", lambda self, task, size, done: done(product))
        assert cli().status == 1
    assert cli().status == status


def test_a_merge_is_made_once_its_other_source_is_mended(url, site, configure, cli):
    site.routes["/other"] = reply(rss(post("Other")), headers={"ETag": '"3"'})
    configure(a=[url, f"{site.url}/other"])
    assert cli().status == 1
    site.routes["/"] = rss(post())
    assert cli().status == 0
    assert "Other" in Path("public/a.xml").read_text()
