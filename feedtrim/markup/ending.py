"""Where an excerpt of about so many words is best ended."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

import regex

from feedtrim.markup.draft import Place
from feedtrim.markup.lines import Line, Role, link_around
from feedtrim.markup.progress import Step, steps
from feedtrim.markup.sentences import has_final_stop, is_end, stops
from feedtrim.markup.units import weigh
from feedtrim.text import lazy_re, lazy_regex

SHORTEST, LONGEST = 0.6, 1.3  # times the target
FARTHEST = 1.5  # to finish a sentence, where nothing ends in range
ENOUGH = 0.4  # to give the idea
LEAST_SAVED = 10  # words; a cut must save more

# An end's merit is a share of the target: how much farther from it the end may be, and still win.
_SECTION = 0.25
_PARAGRAPH = 0.14
_UNFINISHED = -0.25
_TOO_SHORT = -0.45
_TOO_LONG = -0.6
_POOR = -0.6
_CLAUSE = -1.15
_WORD = -1.35
_IDLE = -0.3  # for a target's worth of links and labels

_LEAD_IN = lazy_regex(
    r"(?r)(?:[:：,，、;；(（=→👇⬇][^\w)]{0,3}|"
    r"\b(?:as follows|the following(?: \w+)?|like (?:this|so)|below)\W?)",
    regex.IGNORECASE,
)
# These often point at what follows, though they are sentences.
_POINTS_ON = lazy_regex(
    r"(?r)\b(?:here(?:.s| is| are| it is| goes| they are)|let.s|the following|below)\b"
    r"[^.!?]{0,70}[.!…]+\W?",
    regex.IGNORECASE,
)
_ATTRIBUTION = lazy_re(r"\s*(?:[—―–~]|--?) ?[A-Z@][^.!?]{0,60}(?:\.[^.!?]{0,30}){0,2}$")
_CLAUSE_END = lazy_regex(
    r"[,;:)،؛](?=\s)|[，；：／]|(?<=\p{Han})[,;]|(?<=\p{Hiragana})、|"
    r"(?<=\S)(?= [-–—/|] |—)|(?<=\p{Thai})(?= )"
)
_WORD_END = lazy_regex(r"(?<=[^\s\p{Ps}])(?=[ \n])|(?<=\p{Hiragana})(?=[\p{Han}\p{Katakana}])|、")
# Feeds that strip their own tags join paragraphs with no space.
_JOINED_SENTENCES = lazy_regex(r"(?<=\p{Ll}{3})[.!?](?=\p{Lu}\p{Ll}*[ ,])")
_CODE_LINE_END = lazy_regex(r"(?<=\S)(?= *\n)")
_CLOSING = {"“": "”", "(": ")", "«": "»", "「": "」", "（": "）"}
_OPENING = lazy_re(f'["{"".join(_CLOSING)}]')
_LETTER = lazy_re(r"[^\W_]")
# A Japanese sentence goes on after a quotation, and so does one with spaced dots in it.
_GOES_ON = lazy_re(r"\s?[とっ]|\s\.\s|(?<=\.\s\.)")
_NEAR = 150  # characters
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

    @property
    def is_good(self) -> bool:
        return self.merit > _POOR


def choose_ending(lines: Sequence[Line], target: int, total: float) -> Ending | None:
    """The best end, with its length reckoned into its merit. `lines` hold `total` words."""
    if total <= LONGEST * target:
        return None
    farthest = min(FARTHEST * target, total - LEAST_SAVED - 0.01)
    passed = list(steps(lines, target, farthest))
    most = min(farthest, LONGEST * target)
    best = _best(passed, _complete_ends, target, (SHORTEST * target, most))
    if not (best and best.is_good):  # only then can an end outside the range win
        best = _best(passed, _complete_ends, target, (0, farthest))
    if best and best.merit > _CLAUSE:
        return best
    within = _best(passed, _ends_within, target, (0, most))
    return max(filter(None, (best, within)), key=attrgetter("merit"), default=None)


def _best(
    passed: Sequence[Step],
    ends: Callable[[Step, float, float], Iterator[Ending]],
    target: int,
    bounds: tuple[float, float],
) -> Ending | None:
    reaching = (step for step in passed if step.words + step.line.words >= bounds[0])
    rated = (_rated(end, step, target) for step in reaching for end in ends(step, *bounds))
    return max(rated, key=attrgetter("merit"), default=None)


def _rated(end: Ending, step: Step, target: int) -> Ending:
    in_line = end.words - step.words
    idle = (step.idle + (in_line if step.is_idle else 0)) / target
    length = end.words / target
    merit = end.merit + _IDLE * idle - max(1 - length + idle, length - 1)
    if length > LONGEST:
        merit += _TOO_LONG - (length - LONGEST)
    elif length - idle < SHORTEST:
        merit += _TOO_SHORT - (SHORTEST - length + idle)
    if step.in_section is not None:  # the less of a new section, the worse
        merit += _POOR * min(1, max(0, 2 - (step.in_section + in_line) / _SCRAP))
    if step.is_idle:
        merit += _POOR
    if step.prose - step.of_its_kind >= ENOUGH * target and step.line.role is not Role.PROSE:
        # Running text reads better than a list, and far better than code or a table.
        merit += _UNFINISHED if step.line.role is Role.ITEM else _POOR
    if length - idle < ENOUGH:
        merit += _UNFINISHED
    return end._replace(merit=merit)


def _complete_ends(step: Step, least: float, most: float) -> Iterator[Ending]:
    """The ends of a line's sentences, and its own."""
    line, words = step.line, step.words + step.line.words
    ends: list[Ending] = []
    if line.role in _RUNNING_TEXT:
        ends += _sentence_ends(line, step.words, least, most)
        joins = () if least else _places(_JOINED_SENTENCES, line, step.words, most)
        ends += (end._replace(merit=_UNFINISHED, mid_sentence=False) for end in joins)
    if words <= most and step.following:
        merit = _merit_of_end(line, step.following, step.of_its_kind + line.words)
        if merit is not None:
            ends.append(Ending(line.end, words, merit))
        elif line.picture_after and line.role is Role.PROSE:
            ends.append(Ending(line.end, words, place=line.picture_after))
    following = step.following.text if step.following else ""
    follows_another_kind = step.of_its_kind < step.words
    for end in ends:
        kept = step.of_its_kind + end.words - step.words
        merit, length = end.merit, end.offset - line.start
        last_words, rest = (
            line.text[max(0, length - _NEAR) : length],
            line.text[length : length + _NEAR],
        )
        if not end.place and _POINTS_ON.match(last_words):
            merit += _UNFINISHED
        if last_words[-1] in '"”»' and _ATTRIBUTION.match(rest or following):
            merit += _POOR
        if follows_another_kind and line.role is Role.PROSE:
            merit += _POOR if kept < _STUB else _UNFINISHED * (kept < _SCRAP)
        elif follows_another_kind and merit < _PARAGRAPH:
            is_first_item = line.role is Role.ITEM and not step.of_its_kind
            merit += (
                2 * _POOR
                if kept < _SCRAP
                else is_first_item * (_POOR if kept < 2 * _SCRAP else _UNFINISHED)
            )
        yield end._replace(merit=merit)


