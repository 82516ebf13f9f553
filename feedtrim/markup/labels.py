"""Lines that say, in their wording or their dress, that they are not the post itself."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from feedtrim.markup.lines import Line, Role, is_set_in, link_around
from feedtrim.markup.sentences import has_final_stop, sentence_ends
from feedtrim.markup.style_sheets import is_style_sheet
from feedtrim.markup.tags import ITALIC, QUOTED, names
from feedtrim.markup.urls import resolve, same_page
from feedtrim.text import lazy_re

_BYLINE = lazy_re(r"\s*(?:(?:Posted|Written) by|By:|By(?= .{3,40}[,(])) [A-Z][\w.'’-]* [A-Z]")
_DATELINE = lazy_re(
    r"\W*+(?:(?:originally |first )?(?:posted|published) (?:on|at|in|by)\b.{0,80}[\d/]\W*|"
    r"(?:estimated )?reading time\W+\d+ min\w*\W*|\d+ min(?:ute)?s? read(?:ing)?\b.{0,30}|"
    r"this entry is part \d+ of \d+ in .{0,80})",
    re.IGNORECASE,
)
_HASHTAGS = lazy_re(r"(?:\s*(?:#\w++|:[\w-]++:)){2,}")
_IMPORTS = lazy_re(r"""(?:\s*import [\w{}, *]{1,200} from ["'“‘]\w*[.@~/:][^\s"'”’]+["'”’];?)++""")
_NOTICE = lazy_re(r"\W*(?:(?:editor.s )?note|disclaimer|disclosure)\W?:", re.IGNORECASE)
_DISCLAIMER = lazy_re(r"\W*(?:disclaimer|disclosure)\W?:", re.IGNORECASE)
# These may overturn the post, or must be read ahead of it.
_WARNING = lazy_re(
    r"(?i)^\W*(?:(?:updated?|edit|[ct]w)\b|更新|追記)|"
    r"\b(?:(?:correct|retract)(?:ed|ion)|to correct|warning|spoilers?|"
    r"out of date|outdated|obsolete|satire|distress\w*)\b|訂正|更正"
)
_ABOUT_THE_POST = lazy_re(
    r"\b(?:this (?:\w+ )?(?:post|article|story|essay|piece|review|series|newsletter)(?!-)|"
    r"(?:of the|the following|the original) (?:post|article)|series of posts|"
    r"part \d+ of|cross-?posted|(?:now|also) cross-?post|guest post|"
    r"(?:first|previously|originally) (?:appeared|published|posted|written))\b|"
    r"本(?:文|专栏|杂志)|转载",
    re.IGNORECASE,
)
_THIS_POST = lazy_re(
    r"\W*This [^.]{0,30}"
    r"(?:translation|repost|originally|first (?:appeared|published)|post in a series)"
)
_ELSEWHERE = lazy_re(r"\W*This (?:post|article|story) (?:is also|(?:was )?(?:first|originally)) ")
_REPUBLISHED = lazy_re(
    r"(?i)(?:note that )?this (?:\w+ )?(?:post|article|story|essay|piece) (?:was )?"
    r"(?:first|originally) (?:appeared|published|posted) (?:at|on|in|by)\b"
)
_CONTENTS = lazy_re(
    r"[\W\d]*(?:(?:table of )?contents|in this (?:article|post)|inhaltsverzeichnis|sommaire|"
    r"оглавление|目次|目录|목차)(?: \(click .*\))?\W*",
    re.IGNORECASE,
)
_CONTENTS_CODES = names("[TOC] [toc] [[TOC]] [[toc]] [[_TOC_]] {:toc}")
_MARKER = lazy_re(r"[\W\d]{1,6}")  # as of a footnote
_MACHINE_TIME = lazy_re(r"(?:\s*\d{4}-\d\d-\d\dT[\d:.+Z-]++)+")
_AUTHOR, _HEADER = names("address"), names("header")
_LONGEST_NAME = 3  # words
_LONGEST_LABEL = 8
_LONGEST_NOTICE = 90


def stray_styles(lines: Sequence[Line]) -> Iterator[Line]:
    """A style sheet that is not set as code, and that no words lead into."""
    for position, line in enumerate(lines):
        if line.text[-1] == "}" and is_style_sheet(line.text.strip()):
            is_introduced = position > 0 and lines[position - 1].ends_in_colon
            if not is_introduced and not line.runs[0].element.within(("code", "pre")):
                yield line


def is_rule(line: Line) -> bool:
    return line.role is not Role.CODE and not line.has_words


def preamble(lines: Sequence[Line], passed: set[Line]) -> Iterator[Line]:
    """Datelines and notices about the post, ahead of its first words."""
    box = None  # the quotation that holds the last notice
    for line, following in zip_longest(lines, lines[1:]):
        if _HASHTAGS.fullmatch(line.text) or _is_import(line):
            yield line
            continue
        if line in passed or line.role is Role.HEADING or _is_caption(line):
            continue
        is_dateline = _is_dateline(line) or _is_byline(line, following) or is_rule(line)
        quotation = line.runs[0].element.within(QUOTED)
        goes_on = box is not None and quotation is box and _speaks_of_itself(line)
        is_notice = _is_notice(line) or (goes_on and line.words <= _LONGEST_NOTICE)
        if line.role is Role.CODE or not (is_dateline or (is_notice and not warns(line))):
            return
        box = quotation if is_notice else None
        yield line


def _is_import(line: Line) -> bool:
    """The head of an MDX file, which a site's feed has taken for a paragraph."""
    is_set_as_code = line.role is Role.CODE or line.runs[0].element.within(("code",))
    return not is_set_as_code and _IMPORTS.fullmatch(line.text) is not None


