"""The publisher's link to the post itself, with which a teaser ends."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from feedtrim.markup import urls
from feedtrim.markup.draft import Run
from feedtrim.markup.lines import Line, Role, link_around
from feedtrim.markup.post import Post
from feedtrim.markup.sentences import has_final_stop
from feedtrim.markup.stack import Element
from feedtrim.markup.titles import is_near_title
from feedtrim.markup.units import weigh
from feedtrim.text import lazy_re

_STOPS_BEFORE = tuple('.!?…])»”"。！？')
_WORD = lazy_re(r"\w\S*")
_FIRST_ON = lazy_re(r"appeared first on|first appeared on|originally published")
_LONGEST_LABEL = 5  # words
LONGEST_CARD = 20  # a link with more was left open
_LONGEST_SIGN_OFF = 12  # words around the link, as in "The post … appeared first on …"


class OwnLink(NamedTuple):
    line: Line
    start: int  # where the post's own words end
    end: int
    label: str
    is_whole_line: bool = False  # with nothing of note beside it


def own_links(lines: Sequence[Line], post: Post) -> Iterator[OwnLink]:
    """Those that stand apart from the text, and are not just words of a sentence."""
    page = post.page_url or post.base_url or ""
    linked = {
        line: runs
        for line in (lines if page else ())
        if (runs := [run for run in line.runs if leads_to(page, run, post)])
    }
    if not linked:
        return
    introduced, wrappers = set(_introduced_items(lines)), _wrappers(linked)
    for line, runs in linked.items():
        if line.role in (Role.HEADING, Role.CAPTION) or line.ends_in_colon:
            continue
        if line.role is Role.ITEM and (line is lines[0] or line in introduced):
            continue
        if (link := link_around(runs[0])) in wrappers:
            continue
        last = [run for run in runs if link_around(run) is link][-1]
        start, end = runs[0].offset, min(line.end, last.offset + len(last.text))
        before, after = line.text[: start - line.start].rstrip(), line.text[end - line.start :]
        label = line.text[start - line.start : end - line.start]
        around = len(_WORD.findall(f"{before} {after}"))
        ends_line = not _WORD.search(after)
        is_last = line is lines[-1] or (line is lines[-2] and lines[-1] in linked)
        says_title = is_near_title(label, post.title)
        if before.endswith(_STOPS_BEFORE) and ends_line:
            yield OwnLink(line, start, line.end, label)
        elif around and not before.strip("[( ") and line.is_all_links:  # "More | Share | Like"
            yield OwnLink(line, line.start, end + (after[:1] in ("]", ")")), label, True)
        elif around > _LONGEST_SIGN_OFF * (1 + (says_title and is_last)):
            if is_last and not after.strip() and len(label.split()) <= _LONGEST_LABEL:
                yield OwnLink(line, start, line.end, label)
        elif around and has_final_stop(line.text) and not says_title:
            if line is lines[-1]:  # anywhere else it is a sentence of the post
                yield OwnLink(line, line.start, line.end, label)
        else:
            is_alone = around <= 4 and line.words <= _LONGEST_SIGN_OFF
            yield OwnLink(line, line.start, line.end if last is runs[-1] else end, label, is_alone)


def _wrappers(linked: Mapping[Line, Sequence[Run]]) -> set[Element | None]:
    """Links that were left open, and so hold paragraphs of the post's own."""
    links = {line: link_around(runs[0]) for line, runs in linked.items() if line.is_all_links}
    lines_in = Counter(links.values())
    return {
        link for line, link in links.items() if lines_in[link] > 1 and line.words > LONGEST_CARD
    }


def _introduced_items(lines: Sequence[Line]) -> Iterator[Line]:
    """Several items that a sentence leads into are the post's own, wherever their links lead."""
    follows_colon = False
    for is_list, run in groupby(lines, lambda line: line.role is Role.ITEM):
        *others, last = run
        if not is_list:
            follows_colon = last.ends_in_colon and last.words > _LONGEST_LABEL
        elif follows_colon and others:
            yield from (*others, last)


def is_sign_off(label: str, after: str, post: Post) -> bool:
    """Whether a link and the words after it are a "The post … appeared first on …"."""
    is_habit = _FIRST_ON.search(after) or (weigh(after) > 1 and post.repeats(after.strip()))
    return is_near_title(label, post.title) and bool(is_habit)


def leads_away(line: Line, post: Post) -> bool:
    return any(link_around(run) and not leads_to(post.page_url, run, post) for run in line.runs)


def leads_to(page: str, run: Run, post: Post) -> bool:
    if not (link := link_around(run)):
        return False
    if link.attrs["href"] == page:
        return True
    address, _, fragment = link.attrs["href"].partition("#")
    if not address or (fragment and "more" not in fragment):
        return False
    return urls.same_page(urls.link_url(address, post.base_url), page)
