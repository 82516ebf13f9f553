"""Where the default limit cuts, judged from the source and the published feed alone."""

from collections import Counter

import regex
from lxml import html as dom

from feedtrim import trim_feed
from feedtrim.feeds.neighbours import article_of
from feedtrim.feeds.read import read
from feedtrim.text import xml_safe

_LINK_TEXT = "benchmark-read-more"
_BLOCKS = (
    "address article aside blockquote br caption center dd details div dl dt figcaption figure "
    "footer h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table td th tr ul"
).split()
_HALF_WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")
_FIFTH_OF_A_WORD = regex.compile(r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
_NOT_A_LETTER = regex.compile(r"[\W_]+")
_SENTENCE_END = regex.compile(r"[\p{Sentence_Terminal}…][^\w,;:]*(?:\[\w{1,3}\]\s*)*$")
_FEW_WORDS = 10

CUT = "cut by the limit"
MID_SENTENCE = "  of those, end mid-sentence"
SAVE_LITTLE = f"  of those, save {_FEW_WORDS} words or fewer"
OWN_LINK = "only end at the publisher's own link"
NO_TEXT_LOST = "only drop a repeated title or pictures"


def count_cuts(feeds, options):
    counts, total = Counter(), 0
    for body in feeds.bodies:
        sources = read(body).entries
        published = read(trim_feed(body, read_more=_LINK_TEXT)).entries
        for source, excerpt in zip(sources, published, strict=True):
            counts.update(verdicts(source, excerpt))
            total += 1
    print(f"Excerpts of {total} entries from {feeds.name}")
    for label in (CUT, MID_SENTENCE, SAVE_LITTLE, OWN_LINK, NO_TEXT_LOST):
        share = counts[label] / max(1, counts[CUT] if label.startswith(" ") else total)
        print(f"  {label:42}{counts[label]:6} ({share:.1%})")


def verdicts(source, excerpt):
    post, shown = _lines(article_of(source)), _lines(article_of(excerpt))
    has_our_link = _LINK_TEXT in shown
    shown = [line for line in shown if line != _LINK_TEXT]
    if not has_our_link:
        lost_its_end = post and shown and _letters(post[-1]) not in _letters(*shown)
        if lost_its_end and _ends_in_a_link(article_of(excerpt), shown[-1]):
            yield OWN_LINK
        return
    title, kept = _letters(source.title), _letters(*shown)
    if all(_letters(line).removeprefix(title) in kept for line in post):
        yield NO_TEXT_LOST
        return
    yield CUT
    # An excerpt may be of the author's summary, and a link in place of an embed is in neither.
    written = [_letters(line) for line in post + _lines(source.summary)]
    whole = "".join(written)
    shown = [line for line in shown if _letters(line) in whole]
    if shown and not _ends_well(shown[-1], written):
        yield MID_SENTENCE
    if _words(post) - _words(shown) <= _FEW_WORDS:
        yield SAVE_LITTLE


def _ends_well(last_line, source_lines):
    if any(line.endswith(_letters(last_line)) for line in source_lines):
        return True
    return bool(_SENTENCE_END.search(last_line.removesuffix("…")))


def _ends_in_a_link(html, last_line):
    links = dom.fragment_fromstring(html, create_parent=True).findall(".//a")
    return bool(links) and _letters(last_line).endswith(_letters(links[-1].text_content()))


def _lines(html):
    root = dom.document_fromstring(f"<div>{html}</div>")
    for element in list(root.iter("script", "style")):
        element.drop_tree()
    for element in root.iter(*_BLOCKS):
        element.text, element.tail = (
            xml_safe(f"\u2029{text or ''}") for text in (element.text, element.tail)
        )
    lines = regex.split(r"\u2029|\n\s*\n", root.text_content())
    return [line.strip() for line in lines if _letters(line)]


def _letters(*lines):
    return _NOT_A_LETTER.sub("", "".join(lines)).casefold()


def _words(lines):
    text, halves = _HALF_WORD.subn(" ", " ".join(lines))
    text, fifths = _FIFTH_OF_A_WORD.subn(" ", text)
    return halves / 2 + fifths / 5 + sum(1 for word in text.split() if _letters(word))
