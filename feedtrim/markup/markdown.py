"""The commonest Markdown and character references, which some feeds publish unrendered."""

import re
from collections.abc import Sequence

from feedtrim.markup.post import Body
from feedtrim.text import lazy_re

_RENDERED = lazy_re(r"<(?:a(?![^<>]*>https?://)|b|strong|em|code|pre|h\d|ul|img)[\s>]")
_SIGN = lazy_re(
    r"<p>```[\w+-]{0,20}<br ?/?>\n?(?P<fenced>(?:[^`<]|<br ?/?>|</p>\s?<p>){1,4000}+)```</p>|"
    r"<p>#{1,6} (?P<heading>[^<\n]{1,200})(?:</p>|(?P<more><br>))|(?P<tag><\w+ [^<>]*>)|"
    r"(?<![\w`])`(?P<code>[^\s`<][^`<\n]{0,80})`(?![\w`])|"
    r"(?<![\w*])\*\*(?P<bold>[^\s*<][^*<]{0,200})\*\*(?![\w*])|"
    r"\*(?<![^\s>(]\*)(?P<italic>\w+ [\w ,'’-]{0,80}\w)\*(?![^\s<.,;:!?)])|"
    r"""(?<!!)\[(?P<label>[^\[\]<]{1,200})\]\((?P<url>https?://[^\s()<>"]{1,2000})\)"""
)
_BREAK = lazy_re(r"<br ?/?>\n?|</p>\s?|<p>")
# Only punctuation that touches a word, so that a post about references stays as it is.
_ESCAPED_TWICE = lazy_re(r"&amp;(?:amp;)?(#82[12]\d|#0?39|[lr][sd]quo|quot|hellip|[mn]dash);")
# As in "it&amp;#8217;s". One that stands alone is more likely what the post is about.
_IN_USE = lazy_re(r"&amp;(?:amp;)?(?:#82[12]\d|#0?39|[lr][sd]quo|quot);[a-zA-Z]")
_KNOWS_HOW = lazy_re(r"<code|<pre|’|&#8217;|&rsquo;")


def rendered(html: str, neighbours: Sequence[Body]) -> str:
    """Only for text with no markup of its own, so that a post about Markdown stays as it is."""
    if _is_escaped_twice(html) and any(_is_escaped_twice(other.html) for other in neighbours):
        html = _ESCAPED_TWICE.sub(r"&\1;", html)
    if _RENDERED.search(html) or not ("*" in html or "#" in html or "]" in html or "`" in html):
        return html
    # Beside a bare address that was made a link, only a Markdown link is a sure sign.
    return html if "</a>" in html and "](http" not in html else _SIGN.sub(_markup, html)


def _is_escaped_twice(html: str) -> bool:
    return "&amp;" in html and _IN_USE.search(html) is not None and not _KNOWS_HOW.search(html)


def _markup(sign: re.Match[str]) -> str:
    if sign["tag"]:
        return sign[0]
    if sign["fenced"]:
        return f"<pre><code>{_BREAK.sub(chr(10), sign['fenced']).rstrip()}</code></pre>"
    if sign["heading"]:
        return f"<h3>{_SIGN.sub(_markup, sign['heading'])}</h3>{'<p>' if sign['more'] else ''}"
    if sign["code"]:
        return f"<code>{sign['code']}</code>"
    if sign["bold"]:
        return f"<strong>{_SIGN.sub(_markup, sign['bold'])}</strong>"
    if sign["italic"]:
        return f"<em>{sign['italic']}</em>"
    return f'<a href="{sign["url"]}">{sign["label"]}</a>'
