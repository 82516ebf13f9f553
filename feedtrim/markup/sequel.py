"""Whether the sentence after an end is the one that the opening has been leading up to."""

from collections.abc import Sequence

from feedtrim.markup.lines import Line, Role
from feedtrim.markup.sentences import sentence_ends
from feedtrim.markup.subject import stems
from feedtrim.text import lazy_re

_TURN = lazy_re(
    r"\W*(?:(?:But|However|(?:And y|Y)et|Instead|(?:Unf|F)ortunately|Luckily|Thankfully|So,|Today|"
    r"That.s (?:why|where)|Th(?:is|at) is (?:why|where)|That (?:being )?said|"
    r"Mais|Cependant|Pero|Sin embargo|Mas|Porém|Doch|Aber|Tuttavia|Maar|Но|Однако)(?!\w)|"
    r"但|然而|不[過过]|しかし|そこで|하지만|그러나)"
)
_PURPOSE = lazy_re(
    r"\b(?=[fiw])(?:(?:in|for) th(?:is|e following) (?:\w+ )?"
    r"(?:post|article|guide|tutorial|essay|episode|blog|edition)|"
    r"(?:i|we) (?:decided|want(?:ed)? to (?:share|show|talk|write))|"
    r"(?:i|we)(?:.ll| will|.m going to|.re going to) (?:share|show|explain|walk|describe|look))\b|"
    r"^\W*this (?:\w+ )?(?:post|article|guide|tutorial|week|time)\b|本文|この記事"
)
_LONGEST_SENTENCE = 400  # characters


def comes_to_the_point(lines: Sequence[Line], end: int, title: set[str]) -> bool:
    """It turns from what was said, says what the post is for, or first names its subject."""
    line = next((line for line in lines if line.end > end), None)
    if not line or line.role is not Role.PROSE:
        return False
    rest = line.text[max(0, end - line.start) :][:_LONGEST_SENTENCE]
    sentence = rest[: next(sentence_ends(rest), None)]
    if _TURN.match(sentence):
        return True
    subject, has_purpose = title and title & stems(sentence), _PURPOSE.search(sentence.lower())
    if not subject and not has_purpose:
        return False
    said = " ".join(each.text[: end - each.start] for each in lines if each.start < end)
    if has_purpose and not _PURPOSE.search(said.lower()):
        return True
    named = title & stems(said)
    return len(subject - named) >= max(1, len(named))
