"""html5lib's view of HTML, and generators of HTML to try."""

import html5lib
from hypothesis import strategies as st


def parse(html):
    return html5lib.parseFragment(html, namespaceHTMLElements=False)


def text_of(html):
    tokens = html5lib.getTreeWalker("etree")(parse(html))
    return "".join(token["data"] for token in tokens if token["type"].endswith("Characters"))


def squeezed(text):
    return "".join(text.split())


def parse_errors(html):
    parser = html5lib.HTMLParser()
    parser.parseFragment(html)
    return [code for _, code, _ in parser.errors]


def leaves_nothing_open(html):
    """What follows the fragment is neither swallowed nor formatted by it."""
    fragment = parse(html + "<after-it>x</after-it>")
    return len(fragment) > 0 and fragment[-1].tag == "after-it" and not len(fragment[-1])


def _element(names, children, attributes=None):
    return st.builds(
        lambda name, attrs, inner: f"<{name}{attrs}>{''.join(inner)}</{name}>",
        st.sampled_from(names.split()),
        st.just("") if attributes is None else attributes,
        st.lists(children, max_size=4),
    )


_words = st.sampled_from(
    ["tide ", "low", " ", "é ", "&amp; ", "&#8217;", "1 &lt; 2 ", "雨", "It ends. ", "👋🏾 "]
)
_attributes = st.sampled_from(["", ' title="a > b/"', " lang=en", " data-x='\"'"])
_inline = st.recursive(
    _words | st.sampled_from(["<br>", "<br/>", '<img src="/a.png">', "<!-- a > b -->"]),
    lambda inner: _element("b EM span code x-note", inner, _attributes),
    max_leaves=6,
)
_blocks = st.recursive(
    _element("p h2 pre", _inline, _attributes)
    | st.sampled_from(
        [
            "<hr>",
            "<script>if (a<b) x('</p>')</script>",
            "<style>p > b {}</style>",
            "<textarea><b>&lt;</textarea>",
            '<svg><path d="M0 0"/><![CDATA[ a > <b> ]]><g><circle/></g></svg>',
            "<math><mspace/><mrow></mrow></math>",
        ]
    ),
    lambda inner: (
        _element("div blockquote", inner)
        | _element("ul", _element("li", inner | _inline))
        | _element("table", _element("tbody", _element("tr", _element("td", inner | _inline))))
    ),
    max_leaves=6,
)
documents = st.lists(_blocks, min_size=1, max_size=4).map("".join)

_SOUP_TAGS = "p div b i a span li ul h1 h2 table tr td dl dd dt pre blockquote button sup".split()
soup = st.lists(
    _words
    | st.sampled_from([f"<{tag}>" for tag in _SOUP_TAGS] + [f"</{tag}>" for tag in _SOUP_TAGS])
    | st.sampled_from(["<br>", "<hr>", "<svg>", "</svg>", "<g/>", "a < b", '<a href="/x">']),
    max_size=25,
).map("".join)
