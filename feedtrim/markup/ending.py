"""Where an excerpt of about so many words is best ended."""

from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter, mul
from typing import NamedTuple

from feedtrim.markup.ends import SCRAP, STUB, End, clause_ends, complete_ends, word_ends
from feedtrim.markup.faults import faults_of
from feedtrim.markup.lines import Line
from feedtrim.markup.progress import Step, steps
from feedtrim.markup.units import weigh

SHORTEST, LONGEST = 0.6, 1.3  # times the target
FARTHEST = 1.5  # to finish a sentence, where nothing ends well in range
ENOUGH = 0.4  # to give the idea
LEAST_SAVED = 10  # words; a cut must save more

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
    mid_block: float
    short_sentence: float
    scrap: float
    lines: float
    headings: float

    @property
    def cost(self) -> float:
        return float(sum(map(mul, self, SHAPE_COSTS)))


SHAPE_COSTS = Shape(
    distance=1,
    out_of_range=0.1,
    too_short=2,
    too_long=0.6,
    idle=0.6,
    mid_block=0.14,
    short_sentence=0.1,
    scrap=0.2,
    lines=0.04,
    headings=0.15,
)


class Ending(NamedTuple):
    end: End
    cost: float
    is_good: bool


class _Candidate(NamedTuple):
    least_cost: float  # before its faults are known
    end: End
    step: Step
    shape: Shape


def choose_ending(lines: Sequence[Line], target: int, total: float) -> Ending | None:
    """The end that costs least. `lines` hold `total` words."""
    if total <= LONGEST * target:
        return None
    farthest = min(FARTHEST * target, total - LEAST_SAVED - 0.01)
    passed = list(steps(lines, target, farthest))
    most = min(farthest, LONGEST * target)
    best = _best(_complete(passed, target, SHORTEST * target, most))
    if not (best and best.is_good):  # only then may an end outside the range win
        best = _best(_complete(passed, target, 0, farthest))
    if best and best.cost < _CLAUSE:
        return best
    return _best(_incomplete(passed, target, most), best)


def _best(candidates: Iterable[_Candidate], best: Ending | None = None) -> Ending | None:
    """Faults are slow to find, so they are sought only in ends that could still win."""
    for least_cost, end, step, shape in sorted(candidates, key=itemgetter(0)):
        if best and best.cost <= least_cost:
            break
        faults = faults_of(end, step).cost
        if not best or least_cost + faults < best.cost:
            is_good = bool(end.sentence) and faults + shape.idle + shape.out_of_range < _FAULTLESS
            best = Ending(end, least_cost + faults, is_good)
    return best


def _complete(
    passed: Sequence[Step], target: int, least: float, most: float
) -> Iterator[_Candidate]:
    for step in passed:
        if step.words + step.line.words >= least:
            for end in complete_ends(step, least, most):
                shape = shape_of(end, step, target)
                yield _Candidate(shape.cost, end, step, shape)


def _incomplete(passed: Sequence[Step], target: int, most: float) -> Iterator[_Candidate]:
    for step in passed:
        for cost, ends in ((_CLAUSE, clause_ends(step, most)), (_WORD, word_ends(step, most))):
            for end in ends:
                shape = shape_of(end, step, target)._replace(mid_block=0, short_sentence=0)
                yield _Candidate(cost + shape.cost, end, step, shape)


def shape_of(end: End, step: Step, target: int) -> Shape:
    line, in_line, length = step.line, end.words - step.words, end.words / target
    return Shape(
        distance=abs(length - 1),
        out_of_range=not SHORTEST <= length <= LONGEST,
        too_short=max(0, SHORTEST - length),
        too_long=max(0, length - LONGEST),
        idle=(step.idle + in_line * step.is_idle) / target,
        mid_block=end.offset < line.end or not line.ends_block,
        short_sentence=step.words > 0 and weigh(end.sentence) < STUB,
        scrap=in_line < SCRAP,
        lines=min(max(0, step.lines - 1), 10),
        headings=min(step.headings, 3),
    )
