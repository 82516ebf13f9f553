"""The CPU work for one feed, as the job's workers do it."""

from copy import deepcopy
from functools import partial

from lxml import etree

from benchmarks.feeds import make_feed, make_podcast
from benchmarks.timing import cpu_seconds
from feedtrim.config.load import FeedConfig
from feedtrim.config.options import FeedOptions, FetchOptions
from feedtrim.fetch.download import Download
from feedtrim.job.task import Task
from feedtrim.job.work import perform

ENTRIES = 100
_NOW = 1_800_000_000


def one_new_entry(feeds, options):
    pairs = list(filter(None, map(_before_and_after, feeds.bodies)))
    name = feeds.name if pairs else "made-up long blogs"
    pairs = pairs or [_before_and_after(make_feed(seed, ENTRIES + 1)) for seed in range(8)]
    afresh = [_task([after]) for _, after in pairs]
    changed = [_after(_task([before]), {0: after}) for before, after in pairs]
    rivals = {"afresh": partial(_perform, *afresh), "changed": partial(_perform, *changed)}
    times = cpu_seconds(rivals, options.repeats)
    print(f"One new entry in {ENTRIES}, {len(pairs)} feeds from {name}")
    for way, time in times.items():
        print(f"  {way:10}{time / len(pairs) * 1e3:6.1f} ms ({times['afresh'] / time:.2f}x)")


def few_of_many(feeds, options):
    podcast, planet = [make_podcast(1, 5000)], [make_feed(seed) for seed in range(200)]
    one_changed = _after(_task(planet, max_entries=50), {0: make_feed(0, 26)})
    tasks = {
        "5,000 episodes, all kept": _task(podcast),
        "5,000 episodes, 50 kept": _task(podcast, max_entries=50),
        "200 sources, all kept": _task(planet),
        "200 sources, 50 kept": _task(planet, max_entries=50),
        "the same, one source changed": one_changed,
    }
    _show("max_entries", tasks, options)


def growth(feeds, options):
    tasks = {f"{count:,} entries": _task([make_feed(1, count)]) for count in (500, 5000)}
    _show("Growth of one feed", tasks, options)


def _show(heading, tasks, options):
    rivals = {name: partial(_perform, task) for name, task in tasks.items()}
    print(heading)
    for name, time in cpu_seconds(rivals, options.repeats).items():
        print(f"  {name:30}{time:6.2f} s")


def _task(bodies, **options):
    urls = tuple(f"https://example.org/{number}" for number in range(len(bodies)))
    feed = FeedConfig("feed", urls, len(urls) > 1, FeedOptions(**options), FetchOptions())
    return Task(feed, _NOW, _downloads(feed, dict(enumerate(bodies))))


def _downloads(feed, bodies):
    return {n: Download(body, "application/xml", feed.sources[n]) for n, body in bodies.items()}


def _after(first, bodies):
    """The task of the next run, in which these sources have changed."""
    made = perform(first).made
    return first._replace(
        now=first.now + 3600,
        new=_downloads(first.feed, bodies),
        stored=made.to_store,
        first_seen=made.first_seen,
        memory=made.memory,
        last_output=made.data,
    )


def _perform(*tasks):
    for task in tasks:
        if not (product := perform(task)).made:
            raise SystemExit(f"a feed failed: {product}")


def _before_and_after(body):
    """The feed's newest entries, without and with the first. None if it has too few."""
    try:
        root = etree.fromstring(body)
    except etree.XMLSyntaxError:
        return None
    if len(list(root.iter("{*}item", "{*}entry"))) <= ENTRIES:
        return None
    return _window(root, 1), _window(root, 0)


def _window(root, start):
    root = deepcopy(root)
    items = list(root.iter("{*}item", "{*}entry"))
    for item in items[:start] + items[start + ENTRIES :]:
        item.getparent().remove(item)
    return etree.tostring(root, encoding="utf-8")
