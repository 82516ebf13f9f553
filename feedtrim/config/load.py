"""The TOML config file as typed options. Every mistake is found here, before any fetch."""

import os
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from feedtrim.config import values
from feedtrim.config.credentials import credential_headers
from feedtrim.config.file import parse_toml, read_text
from feedtrim.config.options import (
    UNITS,
    FeedOptions,
    FetchOptions,
    Options,
    option,
    reject_unknown,
)
from feedtrim.errors import ConfigError, OptionError

FEED_KEYS = ["url", *FeedOptions.names(), *FetchOptions.names()]
_MAY_HOLD_VARIABLES = ("url", "username", "password", "headers", "proxy", "user_agent")
_VARIABLE = re.compile(r"\$(\$?)\{(\w+)\}")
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
    variables: tuple[str, ...] = ()  # the values that ${VAR} put into the sources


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
        FetchOptions.pick(_without_variables(defaults))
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
        _check_one_host_gets(defaults, tables)
    return Config(path, output_dir, state_dir, options, tuple(feeds.values()))


def default_fetch_options(path: Path, url: str = "") -> FetchOptions:
    return default_feed(path, url).fetch


def default_feed(path: Path, url: str = "") -> FeedConfig:
    """A feed with no name and no source, and the options that `url` would get if it were added.

    It gets the default credentials only if a feed on its host already does.
    """
    if not path.exists():
        return FeedConfig("", (), False, FeedOptions(), FetchOptions())
    text = read_text(path)
    parse(text, path, to_fetch=())
    document = parse_toml(text, path)
    defaults = document.get("defaults", {})
    for key in _credential_keys(defaults):
        if _host(url) not in _hosts_that_inherit(key, document.get("feeds", {})):
            value = defaults.pop(key)
            if key == "headers":
                headers = _header_table(value)
                secret = credential_headers(headers)
                defaults[key] = {name: headers[name] for name in headers if name not in secret}
    if "username" not in defaults:
        defaults.pop("password", None)
    with _blaming(f"{path}: [defaults]"):
        return _feed("", {"url": "-"}, defaults, path, True)._replace(sources=())


def _check_one_host_gets(defaults: dict[str, Any], tables: dict[str, Any]) -> None:
    for key in _credential_keys(defaults):
        hosts = list(_hosts_that_inherit(key, tables).items())
        if len(hosts) > 1:
            sites = " and to ".join(f"{host} (feed {name!r})" for host, name in hosts[:2])
            raise OptionError(
                f"{key} would send a credential to {sites}; "
                "move it under each [feeds.NAME] that needs it"
            )


def _credential_keys(defaults: dict[str, Any]) -> list[str]:
    keys = [key for key in ("password", "username") if key in defaults]
    return keys + ["headers"] * bool(credential_headers(_header_table(defaults.get("headers"))))


def _header_table(value: object) -> dict[str, str]:
    try:
        return values.headers(value)
    except ValueError:  # absent, or reported when a feed's ${VAR} values are filled in
        return {}


def _hosts_that_inherit(key: str, tables: dict[str, Any]) -> dict[str, str]:
    """Each with the name of a feed that is there."""
    return {
        host: name
        for name, table in tables.items()
        if key not in table
        for url in values.strings(table["url"])
        if (host := _host(url))
    }


def _host(url: str) -> str:
    """With any unusual port. Empty for a file, and for an address that cannot be fetched now."""
    with suppress(OptionError):
        if values.can_be_requested(url := web_spelling(str(expanded("url", url, [])).strip())):
            parts = urlsplit(url)
            return f"{parts.hostname}{'' if parts.port in (None, 80, 443) else f':{parts.port}'}"
    return ""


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


def web_spelling(url: str) -> str:
    """feed://host, feed:https://host and HTTP://host all mean a plain web address."""
    url = re.sub(r"(?i)^feed://", "http://", url)
    return re.sub(r"(?i)^(?:feed:)?(https?:)", lambda scheme: scheme[1].lower(), url)


def source_location(source: str, folder: Path) -> str:
    """A web address as it is, and a file's path joined to `folder`."""
    source = web_spelling(source)
    if source.startswith("file://"):
        source = unquote("/" + source.removeprefix("file://").partition("/")[2])
    if re.match(r"[a-zA-Z][\w+.-]*://|https?:", source) or not source.isprintable():
        if not values.can_be_requested(source):
            raise OptionError(
                "url must be a whole http:// or https:// address, or a file's path; "
                "write a / in a password as %2F"
            )
        return source
    return str(folder / os.path.expanduser(source))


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
        for key in given.keys() & _MAY_HOLD_VARIABLES:
            given[key] = expanded(key, given[key], variables if key == "url" else [])
    try:
        urls = values.strings(given["url"] or "")
    except ValueError as error:
        raise OptionError(f"url {error}") from None
    fetch = FetchOptions.pick(given if expand else _without_variables(given))
    if expand and fetch.password is not None and fetch.username is None:
        raise OptionError("password is set without username")
    sources = (
        url if not expand and _VARIABLE.search(url) else source_location(url, folder)
        for url in urls
    )
    merged = isinstance(given["url"], list)
    options = FeedOptions.pick(given)
    return FeedConfig(name, tuple(dict.fromkeys(sources)), merged, options, fetch, tuple(variables))


def expanded(key: str, value: object, used: list[str]) -> object:
    def look_up(match: re.Match[str]) -> str:
        if match[1]:
            return match[0][1:]
        if not (found := os.environ.get(match[2], "").strip("\r\n")):
            raise OptionError(f"{key} uses ${{{match[2]}}}, which is not set in the environment")
        used.append(found)
        return found

    if isinstance(value, list):
        return [expanded(key, item, used) for item in value]
    if isinstance(value, dict):
        return {name: expanded(key, item, used) for name, item in value.items()}
    if not isinstance(value, str):
        return value
    if re.search(r"(?<!\$)\$\{(?!\w+\})", value) or (
        re.fullmatch(r"\$\w+", value) and value[1:] in os.environ
    ):
        raise OptionError(f"{key} has a variable that is not of the form ${{NAME}}")
    return _VARIABLE.sub(look_up, value)


def _without_variables(table: Mapping[str, object]) -> dict[str, object]:
    return {
        key: value
        for key, value in table.items()
        if key not in _MAY_HOLD_VARIABLES or not _VARIABLE.search(str(value))
    }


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
