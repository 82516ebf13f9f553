"""Whether a post that is a little past the range has any cut that is worth a click."""

from feedtrim.markup.ending import LEAST_SAVED, Ending
from feedtrim.markup.opening import Opening
from feedtrim.markup.sentences import has_final_stop

WORTH_A_CLICK = 22  # words
_WORTH_BREAKING_UP = 33
_LONGEST_PIECE = 1.65  # times the target


def is_best_whole(
    opening: Opening, ending: Ending | None, target: int, most: float, longest: int
) -> bool:
    if not opening.fits(opening.total, longest):
        return False
    is_near = opening.total <= longest_whole(ending, most)
    if not ending or (is_near and not ending.is_good):
        return is_near
    if not opening.is_teaser and not has_final_stop(opening.counted[-1].text):
        return False
    saves_little = opening.is_teaser or opening.total - ending.end.words <= WORTH_A_CLICK
    return (is_near and saves_little) or is_one_piece(opening, ending, target)


def longest_whole(ending: Ending | None, most: float) -> float:
    """An end past the range may leave too little to be worth a click."""
    if ending and ending.end.words > most:
        return ending.end.words + WORTH_A_CLICK
    return most + LEAST_SAVED


def is_one_piece(opening: Opening, ending: Ending, target: int) -> bool:
    """A short post with no furniture usually ends with its point, so a cut must save more."""
    is_short = not opening.aside and opening.total <= _LONGEST_PIECE * target
    return is_short and opening.total - ending.end.words <= _WORTH_BREAKING_UP
