"""Where an excerpt of about so many words is best ended."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from operator import itemgetter, mul
from typing import NamedTuple

from feedtrim.markup.ends import SCRAP, STUB, End, clause_ends, complete_ends, is_wall, word_ends
from feedtrim.markup.faults import faults_of
from feedtrim.markup.lines import Line
from feedtrim.markup.progress import Step, steps
from feedtrim.markup.sequel import comes_to_the_point
from feedtrim.markup.subject import mentions, stems
from feedtrim.markup.titles import LONGEST_TITLE
from feedtrim.markup.units import weigh

SHORTEST, LONGEST = 0.6, 1.3  # times the target
FARTHEST = 1.5  # to finish a sentence, where nothing ends well in range
ENOUGH = 0.4  # to give the idea
USUAL_WORD = 6  # characters, with its space
LEAST_SAVED = 10  # words; a cut must save more
_LEAST_POINT = 6  # words; "But wait!" makes none

# Costs, on the scale of those in `faults`.
_FAULTLESS = 0.2
POOR = 0.9
_CLAUSE = 1.05
_WORD = 1.25


class Shape(NamedTuple):
    """How an excerpt falls short of a paragraph or two of just the right length."""

    distance: float
    out_of_range: float
    too_short: float
    too_long: float
    idle: float
    only_notes: float
    off_subject: float
    mid_block: float
    short_sentence: float
    scrap: float
    lines: float
    headings: float

    @property
    def cost(self) -> float:
        return float(sum(map(mul, self, _COSTS)))

    @property
    def flaws(self) -> float:
        """What makes it worth looking outside the range."""
        return self.idle + self.only_notes + self.out_of_range


_COSTS = Shape(
    distance=1,
    out_of_range=0.1,
    too_short=2,
    too_long=0.6,
    idle=0.6,
    only_notes=0.7,
    off_subject=0.6,
    mid_block=0.14,
    short_sentence=0.1,
    scrap=0.2,
    lines=0.04,
    headings=0.15,
)


class Ending(NamedTuple):
    end: End
    cost: float
    faults: float  # their part of the cost
    is_good: bool


def choose_ending(lines: Sequence[Line], target: int, total: float, title: str) -> Ending | None:
    """The end that costs least. `lines` hold `total` words."""
    if total <= LONGEST * target:
        return None
    farthest = min(FARTHEST * target, total - LEAST_SAVED - 0.01)
    least, most = SHORTEST * target, min(farthest, LONGEST * target)
    wanted = stems(title[:LONGEST_TITLE])
    subject = mentions(lines, wanted, int(most * USUAL_WORD))
    search = _Search(_up_to_a_wall(steps(lines, target, farthest)), target, subject)
    search.consider(partial(complete_ends, least=least, most=most))
    if not (search.best and search.best.is_good):  # only then may an end outside the range win
        search.consider(partial(complete_ends, least=0, most=farthest))
    search.consider(partial(clause_ends, most=most), _CLAUSE)
    search.consider(partial(word_ends, most=most), _WORD)
    best, search.best = search.best, None
    if not (best and comes_to_the_point(lines, best.end.offset, wanted)):
        return best
    search.consider(partial(complete_ends, least=best.end.words + _LEAST_POINT, most=farthest))
    later = search.best
    return later if later and later.faults < _FAULTLESS else best._replace(is_good=False)


def _up_to_a_wall(passed: Iterable[Step]) -> Iterator[Step]:
    for step in passed:
        yield step
        if is_wall(step.line):
            return


class _Search:
    """Ends and their faults are slow to find, so it looks only where one could still win."""

    def __init__(self, passed: Iterable[Step], target: int, subject: Sequence[int]) -> None:
        self._subject = subject
        self.best: Ending | None = None
        self._target = target
        self._steps = sorted(((_least_cost(s, target), s) for s in passed), key=itemgetter(0))

    def consider(self, ends: Callable[[Step], Iterable[End]], surcharge: float = 0) -> None:
        for least_cost, step in self._steps:
            if not self._could_win(surcharge + least_cost):
                return
            shaped = ((shape_of(end, step, self._target, self._subject), end) for end in ends(step))
            for shape, end in sorted(shaped, key=itemgetter(0)):
                if self._could_win(cost := surcharge + shape.cost):
                    faults = faults_of(end, step).cost
                    if self._could_win(cost + faults):
                        flaws = surcharge + faults + shape.flaws
                        self.best = Ending(end, cost + faults, faults, flaws < _FAULTLESS)

    def _could_win(self, cost: float) -> bool:
        return not self.best or cost < self.best.cost


def _least_cost(step: Step, target: int) -> float:
    """No end in its line is nearer the target than this."""
    distance = max(0, step.words - target, target - step.words - step.line.words) / target
    return distance + _COSTS.lines * _extra_lines(step)


def _extra_lines(step: Step) -> int:
    return min(max(0, step.lines - 1), 10)


def shape_of(end: End, step: Step, target: int, subject: Sequence[int] = ()) -> Shape:
    line, in_line, length = step.line, end.words - step.words, end.words / target
    is_complete = bool(end.sentence)
    notes = step.notes + in_line * line.is_note
    # Neither getting past the notes nor naming the subject is worth half a sentence.
    past_notes = (end.words - notes) * is_complete
    unnamed = sum(at >= end.offset or not is_complete for at in subject)
    return Shape(
        distance=abs(length - 1),
        out_of_range=not SHORTEST <= length <= LONGEST,
        too_short=max(0, SHORTEST - length),
        too_long=max(0, length - LONGEST),
        idle=(step.idle + in_line * step.is_idle) / target,
        only_notes=notes and max(0, 1 - past_notes / (ENOUGH * target)),
        off_subject=unnamed and unnamed / len(subject),
        mid_block=is_complete and (end.offset < line.end or not line.ends_block),
        short_sentence=is_complete and step.words > 0 and weigh(end.sentence) < STUB,
        scrap=in_line < SCRAP,
        lines=_extra_lines(step),
        headings=min(step.headings, 3),
    )
