"""What an editor would hold against ending an excerpt in a given place."""

from bisect import bisect_left
from operator import attrgetter, mul
from typing import NamedTuple

from feedtrim.markup.ends import SCRAP, End
from feedtrim.markup.lines import Line, Role, link_around
from feedtrim.markup.progress import Step
from feedtrim.markup.sentences import has_final_stop
from feedtrim.markup.tags import HEADINGS
from feedtrim.text import lazy_re

_POINTS_ON = lazy_re(
    r"\b(?:here(?:.s| is| are| it is| goes| they are)|this is how|let(?:.s| me)|the following|"
    r"as follows|like (?:this|so)|below|voici|suivante?s?|ci-dessous|folgende[nrs]?|"
    r"s[ei]guie?nt[ei]s?|a continuación|abaixo|ecco|следующ\w+|ниже)\b|"
    r"아래|다음[과은의 ]|如下|以下|下面|下記|次の"
)
_POINTS_PLAINLY = lazy_re(r"^\W*here(?:.s| is| are)\b|\bbelow\W*$")
_SETS_UP = lazy_re(
    r"\W*(?:on (?:the )?one hand|first(?:ly)?,|but first|the first (?:one|is)\b|"
    r"suppose\b|imagine\b|"
    r"you (?:might|may) (?:think|feel|wonder|ask|be (?:thinking|wondering|asking)))"
)
_PROMISES = lazy_re(r"\b(?:two|three|four|five|a few) (?:\w+ )?(?:things|reasons|ways|options)\W*$")
_COUNTS = lazy_re(
    r"\b(?:two|three|four|five|six|seven|ten|several|a few|a couple of|some|\d\d?) "
    r"(?:\w+ ){0,2}\w{3,}s\b|[\d두세네몇] ?가지|[几两三四五\d][个种点]|\dつの"
)
_ATTRIBUTION = lazy_re(r"\s*(?:[—―–~]+|--?) ?[^\W\da-z][^.!?]{0,60}(?:\.[^.!?]{0,30}){0,2}$")
_PAIRS = ("“”", "()", "«»", "「」", "（）")
_QUOTES = lazy_re(f'["{"".join(_PAIRS)}]')
_BLOCKS = (Role.ITEM, Role.CODE, Role.CELL)
_NEAR = 150  # characters
_LONGEST_QUOTATION = 2000


class Faults(NamedTuple):
    """Each is 0 or 1, or in between where it comes by degrees."""

    no_stop: float
    label: float
    doubtful_stop: float
    trails_off: float
    pointer: float
    announces: float
    points_at_block: float
    before_block: float
    before_attribution: float
    first_of_list: float
    within_quotes: float
    within_quotation: float
    within_list: float
    in_table: float
    in_code: float
    scrap_of_section: float
    scrap_after_colon: float

    @property
    def cost(self) -> float:
        return float(sum(map(mul, self, _COSTS)))


# Shares of the target: how much nearer to it an end must be, to make up for the fault.
_COSTS = Faults(
    no_stop=0.3,
    label=0.25,
    doubtful_stop=0.2,
    trails_off=0.2,
    pointer=0.3,
    announces=0.35,
    points_at_block=0.25,
    before_block=0.2,
    before_attribution=0.25,
    first_of_list=0.3,
    within_quotes=0.8,
    within_quotation=0.4,
    within_list=0.4,
    in_table=0.55,
    in_code=0.85,
    scrap_of_section=0.3,
    scrap_after_colon=0.4,
)


def faults_of(end: End, step: Step) -> Faults:
    line, length = step.line, end.offset - step.line.start
    in_line, sentence = end.words - step.words, end.sentence[-_NEAR:].lower()
    following = step.following if end.offset == line.end else None
    rest = (following.text if following else line.text[length : length + _NEAR]).lstrip()
    is_stop = bool(sentence) and not end.place  # and neither a clause nor a picture
    goes_on = not following or following.role is line.role
    points_on = is_stop and bool(_POINTS_ON.search(sentence) or "the following" in end.sentence)
    after = following if is_stop else None
    leads_in = after and (line.role is Role.PROSE or after.role is Role.CODE)
    block = after.role if after and leads_in else None
    return Faults(
        no_stop=is_stop and not has_final_stop(sentence),
        label=_may_be_label(step),
        doubtful_stop=is_stop and goes_on and rest[:1].islower(),
        trails_off=sentence.endswith(("..", "…", "?", "？")),
        pointer=step.is_pointer,
        announces=bool(points_on and (after or _POINTS_PLAINLY.search(sentence)))
        or _SETS_UP.match(sentence) is not None
        or (is_stop and _PROMISES.search(sentence) is not None)
        or bool(block in (Role.ITEM, Role.HEADING) and _COUNTS.search(sentence)),
        points_at_block=points_on and block in (*_BLOCKS, Role.HEADING),
        before_block=block in _BLOCKS or _is_quoted(after),
        before_attribution=_ATTRIBUTION.match(rest) is not None,
        first_of_list=step.opens_list and goes_on,
        within_quotes=not following and (_is_in_quotes(line, length) or _is_in_link(line, end)),
        within_quotation=_is_quoted(line) and (not following or _is_quoted(following)),
        within_list=line.role is Role.ITEM and goes_on,
        in_table=line.role is Role.CELL and line.words < SCRAP,
        in_code=line.role is Role.CODE,
        scrap_of_section=0 if step.in_section is None else _scantness(step.in_section + in_line),
        scrap_after_colon=step.follows_colon and _scantness(in_line),
    )


def _scantness(words: float) -> float:
    return min(1, max(0, 2 - words / SCRAP))


def _may_be_label(step: Step) -> bool:
    """A few words under a picture, or a sentence that is set as a large or a later heading."""
    line, ranks = step.line, HEADINGS if step.words else ("h1", "h2")
    is_large = line.holder is not None and line.holder.tag in ranks
    return is_large or (line.follows_picture and line.words < SCRAP)


def _is_quoted(line: Line | None) -> bool:
    return line is not None and line.runs[0].element.within(("blockquote",)) is not None


def _is_in_quotes(line: Line, length: int) -> bool:
    """Only the last stretch is read, which keeps the work linear."""
    marks = _QUOTES.findall(line.text, max(0, length - _LONGEST_QUOTATION), length)
    is_open = (marks.count(pair[0]) > marks.count(pair[1]) for pair in _PAIRS)
    return marks.count('"') % 2 == 1 or any(is_open)


def _is_in_link(line: Line, end: End) -> bool:
    run = line.runs[bisect_left(line.runs, end.offset, key=attrgetter("offset")) - 1]
    return end.offset < run.length - 1 and link_around(run) is not None
