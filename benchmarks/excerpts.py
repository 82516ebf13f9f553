"""`excerpt()` beside Django's Truncator followed by nh3."""

from functools import partial

import nh3
from django.utils.text import Truncator

from benchmarks.timing import cpu_seconds
from feedtrim import excerpt
from feedtrim.feeds.read import read

RIVAL = "Truncator 55 words + nh3"
CUTTERS = {
    RIVAL: lambda html: nh3.clean(Truncator(html).words(55, html=True, truncate="…")),
    "the default limit": excerpt,
    "words=55": partial(excerpt, words=55),
    "chars=300": partial(excerpt, chars=300),
    "sentences=3": partial(excerpt, sentences=3),
    "paragraphs=2": partial(excerpt, paragraphs=2),
}


def against_truncator(feeds, options):
    entries = (entry for body in feeds.bodies for entry in read(body).entries)
    every = [html for entry in entries if (html := entry.content or entry.summary)]
    full = [html for html in every if len(html) > 1500]
    for kind, posts in {
        "posts over 1,500 characters": full,
        "entries of any length": every,
    }.items():
        if not posts:
            continue
        rivals = {name: partial(_cut_all, cut, posts) for name, cut in CUTTERS.items()}
        times = cpu_seconds(rivals, options.repeats)
        print(f"excerpt() on {len(posts)} {kind} from {feeds.name} (and Truncator's time over it)")
        for name, time in times.items():
            print(f"  {name:26}{time / len(posts) * 1e6:6.0f} µs ({times[RIVAL] / time:.2f}x)")


def _cut_all(cut, posts):
    for html in posts:
        cut(html)
