"""The XML vocabularies that feedtrim knows by name."""

from functools import lru_cache

from lxml import etree

from feedtrim.feeds.model import Element

ATOM = "http://www.w3.org/2005/Atom"
ATOM_03 = "http://purl.org/atom/ns#"
DC = "http://purl.org/dc/elements/1.1/"
DC_TERMS = "http://purl.org/dc/terms/"
MEDIA = "http://search.yahoo.com/mrss/"
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RSS_OF_RDF = ("http://purl.org/rss/1.0/", "http://my.netscape.com/rdf/simple/0.9/")
XHTML = "http://www.w3.org/1999/xhtml"
SVG = "http://www.w3.org/2000/svg"
CONTENT = "http://purl.org/rss/1.0/modules/content/"
XML_BASE = "{http://www.w3.org/XML/1998/namespace}base"
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"

# The prefixes by which we name elements. They also serve where a feed leaves one undeclared.
WELL_KNOWN = {
    "atom": ATOM,
    "atom10": ATOM,
    "content": CONTENT,
    "creativeCommons": "http://backend.userland.com/creativeCommonsRssModule",
    "dc": DC,
    "dcterms": DC_TERMS,
    "feedburner": "http://rssnamespace.org/feedburner/ext/1.0",
    "geo": "http://www.w3.org/2003/01/geo/wgs84_pos#",
    "georss": "http://www.georss.org/georss",
    "googleplay": "http://www.google.com/schemas/play-podcasts/1.0",
    "itunes": "http://www.itunes.com/dtds/podcast-1.0.dtd",
    "media": MEDIA,
    "pheedo": "http://www.pheedo.com/namespace/pheedo",
    "podcast": "https://podcastindex.org/namespace/1.0",
    "psc": "http://podlove.org/simple-chapters",
    "rdf": RDF,
    "slash": "http://purl.org/rss/1.0/modules/slash/",
    "source": "http://source.scripting.com/",
    "sy": "http://purl.org/rss/1.0/modules/syndication/",
    "thr": "http://purl.org/syndication/thread/1.0",
    "turbo": "http://turbo.yandex.ru",
    "wfw": "http://wellformedweb.org/CommentAPI/",
    "xhtml": XHTML,
    "xlink": "http://www.w3.org/1999/xlink",
    "yandex": "http://news.yandex.ru",
    "yt": "http://www.youtube.com/xml/schemas/2015",
}


def _spelling_aside(namespace: str) -> str:
    """Sites that move to https rewrite their namespaces too; others drop the last slash."""
    return namespace.lower().replace("https://", "http://").rstrip("/#")


_PREFIX_OF = {_spelling_aside(uri): prefix for prefix, uri in reversed(WELL_KNOWN.items())}
_PREFIX_OF["http://source.smallpict.com/2014/07/12/thesourcenamespace.html"] = "source"
_ALWAYS_CORE = {*map(_spelling_aside, ("", ATOM_03, *RSS_OF_RDF)), "urn:undeclared:rss"}


@lru_cache(maxsize=1024)
def name_of(tag: str, core: str = "") -> str:
    """A name such as "dc:date", whatever prefix the feed chose. Core names are in lower case."""
    namespace, name = split(tag)
    key = _spelling_aside(namespace)
    if namespace == core or key in _ALWAYS_CORE:
        return name.lower()
    return f"{_PREFIX_OF.get(key) or '{' + namespace + '}'}:{name}"


def is_atom(namespace: str) -> bool:
    return _spelling_aside(namespace) == _spelling_aside(ATOM)


def split(tag: object) -> tuple[str, str]:
    """The namespace and local name of one of lxml's "{namespace}name" tags."""
    namespace, _, name = str(tag).rpartition("}")
    return namespace[1:], name


def strip(element: Element, namespace: str) -> Element:
    """Take an element, and those within it, out of `namespace`."""
    if namespace:
        for member in element.iter(f"{{{namespace}}}*"):
            member.tag = split(member.tag)[1]
        etree.cleanup_namespaces(element)
    return element