def _sentence_ends(line: Line, before: float, least: float, most: float) -> Iterator[Ending]:
    text, start, words = line.text, 0, before
    for stop in stops(text):
        end = stop.end()
        words += (sentence := weigh(text[start:end]))
        if words > most or end == len(text):
            return
        is_first, is_number, start = not start, text[start : stop.start()].strip().isdigit(), end
        if words < least or is_number or not is_end(text, stop) or _GOES_ON.match(text, end):
            continue
        if _is_within_quotes(text, end) or _splits_link(line, line.start + end):
            yield Ending(line.start + end, words, _UNFINISHED)
        else:
            flaws = (
                line.role is not Role.PROSE,
                1.5 * (words - before < _STUB),
                (0.5 if words - before > _SCRAP / 3 else 2) * (before > 0 and is_first),
                2 * stop[0].startswith(("..", "…")),  # it trails off
                2 * (stop[0] == "?" and sentence < _STUB),  # its answer comes next
                4 * text[end : end + 2].lstrip().islower(),  # an abbreviation, perhaps
            )
            yield Ending(line.start + end, words, -_PARAGRAPH * sum(flaws))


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
        return _UNFINISHED if is_last_of_kind or of_its_kind >= _SCRAP else None
    if "://" in line.text and line.words < _STUB:  # one of a run of bare addresses
        return _POOR
    is_item = line.role is Role.ITEM
    if _LEAD_IN.match(line.text) and not (is_item and line.text[-1] in ",;；"):
        return None
    if line.role is Role.PROSE or (line.role is Role.CELL and line.words >= _SCRAP):
        if line.follows_picture and line.words < _SCRAP:  # it may be a caption
            return _UNFINISHED
        if line.text.endswith(("..", "…")):
            return _UNFINISHED if line.words < _STUB else 0
        if (
            following.role in (Role.CODE, Role.ITEM)
            and has_final_stop(line.text)
            and line.words < _SCRAP
        ):
            return -_PARAGRAPH  # it may be a lead-in
        if has_final_stop(line.text) and following.role is Role.HEADING:
            return _SECTION if of_its_kind >= _SCRAP else 0
        if has_final_stop(line.text):
            if line.words == of_its_kind < _SCRAP:  # all that is kept of a section
                return 0
            return _PARAGRAPH if line.ends_block and line.words >= _STUB else 0
        is_subtitle = line.words <= _LONGEST_SUBTITLE and (
            following.words > line.words + 5 or following.role is Role.HEADING
        )
        leads_in = is_last_of_kind and following.role is not Role.HEADING
        goes_on = following.text[0].islower() and "://" not in following.text[:9]
        if is_subtitle or goes_on or (leads_in and line.words < 2 * _SCRAP):
            return None
        return _POOR if line.words < _STUB else _UNFINISHED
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
    return -_PARAGRAPH if line.ends_block else _UNFINISHED


