"""The entries around an entry, which show what is the feed's habit and what is the entry's own."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence

from feedtrim.feeds import extensions
from feedtrim.feeds.model import Entry
from feedtrim.markup.post import Body
from feedtrim.markup.urls import host_and_path
from feedtrim.text import is_web_address, lazy_re

# Few enough to keep the work linear, and to notice a sponsor who stood for only a month.
_MOST_NEIGHBOURS = 9
_MOST_OF_A_SERIES = 3
_NUMBERED = lazy_re(r"([^\W\d]+ [^\W\d]+)\D{0,20}\d")
_AUDIO = lazy_re(r"\.(?:mp3|m4[av]|mp4|mov|ogg|opus|aac|flac|wav|webm)(?:$|\?)")


def article_of(entry: Entry) -> str:
    return entry.content or entry.summary or extensions.stand_in_body(entry.extensions)


def addresses_of(entry: Entry) -> tuple[str, ...]:
    """All that the entry itself says of where its page is."""
    # An audio file's address may differ on every download, so it counts only as the entry's link.
    files = (file if file == entry.link else "" for file in _files(entry))
    return entry.link, entry.unlinked_page, _permalink(entry), *files


class Neighbourhood:
    """In a merged feed, each source's entries are compared only with one another."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._posts: defaultdict[str, list[Body]] = defaultdict(list)
        self._series: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
        self._positions: dict[tuple[str, str], int] = {}
        for entry in entries:
            source, article = _source(entry), article_of(entry)
            if article and (source, article) not in self._positions:  # a copy proves no habit
                self._positions[source, article] = len(self._posts[source])
                self._posts[source].append(Body(article))
                if series := _series(entry):
                    self._series[source, series].append(self._positions[source, article])
        known_by = [(e.link, _permalink(e), e.title, e.content or e.summary) for e in entries]
        different = set(known_by)
        self._entries_at = Counter(link for link, *_ in different)
        self._entries_with = Counter(permalink for _, permalink, *_ in different)
        self._summaries = Counter(entry.summary for entry in entries if entry.content)
        self._links = Counter(_host(entry.link) for entry in entries)
        self._permalinks = Counter(_host(permalink) for _, permalink, *_ in known_by)

    def body(self, entry: Entry) -> Body:
        source, article = _source(entry), article_of(entry)
        position = self._positions.get((source, article))
        return Body(article) if position is None else self._posts[source][position]

    def of(self, entry: Entry) -> list[Body]:
        source = _source(entry)
        posts, own = self._posts[source], self._positions.get((source, article_of(entry)), 0)
        series = self._series.get((source, _series(entry)), ())
        near = {
            *_around(own, range(len(posts)), _MOST_NEIGHBOURS),
            *_around(own, series, _MOST_OF_A_SERIES),
        }
        return [posts[position] for position in sorted(near - {own})]

    def has_own_summary(self, entry: Entry) -> bool:
        return self._summaries[entry.summary] <= 2

    def page_of(self, entry: Entry) -> str:
        """Where the rest of the entry can be read. Empty if nowhere."""
        link = entry.link or entry.unlinked_page
        files = _files(entry)
        # Podcasts often link each episode to its audio, or all of them to the show's site.
        is_home = host_and_path(link)[1] in ("", "index.html", "index.php")
        if self._entries_with[permalink := _permalink(entry)] > 2:
            permalink = ""
        if (
            link in files
            or _AUDIO.search(link)
            or (self._entries_at[link] > 2 and files)
            or (self._entries_at[link] > 1 and is_home)
        ):
            return permalink if permalink != link else ""
        return permalink if permalink and self._is_link_blog(link, permalink) else link

    def _is_link_blog(self, link: str, permalink: str) -> bool:
        """Its link is to what it discusses, which is on another site each time."""
        site, links = _host(permalink), self._links
        if len(links) == links.total() == 2:
            return self._permalinks[site] == 2 and site not in links
        return self._permalinks[site] > max(2, 2 * links[_host(link)])


def _around(own: int, positions: Sequence[int], count: int) -> Sequence[int]:
    """`own`, and as many as `count` of the nearest."""
    start = max(0, min(bisect_left(positions, own) - count // 2, len(positions) - count - 1))
    return positions[start : start + count + 1]


def _series(entry: Entry) -> str:
    """The parts of a series have titles that begin alike, and have a number in them."""
    numbered = _NUMBERED.match(entry.title)
    return numbered[1].casefold() if numbered else ""


def _source(entry: Entry) -> str:
    return entry.source.title if entry.source else ""


def _files(entry: Entry) -> list[str]:
    return [link.href for link in entry.links if link.rel == "enclosure"]


def _permalink(entry: Entry) -> str:
    stated = (entry.id or "").strip() if entry.is_permalink != "false" else ""
    related = (link.href for link in entry.links if link.rel == "related")
    files = _files(entry)
    return next(
        (
            u
            for u in (stated, *related)
            if is_web_address(u) and u not in files and not _AUDIO.search(u)
        ),
        "",
    )


def _host(url: str) -> str:
    return host_and_path(url)[0].removeprefix("www.")
