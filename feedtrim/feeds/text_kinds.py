"""Whether a text is plain or HTML. Feeds often do not say, and often say wrongly."""

import re
from html import escape
from typing import Literal

import turbohtml

from feedtrim.markup.excerpt import visible_text
from feedtrim.text import lazy_re, mended, xml_safe

# What the feed says that a text is. "default" is Atom's type left out, which should mean text.
Claim = Literal["html", "text", "default", "nothing"]

_BLOCK = "(?:p|div|h[1-6]|ul|ol|li|table|blockquote|pre|figure|section|article|html|body|center)"
_INLINE = "(?:a|b|i|u|em|strong|span|font|code|small|img|br|hr|iframe|video|audio|picture)"
_REST = r"(?:\s[^<>]*)?/?>"  # of a tag, after its name
_TAG = lazy_re(rf"</?(?:{_BLOCK}|{_INLINE}){_REST}", re.IGNORECASE)
# A tag that stands as a word in a sentence is only mentioned: "the <div> element".
_SENTENCE_GOES_ON = r"(?:[ ,.;:)]+(?-i:[a-z])|[.,;:)?])"
_MARKUP = lazy_re(
    "<(?:{})".format(
        "|".join(
            (
                r"(?<=[^ ]<)/[a-z][\w:-]*\s*>",  # an end tag that touches what it ends
                rf"/(?:{_BLOCK}|{_INLINE})>(?:\w|\s*(?:<|\Z))",
                r"""[a-z][\w:-]*\s+(?:[\w:-]+\s+){0,3}[\w:-]+\s*=\s*["']""",
                rf"(?:{_BLOCK}|{_INLINE})(?:\s+[\w-]+=[^<>]*>|\s*/>)",
                rf"[bh]r\s*>|{_BLOCK}>(?!{_SENTENCE_GOES_ON})",
                rf"(?<!\w<){_INLINE}>[^\s.,;:)?]",  # but not "Vec<u>"
                rf"!--[^<>]*-->(?!{_SENTENCE_GOES_ON})",
            )
        )
    ),
    re.IGNORECASE,
)
# What a browser would take for the start of a tag, and so hide the words that follow.
_LESS_THAN = lazy_re(
    r"<(?=[a-zA-Z])(?!\w++(?:>| [\w-]++=))(?="  # passing quickly over ordinary tags
    r"[\w:.-]++[^\s/>]|https?://"  # 1<p<2, <jo@site.example>
    r"|[^<>]*+<|(?<=\w<)[^<>]*+\Z"  # never closed
    r"|(?<=[\w)]<)\w \w[^<>=]*+>)"  # a<b and c>d
    r"""(?![^<>]*?(?:=\s*["']|href=|src=))"""  # a tag that is cut off, or has "<" in a value
)
_NOT_INLINE = lazy_re(rf"<(?!/?(?!br|hr){_INLINE}[\s/>])", re.IGNORECASE)
_LINE_IN_TAG = lazy_re(r"<[^<>\n]*+\n[^<>]*+>")
_STARTS_AS_HTML = lazy_re(
    rf"<(?:{_BLOCK}|{_INLINE})(?:\s[^<>]*=|/?>(?! (?-i:[a-z])))|<!--|<!doctype html", re.IGNORECASE
)
_WHOLE_BLOCKS = lazy_re(rf"<{_BLOCK}{_REST}.*</{_BLOCK}>", re.IGNORECASE | re.DOTALL)
_BREAK_IN_USE = lazy_re(
    r"</(?:p|div|h\d)>\s*<(?:p|div|h\d)[\s>]|[\w.!?>]<br\s*/?>\s*[\w<]|[.!?]<p>", re.IGNORECASE
)
_LINK_IN_USE = lazy_re(r"""<(?:a href|img src)=["']https?://""")
# A pair of tags around text is markup, but a lone tag is more likely what the post is about.
_TITLE_MARKUP = lazy_re(
    r"<(a|b|i|u|s|p|em|strong|code|span|sup|sub|cite|font|small|mark|abbr|script|style)"
    r"(?:\s[^<>]*)?>[^<]+</\1>|<img\s[^<>]*src=|<br\s*/>",
    re.IGNORECASE,
)
_REFERENCE = lazy_re(r"&#?\w{1,32};")
_ESCAPED_BRACKET = lazy_re(r"&(?:lt|#0*60|#x0*3[cC]);")
_BLANK_LINE = lazy_re(r"\n[^\S\n]*\n")
# A full line that stops in the middle of a sentence was wrapped by an editor.
_WRAPPED = lazy_re(r"\n(?<=[^\n]{49}[a-z,]\n)[ \t]*(?=[a-z']+[ ,.]|<(?!img))")


