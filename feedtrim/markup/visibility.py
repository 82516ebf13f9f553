"""Which elements a reader sees as part of the article."""

import re

from feedtrim.markup import tags
from feedtrim.markup.stack import Attributes

_HIDDEN_TAGS = tags.names(
    "annotation annotation-xml datalist nav noembed noframes script select style template "
    "textarea title"
)
_HIDDEN_STYLE = re.compile(
    r"(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse))", re.IGNORECASE
)
_HIDDEN_ROLES = tags.names("navigation doc-toc")
# Classes and ids that publishing tools give to text for screen readers, tables of contents,
# line numbers, bylines, and share and subscribe boxes. Their style sheets stay behind.
_FURNITURE = tags.names(
    "screen-reader-text sr-only visually-hidden visuallyhidden v6-visually-hidden "
    "field--name-title field--name-uid field--name-created "
    "toc table-of-contents tableofcontents markdown-toc ez-toc-container toc_container lwptoc "
    "wp-block-table-of-contents headerlink "
    "lineno linenos lnt rouge-gutter "
    "feedflare sharedaddy addtoany_share_save_container a2a_kit share-buttons social-share "
    "subscription-widget-wrap subscription-widget-wrap-editor kg-signup-card image-link-expand "
    "wp-block-jetpack-subscriptions adsbygoogle"
)
_CAPTION = re.compile(r"(?<!wp-)(?<!has-)(?<!with-)caption(?:\s|$)|caption-text")


def is_hidden(tag: str, attrs: Attributes) -> bool:
    if tag in _HIDDEN_TAGS or (tag == "dialog" and "open" not in attrs):
        return True
    if not attrs:
        return False
    return (
        "hidden" in attrs
        or ("style" in attrs and _HIDDEN_STYLE.search(attrs["style"]) is not None)
        or ("class" in attrs and not _FURNITURE.isdisjoint(attrs["class"].lower().split()))
        # Headings and anchors take their ids from the author's words.
        or ("id" in attrs and tag in ("div", "ul", "ol") and attrs["id"].lower() in _FURNITURE)
        or ("role" in attrs and attrs["role"] in _HIDDEN_ROLES)
    )


def is_caption(tag: str, attrs: Attributes) -> bool:
    return tag == "figcaption" or _CAPTION.search(attrs.get("class", "")) is not None


def is_break_comment(text: str) -> bool:
    """In WordPress's <!--more Read on-->, the rest is the wording of a link."""
    return text.strip().lower() == "more" or text.startswith("more ")


def is_break_anchor(attrs: Attributes) -> bool:
    name = attrs.get("id") or attrs.get("name") or ""
    return name == "more" or (name.startswith("more-") and name[5:].isdigit())
