"""The default limit: about so many words of the post's own text, ending on a complete thought."""

from collections.abc import Sequence
from typing import NamedTuple

from feedtrim.markup.draft import Draft
from feedtrim.markup.ending import FARTHEST, LEAST_SAVED, LONGEST, Ending, choose_ending
from feedtrim.markup.exact import cut_at
from feedtrim.markup.furniture import furniture, is_title, leaves_content, repeated_title
from feedtrim.markup.labels import adverts
from feedtrim.markup.lines import Line, Role, lines_of
from feedtrim.markup.own_link import OwnLink, leads_away, own_links
from feedtrim.markup.plan import Plan, Reason
from feedtrim.markup.post import Post
from feedtrim.markup.sentences import has_final_stop
from feedtrim.markup.units import Limit, exact_limit, weigh
from feedtrim.markup.walker import Walker

_USUAL_WORD = 6  # characters, with its space
_MOST_FURNITURE = 8000  # characters; past this the search for the post's own text ends
_LONGEST_ITEM = 20  # words
_MOST_CAPTION_WORDS = 180
_FEW = 2  # addresses
_NAME = 3  # words; with no more than this left, the title is what the post says
_EARLIEST_BREAK = 0.25  # times the target


class _Opening(NamedTuple):
    """As much of a post as is needed to decide."""

    text: str
    lines: list[Line]
    is_all: bool
    aside: list[Line]  # furniture
    counted: list[Line]
    total: float  # words in `counted`
    closing: OwnLink | None


def plan_about(walker: Walker, draft: Draft, target: int, post: Post) -> Plan:
    limit, most = exact_limit("words", target), max(LONGEST * target, LEAST_SAVED + 1)
    has_more = walker.read(int((most + LEAST_SAVED) * _USUAL_WORD))
    if not has_more and _is_short_and_plain(draft, most, limit.longest):
        return Plan(Reason.WHOLE)
    opening = _read_opening(walker, has_more, target, most, limit.longest, post)
    ending = choose_ending(opening.counted, target, opening.total)
    if not opening.is_all and not (ending and ending.is_good):
        opening = _read_opening(walker, True, target, FARTHEST * target, limit.longest, post)
        ending = choose_ending(opening.counted, target, opening.total)
    counted, total = opening.counted, opening.total
    may_stay_whole = opening.is_all and sum(len(line.text) for line in counted) <= limit.longest
    if may_stay_whole and total <= most:
        return _keep_text(opening, most, post)
    if (
        not opening.is_all
        and counted
        and total <= most
        and opening.lines[-1:] == opening.aside[-1:]
    ):
        # Only furniture follows, for as far as it is worth reading.
        return Plan(Reason.FURNITURE, counted[-1].end, left_out=opening.aside, is_cut=True)
    plan = _authors_ending(draft, counted, total, target)
    if not plan and may_stay_whole and _is_best_whole(total, target, ending):
        return _keep_text(opening, most, post)
    return _within_bounds(plan or (ending and _plan_of(ending, opening)), opening, draft, limit)


def _is_best_whole(total: float, target: int, ending: Ending | None) -> bool:
    """A post a little over the range is better whole than badly cut."""
    if ending and ending.is_good:
        return False
    longest = FARTHEST if not ending or ending.mid_sentence else LONGEST
    return total <= max(longest * target, LEAST_SAVED + 1) + LEAST_SAVED


def _is_short_and_plain(draft: Draft, most: float, longest: int) -> bool:
    """One short stretch of text, as most entries are, has nothing to leave out."""
    if len(draft.runs) != 1 or draft.stop:
        return False
    return draft.length <= longest and weigh(draft.runs[0].text) <= most


def _within_bounds(plan: Plan | None, opening: _Opening, draft: Draft, limit: Limit) -> Plan:
    text, counted = opening.text, opening.counted
    end = plan.end or 0 if plan else 0
    if not plan or (end > limit.longest and _length_before(end, counted) > limit.longest):
        start = counted[0].start if counted else 0  # one endless word, heading or line of code
        length = limit.cut(text[start:])
        plan = cut_at(text, len(text) if length is None else start + length, Reason.CLAUSE)
    if draft.stop and draft.stop.length <= (plan.end or 0):
        plan = cut_at(text, draft.stop.length, Reason.MARKUP)._replace(place=draft.stop)
    end = plan.end or 0
    kept = [line for line in counted if line.start < end]
    is_prose = any(line.words > _LONGEST_ITEM or has_final_stop(line.text) for line in kept)
    left_out = [line for line in opening.aside if line.end < end]
    return Plan(plan.reason, end, plan.ellipsis, plan.place, left_out, True, is_prose)


