"""Markup that has to be rewritten before it can be read."""

import re

from turbohtml import Token

from feedtrim.text import lazy_re

_NEVER_EMPTY = ("iframe", "script", "video", "audio")
SUSPECTS = frozenset(("pre", *_NEVER_EMPTY))

_SELF_CLOSED = lazy_re(
    rf"""<({"|".join(_NEVER_EMPTY)})(\s[^<>]*["'\s]|\s?)/>(?!\s*<(?:source|/\1))"""
)
_WRAPPING_PRE = lazy_re(
    r"<pre\s[^<>]*white-space\s*:\s*(?:pre-wrap|pre-line|normal)[^<>]*>(.*?)(?:</pre>|\Z)",
    re.DOTALL | re.IGNORECASE,
)
_MARKUP = lazy_re(r"<[^<>]*>|&#?\w+;")
_CODE_LINE = lazy_re(r"^(?:\t| {4}|\$ )|[{};]\s*$|\w   +\w| = ", re.MULTILINE)
_BLANK_LINE = lazy_re(r"\n\s*\n")
# After a full line, a break only wraps the text, unless a list item follows.
_WRAP = lazy_re(r"(?<=[^\n]{55})\n(?!\s*(?:[-*•#]|\d+[.)])\s|[\w-]+: )")


def is_needed(token: Token) -> bool:
    if token.tag != "pre":
        return token.self_closing
    return "white-space" in (token.attr("style") or "") or "shiki" in (token.attr("class") or "")


def mended(html: str) -> str:
    # XHTML's <iframe/> would, as HTML, swallow the rest of the post.
    html = _SELF_CLOSED.sub(r"<\1\2></\1>", html)
    # Some highlighters part their lines of code by style alone.
    html = html.replace('</span><span class="line">', '</span>\n<span class="line">')
    # Prose in a <pre> that wrapped by style would be one line that scrolls sideways.
    return _WRAPPING_PRE.sub(_paragraphs, html)


def _paragraphs(pre: re.Match[str]) -> str:
    text = _MARKUP.sub("", pre[1])
    if "<code" in pre[1] or len(_CODE_LINE.findall(text)) > text.count("\n") / 5 + len(text) / 400:
        return pre[0]
    paragraphs = (_WRAP.sub(" ", part) for part in _BLANK_LINE.split(pre[1].strip()))
    return "".join("<p>{}</p>".format(part.replace("\n", "<br>")) for part in paragraphs)
