"""A document of any dialect to the model."""

from feedtrim.errors import FeedError
from feedtrim.feeds import document
from feedtrim.feeds.model import Feed
from feedtrim.feeds.xml_reader import read_xml
from feedtrim.secrets import public_base
from feedtrim.text import decode


def read(data: bytes, content_type: str | None = None, url: str | None = None) -> Feed:
    text = decode(data, content_type).lstrip("\ufeff\x00 \t\r\n")
    if not text:
        raise FeedError("the feed is empty; check the source")
    base = public_base(url) if url else None
    if text.startswith("{"):
        from feedtrim.feeds.json_reader import read_json

        return read_json(text, base)
    return read_xml(document.parse(text), base)
