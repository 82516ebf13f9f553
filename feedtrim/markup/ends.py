"""The places in a line where an excerpt could end, and how well each reads."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

import regex

from feedtrim.markup.draft import Place
from feedtrim.markup.lines import Line, Role, link_around
from feedtrim.markup.progress import Step
from feedtrim.markup.sentences import has_final_stop, is_end, stops
from feedtrim.markup.units import weigh
from feedtrim.text import lazy_re, lazy_regex

# An end's merit is a share of the target: how much farther from it the end may be, and still win.
_SECTION = 0.25
_PARAGRAPH = 0.14
UNFINISHED = -0.25
_LEADS_ON = -0.45
POOR = -0.6
CLAUSE = -1.15
_WORD = -1.35

_LEAD_IN = lazy_regex(
    r"(?r)(?:[:：,，、;；(（=→👇⬇][^\w)]{0,3}|"
    r"\b(?:as follows|the following(?: \w+)?|like (?:this|so)|below)\W?)",
    regex.IGNORECASE,
)
# These often point at what follows, though they are sentences.
_POINTS_ON = lazy_regex(
    r"(?r)\b(?:(?i:here(?:.s| is| are| it is| goes| they are)|this is how|let.s|the following)\b"
    r"(?:[^.!?]|(?<=\b\p{Lu}\p{Ll}?)\.){0,70}|below)[.!…]+\W{0,3}"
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
_LONGEST_CODE = 600  # characters; markup has few words for its size
_NEAR = 150  # characters
_LONGEST_SUBTITLE = 9  # words
_RUNNING_TEXT = (Role.PROSE, Role.ITEM, Role.CELL)
_STUB = 9  # words that only open a paragraph or a sentence
SCRAP = 15  # words of a list, a table or a code block that say too little alone


class Ending(NamedTuple):
    offset: int
    words: float  # that it keeps
    merit: float = 0
    mid_sentence: bool = False
    place: Place | None = None  # after the picture that the last words introduce

    @property
    def is_good(self) -> bool:
        return self.merit > POOR


def complete_ends(step: Step, least: float, most: float) -> Iterator[Ending]:
    """The ends of a line's sentences, and its own."""
    line, words = step.line, step.words + step.line.words
    ends: list[Ending] = []
    if line.role in _RUNNING_TEXT:
        ends += _sentence_ends(line, step.words, least, most)
        joins = () if least else _places(_JOINED_SENTENCES, line, step.words, most)
        ends += (end._replace(merit=UNFINISHED, mid_sentence=False) for end in joins)
    if words <= most and step.following:
        merit = _merit_of_end(line, step.following, step.of_its_kind + line.words)
        if merit is not None:
            ends.append(Ending(line.end, words, merit))
        elif (
            line.picture_after and line.role is Role.PROSE and step.following.role is not Role.ITEM
        ):
            ends.append(Ending(line.end, words, -_PARAGRAPH, place=line.picture_after))
    for end in ends:
        merit = end.merit + _merit_of_wording(end, step)
        if step.of_its_kind < step.words:
            merit += _merit_of_fresh_start(end, step)
        yield end._replace(merit=merit)


def _merit_of_wording(end: Ending, step: Step) -> float:
    """Last words that point at what follows are poor, as is a quotation without its author."""
    text, length = step.line.text, end.offset - step.line.start
    last_words, rest = text[max(0, length - _NEAR) : length], text[length : length + _NEAR]
    following = rest or (step.following.text if step.following else "")
    if last_words[-1] in '"”»' and _ATTRIBUTION.match(following):
        return POOR
    if not end.place and _POINTS_ON.match(last_words):
        return UNFINISHED if rest else _LEADS_ON
    return 0


