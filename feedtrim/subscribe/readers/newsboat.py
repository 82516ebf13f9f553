"""newsboat, through its urls file and its cache.

On quitting, newsboat deletes every stored article whose feed's address is not in the urls file,
flagged or not. So the cache is given the new addresses too.
"""

import os
import re
import shlex
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path

from feedtrim.errors import FeedError, LockedError, OptionError
from feedtrim.job.publish import replace_named_file
from feedtrim.subscribe.moves import Move
from feedtrim.subscribe.readers import Subscription

# A line's first word, within any quotes. Tags follow it.
_ADDRESS = re.compile(
    r"""(?:\A\ufeff?|(?<=[\r\n])) [ \t]*
    (?: "(?P<quoted> (?:[^"\\\r\n]|\\.)+ ) | (?P<bare> [^ \t\r\n"\#\ufeff][^ \t\r\n]* ) )""",
    re.VERBOSE,
)


class Newsboat:
    name = "newsboat"

    def __init__(self, urls: Path, cache: Path | None = None) -> None:
        self._urls = urls
        self.cache = cache or _usual_cache(Path(os.path.abspath(urls)))

    def subscriptions(self) -> list[Subscription]:
        key, text = os.path.realpath(self._urls), self._text()
        found = {_address(match): _spelling(match) for match in _ADDRESS.finditer(text)}
        return [
            Subscription(key, url, {} if spelling == url else {"spelling": spelling})
            for url, spelling in found.items()
        ]

    def move(self, moves: Sequence[Move]) -> Iterator[tuple[Move, str | None]]:
        self._replace({url: (move.new, move.new) for move in moves for url in move.addresses})
        return ((move, None) for move in moves)

    def move_back(self, moves: Sequence[Move]) -> Iterator[tuple[Move, str | None]]:
        self._replace(
            {
                url: (move.old, move.settings.get("spelling", move.old))
                for move in moves
                for url in move.addresses
            }
        )
        return ((move, None) for move in moves)

    @contextmanager
    def kept_closed(self) -> Iterator[None]:
        """Holds newsboat's own lock, which is of lockf's kind and so not seen by `locked`."""
        if not self.cache:
            yield
            return
        with open(lock := f"{self.cache}.lock", "a") as file:
            try:
                os.lockf(file.fileno(), os.F_TLOCK, 0)
            except (BlockingIOError, PermissionError):
                raise LockedError("newsboat is running; quit it first") from None
            try:
                yield
            finally:
                os.unlink(lock)

    def _text(self) -> str:
        try:
            data = self._urls.read_bytes()
        except OSError as error:
            raise OptionError(f"{self._urls}: {error.strerror}") from None
        if b"\0" in data or data.lstrip().startswith(b"<"):
            raise OptionError(f"{self._urls} is not a urls file: one address a line, in UTF-8")
        return data.decode(errors="surrogateescape")  # so that every other byte is written back

    def _replace(self, changes: Mapping[str, tuple[str, str]]) -> None:
        """`changes` gives the address to take each one's place, and its spelling in the file."""

        def changed(match: re.Match[str]) -> str:
            if _address(match) not in changes:
                return match[0]
            return match[0].removesuffix(_spelling(match)) + changes[_address(match)][1]

        text = _ADDRESS.sub(changed, self._text())
        renames = [(new, old) for old, (new, _) in changes.items() if new != old]
        with _renaming(self.cache, renames) if self.cache else nullcontext():
            replace_named_file(self._urls, text.encode(errors="surrogateescape"))


def _spelling(match: re.Match[str]) -> str:
    return match["bare"] or match["quoted"]


def _address(match: re.Match[str]) -> str:
    return match["bare"] or re.sub(r"\\(.)", r"\1", match["quoted"])


@contextmanager
def _renaming(cache: Path, renames: Sequence[tuple[str, str]]) -> Iterator[None]:
    """The cache changes only if the block succeeds."""
    feeds = (
        "UPDATE OR REPLACE rss_feed SET rssurl = ?, etag = '', lastmodified = 0 WHERE rssurl = ?"
    )
    try:
        with closing(sqlite3.connect(cache)) as database, database:
            database.execute("BEGIN EXCLUSIVE")
            database.executemany(feeds, renames)
            database.executemany("UPDATE rss_item SET feedurl = ? WHERE feedurl = ?", renames)
            yield
    except sqlite3.Error as error:
        raise FeedError(f"cannot update newsboat's cache {cache} ({error})") from None


def _usual_cache(urls: Path) -> Path | None:
    """Where newsboat keeps the cache that goes with this file, unless it is started with -c."""
    candidates = [*_configured_cache(urls.with_name("config")), urls.with_name("cache.db")]
    config_home = os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config"
    data_home = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share"
    # The file may be named by where a link leads, as in a folder of dotfiles.
    for folder, data in (
        (Path(config_home, "newsboat"), Path(data_home, "newsboat")),
        (Path.home() / ".newsboat", Path.home() / ".newsboat"),
    ):
        if os.path.realpath(folder / "urls") == os.path.realpath(urls):
            candidates = [*_configured_cache(folder / "config"), data / "cache.db", *candidates]
    return next(filter(Path.is_file, candidates), None)


def _configured_cache(config: Path) -> list[Path]:
    with suppress(OSError, ValueError):
        text = os.fsdecode(config.read_bytes())
        lines = re.findall(r"^[ \t]*cache-file[ \t]+(\S.*)", text, re.MULTILINE)
        return [Path(os.path.expanduser(shlex.split(line)[0])) for line in lines[-1:]]
    return []
