"""Sentences at a post's very start that are furniture, though their paragraph is not."""

from collections.abc import Sequence

from feedtrim.markup.lines import Line, Role
from feedtrim.markup.own_link import leads_to
from feedtrim.markup.post import Post
from feedtrim.markup.sentences import sentence_ends
from feedtrim.markup.titles import is_near_title
from feedtrim.markup.units import weigh
from feedtrim.text import lazy_re

_REFERS_BACK = lazy_re(r"\s*(?:It|Its|They|Their|He|She|These|That|But|And|So)\b")
_NEW_SENTENCE = lazy_re(r" ?(?:[A-Z][a-z'’]*,? [a-z]|\w+ I\b|Introduction )(?=.{40})")
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")
_SHORTEST_TITLE = 4  # words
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
    if length := _title_length(first, post.title) or _standing_length(first, post):
        head, rest = first.parted(length)
        return [*lines[:position], head, rest, *lines[position + 1 :]], (head,)
    return lines, ()


def _title_length(line: Line, title: str) -> int:
    """Feeds that strip their own tags run the heading into the text."""
    start = len(line.text) - len(line.text.lstrip())
    end = start + len(title)
    is_glued = line.text[start:end].translate(_STRAIGHT) == title.translate(
        _STRAIGHT
    ) and _NEW_SENTENCE.match(line.text, end)
    return end if is_glued and weigh(title) >= _SHORTEST_TITLE and title[-1].isalnum() else 0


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
    # A line that is all repeated goes or stays whole, but a lead-in can lose its sponsor.
    is_sponsored = line.text[-1] in ":：" and line.has_link
    return length if is_sponsored or not post.repeats(line.text) else 0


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
        is_apart = is_near_title("".join(run.text for run in own), post.title) and (
            _SHORTEST > rest.words - weigh(post.title) > 1
        )
    else:
        is_apart = bool(rest.addresses) and post.mostly_has(rest.text, rest.addresses)
    return [*lines[:-1], text, rest] if is_apart and not post.repeats(last.text) else lines
