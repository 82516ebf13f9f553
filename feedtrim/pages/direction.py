"""Which way a text runs."""

import re

_LANGUAGES = frozenset("ar arc ckb dv fa he iw ji ks prs ps sd syr ug ur yi".split())
_SCRIPTS = frozenset("adlm arab aran hebr nkoo rohg syrc thaa".split())
_RIGHT_TO_LEFT = re.compile(r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_LETTER = re.compile(r"[^\W\d_]")
_TAG = re.compile(r"<[^<>]*>")


def direction(language: str, html: str) -> str:
    """From the language, or else from most letters, as many feeds say "en" whatever they hold.

    A browser's own guess goes by the first letter, and so fails on a post that opens with a name.
    """
    primary, *subtags = language.lower().split("-")
    if subtags and len(subtags[0]) == 4:
        if subtags[0] in _SCRIPTS:
            return "rtl"
    elif primary in _LANGUAGES:
        return "rtl"
    if not _RIGHT_TO_LEFT.search(html):
        return "ltr"
    text = _TAG.sub("", html)
    return "rtl" if 2 * len(_RIGHT_TO_LEFT.findall(text)) > len(_LETTER.findall(text)) else "ltr"
