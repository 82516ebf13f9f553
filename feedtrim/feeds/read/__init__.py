"""A document of any dialect to the model."""

from feedtrim.errors import FeedError
from feedtrim.feeds.model import Feed
from feedtrim.feeds.read import document
from feedtrim.feeds.read.xml_feed import XmlFeed
from feedtrim.text import decode_feed

Opened = Feed | XmlFeed


def read(data: bytes, content_type: str | None = None, url: str | None = None) -> Feed:
    feed = open_feed(data, content_type, url)
    return feed.read() if isinstance(feed, XmlFeed) else feed


def open_feed(data: bytes, content_type: str | None = None, url: str | None = None) -> Opened:
    """Checked, but with the dearer part of reading left until it is known what is needed."""
    feed: Opened
    text = decode_feed(data, content_type).lstrip("\ufeff\x00 \t\r\n")
    if not text:
        raise FeedError("the feed is empty; check the source")
    if text.startswith("{"):
        from feedtrim.feeds.read.json_feed import read_json

        feed = read_json(text, url)
    else:
        feed = XmlFeed(document.parse(text), url)
    if not feed.title and not feed.entries:
        raise FeedError(
            "this has neither a title nor entries, so it is probably an error message; "
            "check the address, and whether it needs a login"
        )
    return feed
