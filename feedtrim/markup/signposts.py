"""A post's first lines, where they only say how it is filed or where its kin are."""

from collections.abc import Sequence
from itertools import takewhile

from feedtrim.markup.labels import warns
from feedtrim.markup.lines import Line, is_set_in
from feedtrim.markup.navigation import stays_on_site, tag_list
from feedtrim.markup.post import Post
from feedtrim.markup.tags import ITALIC
from feedtrim.text import lazy_re

_KIN = lazy_re(
    r"(?i)^\W*this (?:\w+ )?is\spart of a series\W*(?:$|go to)|"
    r"^\W*originall?y (?:published|posted|appeared) (?:as|at|in|on)\b[^,]*$|"
    r"\b(?:read this|this (?:post|article)|este (?:artigo|artículo|post)|cet article)\b.{0,24}"
    r"\b(?:in|em|en) (?:english|ingl[eéê]s|anglais|french|français|german|spanish|español|"
    r"portugu[eê]se?|chinese|japanese)\W*$"
)
_PHOTO_CREDIT = lazy_re(
    r"(?i)\b(?:photo|image) (?:credit|source):|"
    r"^\W*(photo(?:graph)?|image) (?:of .{1,60} )?by (?!\1)"
)
_BACK, _FORWARD = "←⇠⟵", "→⇢⟶"
_LONGEST_POINTER = 11  # words
_LONGEST_CREDIT = 25


def signposts(head: Sequence[Line], post: Post, has_picture: bool) -> list[Line]:
    found: list[Line] = []
    for line in takewhile(lambda line: not (line.holder or warns(line)), head):
        is_stray = not has_picture and _is_photo_credit(line)
        if not (is_stray or _points_to_kin(line) or _is_step(line, post, is_first=not found)):
            return [*found, *tag_list(head[len(found) :])]
        found.append(line)
    return found


def _points_to_kin(line: Line) -> bool:
    """It only says where to find the post's series, its original or a translation."""
    is_brief = line.words <= _LONGEST_POINTER and line.addresses
    return bool(is_brief and not line.ends_in_colon and _KIN.search(line.text))


def _is_step(line: Line, post: Post, is_first: bool) -> bool:
    """A link to the post before or after this one. Alone, a forward arrow may lead anywhere."""
    has_arrow = line.text.lstrip()[0] in _BACK or (line.text[-1] in _FORWARD and not is_first)
    return has_arrow and line.is_all_links and stays_on_site(line, post)


def _is_photo_credit(line: Line) -> bool:
    """Many feeds keep the credit of a picture that only the page has."""
    is_brief = line.words <= _LONGEST_CREDIT
    return is_brief and is_set_in(line, ITALIC) and _PHOTO_CREDIT.search(line.text) is not None
