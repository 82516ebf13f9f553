"""Where an excerpt of about so many words is best ended."""

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter

from feedtrim.markup.ends import CLAUSE, POOR, SCRAP, UNFINISHED, Ending, complete_ends, ends_within
from feedtrim.markup.lines import Line, Role
from feedtrim.markup.progress import Step, steps

SHORTEST, LONGEST = 0.6, 1.3  # times the target
FARTHEST = 1.5  # to finish a sentence, where nothing ends in range
ENOUGH = 0.4  # to give the idea
LEAST_SAVED = 10  # words; a cut must save more

# Merits, on the scale of those in `ends`.
_TOO_SHORT = -0.45
_TOO_LONG = -0.6
_IDLE = -0.3  # for a target's worth of links and labels


def choose_ending(lines: Sequence[Line], target: int, total: float) -> Ending | None:
    """The best end, with its length reckoned into its merit. `lines` hold `total` words."""
    if total <= LONGEST * target:
        return None
    farthest = min(FARTHEST * target, total - LEAST_SAVED - 0.01)
    passed = list(steps(lines, target, farthest))
    most = min(farthest, LONGEST * target)
    best = _best(passed, complete_ends, target, (SHORTEST * target, most))
    if not (best and best.is_good):  # only then can an end outside the range win
        best = _best(passed, complete_ends, target, (0, farthest))
    if best and best.merit > CLAUSE:
        return best
    within = _best(passed, ends_within, target, (0, most))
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
        merit += POOR * min(1, max(0, 2 - (step.in_section + in_line) / SCRAP))
    if step.is_idle:
        merit += POOR
    if step.prose - step.of_its_kind >= ENOUGH * target and step.line.role is not Role.PROSE:
        # Running text reads better than a list, and far better than code or a table.
        merit += UNFINISHED if step.line.role is Role.ITEM else POOR
    if length - idle < ENOUGH:
        merit += UNFINISHED
    return end._replace(merit=merit)
