"""The limits that are exact: words, characters, sentences and paragraphs."""

import regex

from feedtrim.markup import tags
from feedtrim.markup.draft import Draft
from feedtrim.markup.plan import Plan, Reason
from feedtrim.markup.sentences import ends_sentence
from feedtrim.markup.units import Limit, has_text
from feedtrim.markup.walker import Walker
from feedtrim.text import lazy_regex

_LONGEST_UNSPLIT = 200
_UNSPLIT = tags.HEADINGS | {"math"}
_SPACES = lazy_regex(r"(?r)[\s\u200b\ufeff]*")
_LOOSE_ENDING = lazy_regex(r"(?r)(?:[\s\u200b,:;，、：；／،؛]|(?<=\s)[-–—/|·•(\[“«]|[「『（])*")


def plan_exact(walker: Walker, draft: Draft, limit: Limit, title: str) -> Plan:
    wanted = max(limit.usual_length, len(title) + 3)
    while True:
        more = walker.read(wanted)
        text = draft.text()
        end = limit.cut(text)
        stop = draft.first_stop
        if not more or stop or (end is not None and len(text) - end >= limit.lookahead):
            break
        wanted = len(text) + len(text) // 8 + 1
    if stop and (end is None or not has_text(text, end, stop.length)):
        reason = Reason.BREAK if stop is draft.author_break else Reason.MARKUP
        return cut_at(text, stop.length, reason)._replace(place=stop)
    if end is None:
        return Plan(Reason.WHOLE)
    return cut_at(text, _out_of_heading_or_formula(draft, text, end), Reason.LIMIT)


def cut_at(text: str, end: int, reason: Reason) -> Plan:
    """Loose punctuation before the cut goes, and an ellipsis follows an unfinished sentence."""
    text_follows = has_text(text, end)
    end = _back_over(_SPACES, text, end)
    if text_follows:
        end = before_loose_ending(text, end)
    return Plan(reason, end, text_follows and not ends_sentence(text, end), is_cut=True)


def before_loose_ending(text: str, end: int) -> int:
    return _back_over(_LOOSE_ENDING, text, end)


def _back_over(ending: regex.Pattern[str], text: str, end: int) -> int:
    if text[end - 1 : end].isalnum():
        return end
    match = ending.match(text, 0, end)
    return match.start() if match and match.start() else end


def _out_of_heading_or_formula(draft: Draft, text: str, end: int) -> int:
    """A heading with nothing under it and half a formula are both worse than a shorter excerpt."""
    while (last := draft.run_before(_back_over(_SPACES, text, end))) and (
        whole := last.element.within(_UNSPLIT)
    ):
        runs = draft.runs_between(end - 2 * _LONGEST_UNSPLIT, end + _LONGEST_UNSPLIT)
        runs = [run for run in runs if run.element.within(_UNSPLIT) is whole] or [last]
        start, finish = runs[0].offset, runs[-1].offset + len(runs[-1].text)
        complete_formula = whole.tag == "math" and not has_text(text, end, finish)
        can_back_up = 0 < end - start < _LONGEST_UNSPLIT and has_text(text, 0, start)
        if complete_formula or not can_back_up:
            break
        end = start
    return end
