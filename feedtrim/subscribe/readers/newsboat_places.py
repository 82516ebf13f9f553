"""Where newsboat keeps its files, unless flags tell it otherwise."""

import os
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_SETTING = re.compile(r"^[ \t]*(include|cache-file)[ \t]+(\S.*)", re.MULTILINE)


def usual_cache(urls: Path) -> Path | None:
    """The one that goes with this file. A cache that `cache-file` has replaced is stale."""
    urls = Path(os.path.abspath(urls))
    # The file may be named by where a link leads, as in a folder of dotfiles.
    places = [
        (settings, data)
        for settings, data in _folders()
        if os.path.realpath(settings / "urls") == os.path.realpath(urls)
    ] + [(urls.parent, urls.parent)]
    configured = [path for settings, _ in places for path in _named_in(settings / "config")[-1:]]
    return next(filter(Path.is_file, configured or [data / "cache.db" for _, data in places]), None)


def may_have_run() -> bool:
    """It makes its data folder even if it is told to keep every file elsewhere."""
    return any(data.is_dir() for _, data in _folders())


def _folders() -> Iterator[tuple[Path, Path]]:
    """For its settings and for its data, the preferred pair first."""
    config_home = os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config"
    data_home = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share"
    yield Path(config_home, "newsboat"), Path(data_home, "newsboat")
    yield Path.home() / ".newsboat", Path.home() / ".newsboat"


def _named_in(config: Path, seen: set[str] | None = None) -> list[Path]:
    """Each `cache-file` in the config and in what it includes, in the order that they apply."""
    seen = set() if seen is None else seen
    if os.path.realpath(config) in seen or not os.path.isfile(config):
        return []
    seen.add(os.path.realpath(config))
    caches = []
    with suppress(OSError):
        for name, value in _SETTING.findall(os.fsdecode(config.read_bytes())):
            words = shlex.shlex(value, posix=True)
            words.whitespace_split, words.quotes = True, '"'
            with suppress(ValueError):  # an open quote
                path = Path(os.path.expanduser(words.get_token() or ""))
                caches += _named_in(config.parent / path, seen) if name == "include" else [path]
    return caches
