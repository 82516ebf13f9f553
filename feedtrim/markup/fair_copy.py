"""Writes a draft out: all of it, or what is on one side of a cut."""

from collections.abc import Iterable, Sequence
from html import escape

from feedtrim.markup.draft import Draft, Place, Run
from feedtrim.markup.stack import end_tags

Gaps = Sequence[tuple[int, int]]  # stretches of a draft's text


def text_without(draft: Draft, gaps: Gaps, end: int | None) -> str:
    text = draft.text()[:end]
    for start, stop in reversed(gaps):
        text = text[:start] + text[stop:]
    return text


def blank(draft: Draft, gaps: Gaps, pictures: Iterable[int]) -> None:
    """Takes out these pictures, and the text of each gap with the pictures among it."""
    blanked, previous = set(pictures), None
    for start, end in gaps:
        before = draft.run_before(start)
        if before and before.length > start:
            _shorten(draft, before, before.offset, start)
        if not (runs := draft.runs_between(start, end)):
            continue
        first = previous if previous and before is previous else runs[0]
        among = range(first.piece, runs[-1].piece)
        blanked.update(piece for piece in among if draft.pieces[piece].startswith("<img"))
        previous = runs[-1]
        if rest := previous.text[end - previous.offset :].lstrip():
            _shorten(draft, runs.pop(), previous.length - len(rest), previous.length)
        blanked.update(run.piece for run in runs)
    for piece, number in draft.signs:
        if 0 <= number < len(draft.runs) and draft.runs[number].piece in blanked:
            blanked.add(piece)
    for piece in blanked:
        draft.pieces[piece] = ""


def _shorten(draft: Draft, run: Run, start: int, end: int) -> None:
    run.offset, run.text = start, run.text[start - run.offset : end - run.offset]
    draft.pieces[run.piece] = escape(run.text, quote=False)


def whole(draft: Draft) -> str:
    return "".join(draft.pieces[: draft.last.pieces]) + end_tags(draft.last.element)


def until(draft: Draft, offset: int, ellipsis: str, place: Place | None) -> str:
    """The text up to `offset`, and the pictures up to `place` if one is given."""
    pieces = draft.pieces.copy()
    if run := draft.run_before(offset):
        if pieces[run.piece]:  # or it was blanked
            pieces[run.piece] = escape(run.text[: offset - run.offset] + ellipsis, quote=False)
        place = place or Place(run.piece + 1, offset, run.element)
    if not place:
        return ""
    for marker in draft.footnote_markers:
        pieces[marker.start : marker.stop] = [""] * len(marker)
    kept, closing = "".join(pieces[: place.pieces]), end_tags(place.element)
    if "</details>" in closing:  # or the reader would see neither the text nor the cut
        kept = "<details open>".join(kept.rsplit("<details>", closing.count("</details>")))
    return kept + closing


def after(draft: Draft, offset: int, place: Place | None) -> str:
    """What `until` leaves, inside the elements that were open at the cut."""
    run, rest = draft.run_before(offset), ""
    if run and not place:
        place = Place(run.piece + 1, offset, run.element)
        rest = escape(run.text[offset - run.offset :], quote=False)
    if not place:
        return whole(draft)
    enclosing = end_tags(place.element).split("</")[:0:-1]
    opening = "".join(f"<{name}" for name in enclosing)
    return opening + rest + "".join(draft.pieces[place.pieces :])
