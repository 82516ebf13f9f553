"""Small feeds to test with, and a reading of feeds that owes nothing to feedparser."""

from html import escape
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
ATOM = "http://www.w3.org/2005/Atom"
PREFIXES = {
    "atom": ATOM,
    "content": "http://purl.org/rss/1.0/modules/content/",
    "dc": "http://purl.org/dc/elements/1.1/",
    "itunes": "http://www.itunes.com/dtds/podcast-1.0.dtd",
    "media": "http://search.yahoo.com/mrss/",
    "x": "urn:example",
}
_DECLARED = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in PREFIXES.items())
ARTICLE = " ".join(f"word{number}" for number in range(100)) + " THE-END"


def rss(*items, head=""):
    return (
        f'<rss version="2.0" {_DECLARED}><channel><title>Site</title>'
        f"<link>https://site.example/</link><description>About</description>{head}"
        + "".join(f"<item>{item}</item>" for item in items)
        + "</channel></rss>"
    ).encode()


def atom(*entries, head=""):
    return (
        f'<feed xmlns="{ATOM}" {_DECLARED}><title>Site</title>{head}'
        + "".join(f"<entry>{entry}</entry>" for entry in entries)
        + "</feed>"
    ).encode()


def post(name="one", html=f"<p>{ARTICLE}</p>", more=""):
    return (
        f"<title>{name}</title><link>https://site.example/{name}</link><guid>tag:{name}</guid>"
        f"<description>{escape(html)}</description>{more}"
    )


def find(data, path):
    """`path` starts anywhere below the root."""
    return ElementTree.fromstring(data).findall(f".//{path}", PREFIXES)


def texts(data, path):
    return [element.text or "" for element in find(data, path)]


def attributes(data, path):
    return [element.attrib for element in find(data, path)]
