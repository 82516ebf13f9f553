"""The files in output_dir: their names, and which of them are this config's."""

import os
import re
import shlex
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from feedtrim.config.load import Config, FeedConfig, folded
from feedtrim.errors import FeedError
from feedtrim.job.publish import clear_litter, signed_head, write_atomically
from feedtrim.text import SIGNATURE

INDEX_FILES = ("index.html", "feeds.opml")
_FEED_FILE = re.compile(r"(?P<name>[^.].*?)(?:\.(?P<token>[0-9a-f]{32}))?\.xml")
_SIGNED = re.compile(re.escape(SIGNATURE.encode()) + rb"(?P<mark><!-- config \w+ -->)?")


class Outputs:
    """Each file carries a mark of its config, so that it is known even with no state.

    A file that is signed but unmarked is from 0.1.0, and goes to the config that has its name.
    """

    def __init__(self, config: Config, take_over: bool = False, dry_run: bool = False) -> None:
        self._config = config
        self._folder = config.output_dir
        self._take_over = take_over
        self._dry_run = dry_run
        self._mark = _mark_of(config)

    def token(self, name: str, remembered: str) -> str:
        """What makes a private feed's file name unguessable. The file itself outlasts the state."""
        found = [token for token in self._tokens.get(name, ()) if token]
        return remembered if remembered in found or not found else found[0]

    def feed_path(self, name: str, token: str = "") -> Path:
        return self._folder / (f"{name}.{token}.xml" if token else f"{name}.xml")

    def address(self, path: Path) -> str:
        """Relative to output_dir if there is no base_url."""
        base = self._config.options.base_url
        return f"{base.rstrip('/')}/{quote(path.name)}" if base else quote(path.name)

    def has_page(self, feed: FeedConfig) -> bool:
        return self._config.options.index and not feed.options.private

    def claim(self, path: Path) -> bool:
        """Whether the file exists. Raises if it is not this config's to replace."""
        if (head := signed_head(path)) is None:
            return False
        if _mark_in(head) not in (self._mark, None):
            if not self._take_over:
                raise FeedError(
                    f"another config wrote a file of this name in {self._folder}; use another name "
                    "or output_dir, or if this config has only moved, run once with --take-over"
                )
            if not self._dry_run:
                write_atomically(path, self.marked(read(path)))
        return True

    def prepare(self, feed: FeedConfig, path: Path) -> Path | None:
        """Hides at once what should not be public. Returns where the feed's last output is."""
        others = [other for other in self._feed_files(feed.name) if other != path]
        others = [other for other in others if _head(other) and self.claim(other)]
        last = path if self.claim(path) else next(iter(others), None)
        if (
            not self.has_page(feed)
            and (page := page_path(self._config, feed.name)).name in self._names
        ):
            self.remove(page)
        if feed.options.private and last and not self._dry_run:
            if last != path:
                write_atomically(path, read(last))
            self.remove_other_copies(feed.name, path)
            return path
        return last

    def remove_other_copies(self, name: str, kept: Path) -> None:
        for path in self._feed_files(name):
            if path != kept:
                self.remove(path)

    def marked(self, data: bytes) -> bytes:
        return _SIGNED.sub(SIGNATURE.encode() + self._mark, data, count=1)

    def publish(self, path: Path, data: bytes) -> bool:
        """Whether the file changed. An untouched file lets the web server answer 304."""
        data = self.marked(data)
        if self.claim(path) and read(path) == data:
            return False
        if not self._dry_run:
            write_atomically(path, data)
        return True

    def remove(self, path: Path) -> bool:
        """Whether there was a file of this config's to remove."""
        head = _head(path)
        if not head or not (self._take_over or _mark_in(head) in (self._mark, None)):
            return False
        try:
            if not self._dry_run:
                path.unlink()
        except OSError as error:
            problem = f"cannot remove a file in {self._folder} ({error.strerror})"
            raise FeedError(f"{problem}; check the folder's permissions") from None
        return True

    def pages(self) -> list[Path]:
        """This config's, with the index and the OPML file. Taking over adds none."""
        names = (name for name in self._names if name.endswith(".html") or name in INDEX_FILES)
        return [path for name in sorted(names) if self.owns(path := self._folder / name)]

    def remove_feed(self, name: str) -> list[Path]:
        paths = (*self._feed_files(name), page_path(self._config, name))
        return [path for path in paths if self.remove(path)]

    def owns(self, path: Path, former_names: Collection[str] = ()) -> bool:
        if not (head := _head(path)):
            return False
        if mark := _mark_in(head):
            return mark == self._mark
        return path.name in INDEX_FILES or (
            path.suffix == ".xml" and (path.stem in self._configured or path.stem in former_names)
        )

    def left_over(self, former_names: Collection[str]) -> list[str]:
        """The feeds that have left the config but still have a file."""
        return [
            name
            for name in sorted(self._tokens.keys() - self._configured)
            if any(self.owns(path, former_names) for path in self._feed_files(name))
        ]

    def clear_litter(self) -> None:
        def is_own(name: str) -> bool:
            feed = _FEED_FILE.fullmatch(name)
            return (feed["name"] if feed else name.removesuffix(".html")) in self._configured

        clear_litter(self._folder, lambda name: name in INDEX_FILES or is_own(name))

    def _feed_files(self, name: str) -> list[Path]:
        return [self.feed_path(name, token) for token in self._tokens.get(name, ())]

    @cached_property
    def _configured(self) -> set[str]:
        return {feed.name for feed in self._config.feeds}

    @cached_property
    def _names(self) -> set[str]:
        """As the folder was when first looked at."""
        with suppress(OSError):
            return set(os.listdir(self._folder))
        return set()

    @cached_property
    def _tokens(self) -> dict[str, list[str]]:
        """Of each feed's files; an empty one for its ordinary name."""
        tokens = defaultdict(list)
        for name in sorted(self._names):
            if match := _FEED_FILE.fullmatch(name):
                if name.removesuffix(".xml") in self._configured:  # even if it ends like a token
                    tokens[name.removesuffix(".xml")].append("")
                else:
                    tokens[match["name"]].append(match["token"] or "")
        return tokens


def page_path(config: Config, name: str) -> Path:
    """index.html is taken, so `index` gets index_.html, `index_` gets index__.html, and so on."""
    return config.output_dir / f"{name}{'_' if folded(name).rstrip('_') == 'index' else ''}.html"


def is_written(config: Config, path: Path) -> bool:
    return Outputs(config).owns(path)


def left_over_note(name: str) -> str:
    return (
        f"{name}: no longer in the config, so its file will never change again; "
        f"put the feed back, or delete the file with: feedtrim remove {shlex.quote(name)}"
    )


def _mark_of(config: Config) -> bytes:
    """From the way between output_dir and the config, so that the two can move together."""
    # A link to the config is not followed, as deployment tools point it elsewhere at every edit.
    place = os.path.join(os.path.realpath(config.path.parent), config.path.name)
    if config.path.is_fifo():  # as in -c <(decrypt), whose path differs from run to run
        place = os.path.realpath(config.state_dir)
    route = os.fsencode(os.path.relpath(place, os.path.realpath(config.output_dir)))
    return f"<!-- config {sha256(route).hexdigest()[:12]} -->".encode()


def _head(path: Path) -> bytes | None:
    with suppress(FeedError):
        return signed_head(path)
    return None


def _mark_in(head: bytes) -> bytes | None:
    return signed["mark"] if (signed := _SIGNED.search(head)) else None


def read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise FeedError(
            f"cannot read in {path.parent} ({error.strerror}); check output_dir"
        ) from None
