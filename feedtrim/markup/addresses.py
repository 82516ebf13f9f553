"""Lines that are little more than a bare address, as under a video or an episode."""

from collections.abc import Iterator, Sequence

from feedtrim.markup.labels import is_rule, leads_in
from feedtrim.markup.lines import Line, Role
from feedtrim.text import lazy_re

_NAMED = lazy_re(r"(?:^|[:：])\s*https?://")
_LONGEST_LABEL = 8  # words
_LONGEST_ADDRESS_LINE = 18
_LONGEST_PLUG = 35


def address_lists(lines: Sequence[Line]) -> Iterator[Line]:
    """Bare addresses with a word or two each: three in a row, or fewer at an edge."""
    run: list[Line] = []
    for position, line in enumerate([*lines, None]):
        if line and (is_address(line) or _is_label(line)):
            run.append(line)
            continue
        addresses = [index for index, member in enumerate(run) if is_address(member)]
        is_first = len(run) == position
        if not is_first and leads_in(lines[position - len(run) - 1]):
            addresses = []
        # Under a video a lone first address is a plug. On a blog it is what the post is about.
        is_plug = is_first and line and _are_plugs([run[i] for i in addresses], lines)
        is_plug = is_plug and not _cites(run, lines)
        if len(addresses) > (0 if is_plug else 2 if line else 1):
            first = addresses[0]
            # A line that is all address is named by the one before it.
            if first and run[first].words == 1:
                name = run[first - 1]
                first -= not name.ends_block or name.words <= _LONGEST_LABEL / 2
            while first and (run[first - 1].ends_in_colon or is_rule(run[first - 1])):
                first -= 1
            yield from run[first : addresses[-1] + 1 if line else None]
        run = []


def plugs(lines: Sequence[Line]) -> list[Line]:
    """Where line after line ends in a bare address, as under a video, none of them is the post."""
    found = [line for line in lines if is_address(line, _LONGEST_PLUG)]
    are_plugs = len(found) > 2 and _are_plugs(found, lines)
    if not are_plugs:
        return []
    among_items = {
        line
        for before, line, after in zip(lines, lines[1:], lines[2:], strict=False)
        if is_plain_item(before) and is_plain_item(after)
    }
    return [line for line in found if line.words > _LONGEST_LABEL and line not in among_items]


def is_plain_item(line: Line) -> bool:
    """An item of a list, with no bare address in it."""
    return line.role is Role.ITEM and "://" not in line.text


def _cites(first: Sequence[Line], lines: Sequence[Line]) -> bool:
    """The author speaks of what the post's only address leads to."""
    is_only = sum("://" in line.text for line in lines) == 1
    return is_only and any(line.text.startswith("I ") for line in first)


def _are_plugs(found: Sequence[Line], lines: Sequence[Line]) -> bool:
    """In a post with markup, an address that ends a sentence is a part of it."""
    is_plain_text = not any(line.holder or line.addresses for line in lines)
    return is_plain_text or all(_NAMED.search(x.text) and not x.addresses for x in found)


def is_address(line: Line, longest: int = _LONGEST_ADDRESS_LINE) -> bool:
    if line.words > longest or "://" not in line.text:
        return False
    if line.role in (Role.CODE, Role.CELL) or _is_listed(line):
        return False
    if line.text[-1] == "。":  # a sentence with no spaces would pass for one long address
        return False
    words = line.text.split()
    return "://" in words[0] or ("://" in words[-1] and words[-1][-1] != ".")


def _is_listed(line: Line) -> bool:
    """As a source or a step."""
    return line.role is Role.ITEM and (line.holder is not None or line.text.lstrip()[0].isdigit())


def _is_label(line: Line) -> bool:
    is_short = line.words <= _LONGEST_LABEL and line.text[-1] not in ".?。"
    return line.role is not Role.CODE and (
        is_short or (line.ends_in_colon and line.words <= _LONGEST_ADDRESS_LINE)
    )
