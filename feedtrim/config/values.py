"""The kinds of value that options take. Each parser raises ValueError saying what it expected."""

import os
import re
from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime
from urllib.parse import urlsplit

from feedtrim.text import is_web_address

_SECONDS = {"": 1, "s": 1, "m": 60, "min": 60, "h": 3600, "d": 86400, "w": 604800}
_BYTES = {"": 1, "b": 1} | {
    prefix + suffix: 1024**power
    for power, prefix in enumerate("kmg", 1)
    for suffix in ("", "b", "ib")
}
_LARGEST = 10**11
_SLASHED = re.compile(r"/(.+)/[giu]*")
_READS_AS_EXPRESSION = re.compile(r"^\^|\D\$$|\\[bdsw.\[]|\.[*+]|\(\?|\S\|\S")


def whole_number(least: int) -> Callable[[object], int]:
    def parse(value: object) -> int:
        if type(value) is not int or value < least:
            quotes = ", without quotes" if isinstance(value, str) and value.isdigit() else ""
            raise ValueError(f"must be a whole number, {least} or more{quotes}")
        return value

    return parse


def one_of(*choices: str) -> Callable[[object], str]:
    def parse(value: object) -> str:
        if not isinstance(value, str) or value.lower() not in choices:
            raise ValueError("must be " + " or ".join(f'"{choice}"' for choice in choices))
        return value.lower()

    return parse


def string(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("must be text in quotes")
    return value


def path(value: object) -> str:
    if not (text := string(value)).strip() or not text.isprintable():
        raise ValueError("must be a folder's path; write one with backslashes in 'single quotes'")
    if re.search(r"\$[{A-Z]", text := os.path.expandvars(os.path.expanduser(text))):
        raise ValueError("uses a variable that is not set in the environment")
    return text


def folder_address(value: object) -> str:
    if re.search("^[^/]*//[^/]*@|[?#]", address := web_address(value)):
        raise ValueError("is published in every feed, so must have no login, ? or #")
    return address


def strings(value: object) -> tuple[str, ...]:
    items = value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(item, str) and item.strip() for item in items):
        raise ValueError("must be text in quotes or a list of such, none of them empty")
    return tuple(str(item).strip() for item in items)


def boolean(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("must be true or false, without quotes")
    return value


def _quantity(value: object, units: Mapping[str, int], expected: str) -> float:
    match = re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*([a-z]*)\s*", str(value).lower())
    if not match or match[2] not in units:
        raise ValueError(f"must be {expected}")
    return min(float(match[1]) * units[match[2]], _LARGEST)


def duration(value: object) -> float:
    if str(value).strip().endswith("M"):
        raise ValueError('could mean minutes or months; write "m" for minutes, or count in days')
    return _quantity(value, _SECONDS, 'a number of seconds, or like "90s", "30m", "12h" or "30d"')


def positive_duration(value: object) -> float:
    if not (seconds := duration(value)):
        raise ValueError("must be more than 0")
    return seconds


def age(value: object) -> float:
    seconds = positive_duration(value)
    if not (text := str(value).strip())[-1].isalpha():
        raise ValueError(f'needs a unit; write "{text}d" for days, or "{text}s" for seconds')
    return seconds


def moment(value: object) -> datetime:
    """With no offset it is in local time, as TOML says."""
    text = value.isoformat() if isinstance(value, date) else value
    try:
        return datetime.fromisoformat(string(text).strip().upper()).astimezone(UTC)
    except (ValueError, OverflowError, OSError):
        raise ValueError("must be a date and time, like 2026-03-14T09:30:00Z") from None


def size(value: object) -> int:
    if not (count := int(_quantity(value, _BYTES, 'a number of bytes, or like "500KB" or "64MB"'))):
        raise ValueError("must be more than 0")
    return count


def selectors(value: object) -> tuple[str, ...]:
    from turbohtml import SelectorSyntaxError, parse_fragment

    for selector in (found := strings(value)):
        try:
            parse_fragment("").select(selector)
        except SelectorSyntaxError:
            raise ValueError(f"has {selector!r}, which is not a CSS selector") from None
    return found


def patterns(value: object) -> tuple[re.Pattern[str], ...]:
    if isinstance(value, str) and not _SLASHED.fullmatch(text := value.strip()):
        parts = [part.strip() for part in re.split(r"(?<!\d),|,(?!\d)", text) if part.strip()]
        if len(parts) > 1:
            raise ValueError(
                f"has {text!r}, which could be one phrase or several; write {_toml(parts)} (or "
                f"repeat the flag) for any of them, or '/{_literal(text)}/' for the phrase"
            )
    return tuple(_pattern(text) for text in strings(value))


def _toml(texts: list[str]) -> str:
    return "[" + ", ".join(f'"{text}"' for text in texts) + "]"


def _literal(text: str) -> str:
    return re.escape(text).replace("\\ ", " ")


def _pattern(text: str) -> re.Pattern[str]:
    if re.search(r"[\x00-\x1f]", text):
        raise ValueError(f"has a control character in {text!r}; put backslashes in 'single quotes'")
    if slashed := _SLASHED.fullmatch(text):
        source = slashed[1]
    elif _READS_AS_EXPRESSION.search(text):
        raise ValueError(
            f"has {text!r}, which could be a regular expression or plain text; "
            f"write '/{text}/' for the expression, or '/{_literal(text)}/' for the text"
        )
    else:
        # Scripts from Thai on are mostly written without spaces, so have no edges to look for.
        letter = r"[^\W\u0e00-\u109f\u1780-\u17ff\u3000-\ud7ff]"
        before = f"(?<!{letter})" if re.match(letter, text[0]) else ""
        after = f"(?!{letter})" if re.match(letter, text[-1]) else ""
        source = before + r"\s+".join(map(re.escape, text.split())) + after
        source = re.sub(r"(?<=\w)\\\*$", "", source)  # sponsor* takes any ending
    try:
        return re.compile(source, re.IGNORECASE)
    except (re.error, OverflowError) as error:
        raise ValueError(f"has {text!r}, which is not a regular expression: {error}") from None


def header_value(value: object) -> str:
    text = string(value).strip()
    if not re.fullmatch(r"[\t\x20-\x7e\xa0-\xff]*", text):
        raise ValueError("has a line break or a character that HTTP headers cannot hold")
    return text


def headers(value: object) -> dict[str, str]:
    """A table, or the "Name: value" lines that flags give."""
    if isinstance(value, list | tuple) and all(":" in line for line in strings(value)):
        value = dict(line.split(":", 1) for line in value)
    if not isinstance(value, dict) or not all(
        re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", name, re.ASCII) for name in value
    ):
        raise ValueError('must pair header names with values, like { "X-Api-Key" = "..." }')
    for name, text in value.items():
        if not isinstance(text, str):
            raise ValueError(f"has {name}, whose value must be text in quotes")
    return {name: header_value(text) for name, text in value.items()}


def can_be_requested(url: str) -> bool:
    try:
        return is_web_address(url) and url.isprintable() and urlsplit(url).port != 0
    except ValueError:
        return False


def web_address(value: object) -> str:
    if not can_be_requested(address := string(value).strip()):
        raise ValueError("must be a whole http:// or https:// address")
    return address


def proxy(value: object) -> str:
    if string(value).strip().lower().startswith("socks"):
        raise ValueError("is a SOCKS proxy, which is not supported; name an HTTP proxy")
    return web_address(value)
