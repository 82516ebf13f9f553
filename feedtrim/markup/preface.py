"""Sentences at a post's very start that are furniture, though their paragraph is not."""

from collections.abc import Sequence

from feedtrim.markup.lines import Line, Role
from feedtrim.markup.post import Post
from feedtrim.markup.sentences import sentence_ends
from feedtrim.markup.units import weigh
from feedtrim.text import lazy_re

_REFERS_BACK = lazy_re(r"\s*(?:It|Its|They|Their|He|She|These|That|But|And|So)\b")
_SHORTEST = 9  # words
_LONGEST = 700  # characters
_NO_ACCIDENT = 60


def with_preface_apart(lines: list[Line], post: Post) -> tuple[list[Line], Sequence[Line]]:
    """The lines, one of them perhaps parted in two, and those that are the preface."""
    position, first = next(
        ((i, x) for i, x in enumerate(lines[:3]) if x.role is Role.PROSE and x.words > _SHORTEST),
        (0, None),
    )
    if not first:
        return lines, ()
    if length := _standing_length(first, post) or _said_twice(first):
        head, rest = first.parted(length)
        return [*lines[:position], head, rest, *lines[position + 1 :]], (head,)
    following = "".join(line.text for line in lines[position + 1 : position + 2])
    is_teaser = len(first.text) > _NO_ACCIDENT and following.lstrip().startswith(
        first.text.lstrip()[:_NO_ACCIDENT]
    )
    return lines, (first,) if is_teaser and len(following) >= 0.8 * len(first.text) else ()


def _standing_length(line: Line, post: Post) -> int:
    """Of the sentences with which its neighbours open too."""
    text, length = line.text[:_LONGEST], 0
    for end in sentence_ends(text) if len(post.neighbours) > 1 else ():
        if not post.repeats(text[:end]):
            break
        length = end
    is_apart = weigh(text[:length]) >= _SHORTEST and not _REFERS_BACK.match(text, length)
    if not is_apart or not line.text[length:].strip():
        return 0
    # With nothing of its own on the line, it may be a template's lead-in.
    return length if line.has_link or not post.repeats(line.text) else 0


def _said_twice(line: Line) -> int:
    """Some feeds put a clipped copy of the text ahead of the text."""
    again = line.text.find(line.text[:_NO_ACCIDENT], _NO_ACCIDENT, _LONGEST)
    is_copy = again > 0 and line.text.startswith(line.text[: again - 5], again)
    return again if is_copy else 0
