"""The pipeline as the job calls it."""

from dataclasses import replace

from feedtrim.feeds.read import open_feed
from feedtrim.feeds.trim import Setting, trim


def run(feed, bodies, now=0, **remembered):
    """`bodies` has one for each source, or None if it is down."""
    read_from = {n: feed.sources[n] for n, body in enumerate(bodies) if body}
    feeds = [open_feed(bodies[n], None, url) for n, url in read_from.items()]
    return trim(feeds, feed.options, replace(Setting.of(feed, read_from, now), **remembered))
