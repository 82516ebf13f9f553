"""Where an excerpt of about so many words is best ended."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from feedtrim.markup.draft import Place
from feedtrim.markup.lines import Line, Role, link_around
from feedtrim.markup.sentences import has_final_stop, is_end, stops
from feedtrim.markup.units import weigh
from feedtrim.text import lazy_re, lazy_regex

SHORTEST, LONGEST = 0.6, 1.3  # times the target
LEAST_SAVED = 10  # words; a cut must save more

# Each is a share of the target: how much farther from it an end may be, and still be chosen.
_PARAGRAPH = 0.14
_SECTION = 0.25
_CLAUSE = 0.25
_UNFINISHED = -0.25
_POOR = -0.3  # amid a table, or on a bare address or a label

_LEAD_IN = lazy_regex(
    r"(?r)(?:[:：,，、;；(（=→👇⬇][^\w)]{0,3}|"
    r"\b(?:as follows|the following(?: \w+)?|like (?:this|so)|below)\W?)",
    regex.IGNORECASE,
)
_CLAUSE_END = lazy_regex(
    r"[,;:)،؛](?=\s)|[，；：]|(?<=\p{Hiragana})、|(?<=\S)(?= [-–—] |—)|(?<=\p{Thai})(?= )"
)
_WORD_END = lazy_regex(r"(?<=[^\s\p{Ps}])(?=[ \n])|(?<=\p{Hiragana})(?=[\p{Han}\p{Katakana}])|、")
# Feeds that strip their own tags join paragraphs with no space.
_JOINED_SENTENCES = lazy_regex(r"(?<=\p{Ll}{3})[.!?](?=\p{Lu}\p{Ll}*[ ,])")
_CODE_LINE_END = lazy_regex(r"(?<=\S)(?= *\n)")
_CLOSING = {"“": "”", "(": ")", "«": "»", "「": "」", "（": "）"}
_OPENING = lazy_re(f'["{"".join(_CLOSING)}]')
_LETTER = lazy_re(r"[^\W_]")
_GOES_ON = lazy_re(r"\s?[とっ]")  # a Japanese sentence, after a quotation
_LONGEST_SUBTITLE = 9  # words
_RUNNING_TEXT = (Role.PROSE, Role.ITEM, Role.CELL)
_STUB = 9  # words that only open a paragraph or a sentence
_SCRAP = 15  # words of a list, a table or a code block that say too little alone


class Ending(NamedTuple):
    offset: int
    words: float  # that it keeps
    merit: float = 0
    mid_sentence: bool = False
    place: Place | None = None  # after the picture that the last words introduce


def choose_ending(lines: Sequence[Line], target: int, total: float) -> Ending | None:
    """None if the post is best left whole. `lines` are those that count, and hold `total` words."""
    least, most = SHORTEST * target, LONGEST * target
    in_range = list(_complete_ends(lines, least, most))
    best = _best(in_range, target, total)
    if best and best.merit > _POOR:
        return best
    if not best and (in_range or total <= most + LEAST_SAVED):
        return None
    within = in_range or [end for end in _ends_within(lines, most) if least <= end.words <= most]
    best, shorter = (
        _best(within, target, total),
        _best([end for end in _complete_ends(lines, 0, most) if end.merit > _POOR], target, total),
    )
    if best and shorter and shorter.words >= least / 2:
        passed = (line for line in lines if shorter.offset < line.end and line.start < best.offset)
        if in_range or any(x.role is Role.HEADING or x.text[-1] in ":：" for x in passed):
            return shorter  # better than a scrap of a lead-in or of a new section
    return best or (shorter if shorter and shorter.words >= min(_STUB, least) else None)


def _best(ends: Sequence[Ending], target: int, total: float) -> Ending | None:
    worthwhile = (end for end in ends if total - end.words > LEAST_SAVED)
    return max(worthwhile, key=lambda e: e.merit - abs(e.words / target - 1), default=None)


def _complete_ends(lines: Sequence[Line], least: float, most: float) -> Iterator[Ending]:
    """The ends of sentences and blocks that keep from `least` to `most` words."""
    before = 0.0
    run_start = 0.0  # where the list, table or section that this line is in began
    for position, line in enumerate(lines):
        if before > most:
            return
        previous = lines[position - 1] if position else line
        if previous.role is not line.role or (line.role is Role.ITEM and previous.text[-1] == ":"):
            run_start = before
        start, before = before, before + line.words
        if before < least:
            continue
        ends = list(_sentence_ends(line, start, least, most)) if line.role in _RUNNING_TEXT else []
        if before <= most and position + 1 < len(lines):
            if (merit := _merit_of_end(line, lines[position + 1], before - run_start)) is not None:
                ends.append(Ending(line.end, before, merit))
            elif line.picture_after and line.role is Role.PROSE:
                ends.append(Ending(line.end, before, place=line.picture_after))
        for end in ends:
            kept = end.words - run_start if run_start else most
            in_first_item = line.role is Role.ITEM and 0 < run_start == start
            if (line.role is Role.PROSE and kept < 2 * _STUB) or (in_first_item and kept >= _SCRAP):
                yield end._replace(merit=end.merit + _UNFINISHED)
            elif kept >= _SCRAP or end.merit >= _PARAGRAPH:
                yield end


def _sentence_ends(line: Line, before: float, least: float, most: float) -> Iterator[Ending]:
    text, start, words = line.text, 0, before
    for stop in stops(text):
        end = stop.end()
        words += weigh(text[start:end])
        if words > most or end == len(text):
            return
        is_first, is_number, start = not start, text[start : stop.start()].strip().isdigit(), end
        if words < least or is_number or not is_end(text, stop) or _GOES_ON.match(text, end):
            continue
        if _is_within_quotes(text, end) or _splits_link(line, line.start + end):
            yield Ending(line.start + end, words, _UNFINISHED)
        else:
            is_stub = line.role is not Role.PROSE or words - before < _STUB
            only_opens = before > 0 and is_first
            yield Ending(line.start + end, words, -_PARAGRAPH * (is_stub + only_opens / 2))


def _is_within_quotes(text: str, end: int) -> bool:
    for opening in set(_OPENING.findall(text, 0, end)):
        opened = text.count(opening, 0, end)
        if opened % 2 if opening == '"' else opened > text.count(_CLOSING[opening], 0, end):
            return True
    return False


def _splits_link(line: Line, offset: int) -> bool:
    for run in line.runs:
        if run.offset < offset < run.length - 1:
            return link_around(run) is not None
    return False


def _merit_of_end(line: Line, following: Line, of_its_kind: float) -> float | None:
    """None if an excerpt must not end with this line."""
    if line.role is Role.HEADING or not _LETTER.search(line.text):
        return None
    if line.role is Role.CAPTION:  # there are so many that they count
        return None if following.holder is line.holder else 0
    is_last_of_kind = following.role is not line.role
    if line.role is Role.CODE:
        return 0 if is_last_of_kind or of_its_kind >= _SCRAP else None
    if "://" in line.text and line.words < _STUB:  # one of a run of bare addresses
        return 2 * _UNFINISHED
    is_item = line.role is Role.ITEM
    if _LEAD_IN.match(line.text) and not (is_item and line.text[-1] in ",;；"):
        return None
    if line.role is Role.PROSE or (line.role is Role.CELL and line.words >= _SCRAP):
        if line.follows_picture and line.words < _SCRAP:  # it may be a caption
            return _UNFINISHED
        if has_final_stop(line.text) and following.role is Role.HEADING:
            return _SECTION if of_its_kind >= _SCRAP else 0
        if has_final_stop(line.text):
            if line.words == of_its_kind < _SCRAP:  # all that is kept of a section
                return 0
            return _PARAGRAPH if line.ends_block else 0
        is_subtitle = line.words <= _LONGEST_SUBTITLE and (
            following.words > line.words + 5 or following.role is Role.HEADING
        )
        leads_in = is_last_of_kind and following.role is not Role.HEADING
        goes_on = following.text[0].islower() and "://" not in following.text[:9]
        if is_subtitle or goes_on or (leads_in and line.words < 2 * _SCRAP):
            return None
        return _POOR if line.words < _STUB else -_PARAGRAPH
    if is_last_of_kind:
        return _PARAGRAPH
    if of_its_kind == line.words < _SCRAP or _is_parent(line, following):
        return None
    if line.role is Role.CELL and line.holder and following.holder:
        in_one_row = line.holder.parent is following.holder.parent
        if (in_one_row and not has_final_stop(line.text)) or line.holder.tag == "th":
            return None
        if not has_final_stop(line.text):
            return _POOR
    return -_PARAGRAPH / 2 if line.ends_block else -_PARAGRAPH


def _is_parent(line: Line, following: Line) -> bool:
    """Whether an item only names what comes next: a list within it, or more of itself."""
    inner = following.runs[0].element.lineage()
    return line.role is Role.ITEM and line.holder in inner and not has_final_stop(line.text)


def _ends_within(lines: Sequence[Line], most: float) -> Iterator[Ending]:
    """The ends of clauses and words, and of the lines of a code block."""
    before = 0.0
    for line in lines:
        if line.role is Role.CODE:
            breaks = _places(_CODE_LINE_END, line, before, most)
            yield from (end for end in breaks if end.words - before >= _SCRAP)
        elif line.role is not Role.HEADING:
            joins = _places(_JOINED_SENTENCES, line, before, most)
            yield from (end._replace(merit=1, mid_sentence=False) for end in joins)
            starts = [before, *(end.words for end in _sentence_ends(line, before, 0, most))]
            for pattern, merit in ((_CLAUSE_END, _CLAUSE), (_WORD_END, 0)):
                for end in _places(pattern, line, before, most):
                    if end.words - starts[bisect_left(starts, end.words) - 1] >= min(
                        _STUB, most / 4
                    ):
                        yield end._replace(merit=merit)
        if (before := before + line.words) > most:
            return


def _places(pattern: regex.Pattern[str], line: Line, words: float, most: float) -> Iterator[Ending]:
    start = 0
    for match in pattern.finditer(line.text):
        words += weigh(line.text[start : match.end()])
        if words > most:
            return
        start = match.end()
        if start < len(line.text):
            yield Ending(line.start + start, words, mid_sentence=True)
