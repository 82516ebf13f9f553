"""Furniture that shares a line with the post's first or last words."""

from collections.abc import Sequence

from feedtrim.markup.labels import is_small_print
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
    if len(post.neighbours) < 2 or not _greets(text):
        return 0
    for end in sentence_ends(text):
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
    """Parts off a last sentence that links to the post by its title, or closes every post."""
    last = lines[-1]
    if last.role is not Role.PROSE or len(last.text) > 2 * _LONGEST or not last.addresses:
        return lines
    own = [run for run in last.runs if leads_to(post.page_url, run, post)]
    before = own[0].offset - last.start if own else len(last.text)
    length = max((end for end in sentence_ends(last.text) if end < before), default=0)
    if not length:
        return lines
    text, rest = last.parted(length)
    if own:
        after = last.text[own[-1].length - last.start :]
        is_apart = is_sign_off("".join(run.text for run in own), after, post)
    else:
        is_apart = is_small_print(rest) and post.mostly_has(rest.text, rest.addresses)
    return [*lines[:-1], text, rest] if is_apart and not post.repeats(last.text) else lines
