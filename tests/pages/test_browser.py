import os
import shutil
from html import escape
from pathlib import Path

import pytest
from selenium import webdriver

from tests.samples import ARTICLE, attributes, rss

HOSTILE = "<img src=x onerror=document.title='ran'><script>document.title='ran'</script>"
TITLE = "</h2><svg onload=alert(1)> " + "long" * 25
FEED = rss(
    f"<title>{escape(TITLE)}</title><description>"
    + escape(
        f"{HOSTILE}</div></section><pre>{'wide' * 80}</pre><p>a b c d e<!--more--> {ARTICLE}</p>"
    )
    + "</description>"
).replace(b"<title>Site", f"<title>{escape(TITLE)}".encode())
FEED = FEED.replace(b"https://site.example/", b"")  # the pages must load nothing from outside


@pytest.fixture(scope="module")
def browser():
    binary, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not binary or not driver:
        pytest.skip("needs Chromium and its driver")
    options = webdriver.ChromeOptions()
    options.binary_location = binary
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    for flag in [*flags.split(), "disable-component-update", "disable-sync"]:
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chrome:
        yield chrome


@pytest.fixture
def pages(server, configure, cli):
    server.routes["/private-path"] = FEED
    configure(top="index = true", a=f"{server.url}/private-path", b=f"{server.url}/missing")
    cli()
    cli("preview", "a", "--words", 5, "-o", "preview.html")
    return {"index": Path("public/index.html"), "preview": Path("preview.html")}


def show(browser, path, width=1200, scheme="light"):
    metrics = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    features = [{"name": "prefers-color-scheme", "value": scheme}]
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
    browser.get(path.resolve().as_uri())
    return lambda selector: browser.find_elements("css selector", selector)


@pytest.mark.parametrize("name", ["index", "preview"])
def test_feed_text_stays_text_at_any_width_in_either_scheme(name, browser, pages):
    backgrounds = set()
    for width, scheme in ((360, "light"), (1200, "dark")):
        select = show(browser, pages[name], width, scheme)
        assert select("h2")[0].text == TITLE
        assert not select("script, svg, [onerror]")
        assert browser.execute_script("return document.documentElement.scrollWidth") <= width
        backgrounds.add(select("body")[0].value_of_css_property("background-color"))
    assert len(backgrounds) == 2


def test_preview_sets_the_two_side_by_side(browser, pages):
    before, after = show(browser, pages["preview"])("article > section")
    assert before.rect["y"] == after.rect["y"] and before.rect["x"] < after.rect["x"]
    assert "107 words" in before.text and "5 words" in after.text


def test_index_shows_health(browser, pages):
    select = show(browser, pages["index"])
    assert [element.text for element in select(".health")] == ["Healthy", "Failing"]


def test_neither_index_file_names_a_source(pages):
    opml = Path("public/feeds.opml").read_bytes()
    assert [outline["text"] for outline in attributes(opml, "outline")] == [TITLE, "b"]
    for secret in (b"127.0.0.1", b"private-path"):
        assert secret not in opml + pages["index"].read_bytes()
