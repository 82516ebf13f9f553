"""What becomes of a post whose own text fits."""

from collections.abc import Sequence

from feedtrim.markup.draft import Draft
from feedtrim.markup.ending import LEAST_SAVED
from feedtrim.markup.furniture import leaves_content
from feedtrim.markup.habits import footer
from feedtrim.markup.labels import adverts
from feedtrim.markup.lines import Line, Role
from feedtrim.markup.opening import FEW_ADDRESSES, Opening
from feedtrim.markup.own_link import OwnLink, leads_away
from feedtrim.markup.plan import Plan, Reason
from feedtrim.markup.post import Post
from feedtrim.markup.titles import is_near_title, is_title
from feedtrim.text import lazy_re

_BREAKS_OFF = lazy_re(r"[\[(](?:…|\.\.\.)[\])]$")
_NAME = 3  # words; with no more than this left, the title is what the post says


def keep_text(opening: Opening, draft: Draft, most: float, post: Post) -> Plan:
    """Its furniture stays too, unless there is a lot of it, or every post has it."""
    closing = opening.closing
    lines = [line for line in opening.lines if not closing or line.end < closing.start]
    end = closing.end if closing and closing.end < opening.lines[-1].end else None
    standing = _footer(lines, draft, post)
    shown = [line for line in lines if line in opening.aside and line not in standing]
    is_teaser = bool(opening.counted) and _BREAKS_OFF.search(opening.counted[-1].text[-8:])
    is_cut = bool(shown and is_teaser) or (
        bool(shown) and _intrudes([*shown, *standing], opening.total, most)
    )
    left_out = [*(shown if is_cut else _spare_title(opening, post)), *standing]
    if closing and _is_sign_off(closing, post):
        return Plan(Reason.FURNITURE, end, left_out=[*left_out, closing.line], is_cut=True)
    if closing:
        return Plan(Reason.OWN_LINK, end, left_out=left_out, is_cut=is_cut or end is not None)
    return Plan(
        Reason.FURNITURE if is_cut or standing else Reason.WHOLE, left_out=left_out, is_cut=is_cut
    )


def _footer(lines: Sequence[Line], draft: Draft, post: Post) -> Sequence[Line]:
    """Only under something of the post's own: some text, or a picture."""
    found = footer(lines, post) if len(post.neighbours) > 1 else ()
    has_picture = found and draft.pictures and draft.pictures[0].length <= found[0].start
    return found if found and (has_picture or leaves_content(lines, set(found))) else ()


def _intrudes(furniture: Sequence[Line], own_words: float, most: float) -> bool:
    words = sum(line.words for line in furniture)
    if words <= LEAST_SAVED:
        return False
    return (
        words + own_words > most
        or sum("://" in line.text for line in furniture) > FEW_ADDRESSES
        or sum(line.words for line in adverts(furniture)) > max(LEAST_SAVED, own_words / 4)
    )


def _spare_title(opening: Opening, post: Post) -> list[Line]:
    first = next((line for line in opening.lines[:-1] if line.role is not Role.CAPTION), None)
    if not first or first.role is Role.CODE or opening.total <= _NAME:
        return []
    return [first] if is_title(first.text, post.title) and not leads_away(first, post) else []


def _is_sign_off(closing: OwnLink, post: Post) -> bool:
    """ "The post … appeared first on …" says the title again, so a plain link replaces it."""
    is_whole_line = (closing.start, closing.end) == (closing.line.start, closing.line.end)
    return is_whole_line and is_near_title(closing.label, post.title)
