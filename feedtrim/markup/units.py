"""Where a limit falls in plain text, for each of the four units."""

from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import regex

from feedtrim.markup.sentences import BLOCK_END, sentence_ends
from feedtrim.text import lazy_re, lazy_regex

_MOST_BACKED_UP = 20
_WINDOW = 10 * _MOST_BACKED_UP  # code points that surely hold that many graphemes
_WORDS_A_MINUTE = 230

_BLANK = r"\s\u200b\ufeff"
_SPACE = r"[\s--[\xa0\u2007\u202f]]"
_HAN_OR_KANA = r"\p{Han}\p{Hiragana}\p{Katakana}ーｰ"
_UNSPACED = r"\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_SPACED_RUN = rf"[^{_SPACE}{_HAN_OR_KANA}{_UNSPACED}]++"
_WORD = (
    rf"(?:[\p{{Ps}}\p{{Pi}}]{{0,3}}(?:[{_HAN_OR_KANA}]\p{{M}}*+|(?:(?=[{_UNSPACED}])\X){{1,4}})"
    rf"[\p{{P}}--\p{{Ps}}--\p{{Pi}}]*+"
    rf"|{_SPACED_RUN})"
)
_TOKENS = {
    # The first branch only spares most words the look-ups of the second.
    "words": rf" ?[!-~]++(?= )|[{_BLANK}]*+{_WORD}",
    "chars": rf"[{_BLANK}]++|\X",
    "paragraphs": rf"[{_BLANK}]*+[^{BLOCK_END}]++",
}
# The same scripts by their blocks, which the standard library's engine scans much faster.
_CJK_BLOCKS = "\u3005\u3040-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f"
_UNSPACED_BLOCKS = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
_CJK_PUNCTUATION = "\u3001-\u303f\u30fb\uff01-\uff0f\uff1a-\uff1f"
_HALVES, _FIFTHS = lazy_re(f"[{_CJK_BLOCKS}]+"), lazy_re(f"[{_UNSPACED_BLOCKS}]+")
_WITHOUT_SPACES = lazy_re(f"[{_CJK_BLOCKS}{_UNSPACED_BLOCKS}{_CJK_PUNCTUATION}]+")
_VISIBLE = lazy_regex(rf"[^{_BLANK}]")


@lru_cache(maxsize=256)
def _compiled(pattern: str) -> regex.Pattern[str]:
    return regex.compile(pattern, regex.V1)


class _Size(NamedTuple):
    """Lengths of one unit, in code points."""

    usual: int
    longest: int


_SIZES = {
    "words": _Size(6, 30),
    "chars": _Size(1, 12),
    "sentences": _Size(120, 600),
    "paragraphs": _Size(200, 2000),
}


class Limit:
    def __init__(self, unit: str, count: int) -> None:
        self._unit = unit
        self._count = min(count, 10**9)
        self.usual_length = self._count * _SIZES[unit].usual
        # So that one endless word or sentence still gives a short excerpt.
        self.longest = self._count * _SIZES[unit].longest + 400
        # Text to read past a cut before trusting it: a full stop may prove an abbreviation.
        self.lookahead = 24 if unit == "sentences" else 0
        if unit != "sentences":
            self._tokens = _compiled(f"[{_BLANK}]*+(?>{_TOKENS[unit]}){{0,{self._count}}}+")

    def cut(self, text: str) -> int | None:
        """Where to cut, or None if all of the text is within the limit."""
        if self._unit == "sentences":
            end = next(islice(sentence_ends(text), self._count - 1, None), len(text))
        else:
            match = self._tokens.match(text, 0, self.longest + 1)
            end = match.end() if match else 0
        if end > self.longest:
            end = _back_to_grapheme(text, self.longest)
        elif self._unit != "chars":
            return end if has_text(text, end) else None
        return _back_to_word(text, end) if has_text(text, end) else None


exact_limit = lru_cache(maxsize=64)(Limit)


def has_text(text: str, start: int = 0, end: int | None = None) -> bool:
    return _VISIBLE.search(text, start, end) is not None


def weigh(text: str) -> float:
    """Its length in words, where a Han or kana character is half of one."""
    if text.isascii() or not _WITHOUT_SPACES.search(text):
        return len(text.split())
    halves, fifths = (sum(map(len, script.findall(text))) for script in (_HALVES, _FIFTHS))
    return halves / 2 + fifths / 5 + len(_WITHOUT_SPACES.sub(" ", text).split())


def reading_minutes(text: str) -> int:
    return max(1, round(weigh(text) / _WORDS_A_MINUTE))


def _back_to_grapheme(text: str, position: int) -> int:
    graphemes = _compiled(r"\X").finditer(text, max(0, position - _WINDOW), position + 1)
    return max(grapheme.start() for grapheme in graphemes) or position


def _back_to_word(text: str, position: int) -> int:
    """Unless that would cost too much, or leave nothing."""
    if _compiled(f"[{_SPACE}{_HAN_OR_KANA}]").match(text, position):
        return position
    edge = _compiled(rf"(?r){_SPACE}|[{_HAN_OR_KANA}]\p{{M}}*")
    match = edge.search(text, max(0, position - _WINDOW), position)
    if not match or not has_text(text, 0, match.end()):
        return position
    cost = len(_compiled(r"\X").findall(text, match.end(), position))
    return match.end() if cost <= _MOST_BACKED_UP else position
