"""What becomes of a post whose own text fits."""

from collections.abc import Sequence

from feedtrim.markup.adverts import is_advert
from feedtrim.markup.ending import LEAST_SAVED
from feedtrim.markup.ends import SCRAP
from feedtrim.markup.exact import before_loose_ending
from feedtrim.markup.habits import host_notices
from feedtrim.markup.labels import is_rule, stray_styles
from feedtrim.markup.lines import Line, Role, is_set_in
from feedtrim.markup.navigation import action_bars
from feedtrim.markup.opening import Opening
from feedtrim.markup.own_link import OwnLink, is_sign_off, leads_away
from feedtrim.markup.plan import Plan, Reason
from feedtrim.markup.post import Post
from feedtrim.markup.progress import Step, steps
from feedtrim.markup.sentences import breaks_off, has_final_stop, sentence_ends
from feedtrim.markup.titles import is_near_title, is_title
from feedtrim.markup.units import weigh
from feedtrim.markup.walker import Walker

_SMALL = frozenset({"small"})
_LARGEST = frozenset({"h1"})
_FEW_ADDRESSES = 2
_LONGEST_TALLY = 5  # words
_LONGEST_LEAD_IN = 10
_LONGEST_LINK = 8
_NAME = 3  # words; with no more than this left, the title is what the post says


def keep_text(opening: Opening, target: int, most: float, post: Post, walker: Walker) -> Plan:
    """Its furniture stays too, unless it intrudes or no reader would miss it."""
    if opening.closing:
        return _teaser(opening, opening.closing, most, post)
    found, trailing = opening.aside, _trailing(opening.aside, opening)
    spare = {*_spare_title(opening, post), *action_bars(found, post), *host_notices(trailing, post)}
    has_rest = opening.is_teaser or any(line.follows_lost_picture for line in found)
    others = [line for line in found if line not in spare]
    if others and ((has_rest and trailing) or _intrudes(opening, others, most, post)):
        return without_furniture(opening, target)
    spare.update(_empty_label(opening, post, walker))
    if spare:
        return Plan(Reason.FURNITURE, left_out=[line for line in opening.lines if line in spare])
    return as_it_is(opening.text.rstrip(), post)


def _teaser(opening: Opening, closing: OwnLink, most: float, post: Post) -> Plan:
    """The publisher has cut it already, so a link leads to whatever is left out."""
    end = closing.end if closing.end < opening.lines[-1].end else None
    found = [line for line in opening.aside if line.end < closing.start]
    spare = {*_spare_title(opening, post), *filter(_is_tally, opening.lines[1:])}
    if _intrudes(opening, found, most, post):
        spare.update(found)
    left_out = [line for line in opening.lines if line in spare]
    if _only_says_the_title(closing, post):  # so a plain link replaces it
        return Plan(Reason.FURNITURE, end, left_out=[*left_out, closing.line], is_cut=True)
    return Plan(Reason.OWN_LINK, end, left_out=left_out, is_cut=bool(left_out) or end is not None)


def without_furniture(opening: Opening, target: int) -> Plan:
    """As the link to the rest is needed anyway, a list of links that trails the text goes too."""
    kept = list(steps(opening.counted, target, opening.total))
    while kept and (
        is_rule(kept[-1].line) or (kept[-1].is_idle and _is_link_or_heading(kept[-1].line))
    ):
        kept.pop()
    if len(kept) < len(opening.counted) and opening.counted[len(kept)].role is Role.ITEM:
        _drop_start_of_list(kept)
    is_shortened = len(kept) < len(opening.counted) or not opening.is_all
    end = kept[-1].line.end if kept and is_shortened else None
    trails_off = False
    if kept and _introduces_nothing(last := kept[-1].line, opening):
        end = _end_before_lead_in([step.line for step in kept[-2:]])
        trails_off = end is None
        end = end or before_loose_ending(opening.text, last.end)
    left_out = [line for line in opening.aside if end is None or line.end < end]
    return Plan(Reason.FURNITURE, end, trails_off, left_out=left_out, is_cut=True)


