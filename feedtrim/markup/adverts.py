"""Lines that sell or plead, known by a label or by their wording."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from feedtrim.markup.lines import Line, Role, is_set_in
from feedtrim.markup.sentences import sentence_ends
from feedtrim.markup.stack import Element
from feedtrim.markup.tags import ITALIC, names
from feedtrim.text import lazy_re

_AD = (
    r"sponsor(?:ed|e[ns]|s)?(?: content| post| link| message)?|advert(?:isement)?|ad|"
    r"anzeige|werbung|publicit[éà]|publicidade?|реклама|"
    r"[广広廣]告|광고|スポンサー(?:ド)?リンク"
)
_ADVERT = lazy_re(
    rf"\W*(?:(?:{_AD})\s?(?:[:：|\])】]|\W*$)|ads by |本期节目由.{{2,40}}赞助|"
    r"(?:(?:this|today.s) (?:[\w'’]+ )?"
    r"(?:episode|issue|edition|newsletter|post|video|show|podcast|week)"
    r"\b[^.!?]{0,60}? (?:is|was) |the (?:show|podcast) is )?"
    r"(?:sponsored by|brought to you by|(?:a )?(?:word|message) from our sponsor))",
    re.IGNORECASE,
)
_ADVERT_AFTER = lazy_re(rf"[(\[](?:{_AD})[)\]]$", re.IGNORECASE)
_APPEAL = lazy_re(
    r"\W*(?:related|see also|also (?:read|see)|read (?:also|more|next)|leia (?:mais|também)|"
    r"lee también|(?:à )?lire aussi|lesen sie auch|leggi anche)\s?:|"
    r"(?:.*?(?:[.!?:] |please )|\W*)(?:subscribe|sign up|donate|"
    r"support (?:us|me|our|the show))\b|"
    r"\W*(?:and |you can )?(?:follow|find) [^.!?]{0,40}\bon "
    r"(?:twitter|instagram|facebook|mastodon|bluesky|linkedin|youtube|tiktok|x)\b|"
    r"\W*follow (?:us|me)\b"
)
_PLEA = lazy_re(
    r"\b(?:(?:click|hit|forget to|sure to) subscribe|(?:give|leave) us a (?:rating|review)|"
    r"please consider (?:sharing|subscribing))\b"
)
_SPONSORED = ("sponsored by", "brought to you by", "presented by")
_OFFER_CODE = lazy_re(
    r"(?:[Pp]romo|[Dd]iscount|[Uu]se|using|with (?:my|our)|off\b.{0,60}) code\W+[A-Z\d]{4,}\b"
)
_SPEAKER = lazy_re(r"\s*[A-Z]{1,3}: ")
# As of a bill, which has a sponsor too.
_WHO_SPONSORED_IT = lazy_re(
    r"Sponsored by [^,.]+, the \w+ (?:would|will|was|is|has)\b|Sponsors?:(?: [A-Z][\w.,'’-]*){2,5}$"
)
_OFFERS = ("% off ", "free trial")
_PLUGS = (
    "click here to join",
    "our sponsors",
    "patreon.com/",
    "become a member",
    "your free trial",
    "reader-supported publication",
    "промокод",
)
_BOXES = names("aside div section table")
_MOST_IN_A_BOX = 4  # lines
_MOST_SPONSORS = 8
_SHORTEST_PIECE = 35  # characters; "Like this?" only leads up to an appeal
_LONGEST_ADVERT = 200  # words
_LONGEST_APPEAL = 35
_LONGEST_PLEA = 20
_LONGEST_LABELLED = 90
_LONGEST_LABEL = 8


def adverts(lines: Sequence[Line]) -> Iterator[Line]:
    """A labelled line, and under a labelled heading its whole section."""
    section: list[Line] = []
    has_lead = False
    for position, line in enumerate(lines):
        if line.role is Role.HEADING:
            yield from section
            section = []
        if is_advert(line, could_be_lead=not has_lead) and not _is_spoken(lines, position):
            yield line
            yield from _boxed_with(lines, position) if line.words <= 2 else ()
            yield from _listed_under(lines, position)
            # An appeal that is set as a heading is all there. The post goes on under it.
            section = [line] if line.role is Role.HEADING and _is_labelled(line.text) else section
        elif section:
            section.append(line)
            if sum(member.words for member in section) > _LONGEST_ADVERT:
                yield section[1]  # no heading ends it, so the post must go on under this one
                section = []
        else:
            has_lead |= line.words >= _LONGEST_LABEL and line.role is not Role.CAPTION
    is_list = all(line.role is Role.ITEM for line in section[1:])
    yield from section if is_list else section[:2]


def _is_spoken(lines: Sequence[Line], position: int) -> bool:
    """In an interview, "AD:" is someone's initials."""
    near = lines[max(0, position - 2) : position + 3]
    speakers = {speaker[0] for line in near if (speaker := _SPEAKER.match(line.text))}
    return len(speakers) > 1 and _SPEAKER.match(lines[position].text) is not None


