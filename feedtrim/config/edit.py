"""Edits to a config's text that keep its comments and its layout."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

import tomlkit
from tomlkit import TOMLDocument
from tomlkit.items import Item, Table, Whitespace

NEW_CONFIG = """\
output_dir = "public"
# base_url = "https://feeds.example.org/"   # where output_dir is served
# index = true                              # also write index.html and feeds.opml
alert_after = "1d"                          # how long a feed with good output may fail quietly

[defaults]
about = 55
"""


def with_feeds(text: str, feeds: Mapping[str, Mapping[str, object]]) -> str:
    """New tables go at the end, so every line already there stays as it is."""
    tables = "".join("\n" + tomlkit.dumps({"feeds": {name: feeds[name]}}) for name in feeds)
    if tables and not text.endswith(("\n", "\r")):
        tables = "\n" + tables
    return text + tables.replace("\n", _line_end(text))


def with_key(text: str, key: str, values: Mapping[str, object]) -> str:
    """Sets `key` for each feed named in `values`. None takes it out."""

    def change(document: TOMLDocument) -> None:
        feeds: Any = document["feeds"]
        for name, value in values.items():
            table = feeds[name]
            if value is None:
                table.pop(key, None)
            elif key in table or not isinstance(table, Table):
                table[key] = value
            else:
                following = _detach_following(table)
                table[key] = value
                table.value.body.append((None, Whitespace(following)))

    return _edited(text, change) if values else text


def without_feeds(text: str, names: Collection[str]) -> str:
    def change(document: TOMLDocument) -> None:
        for feeds in _parts_of_feeds(document):
            if not isinstance(feeds, Table):  # feeds = { ... }
                for name in names:
                    del feeds[name]
                continue
            body = feeds.value.body
            for position, (key, item) in enumerate(body):
                if key and key.key in names:
                    body[position] = (None, Whitespace(_detach_following(item).lstrip("\n")))

    return _edited(text, change) if names else text


def _parts_of_feeds(document: TOMLDocument) -> Iterator[Any]:
    """There are several where another table stands between two feeds."""
    return (item for key, item in document.body if key and key.key == "feeds")


def _detach_following(item: Item) -> str:
    """The comments after a table's last key. tomlkit files them there, but they head the next."""
    if not isinstance(item, Table):
        return ""
    body, lines = item.value.body, []
    while body and body[-1][0] is None:
        lines.append(body.pop()[1].as_string())
    return (_detach_following(body[-1][1]) if body else "") + "".join(reversed(lines))


def _edited(text: str, change: Callable[[TOMLDocument], None]) -> str:
    document = tomlkit.parse(re.sub(r"\r+\n?", "\n", text).removesuffix("\n") + "\n")
    change(document)
    return document.as_string().replace("\n", _line_end(text))


def _line_end(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"
