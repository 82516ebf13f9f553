"""A feed's own page, as the job writes it."""

from pathlib import Path

import pytest
from selenium.webdriver import Keys

from feedtrim.feeds.model import Entry, Feed, Source
from feedtrim.pages.feed import feed_page
from tests.pages.pictures import DRAWING
from tests.samples import ARTICLE, atom, post, rss


def dated(name, day, more=""):
    return post(name, more=f"<pubDate>{day} Nov 2025 09:00:00 +0000</pubDate>{more}")


@pytest.fixture
def publish(configure, cli):
    def run(feed, keys="", top="", name="a"):
        Path("in.xml").write_bytes(feed)
        configure(keys, f"index = true\n{top}", **{name: "in.xml"})
        assert cli().status == 0

    return run


def test_shows_excerpts_and_announces_the_feed(publish, browser):
    feed = rss(dated("one", 14, "<dc:creator>Ann</dc:creator>"))
    publish(feed, "words = 3", 'base_url = "https://feeds.example/x"')
    browser.open("public/a.html")
    assert browser.texts("h1, h2, .byline") == ["Site", "one", "Ann · 14 Nov 2025"]
    assert browser.one(".text").text == "word0 word1 word2…\nRead more"
    assert browser.one("h2 a").get_attribute("href") == "https://site.example/one"
    (announced,) = browser.all("link[rel=alternate][type='application/rss+xml']")
    for link in (announced, browser.one("body > header .button")):
        assert link.get_attribute("href") == "https://feeds.example/x/a.xml"


def test_a_planet_credits_and_lists_its_sources(configure, cli, browser):
    Path("1.xml").write_bytes(rss(dated("old", 1)))
    Path("2.xml").write_bytes(rss(dated("new", 2)).replace(b"Site", b"Next door"))
    configure(top="index = true", planet=["1.xml", "2.xml"])
    cli()
    browser.open("public/planet.html")
    assert browser.texts("article h2") == ["new", "old"]
    assert browser.texts(".byline") == ["Next door · 2 Nov 2025", "Site · 1 Nov 2025"]
    assert browser.texts("aside a") == ["Next door", "Site"]


def test_cut_from_does_not_bring_the_body_to_the_page(publish):
    html = f"<script>alert(1)</script><p>{ARTICLE}</p>"
    publish(rss(post(html=html, more="<dc:date>2020-01-01</dc:date>")), "cut_from = 2021-01-01")
    feed, page = (Path("public", name).read_text() for name in ("a.xml", "a.html"))
    assert "THE-END" in feed and "word1" in page
    assert "THE-END" not in page and "alert" not in page


@pytest.mark.parametrize("name", ["index", "Index", "feeds"])
def test_a_feed_may_have_the_name_of_an_index_file(name, publish, browser):
    publish(rss(post()), name=name)
    assert len({path.name.lower() for path in Path("public").glob("[!.]*")}) == 4
    browser.open("public/index.html")
    browser.one("h2 a").click()
    assert browser.texts("h1, h2") == ["Site", "one"]
    browser.one("body > footer a").click()
    assert browser.one("h1").text == "Trimmed feeds"


def test_an_unchanged_feed_is_not_rendered_again(publish):
    publish(rss(post()))
    page = Path("public/a.html")
    page.write_text(page.read_text() + "untouched")
    publish(rss(post()))
    assert page.read_text().endswith("untouched")
    publish(rss(post("two")))
    assert not page.read_text().endswith("untouched")


def test_right_to_left_follows_the_language_and_code_does_not(publish, browser):
    html = "<p>Linux <code>ls -l</code> שלום</p><pre>make();</pre>"
    publish(rss(post(html=html), head="<language>he</language>"))
    browser.open("public/a.html")
    parts = ("h1", "h2", ".text p", ".text code", ".text pre")
    directions = [browser.one(part).value_of_css_property("direction") for part in parts]
    assert directions == ["rtl", "rtl", "rtl", "ltr", "ltr"]


@pytest.mark.parametrize("size", ["", 'width="900"', 'height="1800"', 'width="900" height="1800"'])
def test_a_drawing_keeps_its_shape_and_shows_in_the_dark(size, publish, browser, server):
    server.routes["/plan.svg"] = DRAWING
    publish(rss(post(html=f'<p>Plan</p><img src="{server.url}/plan.svg" {size}>')))
    browser.open("public/a.html", 360, "dark")
    picture = browser.loaded("img")
    assert picture.value_of_css_property("background-color") == "rgba(255, 255, 255, 1)"
    assert picture.size == {"width": 160, "height": 320}


def test_a_picture_that_entries_share_is_no_thumbnail(publish, browser, server):
    def entry(name, picture):
        return post(name, more=f'<media:thumbnail url="{server.url}/{picture}"/>')

    publish(rss(entry("one", "own"), entry("two", "logo"), entry("three", "logo")))
    browser.open("public/a.html")
    assert [each.get_attribute("src") for each in browser.all("img")] == [f"{server.url}/own"]


def test_the_keyboard_can_skip_the_links_of_a_post(publish, browser):
    links = " ".join(f'<a href="https://site.example/{n}">link</a>' for n in range(20))
    publish(rss(post("one", links), post("two", links)))
    browser.open("public/a.html")
    assert browser.press(Keys.TAB * 3).text == "one"
    skip = browser.press(Keys.TAB)
    assert skip.text == "Skip this post" and skip.value_of_css_property("clip-path") == "none"
    assert browser.press(Keys.ENTER, Keys.TAB).text == "two"
    assert browser.press(Keys.TAB, Keys.ENTER, Keys.TAB).text == "All feeds"


def test_an_entry_with_no_title_can_still_be_opened(publish, browser):
    publish(atom('<id>urn:1</id><link href="https://site.example/1"/><summary>Hi</summary>'))
    browser.open("public/a.html")
    assert browser.one(".byline a").get_attribute("href") == "https://site.example/1"


def test_the_page_does_not_rely_on_the_model_being_safe():
    """A planet's entries can come from its last file, which anyone may have edited."""
    script = "javascript:alert(1)"
    entry = Entry(link=script, source=Source("Site", script), summary="<script>alert(1)</script>Hi")
    page = feed_page(Feed(format="rss", link=script, entries=(entry,)), "a.xml")
    assert b"Hi" in page and b"alert" not in page
