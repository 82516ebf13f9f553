"""The groups of elements that the HTML standard's parser treats alike."""

from feedtrim.text import lazy_re


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


VOID = names(
    "area base basefont bgsound br col embed frame hr image img input keygen link meta param "
    "source track wbr"
)
RAW_TEXT = names("iframe noembed noframes plaintext script style textarea title xmp")
HEADINGS = names("h1 h2 h3 h4 h5 h6")
ITALIC = names("em i small")
QUOTED = names("aside blockquote")
SET_APART = ITALIC | QUOTED
FORMATTING = names("a b big code em font i nobr s small strike strong tt u")
CELLS = names("td th")
ROW_GROUPS = names("tbody tfoot thead")
TABLE_PARTS = CELLS | ROW_GROUPS | names("caption col colgroup tr")
DOCUMENT = names("body head html")
ENDS_PARAGRAPH = HEADINGS | names(
    "address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption "
    "figure footer form header hgroup hr li listing main menu nav ol p plaintext pre search "
    "section summary table ul xmp"
)
# Formatting that is left open does not carry into or out of these.
MARKERS = CELLS | names("applet caption marquee object template")
# An end tag cannot reach past one of these.
SCOPES = MARKERS | names("select table")
SPECIAL = (ENDS_PARAGRAPH | SCOPES | TABLE_PARTS | RAW_TEXT | {"button", "noscript"}) - {"dialog"}
# SVG and MathML elements whose children are HTML again.
INTEGRATION_POINTS = names("desc foreignobject mi mn mo ms mtext title")
ENDS_FOREIGN = HEADINGS | names(
    "b big blockquote body br center code dd div dl dt em embed head hr i img li listing menu "
    "meta nobr ol p pre ruby s small span strike strong sub sup table tt u ul var"
)

BLOCKS = (ENDS_PARAGRAPH | TABLE_PARTS | {"legend"}) - VOID
_MARKUP = lazy_re(r"<(?!/?p>|br>)")


def has_markup(html: str) -> bool:
    """Any but the paragraphs and line breaks that plain text is given."""
    return _MARKUP.search(html) is not None
