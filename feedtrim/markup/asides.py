"""What stands ahead of a long post's text: a second title, a credit, a link, a note, its series.

The signs are weaker than those of other furniture, so they count only in a post that is cut anyway.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from feedtrim.markup import labels
from feedtrim.markup.credits import is_credit
from feedtrim.markup.furniture import left_with_nothing_under
from feedtrim.markup.lines import Line, Role, is_set_in
from feedtrim.markup.navigation import stays_on_site
from feedtrim.markup.own_link import leads_to
from feedtrim.markup.post import Post
from feedtrim.markup.sentences import has_final_stop
from feedtrim.markup.signposts import signposts
from feedtrim.markup.tags import ITALIC, QUOTED, SET_APART
from feedtrim.markup.titles import is_title, repeated_title, share_of_title
from feedtrim.text import lazy_re

_BRACKETED = lazy_re(r"\s*(?:\[[^\]]*\]|\([^()]*\)|（[^（）]*）)\.?")
_LABELLED = lazy_re(r"(?i)\W*\w+['’]s note\W?:")  # a plain "Note:" is as likely a warning
_IMPORT = lazy_re(r"\s*(?:(?:open |from \S+ )?import |library\()")
_SHORTEST_PARAGRAPH = 12  # words
_LONGEST_LINK = 4
_LONGEST_LABEL = 8
_SHORTEST_NOTE, _LONGEST_NOTE = 15, 90
_OFF_THE_SUBJECT, _ON_THE_SUBJECT = 0.3, 0.5  # shares of the title


def asides(lines: Sequence[Line], passed: set[Line], post: Post, has_picture: bool) -> set[Line]:
    head = list(takewhile(lambda line: line in passed or not _is_paragraph(line), lines))
    if not head:
        return set()
    shown = [line for line in head if line not in passed and line.role is not Role.CAPTION]
    # Further down, a date may be a value or a part of a list.
    found = {*_series(head, post), *takewhile(lambda line: is_credit(line, post), shown)}
    shown = [line for line in shown if line not in found]
    found.update(line for line in shown[:1] if _is_second_title(line, post))
    found.update(signposts(shown, post, has_picture))
    if len(head) < len(lines):  # or there is no better start
        notes = _notes(shown, post)
        may_name_speaker = notes and _is_quotation(lines[lines.index(notes[-1]) + 1])
        found.update(() if may_name_speaker else notes, _first_link(shown, post), _imports(shown))
    return found.union(left_with_nothing_under(lines, found | passed)) if found else found


def _is_paragraph(line: Line) -> bool:
    is_prose = line.role is Role.PROSE and line.words >= _SHORTEST_PARAGRAPH
    return is_prose and not _is_set_apart(line)


def _is_set_apart(line: Line) -> bool:
    return is_set_in(line, SET_APART) or _BRACKETED.fullmatch(line.text) is not None


def _is_second_title(line: Line, post: Post) -> bool:
    """The page's own title, where the feed words it otherwise or a long notice comes first."""
    if line.role is Role.HEADING and any(repeated_title([line], post.title)):
        return True
    is_largest = line.holder is not None and line.holder.tag == "h1" and line.words > 1
    return is_largest and share_of_title(line.text, post.title) > _ON_THE_SUBJECT


def _notes(head: Sequence[Line], post: Post) -> list[Line]:
    """Those ahead of the post's first sentence. A few words cost little, and may be a warning."""
    found = []
    for line in head:
        if line.role is Role.CODE or labels.warns(line):
            break
        if _is_note(line, post):
            found.append(line)
        elif has_final_stop(line.text):
            break
    return found if _SHORTEST_NOTE <= sum(line.words for line in found) <= _LONGEST_NOTE else []


def _is_note(line: Line, post: Post) -> bool:
    if _BRACKETED.fullmatch(line.text) or (_LABELLED.match(line.text) and _is_set_apart(line)):
        return True
    is_answered = line.ends_in_colon or line.text[-1] == "?"
    if _is_quotation(line) or is_answered or line.is_all_links or not is_set_in(line, ITALIC):
        return False
    # A standfirst is in italics too, but it takes up the title.
    return line.has_link and share_of_title(line.text, post.title) < _OFF_THE_SUBJECT


def _is_quotation(line: Line) -> bool:
    return line.text.lstrip()[0] in '"“«' or is_set_in(line, QUOTED)


def _first_link(head: Sequence[Line], post: Post) -> Sequence[Line]:
    """A few words that a neighbour links too, such as "Log in to listen"."""
    label = [line for line in head[:1] if _is_label(line)]
    for line in head[len(label) :][:1]:
        is_link = line.role is Role.PROSE and line.words <= _LONGEST_LINK and line.is_all_links
        if is_link and stays_on_site(line, post) and post.has_twin(line.text):
            return [*label, line]
    return ()


def _imports(head: Sequence[Line]) -> Iterator[Line]:
    """A notebook loads its libraries before it says anything. A label for that goes too."""
    for before, line in zip((None, *head), head, strict=False):
        if line.role is Role.CODE:
            statements = [each for each in line.text.splitlines() if each.strip()]
            if len(statements) < 2 or not all(map(_IMPORT.match, statements)):
                return
            if before and (before.text[-1] in ":：?？" or labels.warns(before)):
                return
            yield line
            if before and before.words <= _LONGEST_LABEL and not has_final_stop(before.text):
                yield before


def _series(head: Sequence[Line], post: Post) -> Iterator[Line]:
    """A list of links to the site's pages, in which this post is one of the items."""
    label: Sequence[Line] = ()
    for is_list, run in groupby(head, lambda line: line.role is Role.ITEM):
        members = list(run)
        others = [line for line in members if not _is_this_post(line, post)] if is_list else members
        is_series = len(others) == len(members) - 1 and all(x.is_all_links for x in others)
        if is_series and sum(stays_on_site(line, post) for line in others) > len(others) / 2:
            yield from (*label, *members)
        label = list(filter(_is_label, members[-1:]))


def _is_this_post(item: Line, post: Post) -> bool:
    is_link = item.is_all_links and leads_to(post.page_url, item.runs[0], post)
    return is_link or is_title(item.text, post.title)


def _is_label(line: Line) -> bool:
    return line.ends_in_colon and line.words <= _LONGEST_LABEL
