"""Lines that say the post's title again."""

from collections.abc import Iterator, Sequence

from feedtrim.markup.labels import warns
from feedtrim.markup.lines import Line, Role
from feedtrim.markup.sentences import breaks_off, has_final_stop
from feedtrim.text import lazy_re

_NOT_LETTERS = lazy_re(r"[\W_]+")
_AFTER_SERIES = lazy_re(r": |：")
_NUMBER = lazy_re(r"\W*(?:[A-Z][a-z]{1,9} (?=[A-Z]))?[^\W\d]{0,10}[ .#]{0,3}\d{1,4} ?[-–—:：|] ?")
_VERSE = lazy_re(r"[^\d:/]{10,70}")
_STANZA = 3  # lines
_TITLE_WITHIN = 3  # lines, as a date or a caption may come first
_LONGEST_LABEL = 8  # words
_NO_ACCIDENT = 5
LONGEST_TITLE = 200  # characters


def repeated_title(lines: Sequence[Line], title: str) -> Iterator[Line]:
    """A heading may add a little to the title, such as the name of a series."""
    if not title or _is_verse(lines[:_STANZA]):  # a poem is often named by its first line
        return
    is_clipped = breaks_off(title)  # made from the text, which says more
    for line in lines[:_TITLE_WITHIN]:
        if line.role is Role.CODE or (line.role is Role.ITEM and _is_one_of_several(line, lines)):
            return
        if line.text.lstrip()[0] in "([" and warns(line):  # it heads an update
            continue
        is_same = is_title(line.text, title) or _is_numbered_title(line, title)
        if is_same or (not is_clipped and _is_title_and_more(line, title)):
            yield line
        elif line.role is Role.HEADING:
            if _restates(line.text, title) and not has_final_stop(line.text):
                yield line
        elif line.words > _LONGEST_LABEL and line.role is not Role.CAPTION:
            later = lines[: 2 * _TITLE_WITHIN]
            labels = (x for x in later if x.role is Role.HEADING or x.follows_picture)
            yield from (x for x in labels if is_title(x.text, title))
            return


def _is_numbered_title(line: Line, title: str) -> bool:
    """Only one of the two begins with a number, as in "Episode 28: "."""
    ours, theirs = _NUMBER.match(line.text), _NUMBER.match(title)
    if ours and not theirs:
        is_rank = ours[0].lstrip()[0].isdigit()  # in a list, whose other headings have one too
        return (
            line.role is Role.HEADING and not is_rank and is_title(line.text[ours.end() :], title)
        )
    return bool(theirs and not ours and is_title(line.text, title[theirs.end() :]))


def _is_verse(lines: Sequence[Line]) -> bool:
    """Lines of words alone, in one block, the first of which ends no sentence."""
    if len(lines) < _STANZA or any(line.ends_block for line in lines[:-1]):
        return False
    is_plain = all(x.role is Role.PROSE and _VERSE.fullmatch(x.text.strip()) for x in lines)
    return is_plain and not has_final_stop(lines[0].text)


def _restates(heading: str, title: str) -> bool:
    """In nearly the same words, or without the name of a series with which the title begins."""
    shorter, longer = sorted((_words(heading) - {"permalink"}, _words(title)), key=len)
    shared = len(shorter & longer)
    is_swap = len(shorter) == len(longer) == shared + 1  # "at Hull" is not "at Dover"
    share = 0.8 if shared >= _NO_ACCIDENT and not is_swap else 1
    is_alike = shared >= max(3, share * len(shorter), 0.4 * len(longer))
    return is_alike or is_title(heading, _AFTER_SERIES.split(title)[-1])


def _is_one_of_several(item: Line, lines: Sequence[Line]) -> bool:
    return item is not lines[0] or any(line.role is Role.ITEM for line in lines[1:2])


def is_title(text: str, title: str) -> bool:
    return abs(len(text) - len(title)) < 12 and _letters(text) == _letters(title)


def is_near_title(text: str, title: str) -> bool:
    """Whether it is the title, but for a word or so."""
    ours, theirs = _words(text), _words(title)
    return is_title(text, title) or len(ours & theirs) > max(2, 0.6 * len(ours | theirs))


def _is_title_and_more(line: Line, title: str) -> bool:
    """A line of its own with a number, a show's name or an author's added to the title."""
    is_near = 10 < len(title) < len(line.text) < 2 * len(title) and not has_final_stop(line.text)
    return is_near and _letters(title) in _letters(line.text)


def _words(text: str) -> set[str]:
    return set(_NOT_LETTERS.sub(" ", text).casefold().split())


def _letters(text: str) -> str:
    letters = _NOT_LETTERS.sub("", text).casefold()
    return letters if len(letters) > 3 else text.strip().casefold()  # -5 is not +5


def share_of_title(text: str, title: str) -> float:
    """How much of the title is in the text. Runs of letters show this in any language."""
    letters, wanted = _letters(text), _letters(title[:LONGEST_TITLE])
    runs = {wanted[start : start + 3] for start in range(len(wanted) - 2)}
    return sum(run in letters for run in runs) / len(runs) if runs else 0
