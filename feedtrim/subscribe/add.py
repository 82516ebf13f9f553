"""Add feeds to the config. New tables are appended, so every line already there stays as it is."""

import json
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import regex

from feedtrim.config import load as config
from feedtrim.config.file import read_text
from feedtrim.errors import ConfigError, OptionError
from feedtrim.job.lock import locked
from feedtrim.job.publish import replace_named_file

_NEW_CONFIG = """\
output_dir = "public"
# base_url = "https://feeds.example.org/"   # where output_dir is served
# index = true                              # also write index.html and feeds.opml
alert_after = "1d"                          # how long a feed with good output may fail quietly

[defaults]
words = 55
"""
_LONGEST_NAME = 40
_SECONDS_FOR_AN_EDIT = 30


class Subscription(NamedTuple):
    url: str
    title: str = ""
    name: str | None = None  # if the user chose one


def subscribe(path: Path, wanted: Iterable[Subscription]) -> list[tuple[str, bool]]:
    """Each one's name, and whether it is new."""
    with locked(config.parse("", path).state_dir / "edit-lock", _SECONDS_FOR_AN_EDIT):
        return _append(path, wanted)


def _append(path: Path, wanted: Iterable[Subscription]) -> list[tuple[str, bool]]:
    text = read_text(path) if path.exists() else _NEW_CONFIG
    feeds = config.parse(text, path, to_fetch=()).feeds
    known = {_same_feed(source): feed.name for feed in feeds for source in feed.sources}
    taken = {config.folded(feed.name) for feed in feeds}
    results, tables = [], ""
    for url, title, name in wanted:
        if existing := known.get(_same_feed(url)):
            results.append((existing, False))
            continue
        if name is not None:
            config.check_name(name)
            if config.folded(name) in taken:
                raise OptionError(f"{path} already has a feed named {name!r}; choose another name")
        name = name or _unique(_slug(wording(title)) or _slug(_site(url)) or "feed", taken)
        taken.add(config.folded(name))
        known[_same_feed(url)] = name
        results.append((name, True))
        key = name if re.fullmatch(r"[\w-]+", name, re.ASCII) else _quoted(name)
        tables += f"\n[feeds.{key}]\nurl = {_quoted(url)}\n"
    if tables:
        tables = tables if text.endswith("\n") else "\n" + tables
        _save(path, text + (tables.replace("\n", "\r\n") if "\r\n" in text else tables))
    return results


def _save(path: Path, text: str) -> None:
    try:
        config.parse(text, path, to_fetch=())
    except ConfigError:
        raise ConfigError(f"{path}: to add feeds, write each one there as [feeds.NAME]") from None
    replace_named_file(path, text.encode(), new_mode=0o600)  # addresses may hold tokens


def literal(url: str) -> str:
    """A stranger's address must not be able to read our environment."""
    return url.replace("${", "$%7B")


def wording(title: str) -> str:
    """Some readers title a feed with its address, token and all."""
    return "" if re.search(r"://|^[\w.:@-]+\.[\w:]+/\S*$", title) else title


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)  # a JSON string is a TOML string


def _same_feed(url: str) -> str:
    """Only the host's case is ignored: a final slash or another scheme can be another feed."""
    return re.sub(r"^https?://[^/?#@]*(?![^/?#])", lambda start: start[0].lower(), url)


def _site(url: str) -> str:
    return (urlsplit(url).hostname or Path(url).stem).removeprefix("www.")


def _slug(title: str) -> str:
    """Latin letters lose their accents; other scripts stay as they are."""
    text = unicodedata.normalize(
        "NFKD", "".join(c if c.isprintable() else " " for c in title.casefold())
    )
    text = regex.sub(r"(?<=\p{Latin})\p{M}+|['’]", "", text)
    words = regex.findall(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*", unicodedata.normalize("NFC", text))
    slug = "-".join(words)
    if len(slug) > _LONGEST_NAME:
        slug = slug[: _LONGEST_NAME + 1].rpartition("-")[0] or slug[:_LONGEST_NAME]
    return slug


def _unique(name: str, taken: set[str]) -> str:
    candidate, number = name, 1
    while config.folded(candidate) in taken:
        number += 1
        candidate = f"{name}-{number}"
    return candidate
