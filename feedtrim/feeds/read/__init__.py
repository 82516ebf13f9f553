"""A document of any dialect to the model."""

from dataclasses import replace
from urllib.parse import urljoin

from feedtrim.errors import FeedError
from feedtrim.feeds.model import Feed, Link
from feedtrim.feeds.privacy import public_base
from feedtrim.feeds.read import document
from feedtrim.feeds.read.xml_feed import read_xml
from feedtrim.markup.urls import without_userinfo
from feedtrim.text import decode


def read(data: bytes, content_type: str | None = None, url: str | None = None) -> Feed:
    text = decode(data, content_type).lstrip("\ufeff\x00 \t\r\n")
    if not text:
        raise FeedError("the feed is empty; check the source")
    base = public_base(url) if url else None
    if text.startswith("{"):
        from feedtrim.feeds.read.json_feed import read_json

        feed = read_json(text, base)
    else:
        feed = read_xml(document.parse(text), base)
    return _without_links_to(without_userinfo(url), feed) if url else feed


def _without_links_to(url: str, feed: Feed) -> Feed:
    """Some feeds give their own address as their site, or as each entry's source."""
    site = urljoin(url, "/") if without_userinfo(feed.link) == url else feed.link
    links = [link for link in feed.links if without_userinfo(link.href) != url]
    if site and all(link.href != site for link in links):
        links.insert(0, Link("alternate", site))
    entries = (
        replace(entry, source=entry.source._replace(url=site))
        if entry.source and entry.source.url == url
        else entry
        for entry in feed.entries
    )
    return replace(feed, link=site, links=tuple(links), entries=tuple(entries))
