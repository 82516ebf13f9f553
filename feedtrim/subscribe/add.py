"""Add feeds to the config, each under a name of its own."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import regex

from feedtrim.config.credentials import possible_tokens
from feedtrim.config.edit import with_feeds
from feedtrim.config.load import check_name, folded, load
from feedtrim.errors import OptionError
from feedtrim.feeds.own_address import home_page
from feedtrim.feeds.secrets import Secrets
from feedtrim.subscribe.addresses import same_feed
from feedtrim.subscribe.save import editing
from feedtrim.text import is_web_address

_LONGEST_NAME = 40


class NewFeed(NamedTuple):
    url: str
    title: str = ""
    name: str | None = None  # if the user chose one
    private: bool | None = None
    secrets: Secrets | None = None  # if there are more than the url shows


def add_feeds(path: Path, wanted: Iterable[NewFeed]) -> list[tuple[str, bool]]:
    """Each one's name, and whether it is new."""
    results = []
    tables: dict[str, dict[str, object]] = {}
    with editing(path) as draft:
        feeds = draft.config.feeds
        known = {same_feed(source): feed.name for feed in feeds for source in feed.sources}
        taken = {folded(feed.name) for feed in feeds}
        numbers: dict[str, int] = {}
        for url, title, name, private, secrets in wanted:
            if existing := known.get(same_feed(url)):
                results.append((existing, False))
                continue
            if name is not None:
                check_name(name)
                if folded(name) in taken:
                    raise OptionError(f"{path} already has a feed named {name!r}; choose another")
            else:
                # Names are shown in messages, which cron may mail.
                if _shows_secret(title, url, secrets) or (private and possible_tokens(title)):
                    title = ""
                stem = _slug(wording(title)) or _slug(_site(url)) or "feed"
                name, numbers[stem] = _unique(stem, numbers.get(stem, 1), taken)
            taken.add(folded(name))
            known[same_feed(url)] = name
            results.append((name, True))
            tables[name] = {"url": url} if private is None else {"url": url, "private": private}
        draft.text = with_feeds(draft.text, tables)
    return results


def is_configured(path: Path, url: str) -> bool:
    feeds = load(path, to_fetch=()).feeds if path.exists() else ()
    return any(same_feed(source) == same_feed(url) for feed in feeds for source in feed.sources)


def literal(url: str) -> str:
    """A stranger's address must not be able to read our environment."""
    return url.replace("${", "$%7B")


def wording(title: str) -> str:
    """Some readers title a feed with its address, token and all."""
    return "" if re.search(r"://|^[\w.:@-]+\.[\w:]+/\S*$", title) else title


def _shows_secret(title: str, url: str, secrets: Secrets | None) -> bool:
    return is_web_address(url) and (secrets or Secrets([url])).shown_in(title, [home_page(url)])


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


def _unique(stem: str, number: int, taken: set[str]) -> tuple[str, int]:
    """The first free name from that number on, and its number."""
    while folded(name := f"{stem}-{number}" if number > 1 else stem) in taken:
        number += 1
    return name, number
