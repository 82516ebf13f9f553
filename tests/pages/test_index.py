from datetime import datetime
from pathlib import Path

import pytest

from tests.job.test_processes import wait_for
from tests.samples import attributes, post, rss

TOP = 'index = true\nbase_url = "https://feeds.example/x"'


def subscriptions():
    outlines = attributes(Path("public/feeds.opml").read_bytes(), "outline")
    return [outline["xmlUrl"] for outline in outlines]


def files():
    return sorted(path.name for path in Path("public").glob("[!.]*"))


@pytest.fixture
def troubled(server, configure, cli):
    """One feed works, one has broken, one never worked, and a planet has lost a source."""
    names = ("fine", "broken", "never")
    server.routes = {f"/{n}-path": rss(post(n)).replace(b"Site", n.encode()) for n in names[:2]}
    urls = {name: f"{server.url}/{name}-path" for name in names}
    configure(
        top=TOP,
        fine=urls["fine"],
        planet=[urls["fine"], urls["broken"]],
        **{name: urls[name] for name in names[1:]},
    )
    cli()
    del server.routes["/broken-path"]
    cli()


def test_failing_feeds_come_first_with_a_time_and_a_cause(troubled, browser):
    browser.open("public/index.html")
    assert browser.texts("h2") == ["broken", "never", "planet", "fine"]
    broken, never, planet, fine = browser.all("li")
    assert "Failing since" in broken.text and "404" in broken.text and "last good" in broken.text
    assert "1 of 2 sources failing since" in planet.text and "still update" in planet.text
    assert "Checked" in fine.text and "1 entry" in fine.text
    assert not never.find_elements("css selector", "a")


def test_addresses_are_whole_and_only_of_feeds_that_exist(troubled, browser):
    expected = {f"https://feeds.example/x/{name}.xml" for name in ("fine", "broken", "planet")}
    browser.open("public/index.html")
    assert set(browser.texts(".address")) == set(subscriptions()) == expected


def test_no_source_is_named(troubled):
    for name in ("index.html", "feeds.opml"):
        text = Path("public", name).read_text()
        assert "127.0.0.1" not in text and "-path" not in text


def test_the_page_speaks_only_of_the_last_run(troubled, browser):
    browser.open("public/index.html")
    ran = datetime.fromisoformat(browser.one(".run time").get_attribute("datetime"))
    assert f"last ran on {ran.day} {ran:%b %Y, %H:%M} UTC" in browser.one(".run").text
    for health in browser.all(".health"):
        assert health.find_elements("css selector", "time")


def test_a_private_feed_is_on_no_page(configure, cli):
    Path("in.xml").write_bytes(rss(post()))
    configure(top=TOP, diary="in.xml")
    cli()
    configure("private = true", TOP, diary="in.xml")
    cli()
    feed, *others = files()
    assert feed.startswith("diary.") and others == ["feeds.opml", "index.html"]
    for name in others:
        text = Path("public", name).read_text()
        assert "diary" not in text and "Site" not in text


def test_a_feed_held_for_its_token_has_no_page(server, configure, cli):
    server.routes["/"] = rss(post("one?token=k3J9x7Qm2ZpL"))
    configure(top=TOP, diary=f"{server.url}/?token=k3J9x7Qm2ZpL")
    assert "private = true" in cli().err
    assert files() == ["feeds.opml", "index.html"]
    assert "k3J9" not in Path("public/index.html").read_text()


def test_pages_come_and_go_with_the_option(configure, cli):
    Path("in.xml").write_bytes(rss(post()))
    pages = ["a.html", "a.xml", "feeds.opml", "index.html"]
    for top, expected in (("", ["a.xml"]), (TOP, pages), ("", ["a.xml"])):
        configure(top=top, a="in.xml")
        assert cli().status == 0
        assert files() == expected
    Path("public/index.html").write_text("My home page")
    assert cli().status == 0
    assert Path("public/index.html").read_text() == "My home page"


def test_under_serve_it_needs_no_base_url_and_the_opml_downloads(
    configure, cli, serve, browser, tmp_path
):
    Path("in.xml").write_bytes(rss(post()))
    configure(top="index = true", **{'"a é#"': "in.xml"})
    cli()
    site = serve()
    address = f"{site.url}/a%20%C3%A9%23.xml"
    browser.open(site.url)
    assert browser.texts(".address") == [address]
    assert site.get(address.removeprefix(site.url)).status == 200
    where = {"behavior": "allow", "downloadPath": str(tmp_path)}
    browser.driver.execute_cdp_cmd("Browser.setDownloadBehavior", where)
    browser.one(".button").click()
    wait_for(lambda: Path("feeds.opml").exists() and Path("feeds.opml").stat().st_size)
    assert attributes(Path("feeds.opml").read_bytes(), "outline")[0]["xmlUrl"] == address
    browser.one("h2 a").click()
    assert browser.one("body > header .button").get_attribute("href") == address
