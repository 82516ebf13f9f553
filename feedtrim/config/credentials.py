"""Which values are credentials, or could be."""

import re
from collections.abc import Mapping

from feedtrim.text import lazy_re

_NAMES_A_CREDENTIAL = lazy_re(
    r"token|secret|passw|passkey|passphrase|auth(?!or(?!i[sz]))|credential|cookie|signature|"
    r"^x-.*(?:session|login|key)|"
    r"(?:api|access|feed|rss|user|private|^)[_-]?key$|(?:^|[_-])(?:pw|pwd|pass|sig|jwt)$",
    re.IGNORECASE,
)
_PLAIN_HEADER = lazy_re(r"accept.*|user-agent|referer|origin|from|host|sec-.*", re.IGNORECASE)
_NEVER_SECRET = lazy_re(r"accept.*|user-agent|from", re.IGNORECASE)
_RUN = lazy_re(r"[A-Za-z0-9_-]+")
_SYLLABLES = lazy_re(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
_UNSPEAKABLE = lazy_re(r"[^aeiouy\d]{6}|[a-z]{20}|[a-f]{10}|\d{8}", re.IGNORECASE)
_RARE_PAIR = lazy_re(r"(?=q[^u]|[jv][^aeiouylr\d]|[^aeiouynr\d][jqxz]|x[^aeiouyptc\d])", re.I)
_YEAR = lazy_re(r"(?:19|20)\d\d")
_DAY = lazy_re(r"(?:19|20)\d\d[01]\d[0-3]\d")
_SHORTEST_TOKEN = 6


def names_a_credential(name: str) -> bool:
    return _NAMES_A_CREDENTIAL.search(name) is not None


def possible_tokens(text: str) -> set[str]:
    """Every stretch that does not read as words and small numbers. A doubt counts as yes."""
    found = set()
    for run in _RUN.findall(text):
        pieces = re.split("[_-]+", run)
        odd = [piece for piece in pieces if _is_odd(piece)]
        # A short piece may turn up by chance, so the whole run stands for it.
        found |= {piece if len(piece) >= 12 else run for piece in odd}
        in_small_groups = sum(map(_is_jumbled, pieces)) > 1
        if in_small_groups or (len(run) >= 16 and _is_choppy(run) and re.search("[a-z][A-Z]", run)):
            found.add(run)
    return found


def _is_odd(piece: str) -> bool:
    if len(piece) < _SHORTEST_TOKEN or _DAY.fullmatch(piece):
        return False
    syllables = _SYLLABLES.findall(piece.replace("sch", "s"))  # one sound, of which German has runs
    numbers = [each for each in syllables if each.isdigit() and not _YEAR.fullmatch(each)]
    is_mixed = len(syllables) > 1 and any(len(n) > (1 if len(piece) >= 8 else 4) for n in numbers)
    # A name may have one of these oddities, and seldom has more.
    oddities = len(numbers) * (len(piece) >= 16) + bool(numbers) * (len(syllables) > 1)
    oddities += sum(len(_RARE_PAIR.findall(each)) for each in syllables)
    is_unspeakable = oddities > 1 or any(map(_UNSPEAKABLE.search, syllables))
    return _is_choppy(piece) or is_mixed or is_unspeakable


def _is_choppy(text: str) -> bool:
    count = len(_SYLLABLES.findall(text))
    return count > 2 and len(text) / count < 3.5


def _is_jumbled(piece: str) -> bool:
    return len(piece) > 2 and len(piece) / max(1, len(_SYLLABLES.findall(piece))) <= 2


def credential_headers(headers: Mapping[str, str] | None) -> dict[str, str]:
    """A value that comes from the environment counts as one, whatever its name."""
    return {
        name: value
        for name, value in (headers or {}).items()
        if ("${" in value and not _NEVER_SECRET.fullmatch(name))
        or (
            not _PLAIN_HEADER.fullmatch(name)
            and (names_a_credential(name) or possible_tokens(value))
        )
    }