def _introduces_nothing(last: Line, opening: Opening) -> bool:
    is_shown = last.picture_after or last.runs[-1].player
    return last.ends_in_colon and not is_shown and last is not opening.lines[-1]


def _end_before_lead_in(lines: Sequence[Line]) -> int | None:
    """None if the lead-in says too much to be spared, or no sentence comes straight before it."""
    *before, last = lines
    start = max((end for end in sentence_ends(last.text) if end < len(last.text)), default=0)
    if weigh(last.text[start:]) > SCRAP:
        return None
    if start:
        return last.start + start
    follows_sentence = before and has_final_stop(before[-1].text) and not last.follows_picture
    return before[-1].end if follows_sentence else None


def _drop_start_of_list(kept: list[Step]) -> None:
    """One item would be left, of a list of links whose other items go."""
    if not (kept and kept[-1].opens_list):
        return
    label, item = kept[-2], kept[-1].line
    if item.has_link and item.words <= _LONGEST_LINK:
        if label.is_idle:
            del kept[-2:]
        elif not label.line.ends_in_colon:
            kept.pop()


def _is_link_or_heading(line: Line) -> bool:
    is_heading = line.role is Role.HEADING and line.holder is not None
    return line.has_link or is_heading or line.ends_in_colon


def as_it_is(text: str, post: Post) -> Plan:
    if post.is_clipped(text):
        return Plan(
            Reason.CLIPPED, before_loose_ending(text, len(text)), ellipsis=True, is_cut=True
        )
    return Plan(Reason.WHOLE)


def _empty_label(opening: Opening, post: Post, walker: Walker) -> list[Line]:
    """A last line that announces something which is not shown, or which the feed never has."""
    if len(opening.counted) < 2:
        return []
    last = opening.counted[-1]
    if walker.draft.last is not last.runs[-1] or not last.ends_in_colon:
        return []
    is_habit = last.words <= _NAME and post.repeats(last.text)
    is_lead_in = last.words <= _LONGEST_LEAD_IN and walker.dropped_content
    return [last] if is_habit or is_lead_in else []


def _is_tally(line: Line) -> bool:
    """As a forum adds under a post: "3 posts - 2 participants"."""
    return line.words <= _LONGEST_TALLY and line.text[0].isdigit() and is_set_in(line, _SMALL)


def _trailing(found: Sequence[Line], opening: Opening) -> list[Line]:
    return [line for line in found if not opening.counted or line.start > opening.counted[-1].start]


def _intrudes(opening: Opening, found: Sequence[Line], most: float, post: Post) -> bool:
    """Whether it makes a short post long, or is a directory or a sizeable advert."""
    found = [line for line in found if not is_title(line.text, post.title)]
    words, own = sum(line.words for line in found), opening.total
    has_opening_note = len(_trailing(found, opening)) < len(found)
    return words > LEAST_SAVED and (
        words + own > most + LEAST_SAVED * has_opening_note
        or (words > own and any(line.has_link for line in found))
        or sum("://" in line.text for line in found) > _FEW_ADDRESSES
        or (words > own / 3 and any(map(is_advert, found)))
        or any(stray_styles(found))
    )


def _spare_title(opening: Opening, post: Post) -> list[Line]:
    """A first line that is the title, unless the title was made from it."""
    first = next((line for line in opening.aside if is_title(line.text, post.title)), None)
    if not first or opening.total <= _NAME:
        return []
    before = [line for line in opening.counted if line.start < first.start]
    if before and not (is_set_in(first, _LARGEST) and has_final_stop(before[-1].text)):
        return []
    is_sentence = first.role is Role.PROSE and first.text[-1] in '.”"'
    if is_sentence or breaks_off(post.title):
        return []
    return [] if leads_away(first, post) else [first]


def _only_says_the_title(closing: OwnLink, post: Post) -> bool:
    line = closing.line
    before, _, after = line.text.partition(closing.label)
    if (closing.start, closing.end) != (line.start, line.end):
        return False
    is_bare = not (before + after).strip() and is_near_title(closing.label, post.title)
    return is_bare or is_sign_off(closing.label, after, post)