def as_html(text: str, claim: Claim = "nothing") -> str:
    """A body, a summary or a side field as HTML."""
    text = mended(_out_of_cdata(text))
    if claim in ("text", "default"):
        # Blogger writes "&nbsp;" in summaries that it marks as plain text.
        is_html = _is_plainly_html(text, claim)
        return _as_meant(text, claim) if is_html else html_from_text(text.replace("&nbsp;", "\xa0"))
    if once_less := _unescaped_html(text):
        return _as_meant(once_less, claim)
    if _has_markup(text):
        return _as_meant(text, claim)
    plain = _out_of_cdata(unescape(text))
    if claim == "html" and not _BLANK_LINE.search(plain):
        return escape(plain, quote=False)
    return html_from_text(_WRAPPED.sub(" ", plain) if "\n" in plain else plain)


def _as_meant(html: str, claim: Claim) -> str:
    """With each stray "<" escaped. Notes that have only inline tags keep their lines."""
    html = _LESS_THAN.sub("&lt;", html)
    if "\n" not in html or _NOT_INLINE.search(html):
        return html
    if claim == "html" and not _BLANK_LINE.search(html):
        return html
    html = _LINE_IN_TAG.sub(lambda tag: tag[0].replace("\n", " "), html)
    return _with_lines(_WRAPPED.sub(" ", html))


def is_html_text(text: str) -> bool:
    """Whether `as_html` finds tags in a text that claims nothing."""
    return _has_markup(text) or bool(_unescaped_html(text.strip()))


def _unescaped_html(text: str) -> str:
    """The HTML of a text that was escaped twice. A feed's software may add real tags after it."""
    if not _ESCAPED_BRACKET.match(text) and ("<" in text or not _ESCAPED_BRACKET.search(text)):
        return ""
    html = _out_of_cdata(unescape(text))
    return html if _is_plainly_html(html, "nothing") else ""


def _has_markup(text: str) -> bool:
    return "<" in text and _MARKUP.search(text) is not None


def _is_plainly_html(text: str, claim: Claim) -> bool:
    """For a text that should be plain: whether it uses tags, as opposed to talking about them."""
    if "<" not in text:
        return False
    if claim == "text":
        return _WHOLE_BLOCKS.fullmatch(text) is not None
    if _STARTS_AS_HTML.match(text):
        tags = _TAG.findall(text)
        if tags and (text.endswith(">") or len(tags) > 2 or "=" in tags[0]):
            return True
    return bool(_BREAK_IN_USE.search(text) or (claim == "default" and _LINK_IN_USE.search(text)))


def _out_of_cdata(text: str) -> str:
    """Some publishers escape the CDATA markers along with what they wrap."""
    text = text.strip()
    is_wrapped = text.startswith("<![CDATA[") and text.endswith("]]>")
    return text[len("<![CDATA[") : -len("]]>")].strip() if is_wrapped else text


def html_from_text(text: str) -> str:
    return _with_lines(escape(text, quote=False))


def _with_lines(html: str) -> str:
    lines = "\n".join(line.strip() for line in html.strip().splitlines())
    paragraphs = [part.replace("\n", "<br>") for part in re.split("\n{2,}", lines)]
    return "".join(f"<p>{part}</p>" for part in paragraphs) if paragraphs[1:] else paragraphs[0]


def text_from_html(html: str) -> str:
    """The reverse of `html_from_text`, also for an excerpt of its result."""
    lines = re.sub(r"</p>\s*<p>", "\n\n", html).replace("<br>", "\n")
    return unescape(re.sub("<[^<>]*>", "", lines)).strip()


def plain_text(html: str) -> str:
    """On one line."""
    if "<" not in html:
        return xml_safe(unescape(html)).strip()
    return re.sub(r"[ \n\u2029]+", " ", xml_safe(visible_text(html)))


def as_title(text: str, claim: Claim = "nothing") -> str:
    """A title, a name or a category as plain text."""
    text = mended(_out_of_cdata(text))
    if claim == "html" or (claim == "nothing" and "<" in text and _TITLE_MARKUP.search(text)):
        return plain_text(text)
    return xml_safe(unescape(text)) if claim == "nothing" else text


def unescape(html: str) -> str:
    """Whole references only: "?a&copy=2" is not a copyright sign."""
    return _REFERENCE.sub(lambda found: turbohtml.unescape(found[0]), html) if "&" in html else html
