"""Where a post first names what its title is about."""

from collections.abc import Sequence

from feedtrim.markup.lines import Line, Role
from feedtrim.text import lazy_re

# Most short words are grammar, unless they are acronyms. A stem matches other forms of its word.
_STEM = lazy_re(r"\b(?:([^\W\d_]{5})|([A-Z]{2,4})\b)")
_LONGEST_TITLE = 200  # characters


def mentions(lines: Sequence[Line], title: str, reach: int) -> list[int]:
    """The offset of each of the title's words that is in the first `reach` characters of prose."""
    wanted = {stem.lower() or acronym for stem, acronym in _STEM.findall(title, 0, _LONGEST_TITLE)}
    found: dict[str, int] = {}
    for line in lines:
        if reach <= 0:
            break
        if line.role is Role.PROSE:
            text = line.text[:reach]
            small = text.lower()
            for word in wanted:
                if (at := (text if word.isupper() else small).find(word)) >= 0:
                    found.setdefault(word, line.start + at)
        reach -= len(line.text)
    return list(found.values())
