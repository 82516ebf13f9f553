"""Plugs in a video's description, which is plain text with bare addresses among it."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from feedtrim.markup.addresses import is_plain_item
from feedtrim.markup.labels import is_rule, warns
from feedtrim.markup.lines import Line, Role
from feedtrim.markup.post import Post
from feedtrim.markup.sentences import has_final_stop
from feedtrim.markup.titles import share_of_title
from feedtrim.text import lazy_re

_ADDRESS = lazy_re(r"://[!-~]+")
_UNBRACKETED = lazy_re(r"(?<![(（])https?://")  # one in brackets is a source

_SHORTEST_LEAD = 12  # words
_SYNOPSIS = 20
_LONGEST_PLUG = 70
_FEWEST_ITEMS = 2


def plug_paragraphs(lines: Sequence[Line], found: set[Line], post: Post) -> Iterator[Line]:
    """Short ones with an address, and all that follows one once the video has been described.

    A paragraph stays if it has more to do with the title than the first that has no address.
    """
    paragraphs = _paragraphs(lines)
    lead = next((each for each in paragraphs if _said(each, found) >= _SHORTEST_LEAD), None)
    if not lead:
        return
    bearing, said, is_over = _bearing(lead, post), 0.0, False
    for paragraph, following in zip_longest(paragraphs, paragraphs[1:], fillvalue=()):
        own = [line for line in paragraph if line not in found]
        is_credits = said >= _SYNOPSIS and _is_plug(following) and all(map(_is_scrap, paragraph))
        may_go = is_over or is_credits or _is_plug(paragraph)
        if may_go and _is_beside_the_point(own, bearing, post):
            yield from own
            is_over = said >= _SYNOPSIS
        else:
            said, is_over = said + _said(paragraph, found), False


def _paragraphs(lines: Sequence[Line]) -> list[list[Line]]:
    """An address stays with the words that lead into it."""
    paragraphs: list[list[Line]] = []
    for before, line in zip((None, *lines), lines, strict=False):
        is_introduced = before and before.ends_in_colon and "://" in line.text
        if not before or ((before.ends_block or is_rule(before)) and not is_introduced):
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs


def _said(paragraph: Sequence[Line], found: set[Line]) -> float:
    own = (line for line in paragraph if line not in found and line.role is Role.PROSE)
    return 0 if _has_address(paragraph) else sum(x.words for x in own if has_final_stop(x.text))


def _is_plug(paragraph: Sequence[Line]) -> bool:
    if not _has_address(paragraph) or sum(line.words for line in paragraph) > _LONGEST_PLUG:
        return False
    return sum(map(is_plain_item, paragraph)) < _FEWEST_ITEMS


def _is_scrap(line: Line) -> bool:
    is_brief = line.role is Role.PROSE and line.words < _SHORTEST_LEAD
    return is_brief and not has_final_stop(line.text)


def _has_address(paragraph: Sequence[Line]) -> bool:
    return any(_UNBRACKETED.search(line.text) for line in paragraph)


def _is_beside_the_point(paragraph: Sequence[Line], bearing: float, post: Post) -> bool:
    return not any(map(warns, paragraph)) and _bearing(paragraph, post) <= bearing


def _bearing(paragraph: Sequence[Line], post: Post) -> float:
    words = _ADDRESS.sub("", " ".join(line.text for line in paragraph))
    return share_of_title(words, post.title)
