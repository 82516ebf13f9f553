"""Where sentences end."""

from collections.abc import Iterator

import regex

from feedtrim.markup.tags import names
from feedtrim.text import lazy_regex

BLOCK_END = "\u2029"

_CLOSERS = r"""(?:[\p{Pe}\p{Pf}"'“‘«]|[ \xa0\u202f]»(?!\w))*+"""
# Full stops outside ASCII need no space after them, and abbreviate nothing.
_PLAIN_STOPS = r"[\p{Sentence_Terminal}--[.!?．]]"
_STOP = lazy_regex(
    rf"(?V1)(?P<mark>[.!?…．]++){_CLOSERS}(?:\[\d{{1,3}}\])*+(?=[\s\p{{Han}}]|$)"
    rf"""|{_PLAIN_STOPS}\p{{Sentence_Terminal}}*+[\p{{Pe}}\p{{Pf}}"]*+|{BLOCK_END}"""
    r"|[.!?…．]++(*SKIP)(*FAIL)"
)
_FINAL_STOP = lazy_regex(
    r"""(?r)[\p{Sentence_Terminal}…][\p{Pe}\p{Pf}\p{So}\p{M}\s"'“*_]{0,8}|\p{So}\p{M}?|[:;]-?[)DP]"""
)
_WORD_BEFORE = lazy_regex(r"(?r)[\w.]{1,20}")
_WORD_AFTER = lazy_regex(rf"[^\w{BLOCK_END}]{{0,20}}(\w*)")
_INITIALS = lazy_regex(r"(?:\p{L}{1,2}\.)*[\p{Lu}\p{Ll}]|Ph\.D")
# The number of an item, or one after a German article.
_ORDINAL = lazy_regex(
    rf"(?r)(?:(?:^|[{BLOCK_END}\n])\s{{0,9}}|\b(?i:im|zum|zur|vom|de[mnrs]|die|das) )\d{{1,3}}"
)
_SOMETHING = lazy_regex(r"[^\s\u200b]")

# These lead into what follows, whatever it is.
_LEAD_IN = names(
    "Mr Mrs Ms Mx Dr Prof Rev Fr Hon Gen Col Capt Lt Sgt Sen Rep Gov Pres Mt Ft Messrs Mme Mlle "
    "Adm Asst Atty Brig Cllr Cmdr Cpl Det Insp Maj Pvt Supt Drs Profs Sens Reps "
    "Sra Srta Hr mr mrs dr prof vs Vs v e.g E.g i.e I.e cf Cf viz approx Approx ca incl esp z.B "
    "bzw vgl ggf evtl d.h p.ex Mio Mrd Av Avda Dra dott dhr mevr tzw ул проф"
)
# These may end a sentence, if a capital follows.
_MAY_END = names(
    "etc al inc ltd co corp bros dept univ assn jr ave blvd rd no nos nr vol vols ch chap sec fig "
    "figs eq p pp ed eds est min max oz lb lbs sq tel ext a.m p.m usw jan feb mar apr jun jul aug "
    "sep sept oct nov dec mon tue tues wed thu thurs fri resp misc ref ft hr rs rp kr"
)
_AFTER_TIME = names(
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday ET PT EST EDT CST PST PDT GMT UTC"
)
_GERMAN_MONTHS = names(
    "Januar Februar März April Mai Juni Juli August September Oktober November Dezember"
)
# After "U.S." or "plan B.", only a word that often opens a sentence shows that one has ended.
_OPENERS = names(
    "A An And As At But For He Her Here His How However I If In It Its My Now On Our She So That "
    "The Their Then There These They This Those We What When Why You"
)


def sentence_ends(text: str) -> Iterator[int]:
    start = 0
    for stop in _STOP.finditer(text):
        if _SOMETHING.search(text, start, stop.end()) and _is_end(text, stop):
            start = stop.end()
            yield start


def has_final_stop(line: str) -> bool:
    """Whether a line ends as a sentence does: with a stop, or with an emoji in place of one."""
    return line[-1:] == "." or _FINAL_STOP.match(line) is not None


def breaks_off(text: str) -> bool:
    return text.rstrip().removesuffix("]").removesuffix(")").endswith(("…", "..."))


def ends_sentence(text: str, position: int) -> bool:
    """Whether a sentence's own punctuation ends at `position`."""
    if text[position - 1 : position].isalnum():
        return False
    for stop in _STOP.finditer(text, max(0, position - 8), position + 1):
        if stop.end() == position and stop[0] != BLOCK_END:
            return _is_end(text, stop) or stop["mark"] != "."
    return False


def _is_end(text: str, stop: regex.Match[str]) -> bool:
    mark = stop["mark"]
    after = _WORD_AFTER.match(text, stop.end())
    following = after[1] if after else ""
    if not mark or not following:
        return True
    if mark != "." or len(stop[0]) > 1:
        # "Stop!" he said. But: Really? iPhones do that.
        return not following.islower()
    before = _WORD_BEFORE.match(text, 0, stop.start())
    word = before[0] if before else ""
    if word in _LEAD_IN:
        return False
    if word.lower() in _MAY_END and word != "P":  # an initial, not a page
        is_aside = text.startswith(" (", stop.end())
        return following[0].isupper() and following not in _AFTER_TIME and not is_aside
    if word in ("St", "Sr") or _INITIALS.fullmatch(word):
        return following in _OPENERS and not text.startswith(".", after.end() if after else 0)
    if word.isdigit():
        return following not in _GERMAN_MONTHS and not _ORDINAL.match(text, 0, stop.start())
    return True
