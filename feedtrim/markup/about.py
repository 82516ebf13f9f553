"""The default limit: about so many words of the post's own text, ending on a complete thought."""

from collections.abc import Sequence

from feedtrim.markup.draft import Draft
from feedtrim.markup.ending import LEAST_SAVED, LONGEST, choose_ending
from feedtrim.markup.exact import cut_at
from feedtrim.markup.furniture import furniture, leaves_content, repeated_title
from feedtrim.markup.lines import Line, Role, lines_of, link_around
from feedtrim.markup.own_link import OwnLink, own_links
from feedtrim.markup.plan import Plan, Reason
from feedtrim.markup.post import Post
from feedtrim.markup.units import exact_limit
from feedtrim.markup.walker import Walker

_USUAL_WORD = 6  # characters, with its space
_MOST_FURNITURE = 8000  # characters; past this the search for the post's own text ends
_EARLIEST_BREAK = 0.25  # times the target


def plan_about(walker: Walker, draft: Draft, target: int, post: Post) -> Plan:
    limit = exact_limit("words", target)
    most = max(LONGEST * target, LEAST_SAVED + 1)
    wanted, farthest = int((most + LEAST_SAVED) * _USUAL_WORD), limit.longest + _MOST_FURNITURE
    while True:
        more = walker.read(wanted) and not draft.stop
        text = draft.text()
        lines = lines_of(draft, text[:farthest])
        more = more and len(text) < farthest
        links = list(own_links(lines, post))
        aside = furniture(lines, post)
        if not more and not leaves_content(lines, aside):
            aside = set(repeated_title(lines, post.title)) if len(lines) > 1 else set()
        counted = _counted(lines, aside, target)
        total = sum(line.words for line in counted)
        # Whether a link closes the post shows only at the post's end.
        missing = most + LEAST_SAVED + (target if links else 0) - total
        if not more or missing < 0:
            break
        wanted = len(text) + max(int(missing + 2) * _USUAL_WORD, len(text) // 8)

    is_all = not more and not draft.stop and len(text) < farthest
    closing = _closing_link(links, counted, target) if is_all else None
    if closing:
        counted = [line for line in counted if line.start < closing.start]
        own_text = closing.line.text[closing.start - closing.line.start :]
        total = sum(line.words for line in counted)
        total -= len(own_text.split()) if closing.line in counted else 0
    else:
        aside |= (
            {link.line for link in links if link.start == link.line.start}
            if is_all or counted
            else set()
        )
    left_out = [line for line in lines if line in aside]
    if is_all and total <= most and sum(len(line.text) for line in counted) <= limit.longest:
        return _keep_text(lines, left_out, closing, most, post)

    counted = [line for line in counted if line not in aside] or counted
    left_out = [line for line in left_out if line not in counted]
    plan = _authors_ending(draft, counted, total, target)
    if not plan and (ending := choose_ending(counted, target, total)):
        plan = Plan(Reason.COMPLETE, ending.offset, is_cut=True)
        if ending.mid_sentence:
            plan = cut_at(text, ending.offset, Reason.CLAUSE)
    start = counted[0].start if counted else 0
    if not plan or (plan.end or 0) - start > limit.longest + sum(len(x.text) for x in left_out):
        if is_all and total <= most + LEAST_SAVED and len(text) - start <= limit.longest:
            return _keep_text(lines, left_out, closing, most, post)
        end = limit.cut(text[start:])
        plan = cut_at(text, len(text) if end is None else start + end, Reason.CLAUSE)
    if draft.stop and draft.stop.length <= (plan.end or 0):
        plan = cut_at(text, draft.stop.length, Reason.MARKUP)._replace(place=draft.stop)
    return plan._replace(left_out=[line for line in left_out if line.end < (plan.end or 0)])


def _counted(lines: Sequence[Line], aside: set[Line], target: int) -> list[Line]:
    """Captions are free, until they would make the excerpt twice as long."""
    counted, free = [], float(target)
    for line in lines:
        if line.role is Role.CAPTION and (free := free - line.words) >= 0:
            continue
        if line not in aside:
            counted.append(line)
    return counted


def _closing_link(links: Sequence[OwnLink], counted: Sequence[Line], target: int) -> OwnLink | None:
    for link in links:
        before = sum(line.words for line in counted if line.start < link.start)
        after = sum(line.words for line in counted if line.start > link.line.start)
        if before and after <= min(before, target):
            return link
    return None


def _authors_ending(
    draft: Draft, counted: Sequence[Line], total: float, target: int
) -> Plan | None:
    place = draft.author_break
    kept = [line for line in counted if line.start < place.length] if place else []
    if not place or not kept or kept[-1].role is Role.HEADING or kept[-1].text[-1] in ":：":
        return None
    words = sum(len(line.text[: place.length - line.start].split()) for line in kept)
    if not _EARLIEST_BREAK * target <= words <= min(LONGEST * target, total - LEAST_SAVED - 1):
        return None
    plan = cut_at(draft.text(), place.length, Reason.BREAK)
    return plan._replace(ellipsis=plan.ellipsis and place.length < kept[-1].end)


def _keep_text(
    lines: Sequence[Line], aside: Sequence[Line], closing: OwnLink | None, most: float, post: Post
) -> Plan:
    """All of the post's own text fits. Its furniture stays too, unless there is a lot of it."""
    end = closing.end if closing and closing.end < lines[-1].end else None
    shown = [line for line in aside if not closing or line.end < closing.start]
    reason = Reason.OWN_LINK if closing else Reason.WHOLE
    if sum(line.words for line in shown) > most:
        return Plan(reason if closing else Reason.FURNITURE, end, left_out=shown, is_cut=True)
    titles = repeated_title(lines[:-1], post.title)
    unlinked = [line for line in titles if not any(map(link_around, line.runs))]
    return Plan(reason, end, left_out=unlinked, is_cut=end is not None)
