"""Where a post first names what its title is about."""

from collections.abc import Sequence

from feedtrim.markup.lines import Line, Role
from feedtrim.markup.tags import names
from feedtrim.text import lazy_re

# Most short words are grammar, bar acronyms and names. A stem matches other forms of its word.
_STEM = lazy_re(r"\b(?:[^\W\d_]{5}|[A-Z](?:[A-Z]{1,3}|(?<=\w .)[a-z]{3})\b)")
_GRAMMAR = names(
    "about after again anoth befor being could every other shoul somet still their there these "
    "thing those under using where which while witho would from have into part that this what when "
    "with your"
)


def stems(text: str) -> set[str]:
    return {stem.lower() for stem in _STEM.findall(text)} - _GRAMMAR


def mentions(lines: Sequence[Line], title: set[str], reach: int) -> list[int]:
    """The offset of each of the title's stems that is in the first `reach` characters of prose."""
    wanted = title.copy()
    found = []
    for line in lines:
        if reach <= 0 or not wanted:
            break
        for stem in _STEM.finditer(line.text, 0, reach) if line.role is Role.PROSE else ():
            if (word := stem[0].lower()) in wanted:
                wanted.remove(word)
                found.append(line.start + stem.start())
        reach -= len(line.text)
    return found
