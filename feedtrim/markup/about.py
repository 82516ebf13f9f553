"""The default limit: about so many words of the post's own text, ending on a complete thought."""

from collections.abc import Sequence
from itertools import takewhile

from feedtrim.markup.draft import Draft
from feedtrim.markup.ending import (
    ENOUGH,
    FARTHEST,
    LEAST_SAVED,
    LONGEST,
    POOR,
    USUAL_WORD,
    Ending,
    choose_ending,
)
from feedtrim.markup.exact import cut_at
from feedtrim.markup.lines import Line, Role
from feedtrim.markup.opening import Opening, read_opening
from feedtrim.markup.own_link import LONGEST_CARD, leads_to
from feedtrim.markup.plan import Plan, Reason
from feedtrim.markup.post import Post
from feedtrim.markup.sentences import ends_sentence, has_final_stop, sentence_ends
from feedtrim.markup.short_post import as_it_is, keep_text, without_furniture
from feedtrim.markup.teasers import long_teaser
from feedtrim.markup.units import Limit, exact_limit, weigh
from feedtrim.markup.walker import Walker
from feedtrim.markup.worth import WORTH_A_CLICK, is_best_whole, is_one_piece, longest_whole

_LONGEST_ITEM = 20  # words
_EARLIEST_BREAK = 0.25  # times the target


def plan_about(walker: Walker, draft: Draft, target: int, post: Post) -> Plan:
    limit, most = exact_limit("words", target), max(LONGEST * target, LEAST_SAVED + 1)
    has_more = walker.read(int((most + LEAST_SAVED) * USUAL_WORD))
    if not has_more and _is_short_and_plain(draft, most, limit.longest):
        return as_it_is(draft.text().rstrip(), post)
    opening = read_opening(walker, has_more, target, most, limit.longest, post)
    if opening.total > most and (teaser := long_teaser(walker, opening, target, limit, post)):
        return keep_text(teaser, target, most, post, walker)
    ending = choose_ending(opening.counted, target, opening.total, post.title)
    wanted = max(FARTHEST * target + LEAST_SAVED, longest_whole(ending, most))
    may_change = not ending or not ending.is_good or is_one_piece(opening, ending, target)
    if not opening.is_all and opening.total <= wanted and may_change:
        farthest = FARTHEST * target + WORTH_A_CLICK - LEAST_SAVED
        opening = read_opening(walker, True, target, farthest, limit.longest, post)
        ending = choose_ending(opening.counted, target, opening.total, post.title)
    counted, total = opening.counted, opening.total
    if opening.fits(most, limit.longest):
        return keep_text(opening, target, most, post, walker)
    if (
        not opening.is_all
        and counted
        and total <= most
        and opening.lines[-1:] == opening.aside[-1:]
    ):
        # Only furniture follows, for as far as it is worth reading.
        return without_furniture(opening, target)
    plan = _authors_ending(draft, counted, total, target)
    if not plan and is_best_whole(opening, ending, target, most, limit.longest):
        return keep_text(opening, target, most, post, walker)
    chosen = _within_bounds(plan or (ending and _plan_of(ending, opening)), opening, draft, limit)
    if not walker.plain and _ends_in_own_link(chosen, draft, post):
        chosen = chosen._replace(reason=Reason.OWN_LINK)
    is_poor = not plan and not (ending and ending.cost < POOR)
    return chosen._replace(is_prose=_is_prose(counted, chosen.end or 0, is_poor))


def _ends_in_own_link(plan: Plan, draft: Draft, post: Post) -> bool:
    """As it does where the author's break follows one. A link that was left open is none."""
    kept = draft.runs_between(0, plan.end or 0) if plan.reason is Reason.BREAK else []
    label = takewhile(lambda run: leads_to(post.page_url, run, post), reversed(kept))
    return 0 < sum(weigh(run.text) for run in label) <= LONGEST_CARD


def _is_prose(counted: Sequence[Line], end: int, ends_poorly: bool) -> bool:
    kept = [line for line in counted if line.start < end]
    if ends_poorly and kept and kept[-1].role is not Role.PROSE:
        return False
    return any(line.words > _LONGEST_ITEM or has_final_stop(line.text) for line in kept)


def _is_short_and_plain(draft: Draft, most: float, longest: int) -> bool:
    """One short stretch of text, as most entries are, has nothing to leave out."""
    if len(draft.runs) != 1 or draft.stop:
        return False
    return draft.length <= longest and weigh(draft.runs[0].text) <= most


def _within_bounds(plan: Plan | None, opening: Opening, draft: Draft, limit: Limit) -> Plan:
    text, counted = opening.text, opening.counted
    end = plan.end or 0 if plan else 0
    if not plan or (end > limit.longest and _length_before(end, counted) > limit.longest):
        start = counted[0].start if counted else 0  # one endless word, heading or line of code
        length = limit.cut(text[start:])
        plan = cut_at(text, len(text) if length is None else start + length, Reason.CLAUSE)
    if draft.stop and draft.stop.length <= (plan.end or 0):
        plan = cut_at(text, draft.stop.length, Reason.MARKUP)._replace(place=draft.stop)
    end = plan.end or 0
    left_out = [line for line in opening.aside if line.end < end]
    return Plan(plan.reason, end, plan.ellipsis, plan.place, left_out, True)


def _plan_of(ending: Ending, opening: Opening) -> Plan:
    end = ending.end
    if not end.sentence:
        return cut_at(opening.text, end.offset, Reason.CLAUSE)
    last = next((line.runs[-1] for line in opening.counted if line.end == end.offset), None)
    if last and last.glyph and not end.place:
        return Plan(Reason.COMPLETE, last.length, place=last.glyph)
    return Plan(Reason.COMPLETE, end.offset, place=end.place)


def _length_before(end: int, lines: Sequence[Line]) -> int:
    return sum(min(line.end, end) - line.start for line in lines if line.start < end)


def _authors_ending(
    draft: Draft, counted: Sequence[Line], total: float, target: int
) -> Plan | None:
    place = draft.author_break
    if not place:
        return None
    kept = [line for line in counted if line.start < place.length]
    if not kept or kept[-1].role is Role.HEADING or kept[-1].ends_in_colon:
        return None
    last = kept[-1]
    end = min(place.length, last.end)
    has_strayed = end < last.end and not ends_sentence(draft.text(), end)
    if has_strayed:
        ends = (line.start + length for line in kept for length in sentence_ends(line.text))
        end = max((each for each in ends if each <= end), default=end)
        kept = [line for line in kept if line.start < end]
        last = kept[-1]
    words = sum(weigh(line.text[: end - line.start]) for line in kept)
    is_subtitle = end == last.end and not any(has_final_stop(line.text) for line in kept)
    least = (ENOUGH if is_subtitle or has_strayed else _EARLIEST_BREAK) * target
    if not least <= words <= min(LONGEST * target, total - LEAST_SAVED - 1):
        return None
    plan = cut_at(draft.text(), end, Reason.BREAK)
    return plan._replace(ellipsis=plan.ellipsis and end < last.end)
