"""The places in a line where an excerpt could end."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

import regex

from feedtrim.markup.draft import Place
from feedtrim.markup.lines import Line, Role
from feedtrim.markup.progress import Step
from feedtrim.markup.sentences import has_final_stop, sentence_ends
from feedtrim.markup.units import weigh
from feedtrim.text import lazy_re, lazy_regex

STUB = 9  # words that only open a paragraph or a sentence
SCRAP = 15  # words of a line or a section that say too little alone

_LEAD_IN = lazy_regex(
    r"(?r)(?:[:：,，、;；(（=→👇⬇][^\w)]{0,3}|"
    r"\b(?:as follows|the following(?: \w+)?|like (?:this|so)|below)\W?)",
    regex.IGNORECASE,
)
_CLAUSE_END = lazy_regex(
    r"[,;:)،؛](?=\s)(?<!\b(?:and|but|or|that).)|[，；：／](?<!，\w{1,3}.)|"
    r"(?<=\p{Han})[,;]|(?<=\p{Hiragana})、|"
    r"(?<=\S)(?= [-–—/|] |—)|(?<=\p{Thai})(?= )"
)
_WORD_END = lazy_regex(r"(?<=[^\s\p{Ps}])(?=[ \n])|(?<=\p{Hiragana})(?=[\p{Han}\p{Katakana}])|、")
# Feeds that strip their own tags join paragraphs with no space. An emoji can hide an end too.
_JOINED_SENTENCES = lazy_regex(
    r"(?<=\p{Ll}{3})[.!?](?=\p{Lu}\p{Ll}*[ ,])|"
    r"(?=\p{So})(?<=[.!?]|した|です|ます)(?:(?=\p{So})\X)++"
)
_CODE_LINE_END = lazy_regex(r"(?<=\S)(?= *\n)")
_CONTINUATION = lazy_regex(r"\s*(?:(?!\w+://)\p{Ll}|\\[\[(]|\$\$)")  # or a formula
_LETTER = lazy_re(r"[^\W\d]")
# East Asian text goes on after a quotation, and so does a sentence with spaced dots in it.
_GOES_ON = lazy_re(r"\s?(?:[とっ，、]|[를을] |이?라[고는며])|\s\.\s|(?<=\.\s\.)")
_SIGN_OF_CODE = lazy_re(r"[{}=$|]|;\n")
_LONGEST_CODE = 600  # characters; markup has few words for its size
_HALF_A_WALL = lazy_regex(rf"^\X{{{_LONGEST_CODE // 2}}}")
_FEW = 3  # words
_RUNNING_TEXT = (Role.PROSE, Role.ITEM, Role.CELL)


class End(NamedTuple):
    offset: int
    words: float  # that it keeps
    sentence: str = ""  # the last one; empty if it ends within one
    place: Place | None = None  # after the picture or player that the last words introduce


def is_wall(line: Line) -> bool:
    """Code that is too long for an excerpt to hold."""
    return line.role is Role.CODE and len(line.text) > _LONGEST_CODE


def _is_mail(line: Line) -> bool:
    """Mail and commit messages come in a <pre>, with none of the signs of code."""
    is_bare = line.role is Role.CODE and line.runs[0].element.tag == "pre"
    return is_bare and not _SIGN_OF_CODE.search(line.text)


def complete_ends(step: Step, least: float, most: float) -> Iterator[End]:
    """The ends of a line's sentences, and its own."""
    line, words, start = step.line, step.words + step.line.words, 0
    if words < least:
        return
    if line.role in _RUNNING_TEXT or _is_mail(line):
        for end in _sentence_ends(line, step.words, most):
            start = end.offset - line.start
            if end.words >= least:
                yield end
        if not least:
            yield from _joined_ends(step, most)
    if words > most or not step.following:
        return
    if (player := line.runs[-1].player) and _shows_player(line):
        yield End(line.end, words, line.text[start:], player)
    elif line.picture_after and line.role is Role.PROSE and step.following.role is not Role.ITEM:
        yield End(line.end, words, line.text[start:], line.picture_after)
    elif _may_end_with(line, step.following):
        yield End(line.end, words, line.text[start:])


