"""From an address that a person gave to the feed that they meant."""

import re
from dataclasses import replace
from urllib.parse import urlsplit

from turbohtml import parse

from feedtrim.config.options import FetchOptions
from feedtrim.config.values import can_be_requested
from feedtrim.errors import FeedError, WebPageError
from feedtrim.feeds.read import read
from feedtrim.fetch.http import check_referral
from feedtrim.fetch.source import Download, fetch
from feedtrim.markup.urls import resolve, without_userinfo
from feedtrim.subscribe.add import Subscription
from feedtrim.text import decode

_FEED_TYPE = re.compile(
    r"\s*application/(?:(?:atom|rss|rdf)\+xml|(?:feed\+)?json\b)", re.IGNORECASE
)
_MOST_TRIED = 5


def discover(source: str, options: FetchOptions) -> Subscription:
    page = fetch(source, options)
    try:
        return _subscription(source, page)
    except WebPageError:
        announced = _announced(page)
    problem = "this is a web page that announces no feed; give the feed's own address"
    anonymous = replace(options, username=None, password=None, headers=None)
    for url in announced[:_MOST_TRIED]:
        try:
            check_referral(page.url or source, url)
            home = urlsplit(source)
            if at_home := urlsplit(url)[:2] == urlsplit(without_userinfo(source))[:2]:
                url = urlsplit(url)._replace(netloc=home.netloc).geturl()  # with its login
            return _subscription(url, fetch(url, options if at_home else anonymous))
        except FeedError as error:
            problem = f"the feed that this page announces failed: {error}"
    raise FeedError(problem)


def _subscription(source: str, download: Download) -> Subscription:
    return Subscription(source, read(download.body or b"", download.content_type).title)


def _announced(page: Download) -> list[str]:
    """In the page's order, but with feeds of comments and WordPress's JSON API last."""
    document = parse(decode(page.body or b"", page.content_type))
    base = document.select_one("base[href]")
    base_url = resolve(base.attr("href") or "", page.url) if base else page.url
    found = []
    for link in document.select('link[rel~="alternate" i][href][type]'):
        url, kind = resolve(link.attr("href") or "", base_url), link.attr("type") or ""
        if _FEED_TYPE.match(kind) and can_be_requested(url):
            of_comments = re.search(
                r"/comments/|comments feed", f"{url} {link.attr('title')}", re.I
            )
            found.append(((kind == "application/json", bool(of_comments)), url))
    return [url for _, url in sorted(found, key=lambda candidate: candidate[0])]
