"""A feed as a page to read. For a merged feed, it is the planet's front page."""

from feedtrim.feeds.model import Feed
from feedtrim.pages.direction import direction
from feedtrim.pages.posts import posts, web_link
from feedtrim.pages.render import render
from feedtrim.text import is_web_address


def feed_page(feed: Feed, address: str) -> bytes:
    """`feed` is already trimmed. Its `address` is whole, or relative to the page."""
    shown = posts(feed)
    sources = {post.source for post in shown if post.source}
    is_planet = all(post.source for post in shown)
    return render(
        "feed.html",
        title=feed.title or "Untitled feed",
        subtitle=feed.subtitle,
        language=feed.language,
        direction=direction(feed.language, f"{feed.title} {feed.subtitle}"),
        # A merged feed has no site, and links to the folder that it is in.
        site="" if is_planet and address.startswith(feed.link) else web_link(feed.link),
        address=address,
        address_is_whole=is_web_address(address),
        media_type="application/rss+xml" if feed.format == "rss" else "application/atom+xml",
        sources=sorted(sources, key=lambda s: (s.title.casefold(), s)) if is_planet else [],
        posts=shown,
    ).encode()