def _is_caption(line: Line) -> bool:
    """A notice in italics looks like one, when the post opens with a picture."""
    return line.role is Role.CAPTION and bool(line.holder or not _ELSEWHERE.match(line.text))


def _is_dateline(line: Line) -> bool:
    """By its wording, or as a time for machines in an article's own header."""
    is_stamp = _MACHINE_TIME.fullmatch(line.text) and is_set_in(line, _HEADER)
    return bool(is_stamp) or _DATELINE.fullmatch(line.text) is not None


def _is_byline(line: Line, following: Line | None) -> bool:
    """Names and titles have capitals, and most words of a sentence do not."""
    if has_final_stop(line.text):
        return False
    if not _BYLINE.match(line.text):  # a bare "By" may name the author of a book under review
        is_dated = following and _is_dateline(following) and " by " not in following.text
        is_name = line.text.lstrip()[:3].lower() == "by " or is_set_in(line, _AUTHOR)
        return bool(is_dated) and is_name and line.words <= _LONGEST_LABEL
    return sum(word[0].islower() for word in line.text.split()) < line.words / 3


def _is_notice(line: Line) -> bool:
    text = line.text.strip()
    if line.words > _LONGEST_NOTICE:
        return False
    if _NOTICE.match(text):
        return bool(_DISCLAIMER.match(text) or _speaks_of_itself(line) or "series" in text)
    if text[0] + text[-1] in ("[]", "()") or is_set_in(line, ITALIC):
        is_abstract = text.startswith("In this ")
        return not is_abstract and _speaks_of_itself(line)
    if is_set_in(line, QUOTED):
        return _THIS_POST.match(text) is not None
    return _REPUBLISHED.match(text) is not None and line.has_link and _is_one_sentence(text)


def _is_one_sentence(text: str) -> bool:
    return next(sentence_ends(text), len(text)) == len(text)


def _speaks_of_itself(line: Line) -> bool:
    return _ABOUT_THE_POST.search(line.text) is not None


def warns(line: Line) -> bool:
    return _WARNING.search(line.text) is not None


def leads_in(line: Line) -> bool:
    """A sentence that leads into a list needs it."""
    return line.ends_in_colon and line.words > _LONGEST_LABEL


def contents(lines: Sequence[Line], page: str) -> Iterator[Line]:
    """A list of the post's own sections."""
    before = None
    for is_list, run in groupby(lines, lambda line: line.role is Role.ITEM):
        members = list(run)
        if not is_list:
            yield from filter(_announces_contents, members)
            yield from filter(_is_contents_code, members)
            before = members[-1]
        elif before and _announces_contents(before):
            yield from members
        elif not (before and leads_in(before)):
            within = [item for item in members if _leads_within(item, page)]
            yield from within
            if len(within) > 2 * len(members) / 3:
                yield from (item for item in members if not has_final_stop(item.text))
                yield from [before] if before and _is_bare_label(before) else ()


def _is_bare_label(line: Line) -> bool:
    return line.role is Role.PROSE and line.words <= _LONGEST_NAME and not has_final_stop(line.text)


def _announces_contents(line: Line) -> bool:
    return len(line.text) < 60 and _CONTENTS.fullmatch(line.text) is not None


def _is_contents_code(line: Line) -> bool:
    """Markdown's request for a table of contents, which the feed has left as typed."""
    return line.text.strip() in _CONTENTS_CODES and not line.runs[0].element.within(("code", "pre"))


def _leads_within(item: Line, page: str) -> bool:
    link = link_around(item.runs[-1])
    address, _, fragment = link.attrs["href"].partition("#") if link else ("", "", "")
    if not fragment or _MARKER.fullmatch(item.runs[-1].text):
        return False
    return not address or (item.is_all_links and same_page(resolve(address, page), page))
