"""What stands beside a long post's opening: notes, links around the site, and link cards.

The signs are weaker than those of other furniture, so they count only in a post that is cut anyway.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from feedtrim.markup import labels
from feedtrim.markup.furniture import left_with_nothing_under
from feedtrim.markup.lines import Line, Role, is_set_in, link_around
from feedtrim.markup.navigation import stays_on_site
from feedtrim.markup.post import Post
from feedtrim.markup.sentences import has_final_stop
from feedtrim.markup.stack import Element
from feedtrim.markup.tags import names
from feedtrim.markup.titles import share_of_title
from feedtrim.text import lazy_re

_ITALIC = names("em i small")
_QUOTED = names("aside blockquote")
_BRACKETED = lazy_re(r"\s*(?:\[[^\]]*\]|\([^()]*\)|（[^（）]*）)\.?")
_LABELLED = lazy_re(r"(?i)\W*(?:[\w'’]+ ){0,2}not[ae]\W?:")
_CALLOUT = lazy_re(r"\b(?:admonition|alert|callout|notice)\b")
_SHORTEST_PARAGRAPH = 12  # words
_LONGEST_FRAGMENT = 25
_LONGEST_LINK = 8
_SHORTEST_NOTE, _LONGEST_NOTE = 15, 90
_MOST_LINKS = 6  # lines; more are a digest
_MOST_IN_A_CARD = 5
_OFF_THE_SUBJECT, _ON_THE_SUBJECT = 0.3, 0.4  # shares of the title


def asides(lines: Sequence[Line], passed: set[Line], post: Post) -> set[Line]:
    shown = [line for line in lines if line not in passed and line.role is not Role.CAPTION]
    head = list(takewhile(lambda line: not _is_paragraph(line), shown))
    found = {line for line in head[:1] if _is_second_title(line, post)}
    if len(head) == len(shown):  # a list or a digest, with no paragraph to lead to
        return found
    found.update(_notes(head, post), _site_links(head, post))
    if found:
        found.update([*left_with_nothing_under(lines, found | passed)])
    return found.union(_card_details(shown))


def _is_paragraph(line: Line) -> bool:
    if line.role is not Role.PROSE or line.words < _SHORTEST_PARAGRAPH:
        return False
    is_whole = has_final_stop(line.text) or line.ends_in_colon or line.words > _LONGEST_FRAGMENT
    return is_whole and not (line.is_all_links or _is_set_apart(line))


def _is_set_apart(line: Line) -> bool:
    return is_set_in(line, _ITALIC | _QUOTED) or _is_boxed(line)


def _is_boxed(line: Line) -> bool:
    classes = (element.attrs.get("class", "") for element in line.runs[0].element.lineage())
    return bool(_BRACKETED.fullmatch(line.text) or _CALLOUT.search(" ".join(classes)))


def _is_second_title(line: Line, post: Post) -> bool:
    """The page's own title, where the feed words it otherwise."""
    is_largest = line.holder is not None and line.holder.tag == "h1" and line.words > 1
    return is_largest and share_of_title(line.text, post.title) > _ON_THE_SUBJECT


def _notes(head: Sequence[Line], post: Post) -> list[Line]:
    """Those ahead of the post's first sentence. A few words cost little, and may be a warning."""
    found = []
    for line in head:
        if line.role is Role.CODE or labels.is_update(line):
            break
        if line.words <= _LONGEST_NOTE and _is_note(line, post):
            found.append(line)
        elif has_final_stop(line.text):
            break
    return found if sum(line.words for line in found) >= _SHORTEST_NOTE else []


def _is_note(line: Line, post: Post) -> bool:
    is_italic = is_set_in(line, _ITALIC)
    if _is_boxed(line) or (_LABELLED.match(line.text) and _is_set_apart(line)):
        return True
    if line.ends_in_colon or line.is_all_links or line.text[0] in '"“«':
        return False
    if labels.speaks_of_the_post(line):
        return line.has_link or is_italic
    # A standfirst is in italics too, but it takes up the title.
    return is_italic and line.has_link and share_of_title(line.text, post.title) < _OFF_THE_SUBJECT


def _site_links(head: Sequence[Line], post: Post) -> Iterator[Line]:
    """A few links to the site's other pages, as to the parts of a series, with their label."""
    label: Sequence[Line] = ()
    for _, run in groupby(head, lambda line: line.role is Role.ITEM or _card_of(line) or line):
        members = list(run)
        others = [line for line in members if not _leads_around(line, post)]
        # A series lists this part with no link.
        is_series = len(others) == 1 < len(members) - 1 and not has_final_stop(others[0].text)
        if len(members) <= _MOST_LINKS and (is_series or not others):
            yield from (*label, *members)
        label = members[-1:] if members[-1].ends_in_colon else ()


def _leads_around(line: Line, post: Post) -> bool:
    is_label = line.role is Role.PROSE and (line.words <= _LONGEST_LINK or _card_of(line))
    is_link = (is_label or line.role is Role.ITEM) and line.is_all_links
    return bool(is_link) and line.addresses[0][:1] != "#" and stays_on_site(line, post)


def _card_details(lines: Sequence[Line]) -> Iterator[Line]:
    """A card is one link around several blocks. The first of them names what it leads to."""
    for card, run in groupby(lines, _card_of):
        if card and len(members := list(run)) <= _MOST_IN_A_CARD:
            yield from members[1:]


def _card_of(line: Line) -> Element | None:
    link = link_around(line.runs[0])
    block = link and line.runs[0].element.within(("div", "p"))
    return link if block and link in block.lineage() else None