def _shows_player(line: Line) -> bool:
    """A paragraph that stands over a player nearly always speaks of it."""
    is_whole = line.ends_in_colon or has_final_stop(line.text)
    return line.role is Role.PROSE and is_whole and line.runs[-1].length <= line.end + 1


def _sentence_ends(line: Line, words: float, most: float) -> Iterator[End]:
    text, start = line.text, 0
    for end in sentence_ends(text):
        if _GOES_ON.match(text, end) or not _LETTER.search(text, start, end):
            continue
        if text[end - 1] == ")" and _is_amid_a_sentence(text[start:end], text[end : end + 3]):
            continue
        words += weigh(text[start:end])
        if words > most or end == len(text):
            return
        yield End(line.start + end, words, text[start:end])
        start = end


def _is_amid_a_sentence(said: str, rest: str) -> bool:
    """For a stop in brackets. Where they opened within a sentence, only a capital ends that."""
    following = rest.lstrip()[:1]
    return "(" in said.lstrip()[1:] and following.isalpha() and not following.isupper()


def _joined_ends(step: Step, most: float) -> Iterator[End]:
    line, start = step.line, 0
    for end in _places(_JOINED_SENTENCES, line, step.words, most):
        yield end._replace(sentence=line.text[start : end.offset - line.start])
        start = end.offset - line.start


def _may_end_with(line: Line, following: Line) -> bool:
    if line.role is Role.HEADING or not line.has_words:
        return False
    if line.role is Role.CAPTION:  # there are so many that they count
        return following.holder is not line.holder
    if line.role is Role.CODE:
        return not is_wall(line)
    if _LEAD_IN.match(line.text):
        return line.role is Role.ITEM and line.text[-1] in ",;；"
    if line.role is Role.PROSE and not has_final_stop(line.text):
        return following.role is Role.CODE or not _CONTINUATION.match(following.text)
    if line.role is Role.CELL and line.holder and following.holder and line.words < SCRAP:
        return line.holder.tag != "th" and line.holder.parent is not following.holder.parent
    return True


def clause_ends(step: Step, most: float) -> Iterator[End]:
    """Of a code block, the ends of its lines."""
    line = step.line
    if line.role is not Role.CODE:
        return _well_into_a_sentence(_CLAUSE_END, step, most)
    ends = _places(_CODE_LINE_END, line, step.words, most)
    return (end for end in ends if _shows_enough_code(end, step))


def _shows_enough_code(end: End, step: Step) -> bool:
    length = end.offset - step.line.start
    return length <= _LONGEST_CODE and (
        end.words - step.words >= SCRAP or length > _LONGEST_CODE / 2
    )


def word_ends(step: Step, most: float) -> Iterator[End]:
    """A wall of code may be all one line, so it has a single such end, well into it."""
    if step.line.role is not Role.CODE:
        yield from _well_into_a_sentence(_WORD_END, step, most)
    elif is_wall(step.line):
        yield from _places(_HALF_A_WALL, step.line, step.words, most)


def _well_into_a_sentence(pattern: regex.Pattern[str], step: Step, most: float) -> Iterator[End]:
    line = step.line
    if line.role is Role.HEADING:
        return
    starts = [step.words, *(end.words for end in _sentence_ends(line, step.words, most))]
    shortest = min(SCRAP if step.words else STUB, most / 4)
    for end in _places(pattern, line, step.words, most):
        said = end.words - starts[bisect_left(starts, end.words) - 1]
        if said >= shortest and step.words + line.words - end.words > _FEW:
            yield end


def _places(pattern: regex.Pattern[str], line: Line, words: float, most: float) -> Iterator[End]:
    start = 0
    for match in pattern.finditer(line.text):
        words += weigh(line.text[start : match.end()])
        if words > most:
            return
        start = match.end()
        if start < len(line.text):
            yield End(line.start + start, words)
