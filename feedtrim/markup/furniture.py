"""The lines of a post that are no part of what it has to say."""

from collections.abc import Iterator, Sequence

from feedtrim.markup import labels
from feedtrim.markup.addresses import address_lists, is_address, plugs
from feedtrim.markup.adverts import adverts, is_advert, is_plea
from feedtrim.markup.descriptions import plug_paragraphs
from feedtrim.markup.habits import habits
from feedtrim.markup.lines import Line, Role
from feedtrim.markup.navigation import action_bars, site_links
from feedtrim.markup.post import Post
from feedtrim.markup.sentences import has_final_stop
from feedtrim.markup.tags import HEADINGS
from feedtrim.markup.titles import repeated_title

_MOST_SCRAPS = 3  # lines
_LONGEST_LABEL = 5  # words
_LEAST_CONTENT = 8  # words


def furniture(lines: Sequence[Line], post: Post, preface: Sequence[Line]) -> set[Line]:
    found = {
        *preface,
        *repeated_title(lines, post.title),
        *adverts(lines),
        *labels.contents(lines, post.page_url),
        *labels.stray_styles(lines),
    }
    found.update(action_bars(lines, post), site_links(lines, post))
    if len(post.neighbours) > 1:
        found.update(habits(lines, post))
    if any("://" in line.text for line in lines):
        found.update(address_lists(lines), plugs(lines))
        if post.describes_video:
            found.update([*plug_paragraphs(lines, found, post)])
    found.update(labels.preamble(lines, found))
    if found:
        found.update(_stranded(lines, found))
        found.update([*_past_the_sign_off(lines, found)])
        found.update([*_leading_into(lines, found)])
    found.update(left_with_nothing_under(lines, found))
    return found


def past_the_pictures(lines: Sequence[Line]) -> Sequence[Line]:
    """Where each picture has a line under it, the lines of those that are not shown."""
    captions = 0
    for position, line in enumerate(lines):
        if line.follows_lost_picture and captions > 1:
            rest = lines[position:]
            return rest if all(other.follows_lost_picture for other in rest) else ()
        captions += line.follows_picture and not is_advert(line)
    return ()


def leaves_content(lines: Sequence[Line], found: set[Line]) -> bool:
    kept = (line for line in lines if line not in found and line.role is not Role.CAPTION)
    return sum(line.words for line in kept) >= _LEAST_CONTENT


def left_with_nothing_under(lines: Sequence[Line], found: set[Line]) -> Iterator[Line]:
    heading, emptied = None, False
    for line in lines:
        if heading and line.role is Role.HEADING and (emptied or _is_sibling(heading, line)):
            yield heading
        if line in found:
            emptied = True
        else:
            is_heading = line.role is Role.HEADING or (line.words <= 4 and line.ends_in_colon)
            heading, emptied = line if is_heading else None, False
    if heading and emptied:
        yield heading


def _stranded(lines: Sequence[Line], found: set[Line]) -> Iterator[Line]:
    """Scraps between two stretches of furniture, once the post has had its say."""
    said = 0.0
    scraps: list[Line] | None = None
    for line in lines:
        if line in found:
            yield from scraps or ()
            scraps = [] if said >= _LEAST_CONTENT else None
        elif scraps is not None and (line.words < 2 * _LEAST_CONTENT and not is_statement(line)):
            scraps.append(line)
            scraps = scraps if len(scraps) <= _MOST_SCRAPS else None
        else:
            said, scraps = said + line.words, None


def _leading_into(lines: Sequence[Line], found: set[Line]) -> Iterator[Line]:
    """An address, a label, a rule or a plea that leads straight into furniture goes with it."""
    for before, line, following in zip(lines, lines[1:], lines[2:], strict=False):
        is_bare = line.words == 1 and is_address(line) and not _is_lead_in(before, found)
        names_it = line.ends_in_colon and line.words < 2 * _LEAST_CONTENT and is_address(following)
        if following in found and (is_bare or names_it or labels.is_rule(line) or is_plea(line)):
            yield line


def _is_lead_in(line: Line, found: set[Line]) -> bool:
    return line.ends_in_colon and line.words > _LONGEST_LABEL and line not in found


def is_statement(line: Line) -> bool:
    is_sentence = line.words >= _LEAST_CONTENT and has_final_stop(line.text)
    return is_sentence and "below" not in line.text and not line.has_link


def _past_the_sign_off(lines: Sequence[Line], found: set[Line]) -> Iterator[Line]:
    """Under a video or an episode, scraps follow a run of addresses, unless the post goes on."""
    said, addresses = 0.0, 0
    statements: list[Line] = []
    for line in lines:
        if line in found:
            addresses += "://" in line.text and said >= 2 * _LEAST_CONTENT
        elif addresses < 2 or (line.words >= 3 * _LEAST_CONTENT and "://" not in line.text):
            said, addresses, statements = said + line.words, 0, []
        elif is_statement(line):
            statements.append(line)
        else:
            yield line
    yield from statements


def _is_sibling(heading: Line, other: Line) -> bool:
    """Two short headings of one rank in a row: what stood under the first is not shown."""
    first, second = heading.holder, other.holder
    same_rank = first and second and first is not second and first.tag == second.tag in HEADINGS
    says_nothing = (
        heading.words <= _LONGEST_LABEL and not heading.has_link and ": " not in heading.text
    )
    return bool(same_rank) and says_nothing
