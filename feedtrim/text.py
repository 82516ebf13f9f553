"""Bytes to text, text that is safe to write, and patterns to search it with."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, AnyStr, cast

if TYPE_CHECKING:
    import regex


class _CompiledOnFirstUse:
    """Compiling every pattern would be a sixth of a short run, and most are never needed."""

    def __init__(self, compile: Callable[[], object]) -> None:
        self._compile = compile

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, value := getattr(self._compile(), name))
        return value


def lazy_re(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    return cast("re.Pattern[AnyStr]", _CompiledOnFirstUse(lambda: re.compile(pattern, flags)))


def lazy_regex(pattern: str, flags: int = 0) -> "regex.Pattern[str]":
    import regex

    return cast("regex.Pattern[str]", _CompiledOnFirstUse(lambda: regex.compile(pattern, flags)))


# Near the top of every file that the job writes, so that it knows its own even with no state.
SIGNATURE = "<!-- Written by feedtrim, which will overwrite it. -->"

_NOT_XML = lazy_re(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MOVES_THE_CURSOR = lazy_re(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")
_WEB_ADDRESS = lazy_re(r"https?://(?:[^/?#]*@)?[^/?#@:\s]", re.IGNORECASE)
_XML_LABEL = lazy_re(rb"""<\?xml\s[^<>]{0,200}?encoding\s*=\s*["']([\w.:-]+)""")
# In UTF-8: a character that is itself UTF-8's first byte, then ones that are its following bytes.
_FOLLOWING = rb"(?:\xc2[\x80-\xbf]|[\xc5\xc6\xcb].|\xe2[\x80\x82\x84].)"
_ENCODED_TWICE = lazy_re(rb"\xc3(?:[\x82-\x9f]|[\xa0-\xb4]%b)%b" % (_FOLLOWING, _FOLLOWING))


def decode(data: bytes, content_type: str | None = None) -> str:
    from w3lib.encoding import html_to_unicode

    return html_to_unicode(content_type, data)[1]


def decode_feed(data: bytes, content_type: str | None) -> str:
    """What is mostly UTF-8 is so under any label. Else the document's outranks the server's."""
    with suppress(UnicodeDecodeError):
        if not data.isascii():
            return data.decode()
    from w3lib import encoding

    if encoding.read_bom(data)[0]:
        return decode(data)
    if not data.isascii() and _is_mostly_utf_8(data):
        return data.decode(errors="replace")
    declaration = _XML_LABEL.search(data, 0, 4096)
    declared = declaration and encoding.resolve_encoding(declaration[1].decode())
    labels = (declared, encoding.http_content_type_encoding(content_type))
    # A label that can be read as ASCII is not in UTF-16, and the bytes have disproved UTF-8.
    label = next((label for label in labels if label and not label.startswith("utf")), None)
    if not label and (data.lstrip().startswith(b"{") or (declared and data.isascii())):
        label = "utf-8"
    # Now the library guesses, but it would obey a false declaration or a post's <meta charset>.
    label = label or encoding.html_encoding(None, re.sub(rb"(?i)charset|encoding", b"", data))
    return encoding.to_unicode(data, label)


def _is_mostly_utf_8(data: bytes) -> bool:
    """Whether more of its characters beyond ASCII are sound than are broken."""
    sound = data.decode(errors="ignore")
    broken = len(data.decode(errors="replace")) - len(sound)
    return len(sound) - len(sound.encode("ascii", "ignore")) > broken


def mended(text: str) -> str:
    """Undo a publisher's encoding of UTF-8 twice over, which turns "é" into "Ã©"."""
    if text.isascii() or not _ENCODED_TWICE.search(text.encode(errors="ignore")):
        return text
    from ftfy import fix_encoding

    # All of a text or none of it: a post may quote such damage.
    return xml_safe(fix_encoding(text, decode_inconsistent_utf8=False))


def xml_safe(text: str) -> str:
    return text if text.isprintable() else _NOT_XML.sub("", text)


def one_line(text: str) -> str:
    """Text that cannot start a new line or send commands to a terminal."""
    return _MOVES_THE_CURSOR.sub(" ", xml_safe(text))


def is_web_address(text: str) -> bool:
    return _WEB_ADDRESS.match(text) is not None
