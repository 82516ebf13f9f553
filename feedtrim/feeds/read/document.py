"""Text to an XML tree, or a message that says why it is not a feed."""

import re
from collections.abc import Iterator

from lxml import etree

from feedtrim.errors import FeedError, WebPageError
from feedtrim.feeds.model import Element
from feedtrim.feeds.read import limits
from feedtrim.text import lazy_re

_BEFORE_ROOT = lazy_re(
    r"<!--.*?(?:-->|\Z)|<\?[^>]*>?|"
    r"""(?P<doctype><!DOCTYPE[^\[>]*(?P<subset>\[.*?(?:\]\s*>|\Z))?)|<(?P<root>[^\W\d][\w:.-]*)""",
    re.DOTALL | re.IGNORECASE,
)
_INTERNAL_ENTITY = lazy_re(r"""<!ENTITY\s+[\w.-]+\s+(?:"[^"]*"|'[^']*')\s*>""")
_FEED_AFTER_WARNINGS = lazy_re(r"<\?xml\s|<rss\s+version=")
_PAGE_ROOTS = "html head body meta title script div p h1 br b center link".split()


def parse(text: str) -> Element:
    prolog, root_name, document = _find_root(text)
    fault = ""
    for attempt in _ever_more_mended(prolog, root_name, document):
        try:
            root = _strict(prolog, attempt)
        except etree.XMLSyntaxError as error:
            _refuse_if_too_big(error)
            last = error.error_log.last_error  # its message would quote the feed
            fault = last.type_name.removeprefix("ERR_").replace("_", " ").lower() if last else ""
        else:
            limits.check_tree(root, attempt)
            return root
    raise FeedError(f"the feed's XML is broken beyond repair ({fault}); tell its publisher")


def _ever_more_mended(prolog: str, root_name: str, document: str) -> Iterator[str]:
    yield document
    from feedtrim.feeds.read import repair, repair_tags

    def is_sound(xml: str) -> bool:
        try:
            _strict(prolog, xml)
        except etree.XMLSyntaxError as error:
            _refuse_if_too_big(error)
            return False
        return True

    yield (document := repair.mend_characters(prolog, root_name, document))
    yield (document := repair.declare_prefixes(document, root_name))
    yield repair_tags.mend_tags(document, is_sound)


def _find_root(text: str, after_warnings: bool = False) -> tuple[str, str, str]:
    """The entity declarations, the root element's name, and the text from the root on."""
    prolog = ""
    for match in _BEFORE_ROOT.finditer(text):
        if match["subset"]:
            # The rest, such as a reference to an entity set, would have to be fetched.
            entities = "".join(_INTERNAL_ENTITY.findall(match["subset"]))
            prolog = f"<!DOCTYPE feed [{entities}]>" if entities else ""
        if not (name := match["root"]):
            continue
        if name.rpartition(":")[2].lower() in ("rss", "feed", "rdf"):
            return prolog, name, text[match.start() :]
        # PHP prints its warnings, as HTML, ahead of the feed.
        feed = _FEED_AFTER_WARNINGS.search(text, match.end(), 20_000)
        if feed and name in ("br", "b") and not after_warnings:
            return _find_root(text[feed.start() :], after_warnings=True)
        if name.lower() in _PAGE_ROOTS or "<!doctype html" in text[: match.start()].lower():
            raise WebPageError(
                "this is a web page, not a feed; check the address, and whether it needs a login"
            )
        raise FeedError(f"this is a <{name[:40]}> document, not a feed; check the address")
    if text.lstrip().startswith("<"):
        raise FeedError("the feed is cut off before its first element; check the source")
    raise FeedError("this is not RSS, Atom or JSON Feed; check the address")


def _strict(prolog: str, document: str) -> Element:
    parser = etree.XMLParser(
        resolve_entities="internal",
        no_network=True,
        huge_tree=not prolog,  # a long post is fine; entities keep every one of libxml2's limits
        remove_pis=True,
        collect_ids=False,
    )
    return etree.fromstring((prolog + document).encode(errors="ignore"), parser)


def _refuse_if_too_big(error: etree.XMLSyntaxError) -> None:
    if re.search("amplification|entity reference loop|entity nesting", str(error), re.IGNORECASE):
        raise FeedError("the feed's XML entities expand too far; tell its publisher") from None
    if "Excessive depth" in str(error):
        raise FeedError("the feed's XML is nested too deeply; tell its publisher") from None
