from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from selenium.webdriver import Keys

from feedtrim.config.options import UNITS
from feedtrim.pages.preview import MOST_ENTRIES, limits_near
from tests.pages.pictures import DRAWING
from tests.samples import ARTICLE, atom, post, rss, texts


@pytest.fixture
def preview(cli, browser):
    def show(feed, *flags, width=1200):
        Path("in.xml").write_bytes(feed)
        assert cli("preview", "in.xml", *flags, "-o", "preview.html").status == 0
        browser.open("preview.html", width)

    return show


def test_a_post_shows_once_with_the_rest_folded_and_dimmed(preview, browser):
    preview(rss(post()), "--words", 60, width=360)
    kept, cut = browser.one(".text"), browser.one(".verdict.cut")
    assert kept.text.endswith("word59…\nRead more")
    assert kept.get_property("scrollHeight") == kept.get_property("clientHeight")
    assert cut.text.startswith("Keeps 60 of 101 words. ") and cut.rect["y"] < 800
    browser.one("summary").click()
    kept, rest = browser.shown(".text")
    assert rest.text.split() == ARTICLE.split()[60:]
    assert rest.value_of_css_property("color") != kept.value_of_css_property("color")
    assert browser.one("article").text.count("word60 ") == 1


def test_a_short_post_has_no_cut(preview, browser):
    preview(rss(post("Swap", "<h1>Swap</h1><p>Bring envelopes.</p>")))
    assert browser.one(".verdict").text.startswith("2 words.")
    assert not browser.shown(".cut, summary")


def test_says_what_was_left_out(preview, browser):
    def entry(name):
        pictures = "".join(f'<img src="https://site.example/{name}{n}.jpg">' for n in range(5))
        story = " ".join(f"The {name} ferry called at pier {name}{n} today." for n in range(30))
        frame = f'<iframe src="https://maps.example/{name}"></iframe>'
        plea = "<p>Subscribe to get every post by mail.</p>"
        return post(name, f"{plea}{frame}<p>{story}</p>{pictures}")

    preview(rss(*map(entry, ("red", "blue", "green", "grey", "pink"))))
    assert "Left out: 5 pictures, 1 embed, 1 piece of furniture" in browser.texts(".verdict")[0]
    assert browser.texts(".furniture")[0] == "Subscribe to get every post by mail."


def test_shows_thumbnails_and_enclosures(preview, browser, server):
    server.routes["/still.jpg"] = DRAWING
    video = f"""<id>urn:1</id><title>Launch</title><link href="https://site.example/1"/>
    <link rel="enclosure" href="{server.url}/talk.mp3" type="audio/mpeg" length="2500000"/>
    <media:group><media:thumbnail url="{server.url}/still.jpg"/>
    <media:description>We have lift-off.</media:description></media:group>"""
    preview(atom(video))
    assert browser.one(".text").text == "We have lift-off."
    assert browser.loaded(".thumbnail").get_attribute("src") == f"{server.url}/still.jpg"
    assert browser.one("audio").get_attribute("src") == f"{server.url}/talk.mp3"
    assert browser.one(".enclosure").text == "Attached: talk.mp3, 2.5 MB"


def test_each_limit_shows_what_its_config_line_publishes(configure, cli, browser):
    Path("in.xml").write_bytes(rss(post()))
    configure("words = 4", a="in.xml")
    cli("preview", "a", "--compare", "chars=12", "--compare", "words = 9", "-o", "preview.html")
    browser.open("preview.html")
    assert browser.texts(".limits code") == ["words = 4", "words = 9", "chars = 12"]
    assert [text.split()[1] for text in browser.texts(".limits small")] == ["4%", "9%", "2%"]
    browser.press(Keys.TAB)
    for expected in browser.texts(".limits code"):
        assert browser.texts(".how code") == [expected, "[feeds.a]"]
        configure(expected, a="in.xml")
        cli()
        (published,) = texts(Path("public/a.xml").read_bytes(), "item/description")
        assert browser.one(".text").get_property("innerHTML") == published
        browser.press(Keys.RIGHT)


@given(st.sampled_from(UNITS), st.integers(1, 10_000))
def test_the_limits_on_offer_lie_on_both_sides(unit, count):
    (_, less), (_, more), (other, _) = limits_near(unit, count)
    assert 1 <= less < max(count, 2) and more > count and other != unit


@pytest.mark.parametrize("limit", ["80", "lines=3", "words=0", "words=-1"])
def test_a_bad_limit_is_refused_before_any_fetch(limit, cli, server):
    assert (cli("preview", server.url, "--compare", limit).status, server.seen) == (2, [])


def test_a_file_takes_the_defaults_of_a_named_config(configure, preview, browser, cli):
    configure(top="[defaults]\nwords = 2")
    preview(rss(post()), "-c", "config.toml")
    assert browser.one(".text").text == "word0 word1…\nRead more"
    preview(rss(post()))
    assert browser.texts(".how code") == ["about = 55", "[defaults]"]
    assert cli("preview", "./in.xml", "-c", "missing.toml").status == 2


def test_an_address_does_not_take_another_sites_login(configure, cli, server):
    server.routes["/"] = rss(post())
    configure(top='[defaults]\nusername = "me"\npassword = "pw"', a="https://site.example/")
    assert cli("preview", server.url, "-c", "config.toml").status == 0
    assert "Authorization" not in server.seen[0][1]


@pytest.mark.parametrize("sources", [["in.xml", "gone.xml"], ["gone.xml", "in.xml"]])
def test_a_merge_previews_with_a_source_down(sources, configure, cli):
    Path("in.xml").write_bytes(rss(post()))
    configure(a=sources)
    result = cli("preview", "a")
    assert result.status == 0 and "word1" in result.out and "gone.xml" in result.err


def test_cut_from_is_ignored(preview, browser):
    html = f"<script>alert(1)</script><p>{ARTICLE}</p>"
    feed = rss(post(html=html, more="<dc:date>2020-01-01</dc:date>"))
    preview(feed, "--words", 2, "--cut-from", "2021-01-01")
    assert browser.one(".text").text == "word0 word1…\nRead more"
    assert not browser.all("script")


def test_never_overwrites_its_source(configure, cli):
    Path("in.xml").write_bytes(feed := rss(post()))
    configure(a="in.xml")
    for source in ("a", "./in.xml"):
        assert cli("preview", source, "-o", "in.xml").status == 2
    assert Path("in.xml").read_bytes() == feed


def test_a_token_in_the_folded_part_raises_the_question(cli, server):
    server.routes["/"] = rss(post(html=f"<p>{ARTICLE} k3J9x7Qm2ZpL</p>"))
    address = f"{server.url}/?token=k3J9x7Qm2ZpL"
    refused = cli("preview", address, "--words", 5, "--compare", "words=6")
    assert refused.status == 1 and "--private" in refused.err and not refused.out
    assert "k3J9x7Qm2ZpL" in cli("preview", address, "--words", 5, "--private").out


def test_says_how_many_entries_it_does_not_show(cli):
    Path("in.xml").write_bytes(rss(*(post(f"n{n}", "Hi") for n in range(MOST_ENTRIES + 3))))
    page = cli("preview", "in.xml", "--exclude", "n7").out
    assert page.count("<article") == MOST_ENTRIES
    assert "filters leave out 1 more" in page and f"first {MOST_ENTRIES} are shown" in page
