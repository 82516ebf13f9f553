"""Repair a fragment that was cut at any character."""

import re
from bisect import bisect_left
from html.entities import html5

from turbohtml import Tokenizer, TokenType, tokenize

from feedtrim.errors import OptionError
from feedtrim.markup import tags
from feedtrim.markup.stack import IMPLIED, Element, OpenElements, end_tags
from feedtrim.text import lazy_re

_ENTITY_NAMES = sorted(html5)
_LONGEST_REFERENCE = 40
_TEXT = lazy_re(r"(?:[^<]+|<(?![a-zA-Z/!?])|</>|<!\[CDATA\[.*?\]\]>)*", re.DOTALL)
_SPLIT_REFERENCE = lazy_re(r"&(#[0-9]*|#[xX][0-9a-fA-F]*|[a-zA-Z0-9]*)\Z")
_INITIALS = lazy_re(r"[A-Z]&[A-Z]\Z")  # AT&T and Q&A are not the start of &Tab; and &Acirc;
_NOSCRIPT = lazy_re("noscript", re.IGNORECASE | re.ASCII)
_ALIAS = "noscrip_"


def balance(html: str) -> str:
    """Drop what the cut split, and append an end tag for each element still open.

    Nothing else changes, so the result is not sanitised; `excerpt` does that.
    """
    if not isinstance(html, str):
        raise OptionError("html must be str")
    stack = _Balancer()
    # On one line, a token's column is its offset. Under another name, <noscript> is read as
    # markup, which balances it whether scripts are on or off.
    masked = _NOSCRIPT.sub(_ALIAS, html).replace("\n", " ").replace("\r", " ")
    complete, in_noscript = 0, False
    for token in Tokenizer(capture_source=True).feed(masked):
        if token.type is TokenType.TEXT:
            stack.reopen_formatting()
            continue
        source = token.source or ""
        complete = token.col + len(source)
        tag = (token.tag or "").replace(_ALIAS, "noscript")
        if tag == "noscript":
            in_noscript = token.type is TokenType.START_TAG
        if token.type is TokenType.START_TAG:
            stack.start(tag, dict(token.attrs or ()), token.self_closing)
            if stack.top.foreign and stack.top.tag == tag and not token.self_closing:
                stack.top.end_tag = f"</{html[token.col + 1 : token.col + 1 + len(tag)]}>"
        elif token.type is TokenType.END_TAG:
            stack.end(tag)

    top = stack.top
    if top.tag == "plaintext" and not top.foreign:
        return html  # nothing can close it
    if top.tag in tags.RAW_TEXT and not top.foreign:
        tail = _whole_raw_text(html[complete:], top.tag)
    else:
        tail = _whole_text(html[complete:])
    if tail:
        stack.reopen_formatting()
    # With scripts on, only its own end tag ends a <noscript>.
    late = "</noscript>" if in_noscript and not stack.is_open("noscript") else ""
    return html[:complete] + tail + late + _closing(stack)


class _Balancer(OpenElements):
    def opened(self, element: Element) -> None:
        if element.attrs is not IMPLIED:
            element.end_tag = f"</{element.tag}>"


def _closing(stack: OpenElements) -> str:
    element: Element | None = stack.top
    while element:
        if element.ended:
            element.end_tag = ""
        element = element.parent
    closing = end_tags(stack.top)
    stack.close_all()
    # Formatting that a block cut short would otherwise spill into whatever follows.
    return closing + "".join(element.end_tag for element in reversed(stack.interrupted))


def _whole_text(text: str) -> str:
    match = _TEXT.match(text)
    return _without_split_ending(match[0] if match else "")


def _without_split_ending(text: str) -> str:
    end = len(text)
    while end:
        start = max(0, end - _LONGEST_REFERENCE)
        if text[end - 1] == "<":
            end -= 1
        elif (
            (reference := _SPLIT_REFERENCE.search(text, start, end))
            and _could_go_on(reference[1])
            and not _INITIALS.search(text, start, end)
        ):
            end = reference.start()
        else:
            break
    return text[:end]


def _could_go_on(name: str) -> bool:
    at = bisect_left(_ENTITY_NAMES, name)
    return name.startswith("#") or any(n.startswith(name) for n in _ENTITY_NAMES[at : at + 1])


def _whole_raw_text(text: str, tag: str) -> str:
    if tag == "script" and not _script_can_end(text):
        # After "<!--<script>", an end tag no longer ends the script.
        comment = text.find("<!--", max(0, text.rfind("-->")))
        text = text[:comment] if comment >= 0 else text
    if split := re.search(rf"</{tag}[\s/][^>]*\Z", text[-1000:], re.IGNORECASE):
        text = text[: -len(split[0])]
    start = text.rfind("<")
    if start >= 0 and f"</{tag}".startswith(text[start:].lower()):
        text = text[:start]
    return _without_split_ending(text) if tag in ("textarea", "title") else text


def _script_can_end(text: str) -> bool:
    return any(token.type is TokenType.END_TAG for token in tokenize(f"<script>{text}</script>"))
