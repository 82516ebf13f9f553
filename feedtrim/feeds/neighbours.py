"""The entries around an entry, which show what is the feed's habit and what is the entry's own."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from feedtrim.feeds import extensions
from feedtrim.feeds.model import Entry
from feedtrim.markup.post import Neighbour

# Few enough to keep the work linear, and to notice a sponsor who stood for only a month.
_MOST_NEIGHBOURS = 9


def article_of(entry: Entry) -> str:
    return entry.content or entry.summary or extensions.stand_in_body(entry.extensions)


class Neighbourhood:
    """In a merged feed, each source's entries are compared only with one another."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._posts: defaultdict[str, list[Neighbour]] = defaultdict(list)
        self._positions: dict[tuple[str, str], int] = {}
        for entry in entries:
            source, article = _source(entry), article_of(entry)
            if article and (source, article) not in self._positions:  # a copy proves no habit
                self._positions[source, article] = len(self._posts[source])
                self._posts[source].append(Neighbour(article))
        self._titles_at = Counter(link for link, _ in {(e.link, e.title) for e in entries})

    def of(self, entry: Entry) -> list[Neighbour]:
        source = _source(entry)
        posts, own = self._posts[source], self._positions.get((source, article_of(entry)), 0)
        start = max(0, min(own - _MOST_NEIGHBOURS // 2, len(posts) - _MOST_NEIGHBOURS - 1))
        return posts[start:own] + posts[own + 1 : start + _MOST_NEIGHBOURS + 1]

    def has_no_page(self, entry: Entry) -> bool:
        """Podcasts often link each episode to its audio, or all of them to the show's site."""
        files = [link.href for link in entry.links if link.rel == "enclosure"]
        is_home = not entry.link.partition("://")[2].partition("/")[2]
        is_shared = bool(entry.link) and self._titles_at[entry.link] > 2
        return entry.link in files or (is_shared and (is_home or bool(files)))


def _source(entry: Entry) -> str:
    return entry.source.title if entry.source else ""
