"""The TOML config file as typed options. Every mistake is found here, before any fetch."""

import os
import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from feedtrim.config import values
from feedtrim.config.credentials import credential_headers
from feedtrim.config.default_credentials import check_one_host_gets, defaults_for
from feedtrim.config.file import parse_toml, read_text
from feedtrim.config.locations import source_location
from feedtrim.config.options import (
    UNITS,
    FeedOptions,
    FetchOptions,
    Options,
    option,
    reject_unknown,
)
from feedtrim.config.variables import MAY_HOLD_VARIABLES, VARIABLE, expanded, without_variables
from feedtrim.errors import ConfigError, OptionError

FEED_KEYS = ["url", *FeedOptions.names(), *FetchOptions.names()]
_LONGEST_NAME = 180  # bytes, leaving room for a temporary file's affixes


@dataclass(frozen=True)
class JobOptions(Options):
    output_dir: str = option("public", values.path, "DIR", "Where the feeds are written.")
    base_url: str | None = option(None, values.folder_address, "URL", "Where that is served.")
    state_dir: str | None = option(None, values.path, "DIR", "Where state is kept.")
    index: bool = option(False, values.boolean, "", "Also write index.html and feeds.opml.")
    alert_after: float = option(0, values.duration, "DURATION", "How long to fail quietly.")


class FeedConfig(NamedTuple):
    name: str
    sources: tuple[str, ...]  # web addresses and absolute paths
    merged: bool
    options: FeedOptions
    fetch: FetchOptions
    variables: tuple[str, ...] = ()  # what ${VAR} put into the sources and credential headers


class Config(NamedTuple):
    path: Path
    output_dir: Path
    state_dir: Path
    options: JobOptions
    feeds: tuple[FeedConfig, ...]


def load(path: Path, to_fetch: Collection[str] | None = None) -> Config:
    """Only the feeds in `to_fetch`, by default all, need their ${VAR} values."""
    return parse(read_text(path), path, to_fetch)


def parse(text: str, path: Path, to_fetch: Collection[str] | None = None) -> Config:
    document = parse_toml(text, path)
    folder = Path(os.path.abspath(path)).parent
    with _blaming(f"{path}"):
        for key in document.keys() & FEED_KEYS:
            raise OptionError(f"{key} belongs under [defaults] or under a feed's [feeds.NAME]")
        reject_unknown(document, [*JobOptions.names(), "defaults", "feeds"])
        options = JobOptions.pick(document)
        output_dir = folder / options.output_dir
        state_dir = folder / (options.state_dir or _default_state_dir(path))
        if Path(os.path.realpath(state_dir)).is_relative_to(os.path.realpath(output_dir)):
            raise OptionError("state_dir is inside output_dir, where it would be served; move it")
        tables = _table(document.get("feeds", {}), "feeds must be tables such as [feeds.NAME]")
    with _blaming(f"{path}: [defaults]"):
        defaults = _table(document.get("defaults", {}), "must be a table")
        for key in defaults.keys() & {"url", "title"}:
            raise OptionError(f"{key} belongs to one feed, under its [feeds.NAME]")
        _check_keys(defaults)
        FeedOptions.pick(defaults)
        FetchOptions.pick(without_variables(defaults))
    feeds: dict[str, FeedConfig] = {}
    for name, table in tables.items():
        with _blaming(f"{path}: feed {name!r}"):
            check_name(name)
            if twin := feeds.get(folded(name)):
                raise OptionError(f"the name differs only in case from {twin.name!r}; rename one")
            table = _table(table, f'must be a table: [feeds.{name}], then url = "..."')
            expand = to_fetch is None or name in to_fetch
            feeds[folded(name)] = _feed(name, table, defaults, folder, expand)
    with _blaming(f"{path}: [defaults]"):
        check_one_host_gets(defaults, tables)
    return Config(path, output_dir, state_dir, options, tuple(feeds.values()))


def default_fetch_options(path: Path, url: str = "") -> FetchOptions:
    return default_feed(path, url).fetch


def default_feed(path: Path, url: str = "") -> FeedConfig:
    """A feed with no name and no source, and the options that `url` would get if it were added."""
    if not path.exists():
        return FeedConfig("", (), False, FeedOptions(), FetchOptions())
    text = read_text(path)
    parse(text, path, to_fetch=())
    document = parse_toml(text, path)
    defaults = defaults_for(url, document.get("defaults", {}), document.get("feeds", {}))
    with _blaming(f"{path}: [defaults]"):
        return _feed("", {"url": "-"}, defaults, path, True)._replace(sources=())


def check_name(name: str) -> None:
    unsafe = re.search(r'^[.\s-]|\s$|[/\\:*?"<>|]', name) or not name.isprintable()
    if not name or unsafe or len(name.encode()) > _LONGEST_NAME:
        raise OptionError(
            "the name becomes a file name, so keep it short, start it with a letter or digit, "
            'and leave out / \\ : * ? " < > |'
        )


def folded(name: str) -> str:
    """Names that fold alike are one file on some file systems."""
    return unicodedata.normalize("NFC", name.casefold())


def _feed(
    name: str, table: dict[str, Any], defaults: dict[str, Any], folder: Path, expand: bool
) -> FeedConfig:
    _check_keys(table)
    if "url" not in table:
        raise OptionError('url is missing; add url = "https://..."')
    if not table.keys().isdisjoint(UNITS):
        defaults = {key: value for key, value in defaults.items() if key not in UNITS}
    given = defaults | table
    variables: list[str] = []
    if expand:
        if isinstance(headers := given.get("headers"), dict):
            texts = {name: str(value) for name, value in headers.items()}
            expanded("headers", credential_headers(texts), variables)  # to note their values
        for key in given.keys() & MAY_HOLD_VARIABLES:
            given[key] = expanded(key, given[key], variables if key == "url" else [])
    try:
        urls = values.strings(given["url"] or "")
    except ValueError as error:
        raise OptionError(f"url {error}") from None
    fetch = FetchOptions.pick(given if expand else without_variables(given))
    if expand and fetch.password is not None and fetch.username is None:
        raise OptionError("password is set without username")
    sources = (
        url if not expand and VARIABLE.search(url) else source_location(url, folder) for url in urls
    )
    merged = isinstance(given["url"], list)
    options = FeedOptions.pick(given)
    return FeedConfig(name, tuple(dict.fromkeys(sources)), merged, options, fetch, tuple(variables))


def _check_keys(table: dict[str, Any]) -> None:
    for key, value in table.items():
        if key in JobOptions.names():
            raise OptionError(f"{key} belongs at the top of the file, above the first [table]")
        if isinstance(value, dict) and key not in FEED_KEYS and "url" in str(value):
            raise OptionError(f'unknown key {key!r}; a name with a dot needs quotes: [feeds."a.b"]')
    reject_unknown(table, FEED_KEYS)


def _table(value: object, complaint: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise OptionError(complaint)
    return value


def _default_state_dir(path: Path) -> str:
    from hashlib import sha256

    from platformdirs import user_state_dir

    key = sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:16]
    return os.path.join(user_state_dir("feedtrim"), key)


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except OptionError as error:
        raise ConfigError(f"{place}: {error}") from None
