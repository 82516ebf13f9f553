"""From an address that a person gave to the feed that they meant."""

import re
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import urlsplit

from requests.utils import parse_header_links
from turbohtml import parse

from feedtrim.config.load import FeedConfig
from feedtrim.config.options import FetchOptions
from feedtrim.config.values import can_be_requested
from feedtrim.errors import FeedError, PrivateQuestion, WebPageError
from feedtrim.feeds.model import Feed
from feedtrim.feeds.read import read
from feedtrim.feeds.trim import Setting, trim
from feedtrim.fetch.download import Download
from feedtrim.fetch.http import check_referral
from feedtrim.fetch.source import fetch
from feedtrim.markup.urls import resolve, without_userinfo
from feedtrim.text import decode

_FEED_TYPE = re.compile(
    r"\s*application/(?:(?:atom|rss|rdf)\+xml|(?:feed\+)?json\b)", re.IGNORECASE
)
_MOST_TRIED = 5


class Found(NamedTuple):
    url: str
    download: Download
    feed: Feed


class _Link(NamedTuple):
    url: str
    type: str
    title: str


def discover(source: str, options_for: Callable[[str], FetchOptions]) -> Found:
    page = fetch(source, options_for(source))
    try:
        return _found(source, page)
    except WebPageError:
        announced = _announced(page)
    problem = "this is a web page that announces no feed; give the feed's own address"
    for url in announced[:_MOST_TRIED]:
        try:
            check_referral(page.url or source, url)
            url = _with_login_of(source, url)
            return _found(url, fetch(url, options_for(url)))
        except FeedError as error:
            problem = f"the feed that this page announces failed: {error}"
    raise FeedError(problem)


def may_be_private(found: Found, feed: FeedConfig) -> bool:
    """Whether the job would hold the feed, and ask. `feed` has the options that it would get."""
    feed, download = feed._replace(sources=(found.url,)), found.download
    setting = Setting.of(feed, {0: download.url}, time.time(), download.via)
    try:
        trim([found.feed], feed.options, setting)
    except PrivateQuestion:
        return True
    return False


def _found(url: str, download: Download) -> Found:
    return Found(url, download, read(download.body or b"", download.content_type, download.url))


def _with_login_of(page: str, url: str) -> str:
    """A login that was typed for a page goes only to the same scheme, host and port."""
    parts = urlsplit(url)
    if parts[:2] != urlsplit(without_userinfo(page))[:2]:
        return url
    return parts._replace(netloc=urlsplit(page).netloc).geturl()


def _announced(page: Download) -> list[str]:
    """In the page's order, but with feeds of comments and WordPress's JSON API last."""
    links = [*_links_in_markup(page), *_links_in_header(page)]
    feeds = [link for link in links if _FEED_TYPE.match(link.type) and can_be_requested(link.url)]
    feeds.sort(key=lambda link: (link.type == "application/json", _is_of_comments(link)))
    return list(dict.fromkeys(link.url for link in feeds))


def _links_in_markup(page: Download) -> Iterator[_Link]:
    document = parse(decode(page.body or b"", page.content_type))
    base = document.select_one("base[href]")
    base_url = resolve(base.attr("href") or "", page.url) if base else page.url
    for link in document.select('link[rel~="alternate" i][href][type]'):
        url = resolve(link.attr("href") or "", base_url)
        yield _Link(url, link.attr("type") or "", link.attr("title") or "")


def _links_in_header(page: Download) -> Iterator[_Link]:
    for written in parse_header_links(page.link):
        link = {name.lower(): value for name, value in written.items()}
        if "alternate" in link.get("rel", "").lower().split():
            yield _Link(resolve(link["url"], page.url), link.get("type", ""), link.get("title", ""))


def _is_of_comments(link: _Link) -> bool:
    return bool(re.search(r"/comments/|comments feed", f"{link.url} {link.title}", re.IGNORECASE))
