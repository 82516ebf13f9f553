"""Which elements a reader sees as part of the article."""

import re

from feedtrim.markup import tags
from feedtrim.markup.stack import Attributes, Element
from feedtrim.text import lazy_re

_HIDDEN_TAGS = tags.names(
    "annotation annotation-xml datalist noembed noframes script select style template "
    "textarea title"
)
# An element with none of these names and attributes is simply seen.
TELLING_TAGS = _HIDDEN_TAGS | tags.names("del dialog div figcaption nav s strike")
TELLING = tags.names("aria-controls aria-hidden class hidden id name role style")
_HIDDEN_STYLE = lazy_re(
    r"(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|"
    r"left\s*:\s*-\d{4}|opacity\s*:\s*0\s*;(?:.*;)?\s*height\s*:\s*0(?:px)?\s*(?:;|$)|"
    r"opacity\s*:\s*0\s*;.*overflow\s*:\s*hidden|max-height\s*:\s*0(?:px)?\s*;.*opacity\s*:\s*0\s*(?:;|$))",
    re.IGNORECASE,
)
_STRUCK_STYLE = lazy_re(r"text-decoration(?:-line)?\s*:[^;]*line-through", re.IGNORECASE)
_COLLAPSED = lazy_re(r"spoiler|accordion|collapsible|toggle[-_](?:content|body)")
_BOX_ROLES = tags.names("navigation doc-toc tooltip")
# Classes and ids that publishing tools give to text for screen readers, tables of contents,
# line numbers, bylines, a player's controls, and share and subscribe boxes. Their style sheets stay
# behind.
_BOXES = tags.names(
    "screen-reader-text sr-only visually-hidden visuallyhidden v6-visually-hidden "
    "field--name-title field--name-uid field--name-created "
    "toc table-of-contents tableofcontents markdown-toc ez-toc-container toc_container lwptoc "
    "wp-block-table-of-contents "
    "lineno linenos lnt rouge-gutter "
    "sharedaddy addtoany_share_save_container share-buttons social-share "
    "subscription-widget-wrap subscription-widget-wrap-editor kg-signup-card "
    "wp-block-jetpack-subscriptions kg-audio-player"
)
_CAPTION = lazy_re(r"(?<!wp-)(?<!has-)(?<!with-)(?:caption|credits?)(?:\s|$)|caption-text")
_PICTURE_FILE = lazy_re(r"\.(?:jpe?g|png|gif|webp|avif)$", re.IGNORECASE)
_TEXT_BLOCKS = tags.HEADINGS | tags.names("figcaption li p td th")
_CLOCK = lazy_re(r"[\d:/.×x\s]+")


def is_hidden(tag: str, attrs: Attributes, is_panel: bool = False) -> bool:
    """Whether a browser would hide it. A panel is one that a click would open."""
    if tag in _HIDDEN_TAGS or (tag == "dialog" and "open" not in attrs):
        return True
    if tag in ("audio", "video") and "style" in attrs:  # WordPress shows its player by a script
        attrs = attrs | {"style": attrs["style"].replace("visibility", "")}
    is_unseen = attrs.get("hidden", "until-found") != "until-found" or (
        "style" in attrs and _HIDDEN_STYLE.search(attrs["style"], 0, 1000) is not None
    )
    return is_unseen and not (is_panel or _is_collapsed(attrs))


def _is_collapsed(attrs: Attributes) -> bool:
    """A click would show it, if the page's script had come along."""
    is_panel = attrs.get("role") in ("region", "tabpanel") and "aria-labelledby" in attrs
    return is_panel or _COLLAPSED.search(attrs.get("class", "")) is not None


def holds_spoiler(attrs: Attributes) -> bool:
    return "spoiler" in attrs.get("class", "").split()


def is_box(tag: str, attrs: Attributes) -> bool:
    """Whether it is named as something that only serves the web page. This is a guess."""
    return tag == "nav" or (
        bool(attrs)
        and (
            ("class" in attrs and not _BOXES.isdisjoint(attrs["class"].lower().split()))
            # Headings and anchors take their ids from the author's words.
            or ("id" in attrs and tag in ("div", "ul", "ol") and attrs["id"].lower() in _BOXES)
            or ("role" in attrs and attrs["role"] in _BOX_ROLES)
            or attrs.get("class") == "gutter"  # line numbers; with other classes, a page's layout
        )
    )


def is_missed_script(attrs: Attributes, text_before: str) -> bool:
    """A formula, or an embed that the text leads into. Most scripts show nothing."""
    is_introduced = "src" in attrs and text_before.rstrip().endswith((":", "："))
    return is_introduced or attrs.get("type", "").startswith("math/")


def is_caption(tag: str, attrs: Attributes) -> bool:
    return tag == "figcaption" or ("class" in attrs and _CAPTION.search(attrs["class"]) is not None)


def is_struck(attrs: Attributes) -> bool:
    return _STRUCK_STYLE.search(attrs["style"]) is not None


def is_hover_label(element: Element) -> bool:
    """For an element that follows a picture: a box within the link to the picture's full size."""
    link = element.parent
    in_link = element.tag == "div" and link is not None and link.tag == "a"
    return bool(in_link and link and _PICTURE_FILE.search(link.attrs.get("href", "")))


def is_line_number(text: str, element: Element) -> bool:
    """For text in a <pre>. Highlighters keep these out of what a reader would select and copy."""
    attrs = element.attrs
    is_apart = attrs.get("class") == "ln" or "user-select:none" in attrs.get("style", "")
    return is_apart and element.tag == "span" and text.strip().isdecimal()


def is_part_of_card(span: Element) -> bool:
    """A link that is laid out as a card sets its names apart by style alone."""
    box = span.parent
    return bool("class" in span.attrs and box and box.tag == "div" and box.within(("a",)))


def is_clock(text: str, element: Element) -> bool:
    """For text that follows a player: the position, length or speed that a script would set."""
    is_loose = element.tag in ("div", "span") and not element.within(_TEXT_BLOCKS)
    return (is_loose or (not element.tag and "/" in text)) and _CLOCK.fullmatch(text) is not None


def is_break_comment(text: str) -> bool:
    """In WordPress's <!--more Read on-->, the rest is the wording of a link."""
    return text.strip().lower() == "more" or text.startswith("more ")


def is_break_anchor(attrs: Attributes) -> bool:
    name = attrs.get("id") or attrs.get("name") or ""
    return name == "more" or (name.startswith("more-") and name[5:].isdigit())
