"""Furniture that shares a line with the post's first or last words."""

from collections.abc import Sequence

from feedtrim.markup.lines import Line, Role
from feedtrim.markup.own_link import is_sign_off, leads_to
from feedtrim.markup.post import Post
from feedtrim.markup.sentences import sentence_ends

_GREETINGS = ("brought to you by", "sponsored by", "welcome to", "welcome back to")
_SHORTEST = 9  # words
_LONGEST = 700  # characters


def with_preface_apart(lines: list[Line], post: Post) -> tuple[list[Line], Sequence[Line]]:
    """The lines, one of them perhaps parted in two, and those that are the preface."""
    position, first = next(
        ((i, x) for i, x in enumerate(lines[:3]) if x.role is Role.PROSE and x.words > _SHORTEST),
        (0, None),
    )
    if not first:
        return lines, ()
    if position + 1 < len(lines) and _is_clipped_copy(first, lines[position + 1]):
        return lines, (first,)
    if length := _standing_length(first, post):
        head, rest = first.parted(length)
        return [*lines[:position], head, rest, *lines[position + 1 :]], (head,)
    return lines, ()


def _standing_length(line: Line, post: Post) -> int:
    """Of the welcome or the sponsor's sentence with which its neighbours open too."""
    text, length = line.text[:_LONGEST], 0
    for end in sentence_ends(text) if _greets(text) else ():
        if not _greets(text[length:end]) or not post.repeats(text[:end]):
            break
        length = end
    return length if line.text[length:].strip() else 0


def _greets(text: str) -> bool:
    small = text.lower()
    return any(words in small for words in _GREETINGS)


def _is_clipped_copy(line: Line, following: Line) -> bool:
    """Some feeds put their own teaser ahead of the text."""
    copy, text = line.text.strip(), following.text.lstrip()
    kept = copy.removesuffix("...").removesuffix("…")
    is_clipped = kept != copy or (kept[-1].isalpha() and text[len(kept) :][:1].isalpha())
    return is_clipped and len(text) > len(copy) and text.startswith(kept)


def with_sign_off_apart(lines: list[Line], post: Post) -> list[Line]:
    """Parts off a last sentence that only says where the post first appeared."""
    last = lines[-1]
    own = [run for run in last.runs if leads_to(post.page_url, run, post)]
    label = "".join(run.text for run in own)
    if not own or not is_sign_off(label, last.text[own[-1].length - last.start :], post):
        return lines
    length = max(sentence_ends(last.text[: own[0].offset - last.start]), default=0)
    return [*lines[:-1], *last.parted(length)] if length else lines