def _read_opening(
    walker: Walker, has_more: bool, target: int, most: float, longest: int, post: Post
) -> _Opening:
    """Reads on until enough words count to make a cut worthwhile, or the post ends."""
    draft, farthest = walker.draft, longest + _MOST_FURNITURE
    while True:
        text = draft.text()
        is_too_long = draft.stop is not None or len(text) >= farthest
        lines = lines_of(draft, text[:farthest])
        if not has_more and _keeps_its_habits(text, lines, most):
            post = post._replace(neighbours=())
        links = [] if walker.plain else list(own_links(lines, post))
        aside = furniture(lines, post)
        if aside and (is_too_long or not has_more) and not leaves_content(lines, aside):
            aside = set(repeated_title(lines[:-1], post.title))
        counted = _counted(lines, aside, target)
        # Whether a link closes the post shows only at the post's end.
        missing = (
            most + LEAST_SAVED + (target if links else 0) - sum(line.words for line in counted)
        )
        if missing < 0 or is_too_long or not has_more:
            break
        # Each round reads at least half as much again, which keeps the work linear.
        has_more = walker.read(len(text) + max(int(missing + 2) * _USUAL_WORD, len(text) // 2))
    is_all = not has_more and not is_too_long
    closing = _closing_link(links, counted or lines, target) if is_all else None
    if closing:
        counted = [line for line in counted if line.start < closing.start]
    elif links and len(links) < len(counted):  # such as "View this in a browser"
        aside |= {link.line for link in links if link.is_whole_line}
        counted = [line for line in counted if line not in aside]
    total = sum(line.words for line in counted)
    if closing and closing.line in counted:
        total -= weigh(text[closing.start : closing.line.end])
    return _Opening(text, lines, is_all, [x for x in lines if x in aside], counted, total, closing)


def _keeps_its_habits(text: str, lines: Sequence[Line], most: float) -> bool:
    """Whether a post is so short that it stays whole, whatever its neighbours repeat."""
    is_short = sum(line.words for line in lines) <= most
    return is_short and text.count("://") <= _FEW and not any(adverts(lines))


def _plan_of(ending: Ending, opening: _Opening) -> Plan:
    if ending.mid_sentence:
        return cut_at(opening.text, ending.offset, Reason.CLAUSE)
    return Plan(Reason.COMPLETE, ending.offset, place=ending.place, is_cut=True)


def _length_before(end: int, lines: Sequence[Line]) -> int:
    return sum(min(line.end, end) - line.start for line in lines if line.start < end)


def _counted(lines: Sequence[Line], aside: set[Line], target: int) -> list[Line]:
    """Captions are free, unless they are all that there is, or are endless."""
    has_text = leaves_content(lines, aside)
    counted, free = [], float(_MOST_CAPTION_WORDS if has_text else target)
    for line in lines:
        if line.role is Role.CAPTION and (free := free - line.words) >= 0:
            continue
        if line not in aside:
            counted.append(line)
    return counted


def _closing_link(links: Sequence[OwnLink], counted: Sequence[Line], target: int) -> OwnLink | None:
    linked = {link.line for link in links}
    for link in links:
        before = sum(line.words for line in counted if line.start < link.start)
        after = sum(x.words for x in counted if x.start > link.line.start and x not in linked)
        if before and after <= min(before, target):
            return link
    return None


def _authors_ending(
    draft: Draft, counted: Sequence[Line], total: float, target: int
) -> Plan | None:
    place = draft.author_break
    if not place:
        return None
    kept = [line for line in counted if line.start < place.length]
    if not kept or kept[-1].role is Role.HEADING or kept[-1].text[-1] in ":：":
        return None
    words = sum(len(line.text[: place.length - line.start].split()) for line in kept)
    if not _EARLIEST_BREAK * target <= words <= min(LONGEST * target, total - LEAST_SAVED - 1):
        return None
    plan = cut_at(draft.text(), place.length, Reason.BREAK)
    return plan._replace(ellipsis=plan.ellipsis and place.length < kept[-1].end)


def _keep_text(opening: _Opening, most: float, post: Post) -> Plan:
    """All of the post's own text fits. Its furniture stays too, unless there is a lot of it."""
    lines, closing = opening.lines, opening.closing
    end = closing.end if closing and closing.end < lines[-1].end else None
    shown = [line for line in opening.aside if not closing or line.end < closing.start]
    words = sum(line.words for line in shown)
    is_directory = sum("://" in line.text for line in shown) > _FEW
    advert_words = sum(line.words for line in adverts(shown))
    intrudes = (is_directory and words > LEAST_SAVED) or advert_words > max(
        LEAST_SAVED, opening.total / 2
    )
    if intrudes or words > max(most / 2, opening.total, most - opening.total):
        reason = Reason.OWN_LINK if closing else Reason.FURNITURE
        return Plan(reason, end, left_out=shown, is_cut=True)
    first = next((line for line in lines[:-1] if line.role is not Role.CAPTION), None)
    is_repeat = first and first.role is not Role.CODE and is_title(first.text, post.title)
    is_spare = is_repeat and opening.total > _NAME
    left_out = [first] if first and is_spare and not leads_away(first, post) else []
    if (
        closing
        and (closing.start, closing.end) == (closing.line.start, closing.line.end)
        and is_title(closing.label, post.title)
    ):
        # "The post … appeared first on …" says the title again, so a plain link replaces it.
        return Plan(Reason.FURNITURE, end, left_out=[*left_out, closing.line], is_cut=True)
    reason = Reason.OWN_LINK if closing else Reason.WHOLE
    return Plan(reason, end, left_out=left_out, is_cut=end is not None)
