"""Every option, defined once for the config file, the flags and the Python API."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, Self

from feedtrim.config import values
from feedtrim.errors import OptionError

UNITS = ("about", "words", "chars", "sentences", "paragraphs")
DEFAULT_LIMIT = ("about", 55)
_count = values.whole_number(1)


def option(default: object, parse: Callable[[object], object], metavar: str, help: str) -> Any:
    """`metavar` shapes the flag: N is a number, a final ... repeats, and none is a switch."""
    return field(default=default, metadata={"parse": parse, "metavar": metavar, "help": help})


def reject_unknown(names: Collection[str], known: Collection[str], what: str = "key") -> None:
    for name in names:
        if name not in known:
            from difflib import get_close_matches

            near = get_close_matches(name.lower(), known, n=1, cutoff=0.55)
            hint = f"; did you mean {near[0]!r}?" if near else ""
            raise OptionError(f"unknown {what} {name!r}{hint}")


class Options:
    """A dataclass of `option` fields."""

    __dataclass_fields__: dict[str, Any]

    @classmethod
    def names(cls) -> list[str]:
        return list(cls.__dataclass_fields__)

    @classmethod
    def parse(cls, given: Mapping[str, object]) -> Self:
        """Check values as a user gave them. None leaves an option at its default."""
        reject_unknown(given, cls.__dataclass_fields__, "option")
        parsed = {}
        for name, value in given.items():
            if value is not None:
                try:
                    parsed[name] = cls.__dataclass_fields__[name].metadata["parse"](value)
                except ValueError as error:
                    raise OptionError(f"{name} {error}") from None
        if len(limits := [name for name in parsed if name in UNITS]) > 1:
            raise OptionError(f"{' and '.join(limits)} are both set; choose one limit")
        return cls(**parsed)

    @classmethod
    def pick(cls, given: Mapping[str, object]) -> Self:
        """Like `parse`, passing over the keys that belong to other groups."""
        return cls.parse({key: given[key] for key in cls.__dataclass_fields__ if key in given})


@dataclass(frozen=True)
class ExcerptOptions(Options):
    about: int | None = option(
        None, _count, "N", "Keep about N words, and end on a sentence (the default limit: 55)."
    )
    words: int | None = option(None, _count, "N", "Keep exactly N words.")
    chars: int | None = option(None, _count, "N", "Keep N characters.")
    sentences: int | None = option(None, _count, "N", "Keep N sentences.")
    paragraphs: int | None = option(None, _count, "N", "Keep N paragraphs.")
    ellipsis: str = option("…", values.string, "TEXT", "Marks a cut within a sentence.")
    max_images: int = option(3, values.whole_number(0), "N", "Keep at most N pictures.")
    remove: tuple[str, ...] = option(
        (), values.selectors, "SELECTOR...", "Drop what this CSS selector matches."
    )
    plain: bool = option(False, values.boolean, "", "Keep text only.")

    @cached_property
    def limit(self) -> tuple[str, int]:
        for unit in UNITS:
            if count := getattr(self, unit):
                return unit, count
        return DEFAULT_LIMIT


@dataclass(frozen=True)
class FeedOptions(ExcerptOptions):
    read_more: str = option(
        "Read more", values.string, "TEXT", "Link text; {minutes} is the reading time."
    )
    prefer: str = option(
        "content", values.one_of("content", "summary"), "content|summary", "What to cut from."
    )
    format: str = option(
        "same", values.one_of("same", "rss", "atom"), "same|rss|atom", "What to write."
    )
    title: str | None = option(None, values.string, "TEXT", "Replace the feed's title.")
    include: tuple[re.Pattern[str], ...] = option(
        (), values.patterns, "PATTERN...", "Keep only entries that match a word or /regex/."
    )
    exclude: tuple[re.Pattern[str], ...] = option(
        (), values.patterns, "PATTERN...", "Drop entries that match a word or /regex/."
    )
    max_entries: int | None = option(None, _count, "N", "Keep the newest N entries.")
    max_age: float | None = option(None, values.age, "DURATION", "Drop entries older than this.")
    cut_from: datetime | None = option(
        None, values.moment, "DATE", "Leave the entries from before this time whole."
    )
    private: bool | None = option(
        None, values.boolean, "true|false", "Whether the feed is for you alone."
    )


@dataclass(frozen=True)
class FetchOptions(Options):
    timeout: float = option(
        30, values.positive_duration, "DURATION", "Limit on the whole download."
    )
    max_size: int = option(64 * 1024**2, values.size, "SIZE", "Limit on a feed's decoded size.")
    username: str | None = option(None, values.string, "TEXT", "For basic authentication.")
    password: str | None = option(None, values.string, "TEXT", "For basic authentication.")
    headers: dict[str, str] | None = option(
        None, values.headers, "'NAME: VALUE'...", "Send this request header."
    )
    proxy: str | None = option(None, values.proxy, "URL", "Fetch through this proxy.")
    user_agent: str | None = option(None, values.header_value, "TEXT", "Replace the User-Agent.")
    min_interval: float = option(0, values.duration, "DURATION", "Least time between requests.")
