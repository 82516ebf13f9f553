"""What becomes of a post whose own text fits."""

from collections.abc import Sequence
from itertools import takewhile

from feedtrim.markup.addresses import is_address
from feedtrim.markup.ending import LEAST_SAVED
from feedtrim.markup.habits import footers
from feedtrim.markup.labels import adverts
from feedtrim.markup.lines import Line, Role, is_set_in
from feedtrim.markup.navigation import action_bars
from feedtrim.markup.opening import Opening
from feedtrim.markup.own_link import OwnLink, is_sign_off, leads_away
from feedtrim.markup.plan import Plan, Reason
from feedtrim.markup.post import Post
from feedtrim.markup.progress import steps
from feedtrim.markup.titles import is_near_title, is_title

_SMALL = frozenset({"small"})
_FEW_ADDRESSES = 2
_NAME = 3  # words; with no more than this left, the title is what the post says


def keep_text(opening: Opening, target: int, most: float, post: Post) -> Plan:
    """Its furniture stays too, unless it intrudes or no reader would miss it."""
    if opening.closing:
        return _teaser(opening, opening.closing, most, post)
    found = opening.aside
    after_text = [x for x in found if not opening.counted or x.start > opening.counted[0].start]
    spare = {*_spare_title(opening, post), *action_bars(found, post)}
    spare.update(footers(after_text, opening.lines, post))
    has_rest = opening.is_teaser or any(line.follows_lost_picture for line in found)
    others = [line for line in found if not is_title(line.text, post.title)]
    is_cut = (has_rest and (opening.total > _NAME or others)) or _intrudes(
        others, opening.total, most
    )
    if is_cut and not spare.issuperset(found):
        return without_furniture(opening, target)
    if spare:
        return Plan(Reason.FURNITURE, left_out=[line for line in found if line in spare])
    return as_it_is(opening.text.rstrip(), post)


def _teaser(opening: Opening, closing: OwnLink, most: float, post: Post) -> Plan:
    """The publisher has cut it already, so a link leads to whatever is left out."""
    end = closing.end if closing.end < opening.lines[-1].end else None
    found = [line for line in opening.aside if line.end < closing.start]
    if any(map(is_address, found)) and not _intrudes(found, opening.total, most):
        found = []  # perhaps the post's own links
    spare = {*found, *_small_print(opening.counted)} if opening.total > _NAME else set()
    left_out = [line for line in opening.lines if line in spare]
    if _only_says_the_title(closing, post):  # so a plain link replaces it
        return Plan(Reason.FURNITURE, end, left_out=[*left_out, closing.line], is_cut=True)
    return Plan(Reason.OWN_LINK, end, left_out=left_out, is_cut=bool(left_out) or end is not None)


def without_furniture(opening: Opening, target: int) -> Plan:
    """As the link to the rest is needed anyway, a list of links that trails the text goes too."""
    kept = list(steps(opening.counted, target, opening.total))
    while kept and kept[-1].is_idle and _is_link_or_heading(kept[-1].line):
        kept.pop()
    is_shortened = len(kept) < len(opening.counted) or not opening.is_all
    end = kept[-1].line.end if kept and is_shortened else None
    left_out = [line for line in opening.aside if end is None or line.end < end]
    return Plan(Reason.FURNITURE, end, left_out=left_out, is_cut=True)


def _is_link_or_heading(line: Line) -> bool:
    is_heading = line.role is Role.HEADING and line.holder is not None
    return line.has_link or is_heading or line.text[-1] in ":："


def as_it_is(text: str, post: Post) -> Plan:
    if post.is_clipped(text):
        return Plan(Reason.CLIPPED, len(text), ellipsis=True)
    return Plan(Reason.WHOLE)


def _small_print(lines: Sequence[Line]) -> list[Line]:
    """What a feed's software adds under the text, such as a count of replies."""
    return list(takewhile(lambda line: is_set_in(line, _SMALL), lines[:0:-1]))


def _intrudes(furniture: Sequence[Line], own_words: float, most: float) -> bool:
    """Whether it makes a short post long, or is an advert or links of a size with the text."""
    words = sum(line.words for line in furniture)
    return words > LEAST_SAVED and (
        words + own_words > most
        or sum("://" in line.text for line in furniture) > _FEW_ADDRESSES
        or (words > own_words and any(line.has_link for line in furniture))
        or (words > own_words / 3 and any(adverts(furniture)))
    )


def _spare_title(opening: Opening, post: Post) -> list[Line]:
    first = next((line for line in opening.lines[:-1] if line.role is not Role.CAPTION), None)
    if not first or first.role is Role.CODE or opening.total <= _NAME:
        return []
    if first.role is Role.PROSE and first.text[-1] in '.”"':  # the title was made from it
        return []
    return [first] if is_title(first.text, post.title) and not leads_away(first, post) else []


def _only_says_the_title(closing: OwnLink, post: Post) -> bool:
    line = closing.line
    before, _, after = line.text.partition(closing.label)
    if (closing.start, closing.end) != (line.start, line.end):
        return False
    is_bare = not (before + after).strip() and is_near_title(closing.label, post.title)
    return is_bare or is_sign_off(closing.label, after, post)
