"""Bytes to text, and text that is safe to write."""

import re

# Near the top of every file that the job writes, so that it knows its own even with no state.
SIGNATURE = "<!-- Written by feedtrim, which will overwrite it. -->"

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MOVES_THE_CURSOR = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")
_WEB_ADDRESS = re.compile(r"https?://(?:[^/?#]*@)?[^/?#@:\s]", re.IGNORECASE)


def decode(data: bytes, content_type: str | None = None) -> str:
    from w3lib.encoding import html_to_unicode

    return html_to_unicode(content_type, data)[1]


def xml_safe(text: str) -> str:
    return text if text.isprintable() else _NOT_XML.sub("", text)


def one_line(text: str) -> str:
    """Text that cannot start a new line or send commands to a terminal."""
    return _MOVES_THE_CURSOR.sub(" ", xml_safe(text))


def is_web_address(text: str) -> bool:
    return _WEB_ADDRESS.match(text) is not None
