"""newsboat, through its urls file and its cache."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from urllib.parse import unquote

from feedtrim.errors import OptionError
from feedtrim.feeds.read import read
from feedtrim.job.publish import replace_named_file
from feedtrim.subscribe.moves import Move, Moves
from feedtrim.subscribe.readers import Subscription
from feedtrim.subscribe.readers.newsboat_cache import Cache, changing, feeds_in, mangled_ids
from feedtrim.subscribe.readers.newsboat_places import may_have_run, usual_cache

# A line's first word, within any quotes. Tags follow it.
_ADDRESS = re.compile(
    r"""(?:\A\ufeff?|(?<=[\r\n])) [ \t]*
    (?: "(?P<quoted> (?:[^"\\\r\n]|\\.)+ ) | (?P<bare> [^ \t\r\n"\#\ufeff][^ \t\r\n]* ) )""",
    re.VERBOSE,
)


class Newsboat:
    name = "newsboat"

    def __init__(self, urls: Path, cache: Path | None, output_dir: Path) -> None:
        self._urls = urls
        self.cache = cache
        self._output_dir = output_dir
        flags = ["--cache", os.path.abspath(cache)] if cache else []
        self.arguments: Sequence[str] = [os.path.abspath(urls), *flags]

    @classmethod
    def with_its_cache(cls, urls: Path, named: Path | None, output_dir: Path) -> "Newsboat":
        """Raises if its articles may be in another cache, as newsboat would then delete them."""
        newsboat = cls(urls, named or usual_cache(urls), output_dir)
        if not (addresses := newsboat._possible_addresses()):
            return newsboat
        advice = (
            "name the one that newsboat uses with --cache, "
            "or if it has yet to fetch these feeds, run 'newsboat -x reload' first"
        )
        if newsboat.cache:
            held = feeds_in(newsboat.cache)
            if held.isdisjoint(addresses) and (held or not named):
                raise OptionError(f"the cache {newsboat.cache} has no feed of {urls}; {advice}")
        elif may_have_run():
            raise OptionError(f"found no cache for {urls}, so its articles could be lost; {advice}")
        return newsboat

    def _possible_addresses(self) -> set[str]:
        """An interruption can leave the cache a step behind the file."""
        found, moves = self.subscriptions(), Moves().by_place(self.name)
        earlier = (moves[each.place].addresses for each in found if each.place in moves)
        return {each.address for each in found}.union(*earlier)

    def subscriptions(self) -> list[Subscription]:
        key, text = os.path.realpath(self._urls), self._text()
        found = {_address(match): _spelling(match) for match in _ADDRESS.finditer(text)}
        return [
            Subscription(key, url, {} if spelling == url else {"spelling": spelling})
            for url, spelling in found.items()
        ]

    def move(self, moves: Sequence[Move]) -> Iterator[tuple[Move, str | None]]:
        with self._changing_cache() as cache:
            moves = [self._move_articles(cache, move) if cache else move for move in moves]
            self._respell({url: move.new for move in moves for url in move.addresses})
        return ((move, None) for move in moves)

    def move_back(self, moves: Sequence[Move]) -> Iterator[tuple[Move, str | None]]:
        spellings: dict[str, str] = {}
        with self._changing_cache() as cache:
            for move in moves:
                spellings |= dict.fromkeys(move.addresses, move.settings.get("spelling", move.old))
                if cache:
                    for url in move.addresses:
                        cache.rename_feed(url, move.old)
                    cache.rename_ids(move.old, move.settings.get("former_ids", {}))
            self._respell(spellings)
        return ((move, None) for move in moves)

    def _move_articles(self, cache: Cache, move: Move) -> Move:
        for url in move.addresses:
            cache.rename_feed(url, move.new)
        output = self._output_dir / unquote(move.new.rpartition("/")[2])
        if mended := cache.rename_ids(move.new, mangled_ids(read(output.read_bytes()))):
            former_ids = {true: mangled for mangled, true in mended.items()}
            return move._replace(settings=move.settings | {"former_ids": former_ids})
        return move

    def _changing_cache(self) -> AbstractContextManager[Cache | None]:
        return changing(self.cache) if self.cache else nullcontext()

    def _text(self) -> str:
        try:
            data = self._urls.read_bytes()
        except OSError as error:
            raise OptionError(f"{self._urls}: {error.strerror}") from None
        if b"\0" in data or data.lstrip().startswith(b"<"):
            raise OptionError(f"{self._urls} is not a urls file: one address a line, in UTF-8")
        return data.decode(errors="surrogateescape")  # so that every other byte is written back

    def _respell(self, spellings: Mapping[str, str]) -> None:
        def respelled(match: re.Match[str]) -> str:
            old = _spelling(match)
            return match[0].removesuffix(old) + spellings.get(_address(match), old)

        text = _ADDRESS.sub(respelled, self._text())
        replace_named_file(self._urls, text.encode(errors="surrogateescape"))


def _spelling(match: re.Match[str]) -> str:
    return match["bare"] or match["quoted"]


def _address(match: re.Match[str]) -> str:
    return match["bare"] or re.sub(r"\\(.)", r"\1", match["quoted"])
