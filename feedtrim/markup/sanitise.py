"""What an excerpt may contain, and the last check that it contains nothing else."""

import nh3

from feedtrim.markup import tags, urls
from feedtrim.markup.stack import Attributes
from feedtrim.text import xml_safe

MATHML = tags.names(
    "math menclose merror mfenced mfrac mi mmultiscripts mn mo mover mpadded mphantom "
    "mprescripts mroot mrow ms mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder "
    "munderover none semantics"
)
HTML = (tags.HEADINGS | tags.TABLE_PARTS) | tags.names(
    "a abbr address article aside audio b bdi bdo blockquote br cite code dd del details dfn div "
    "dl dt em figcaption figure footer header hr i iframe img ins kbd li mark ol p picture pre q "
    "rb rp rt ruby s samp section small source span strong sub summary sup table time track u ul "
    "var video wbr"
)

# No id, name, class or style: each could reach the page around the excerpt.
_EVERYWHERE = tags.names("dir lang title")
_MATH_ATTRIBUTES = tags.names(
    "accent accentunder close columnalign columnspan display displaystyle fence form "
    "linethickness mathvariant notation open rowspan separator separators stretchy"
)
_OWN_ATTRIBUTES = dict.fromkeys(MATHML, _MATH_ATTRIBUTES) | {
    tag: tags.names(names)
    for tag, names in {
        "a": "href hreflang",
        "audio": "src controls preload",
        "col": "span",
        "colgroup": "span",
        "del": "datetime",
        "details": "open",
        "iframe": "src width height allowfullscreen loading sandbox",
        "img": "src srcset sizes alt width height",
        "ins": "datetime",
        "li": "value",
        "ol": "start reversed type",
        "source": "src srcset sizes media type",
        "table": "role",
        "td": "colspan rowspan",
        "th": "colspan rowspan scope",
        "time": "datetime",
        "track": "src kind srclang label",
        "video": "src poster controls preload width height",
    }.items()
}
_ATTRIBUTES = {tag: _EVERYWHERE | _OWN_ATTRIBUTES.get(tag, frozenset()) for tag in HTML | MATHML}
# Addresses have their own limit. Web comics tell a second joke in an image's title.
_LONGEST = dict.fromkeys(("href", "src", "srcset", "poster"), 4 * urls.LONGEST) | {
    "alt": 1000,
    "title": 1000,
    "sizes": 300,
}

_cleaner = nh3.Cleaner(
    tags=set(_ATTRIBUTES),
    attributes={tag: set(names) for tag, names in _ATTRIBUTES.items()},
    url_schemes={*urls.LINK_SCHEMES, "data"},
    link_rel=None,
)


def start_tag(tag: str, attrs: Attributes) -> str:
    """The tag with its allowed attributes, whose addresses the caller has checked."""
    markup, allowed = "<" + tag, _ATTRIBUTES[tag]
    for name in attrs:
        if name in allowed:
            value = attrs[name][: _LONGEST.get(name, 100)].replace("&", "&amp;")
            markup += " " + name + '="' + value.replace('"', "&quot;") + '"'
    return markup + ">"


def sanitise(html: str) -> str:
    clean = _cleaner.clean(xml_safe(html))
    # Parsing moves misplaced content out of these, which can nest it in a way no markup can say.
    return _cleaner.clean(clean) if "<table" in clean or "<math" in clean else clean