def _listed_under(lines: Sequence[Line], position: int) -> Iterator[Line]:
    """The sponsors that a label introduces, which would pass for the post without it."""
    label = lines[position]
    said = _ADVERT.match(label.text) if label.ends_in_colon else None
    if said and label.text[said.end() :].strip() in ("", ":"):
        rest = lines[position + 1 : position + 1 + _MOST_SPONSORS]
        listed = takewhile(lambda line: line.role is Role.ITEM and line.has_link, rest)
        yield from (line for line in listed if _list_of(line) is _list_of(rest[0]))


def _list_of(item: Line) -> Element | None:
    return item.holder and item.holder.parent


def _boxed_with(lines: Sequence[Line], position: int) -> Sequence[Line]:
    """The rest of a small box that opens with this line."""
    box = lines[position].runs[0].element.within(_BOXES)
    near = lines[max(0, position - 1) : position + _MOST_IN_A_BOX + 1]
    inside = [line for line in near if box in line.runs[0].element.lineage()]
    if inside[:1] != [lines[position]]:
        return ()
    if inside[-1] is not near[-1]:
        return inside
    # The text that is read so far may end in the box. Reading on will then show its size.
    is_small = len(inside) <= _MOST_IN_A_BOX and sum(x.words for x in inside) <= _LONGEST_LABELLED
    return inside if is_small and any(x.has_link for x in inside) else ()


def _is_labelled(text: str) -> bool:
    is_tagged = text[-1] in ")]" and _ADVERT_AFTER.search(text[-30:])
    return bool(is_tagged or _ADVERT.match(text, 0, 200))


def is_advert(line: Line, could_be_lead: bool = False) -> bool:
    """A post's lead may report an offer, or say its piece and then appeal for help."""
    text = line.text
    if line.words > _LONGEST_LABELLED or line.role is Role.CODE:
        return False
    if _is_labelled(text):
        return line.has_link or not _WHO_SPONSORED_IT.match(text)
    if line.words > _LONGEST_APPEAL or not line.has_link:
        return False
    small = text.lower()
    is_lead = could_be_lead and not ("://" in text or line.is_all_links or small.startswith("get "))
    ends = sentence_ends(text) if is_lead else ()
    opening = next((end for end in ends if end > _SHORTEST_PIECE), None)
    return bool(
        _APPEAL.match(small[:opening])
        or ("code" in text and _OFFER_CODE.search(text))
        or any(words in small for words in _PLUGS)
        or (any(words in small for words in _OFFERS) and not is_lead)
        or (any(words in small for words in _SPONSORED) and is_set_in(line, ITALIC))
    )


def is_plea(line: Line) -> bool:
    small = line.text.lower()
    if line.words <= _LONGEST_LABEL and _APPEAL.match(small):
        return True
    return line.words <= _LONGEST_PLEA and _PLEA.search(small) is not None
