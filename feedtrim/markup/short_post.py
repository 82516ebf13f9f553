"""What becomes of a post whose own text fits."""

from collections.abc import Sequence

from feedtrim.markup.ending import LEAST_SAVED
from feedtrim.markup.habits import footers
from feedtrim.markup.labels import adverts
from feedtrim.markup.lines import Line, Role
from feedtrim.markup.opening import Opening
from feedtrim.markup.own_link import OwnLink, action_bars, leads_away
from feedtrim.markup.plan import Plan, Reason
from feedtrim.markup.post import Post
from feedtrim.markup.progress import steps
from feedtrim.markup.titles import is_near_title, is_title

_NAME = 3  # words; with no more than this left, the title is what the post says


def keep_text(opening: Opening, target: int, most: float, post: Post) -> Plan:
    """Its furniture stays too, unless it intrudes, or is the same under every post."""
    closing = opening.closing
    end = closing.end if closing and closing.end < opening.lines[-1].end else None
    found = [line for line in opening.aside if not closing or line.end < closing.start]
    if closing and opening.total <= _NAME:
        found = []
    if closing:  # the publisher has cut it already
        if _is_sign_off(closing, post):
            return Plan(Reason.FURNITURE, end, left_out=[*found, closing.line], is_cut=True)
        return Plan(Reason.OWN_LINK, end, left_out=found, is_cut=bool(found) or end is not None)
    after_text = [x for x in found if not opening.counted or x.start > opening.counted[0].start]
    spare = {*_spare_title(opening, post), *footers(after_text, opening.lines, post)}
    bars = list(action_bars(found, post))
    has_rest = opening.is_teaser or any(line.follows_lost_picture for line in found)
    if not spare.issuperset(found) and (
        has_rest or _intrudes(found, after_text, opening.total, most)
    ):
        return without_furniture(opening, target)
    left_out = [line for line in found if line in spare or line in bars]
    if left_out:
        return Plan(Reason.FURNITURE, left_out=left_out)
    return as_it_is(opening.text.rstrip(), post)


def without_furniture(opening: Opening, target: int) -> Plan:
    """As the link to the rest is needed anyway, links and labels that trail the text go too."""
    passed = list(steps(opening.counted, target, opening.total))
    said = [step.line for step in passed if not step.is_idle]
    end = said[-1].end if said and (passed[-1].is_idle or not opening.is_all) else None
    left_out = [line for line in opening.aside if end is None or line.end < end]
    return Plan(Reason.FURNITURE, end, left_out=left_out, is_cut=True)


def as_it_is(text: str, post: Post) -> Plan:
    if post.is_clipped(text):
        return Plan(Reason.CLIPPED, len(text), ellipsis=True)
    return Plan(Reason.WHOLE)


def _intrudes(
    furniture: Sequence[Line], after_text: Sequence[Line], own_words: float, most: float
) -> bool:
    words = sum(line.words for line in furniture)
    is_appeal = any(line.has_link for line in after_text) or any(adverts(furniture))
    return words > LEAST_SAVED and (
        words + own_words > most or (is_appeal and words > own_words / 4)
    )


def _spare_title(opening: Opening, post: Post) -> list[Line]:
    first = next((line for line in opening.lines[:-1] if line.role is not Role.CAPTION), None)
    if not first or first.role is Role.CODE or opening.total <= _NAME:
        return []
    if first.role is Role.PROSE and first.text[-1] in '.”"':  # the title was made from it
        return []
    return [first] if is_title(first.text, post.title) and not leads_away(first, post) else []


def _is_sign_off(closing: OwnLink, post: Post) -> bool:
    """ "The post … appeared first on …" says the title again, so a plain link replaces it."""
    is_whole_line = (closing.start, closing.end) == (closing.line.start, closing.line.end)
    return is_whole_line and is_near_title(closing.label, post.title)
