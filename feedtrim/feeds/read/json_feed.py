"""JSON Feed 1 and 1.1 to the model. A value of the wrong type counts as missing."""

import json
from typing import Any

from feedtrim.errors import FeedError
from feedtrim.feeds import links
from feedtrim.feeds.dates import read_date
from feedtrim.feeds.extensions import thumbnail
from feedtrim.feeds.model import Category, Entry, Feed, Image, Link, Person, language_tag
from feedtrim.feeds.read import limits
from feedtrim.feeds.text_kinds import as_html, as_title
from feedtrim.text import xml_safe

Object = dict[str, Any]

# Numbers stay text, so that a numeric id keeps its spelling.
_decoder = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)


def read_json(text: str, url: str | None) -> Feed:
    try:
        feed = _decoder.raw_decode(text)[0]
    except json.JSONDecodeError as error:
        end = text.rstrip()
        cut_off = error.pos >= len(end) or end[-1] != "}" or error.msg.startswith("Unterminated")
        fault = "cut off" if cut_off else f"not valid JSON (line {error.lineno})"
        raise FeedError(f"the feed is {fault}; if that lasts, tell its publisher") from None
    except RecursionError:
        raise FeedError("the feed's JSON is nested too deeply; tell its publisher") from None
    if "jsonfeed" not in _text(feed, "version"):
        raise FeedError("this is JSON, but not a JSON Feed; check the address")
    items = _list(feed, "items", dict)
    limits.check_entries(len(items))
    home = _text(feed, "home_page_url")
    folder = links.folder_of(url or _text(feed, "feed_url"))
    site = links.address(home, folder)
    base, page_base = (links.default_base(folder, site, of_page) for of_page in (False, True))
    logo = links.address(_text(feed, "icon"), base)
    return Feed(
        format="atom",
        title=as_title(_text(feed, "title"), "text"),
        subtitle=_text(feed, "description"),
        link=site,
        link_is_relative=site != home,
        links=(Link("alternate", site),) if site else (),
        authors=_authors(feed, base),
        language=language_tag(_text(feed, "language")),
        icon=links.address(_text(feed, "favicon"), base),
        image=Image(logo) if logo else None,
        entries=tuple(_entry(item, base, page_base) for item in items),
    )


def _entry(item: Object, base: str | None, page_base: str | None) -> Entry:
    candidates = [
        links.make_link({"href": _text(item, "url")}, page_base),
        links.make_link({"href": _text(item, "external_url"), "rel": "related"}, page_base),
        *(links.make_link(_attachment(each), base) for each in _list(item, "attachments", dict)),
    ]
    found = tuple(filter(None, candidates))
    picture = links.address(_text(item, "image") or _text(item, "banner_image"), base)
    return Entry(
        id=xml_safe(item["id"]) if _text(item, "id") else None,
        title=as_title(_text(item, "title"), "text"),
        link=links.page_of(found),
        links=found,
        published=read_date(_text(item, "date_published")),
        updated=read_date(_text(item, "date_modified")),
        authors=_authors(item, base),
        categories=tuple(Category(tag) for tag in map(xml_safe, _list(item, "tags", str)) if tag),
        language=language_tag(_text(item, "language")),
        content=as_html(_text(item, "content_html"), "html")
        or as_html(_text(item, "content_text"), "text"),
        summary=as_html(_text(item, "summary"), "text"),
        base=links.page_of(found) or page_base,
        extensions=(thumbnail(picture),) if picture else (),
    )


def _attachment(attachment: Object) -> dict[str, str]:
    keys = {"href": "url", "type": "mime_type", "length": "size_in_bytes", "title": "title"}
    found = {name: value for name, key in keys.items() if (value := _text(attachment, key))}
    return found | {"rel": "enclosure"}


def _authors(owner: Object, base: str | None) -> tuple[Person, ...]:
    return tuple(
        Person(name, uri=links.address(_text(author, "url"), base))
        for author in _list(owner, "authors", dict) or _list(owner, "author", dict)
        if (name := _text(author, "name") or _text(author, "url"))
    )


def _text(owner: Object, key: str) -> str:
    value = owner.get(key)
    return xml_safe(value).strip() if isinstance(value, str) else ""


def _list(owner: Object, key: str, kind: type) -> list[Any]:
    value = owner.get(key)
    values = value if isinstance(value, list) else [value]  # publishers leave out the brackets
    return [item for item in values if isinstance(item, kind)]
