"""The list of feeds, as a page and as OPML."""

from typing import get_args

from feedtrim.pages.direction import direction
from feedtrim.pages.overview import Health, Overview
from feedtrim.pages.render import render
from feedtrim.text import is_web_address

INDEX, OPML = "index.html", "feeds.opml"


def index_files(overview: Overview) -> dict[str, bytes]:
    page = render(
        INDEX,
        feeds=sorted(overview.feeds, key=lambda feed: get_args(Health).index(feed.health)),
        direction=direction,
        last_run=overview.last_run,
        stopped=overview.stopped,
        addresses_are_whole=any(is_web_address(feed.address) for feed in overview.feeds),
    )
    return {INDEX: page.encode(), OPML: render(OPML, feeds=overview.feeds).encode()}