def _merit_of_fresh_start(end: Ending, step: Step) -> float:
    """For an end in a list, a table or a paragraph that follows something of another kind."""
    kept = step.of_its_kind + end.words - step.words
    if step.line.role is Role.PROSE:
        return POOR if kept < _STUB else UNFINISHED * (kept < SCRAP)
    if end.merit >= _PARAGRAPH:  # it is complete
        return 0
    if kept < SCRAP:
        return 2 * POOR
    is_first_item = step.line.role is Role.ITEM and not step.of_its_kind
    return is_first_item * (POOR if kept < 2 * SCRAP else UNFINISHED)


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
            is_aside = text.count("(", 0, end) > text.count(")", 0, end)
            is_stub = words - before < SCRAP
            yield Ending(line.start + end, words, POOR if is_aside or is_stub else UNFINISHED)
        else:
            flaws = (
                line.role is not Role.PROSE,
                1.5 * (words - before < _STUB),
                (0.5 if words - before > SCRAP / 3 else 2) * (before > 0 and is_first),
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
        if len(line.text) > _LONGEST_CODE:
            return None
        return UNFINISHED if is_last_of_kind or of_its_kind >= SCRAP else None
    if "://" in line.text and line.words < _STUB:  # one of a run of bare addresses
        return POOR
    is_item = line.role is Role.ITEM
    if _LEAD_IN.match(line.text) and not (is_item and line.text[-1] in ",;；"):
        return None
    if line.role is Role.PROSE or (line.role is Role.CELL and line.words >= SCRAP):
        return _merit_of_paragraph(line, following, of_its_kind)
    if is_last_of_kind:
        return _PARAGRAPH
    if of_its_kind == line.words < SCRAP or _is_parent(line, following):
        return None
    if line.role is Role.CELL and line.holder and following.holder:
        in_one_row = line.holder.parent is following.holder.parent
        if (in_one_row and not has_final_stop(line.text)) or line.holder.tag == "th":
            return None
        if not has_final_stop(line.text):
            return POOR
    return -_PARAGRAPH if line.ends_block else UNFINISHED


def _merit_of_paragraph(line: Line, following: Line, of_its_kind: float) -> float | None:
    if line.follows_picture and line.words < SCRAP:  # it may be a caption
        return UNFINISHED
    if line.text.endswith(("..", "…")):
        return UNFINISHED if line.words < _STUB else 0
    if not has_final_stop(line.text):
        is_subtitle = line.words <= _LONGEST_SUBTITLE and (
            following.words > line.words + 5 or following.role is Role.HEADING
        )
        leads_in = following.role not in (line.role, Role.HEADING) and line.words < 2 * SCRAP
        goes_on = following.text[0].islower() and "://" not in following.text[:9]
        if is_subtitle or leads_in or goes_on:
            return None
        return POOR if line.words < _STUB else UNFINISHED
    if following.role in (Role.CODE, Role.ITEM) and line.words < SCRAP:  # it may be a lead-in
        return -_PARAGRAPH
    if following.role is Role.HEADING:
        return _SECTION if of_its_kind >= SCRAP else 0
    is_all_of_a_section = line.words == of_its_kind < SCRAP
    return _PARAGRAPH if line.ends_block and line.words >= _STUB and not is_all_of_a_section else 0


def _is_parent(line: Line, following: Line) -> bool:
    """Whether an item only names what comes next: a list within it, or more of itself."""
    if line.words >= 2 * SCRAP:
        return False
    inner = following.runs[0].element.lineage()
    return (
        line.role is Role.ITEM
        and line.holder in inner
        and (line.text[-1] == "?" or not has_final_stop(line.text))
    )


def ends_within(step: Step, least: float, most: float) -> Iterator[Ending]:
    """The ends of a line's clauses and words, or of the lines of a code block."""
    line, before = step.line, step.words
    if line.role is Role.CODE:
        breaks = _places(_CODE_LINE_END, line, before, most)
        for end in breaks:
            if end.words - before >= SCRAP and end.offset - line.start <= _LONGEST_CODE:
                yield end._replace(merit=CLAUSE)
    elif line.role is not Role.HEADING and line.words > most / 3:
        starts = [before, *(end.words for end in _sentence_ends(line, before, least, most))]
        leads_in = line.ends_in_colon
        shortest = min(SCRAP if step.words and not step.of_its_kind else _STUB, most / 4)
        for pattern, merit in ((_CLAUSE_END, CLAUSE), (_WORD_END, _WORD)):
            for end in _places(pattern, line, before, most):
                if end.words - starts[bisect_left(starts, end.words) - 1] >= shortest:
                    yield end._replace(merit=merit + UNFINISHED * leads_in)


def _places(pattern: regex.Pattern[str], line: Line, words: float, most: float) -> Iterator[Ending]:
    start = 0
    for match in pattern.finditer(line.text):
        words += weigh(line.text[start : match.end()])
        if words > most:
            return
        start = match.end()
        if start < len(line.text):
            yield Ending(line.start + start, words, mid_sentence=True)
