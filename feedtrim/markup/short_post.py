"""What becomes of a post whose own text fits."""

from feedtrim.markup.ending import LEAST_SAVED
from feedtrim.markup.labels import adverts
from feedtrim.markup.lines import Role
from feedtrim.markup.opening import FEW_ADDRESSES, Opening
from feedtrim.markup.own_link import leads_away
from feedtrim.markup.plan import Plan, Reason
from feedtrim.markup.post import Post
from feedtrim.markup.titles import is_title

_NAME = 3  # words; with no more than this left, the title is what the post says


def keep_text(opening: Opening, most: float, post: Post) -> Plan:
    """All of the post's own text fits. Its furniture stays too, unless there is a lot of it."""
    lines, closing = opening.lines, opening.closing
    end = closing.end if closing and closing.end < lines[-1].end else None
    shown = [line for line in opening.aside if not closing or line.end < closing.start]
    words = sum(line.words for line in shown)
    is_directory = sum("://" in line.text for line in shown) > FEW_ADDRESSES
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
