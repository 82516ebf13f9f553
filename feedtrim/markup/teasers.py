"""Posts that their publisher has cut already, where a second cut would read as a mistake."""

from feedtrim.markup.opening import Opening, read_opening
from feedtrim.markup.post import Post
from feedtrim.markup.sentences import has_final_stop
from feedtrim.markup.titles import is_near_title
from feedtrim.markup.units import Limit
from feedtrim.markup.walker import Walker
from feedtrim.text import lazy_re

# Other links to the post, such as "Permalink" or "Read full topic", follow a whole text too.
_PROMISES_MORE = lazy_re(
    r"(?i)…|&hellip;|&#8230;|\.\.\.|続き|全文|更多|"
    r"\b(?:more|reading|weiter(?:lesen)?|suite|más|mais|leyendo|lendo|verder|далее|дальше)\b"
)
_NEAR_THE_END = 1500  # characters of HTML, as a picture may follow the link
_LONGEST_LABEL = 200
_FEWEST_NEIGHBOURS = 5

# Times the target.
_LONGEST_UNMARKED = 1.6  # with no sign that it was cut
_LONGEST_TEASER = 2
_LONGEST_LINKED = 3  # with a link that says that there is more
_LONGEST_ABSTRACT = 2.5
_LONGEST_LINKED_ABSTRACT = 4


def long_teaser(
    walker: Walker, opening: Opening, target: int, limit: Limit, post: Post
) -> Opening | None:
    """All of the post, if it is a teaser that may stay whole although it is past the range."""
    if len(post.neighbours) < _FEWEST_NEIGHBOURS:
        return None
    are_all_short = all(other.words <= _LONGEST_ABSTRACT * target for other in post.neighbours)
    may_be_linked = _may_be_linked(walker.html, target, post)
    if not are_all_short and not may_be_linked:
        return None
    most: float = (_LONGEST_LINKED if may_be_linked else _LONGEST_TEASER) * target
    further = read_opening(walker, not opening.is_all, target, most, limit.longest, post)
    if not (further.closing and _promises_more(further.closing.label, post)):
        is_summary = not further.aside and has_final_stop(further.lines[-1].text)
        if not are_all_short or not (further.is_teaser or is_summary):
            return None
        most = (_LONGEST_TEASER if further.is_teaser else _LONGEST_UNMARKED) * target
    return further if further.fits(most, limit.longest) and not walker.draft.author_break else None


def _may_be_linked(html: str, target: int, post: Post) -> bool:
    """Some themes put "Read more" under whole posts, and then most neighbours are long.

    The look at the HTML only saves reading on in the many posts that have no such link.
    """
    end = html.rfind("</a>", max(0, len(html) - _NEAR_THE_END))
    if end < 0 or not _PROMISES_MORE.search(html, max(0, end - _LONGEST_LABEL), end):
        return False
    short = sum(other.words <= _LONGEST_LINKED_ABSTRACT * target for other in post.neighbours)
    return short > len(post.neighbours) / 2


def _promises_more(label: str, post: Post) -> bool:
    return _PROMISES_MORE.search(label) is not None and not is_near_title(label, post.title)