def _is_parent(line: Line, following: Line) -> bool:
    """Whether an item only names what comes next: a list within it, or more of itself."""
    if line.words >= 2 * _SCRAP:
        return False
    inner = following.runs[0].element.lineage()
    return (
        line.role is Role.ITEM
        and line.holder in inner
        and (line.text[-1] == "?" or not has_final_stop(line.text))
    )


def _ends_within(step: Step, least: float, most: float) -> Iterator[Ending]:
    """The ends of a line's clauses and words, or of the lines of a code block."""
    line, before = step.line, step.words
    if line.role is Role.CODE:
        breaks = _places(_CODE_LINE_END, line, before, most)
        yield from (end._replace(merit=_CLAUSE) for end in breaks if end.words - before >= _SCRAP)
    elif line.role is not Role.HEADING and line.words > most / 3:
        starts = [before, *(end.words for end in _sentence_ends(line, before, least, most))]
        leads_in = line.text[-1] in ":："
        shortest = min(_SCRAP if step.words and not step.of_its_kind else _STUB, most / 4)
        for pattern, merit in ((_CLAUSE_END, _CLAUSE), (_WORD_END, _WORD)):
            for end in _places(pattern, line, before, most):
                if end.words - starts[bisect_left(starts, end.words) - 1] >= shortest:
                    yield end._replace(merit=merit + _UNFINISHED * leads_in)


def _places(pattern: regex.Pattern[str], line: Line, words: float, most: float) -> Iterator[Ending]:
    start = 0
    for match in pattern.finditer(line.text):
        words += weigh(line.text[start : match.end()])
        if words > most:
            return
        start = match.end()
        if start < len(line.text):
            yield Ending(line.start + start, words, mid_sentence=True)
