"""What a limit decides: where the text ends, and what is left out before that."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from feedtrim.markup.draft import Place
from feedtrim.markup.lines import Line


class Reason(Enum):
    WHOLE = "The post is short enough to stay whole."
    NO_LINK = "The entry has no page that could hold the rest, so it stays whole."
    LIMIT = "It ends at the limit."
    COMPLETE = "It ends with the sentence or block nearest the target."
    CLAUSE = "No sentence ends near the target, so it ends within one."
    BREAK = "It ends at the author's own break."
    OWN_LINK = "It ends with the publisher's own link to the post."
    FURNITURE = "Its text is short enough to need no cut."
    CLIPPED = "The publisher broke it off here."
    SUMMARY = "It starts from the author's summary."
    MARKUP = "It ends where the markup grew too long."


class Plan(NamedTuple):
    reason: Reason
    end: int | None = None  # in the draft's text
    ellipsis: bool = False
    place: Place | None = None  # if pictures after the last text are kept too
    left_out: Sequence[Line] = ()
    is_cut: bool = False  # whether the reader is missing any text
    is_prose: bool = True  # false if it keeps only labels and links, or ends poorly in a list
