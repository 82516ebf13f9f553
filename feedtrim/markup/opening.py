"""Reads as much of a post as the default limit needs, and sorts its lines."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from feedtrim.markup.addresses import is_address
from feedtrim.markup.adverts import is_advert
from feedtrim.markup.asides import asides
from feedtrim.markup.draft import Draft
from feedtrim.markup.ending import LEAST_SAVED, SHORTEST, USUAL_WORD
from feedtrim.markup.furniture import (
    furniture,
    is_statement,
    leaves_content,
    past_the_pictures,
)
from feedtrim.markup.lines import Line, Role, lines_of
from feedtrim.markup.notes import mark_notes
from feedtrim.markup.own_link import OwnLink, is_sign_off, own_links
from feedtrim.markup.post import Post
from feedtrim.markup.preface import with_preface_apart, with_sign_off_apart
from feedtrim.markup.sentences import breaks_off, has_final_stop
from feedtrim.markup.titles import repeated_title
from feedtrim.markup.units import weigh
from feedtrim.markup.walker import Walker

_MOST_FURNITURE = 8000  # characters; past this the search for the post's own text ends
_MOST_CAPTION_WORDS = 180
_LEAST_SYNOPSIS = 20  # words
_SHORT_SENTENCE = 12
_LONGEST_CREDIT = 45


class Opening(NamedTuple):
    """As much of a post as is needed to decide."""

    text: str
    lines: list[Line]
    is_all: bool
    aside: list[Line]  # furniture
    counted: list[Line]
    total: float  # words in `counted`
    closing: OwnLink | None

    @property
    def is_teaser(self) -> bool:
        """Whether the publisher has cut it already."""
        ends = (breaks_off(line.text) for line in self.counted[-1:])
        return self.closing is not None or any(ends)

    def fits(self, words: float, characters: int) -> bool:
        """Whether all of the post's own text is within both."""
        is_short = self.is_all and self.total <= words
        return is_short and sum(len(line.text) for line in self.counted) <= characters


def read_opening(
    walker: Walker, has_more: bool, target: int, most: float, longest: int, post: Post
) -> Opening:
    """Reads on until enough words count to make a cut worthwhile, or the post ends."""
    draft, farthest = walker.draft, longest + _MOST_FURNITURE
    while True:
        text = draft.text()
        is_too_long = draft.stop is not None or len(text) >= farthest
        lines = lines_of(draft, text[:farthest])
        if not has_more and lines:
            lines = with_sign_off_apart(lines, post)
        if not has_more and _keeps_its_habits(lines, most):
            post = post._replace(neighbours=())
        lines, preface = with_preface_apart(lines, post)
        links = [] if walker.plain else list(own_links(lines, post))
        aside = furniture(lines, post, preface)
        if aside and (is_too_long or not has_more) and not leaves_content(lines, aside):
            aside = _furniture_of_few_words(lines, aside, draft, post)
        elif aside and not has_more:
            aside -= _only_synopsis(lines, aside, post)
        aside.update(past_the_pictures(lines) if draft.lost_pictures else ())
        counted = _counted(lines, aside, target)
        if sum(line.words for line in counted) > most + LEAST_SAVED:
            ahead = asides(lines, aside, post, bool(draft.pictures))
            rest = [line for line in counted if line not in ahead]
            if has_more or sum(line.words for line in rest) >= SHORTEST * target:
                aside, counted = aside | ahead, rest
        # Whether a link closes the post shows only at the post's end.
        missing = (
            most + LEAST_SAVED + (target if links else 0) - sum(line.words for line in counted)
        )
        if missing < 0 or is_too_long or not has_more:
            break
        # Each round reads at least half as much again, which keeps the work linear.
        has_more = walker.read(len(text) + max(int(missing + 2) * USUAL_WORD, len(text) // 2))
    is_all = not has_more and not is_too_long
    closing = _closing_link(links, counted or lines, target) if is_all else None
    if closing:
        counted = [line for line in counted if line.start < closing.start]
    elif links and len(links) < len(counted):  # such as "View this in a browser"
        aside |= {link.line for link in links if link.is_whole_line or _is_credit(link, post)}
        counted = [line for line in counted if line not in aside]
    total = sum(line.words for line in counted)
    if total > most:
        mark_notes(counted, post)
    if closing and closing.line in counted:
        total -= weigh(text[closing.start : closing.line.end])
    return Opening(text, lines, is_all, [x for x in lines if x in aside], counted, total, closing)


def _is_credit(link: OwnLink, post: Post) -> bool:
    return is_sign_off(link.label, link.line.text.partition(link.label)[2], post)


def _furniture_of_few_words(
    lines: list[Line], found: set[Line], draft: Draft, post: Post
) -> set[Line]:
    """With next to no other text it is content, bar the links under a picture or a sentence."""
    title = set(repeated_title(lines[:-1], post.title))
    has_sentence = lines[0] not in found and has_final_stop(lines[0].text)
    if has_sentence and sum(map(is_address, found)) > len(found) / 2:
        return found
    if lines[0] in title and post.describes_video:
        return found - {lines[0]}
    start = draft.pictures[0].length if draft.pictures else 0
    under = [line for line in lines if line in found and line.start >= start]
    is_picture = draft.pictures and not draft.lost_pictures
    return {*title, *under} if is_picture and sum(line.has_link for line in under) > 1 else title


def _only_synopsis(lines: Sequence[Line], found: set[Line], post: Post) -> set[Line]:
    """If only scraps would be left, a sentence that the neighbours share is better than none."""
    own = [line for line in lines if line not in found]
    if sum(line.words for line in own) > _LEAST_SYNOPSIS:
        return set()
    if any(line.words > _SHORT_SENTENCE and has_final_stop(line.text) for line in own):
        return set()
    for line in takewhile(lambda line: line in found or not is_statement(line), lines):
        is_lead = line is lines[0] and line.words > _SHORT_SENTENCE and has_final_stop(line.text)
        if (is_lead or is_statement(line)) and post.repeats(line.text) and not is_advert(line):
            return {line}
    return set()


def _keeps_its_habits(lines: Sequence[Line], most: float) -> bool:
    """A short post with no link has no appeal in it, whatever its neighbours repeat."""
    return sum(line.words for line in lines) <= most and not any(x.has_link for x in lines)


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
    linked = {link.line for link in links if link.line.words <= _LONGEST_CREDIT}
    for link in links:
        before = sum(line.words for line in counted if line.start < link.start)
        after = sum(x.words for x in counted if x.start > link.line.start and x not in linked)
        if before and after <= min(before, target):
            return link
    return None
