from feedtrim.config.load import FeedConfig
from feedtrim.config.options import FeedOptions, FetchOptions
from feedtrim.fetch.download import Download
from feedtrim.job.task import Task
from feedtrim.job.work import perform
from tests.samples import atom, find, post, rss, texts


def merge_of(names, bodies=(), last_output=b""):
    urls = tuple(f"https://{name}.example/feed" for name in names)
    feed = FeedConfig("m", urls, True, FeedOptions(), FetchOptions())
    new = {n: Download(body=body, url=urls[n]) for n, body in enumerate(bodies)}
    return perform(Task(feed, 0, new, last_output=last_output)).made


def test_a_removed_source_leaves_a_merge_even_if_no_other_can_be_read():
    last = merge_of("ab", [rss(post("a")), rss(post("b"))]).data
    assert texts(merge_of("bc", last_output=last).data, "item/title") == ["b"]
    assert texts(merge_of("cd", last_output=last).data, "item/title") == []


def test_an_emptied_merge_keeps_its_format():
    last = merge_of("ab", [atom("<id>1</id>"), atom()]).data
    assert find(merge_of("cd", last_output=last).data, "atom:title")


def test_otherwise_a_merge_that_cannot_be_read_is_left_alone():
    last = merge_of("ab", [rss(post("a")), rss(post("b"))]).data
    assert merge_of("abc", last_output=last) is None
    assert merge_of("cd", last_output=last[: last.rindex(b"<!--")]) is None
