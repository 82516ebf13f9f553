"""Opening lines that may be beside the point, but that a reader may need.

They stay and they count. An excerpt only tries to reach past them, into the post itself.
"""

from collections.abc import Sequence

from feedtrim.markup.lines import Line, Role, is_set_in
from feedtrim.markup.post import Post
from feedtrim.markup.tags import QUOTED
from feedtrim.text import lazy_re

_LABEL = lazy_re(
    r"(?i)\W*(?:(?:[\w'’]+ )?(?:notes?|updated?|edit|warning|n\.?b\.?|p\.?s\.?)|"
    r"\w{0,2}(?:注|按|更新|追記))[\s\d(),./-]{0,24}(?:[:：\]】)]|$)"
)
_PART_OF_A_SERIES = lazy_re(
    r"\W*This (?:\w+ ){0,2}is (?:\w+ ){0,3}(?:part (?:\w+ )?(?:of|in)|in (?:a|my|our|the))\b"
    r"[^.]{0,80}\bseries\b"
)
_SHORTEST_SHARED = 8  # words
_MOST_LINES = 6


def mark_notes(counted: Sequence[Line], post: Post) -> None:
    """Only if the post's own text is in sight."""
    notes, is_labelled = [], False
    for line in counted[:_MOST_LINES]:
        if line.role is Role.HEADING:
            is_labelled = _LABEL.fullmatch(line.text) is not None
        elif is_set_in(line, QUOTED) or (
            line.role is Role.PROSE and (is_labelled or _is_note(line, post))
        ):
            notes.append(line)
            is_labelled = False
        elif line.words >= _SHORTEST_SHARED:
            for note in notes if "://" not in line.text else ():
                note.is_note = True
            return


def _is_note(line: Line, post: Post) -> bool:
    if _LABEL.match(line.text) or _PART_OF_A_SERIES.match(line.text):
        return True
    # One neighbour is too few to show a habit.
    return line.words >= _SHORTEST_SHARED and post.is_in_neighbours(line.text, 1)
