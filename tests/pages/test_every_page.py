"""What holds for the index, a feed's page and the preview alike."""

from html import escape
from pathlib import Path

import pytest

from tests.samples import ARTICLE, rss

TEXT = '</h2>"><svg onload=alert(1)> ' + "long" * 25
BODY = (
    "<img src=x onerror=alert(1)><script>alert(1)</script></div></article>"
    f"<pre>{'wide' * 80}</pre><p>a b c d e<!--more--> {ARTICLE}</p><svg onload=alert(1)>"
)
FEED = rss(
    f"<title>{escape(TEXT)}</title><link>javascript:alert(1)</link>"
    f"<dc:creator>{escape(TEXT)}</dc:creator><description>{escape(BODY)}</description>"
    f'<source url="javascript:alert(1)">{escape(TEXT)}</source>'
    f'<enclosure url="https://site.example/{escape(TEXT)}" type="audio onplay=alert(1)/mpeg"/>'
).replace(b"<title>Site", f"<title>{escape(TEXT)}".encode())


@pytest.mark.parametrize("page", ["public/index.html", "public/a.html", "preview.html"])
def test_feed_text_stays_text_at_any_width_in_either_scheme(page, configure, cli, browser):
    Path("in.xml").write_bytes(FEED)
    configure('read_more = ""', "index = true", a="in.xml")
    cli()
    cli("preview", "a", "-o", "preview.html")
    backgrounds = set()
    for width, scheme in ((320, "light"), (1200, "dark")):
        browser.open(page, width, scheme)
        assert browser.texts("h2")[0] == TEXT
        assert not browser.all("script, svg, [onerror], [onplay], [href^=javascript]")
        assert browser.width <= width
        backgrounds.add(browser.one("body").value_of_css_property("background-color"))
    assert len(backgrounds) == 2
