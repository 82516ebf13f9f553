"""Which entries a reader may already hold in full. It would overwrite them with their excerpts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime, time, timedelta
from typing import NamedTuple

from feedtrim.feeds.ledger import Ledger, mark
from feedtrim.feeds.model import Entry

# Keys in the job's `first_seen`.
_CUT_FROM = "cut_from"
_PASSED = "passed"
_WHOLE = "whole:"
_DAY = timedelta(days=1)


class Held(NamedTuple):
    marks: list[tuple[str, ...]]  # for each entry in turn; none for one that may be cut
    first_seen: dict[str, float]  # for the job to hand back
    cut_from: int | None  # once a run has seen what the feed held at the time


def held_by_readers(
    entries: Sequence[Entry],
    cut_from: datetime,
    now: float,
    first_seen: Mapping[str, float] | None,
    ledger: Ledger,
) -> Held:
    """An entry that is once whole stays so, even if it leaves the feed or its date is moved."""
    moment = int(cut_from.timestamp())
    stored = first_seen or {}
    known: set[str] = set()
    if stored.get(_CUT_FROM) == moment:
        known |= {key.removeprefix(_WHOLE) for key in stored if key.startswith(_WHOLE)}
    if ledger.cut_from == moment:
        known.update(ledger.whole)
    is_first_look = moment not in (stored.get(_CUT_FROM), ledger.cut_from)
    # What the first look finds soon after the switch was there before it, even if dated ahead.
    is_the_switch = first_seen is not None and now < moment + _DAY.total_seconds()

    # Once a run has seen the time pass, a clock that says otherwise is slow.
    has_passed = now >= moment or stored.get(_PASSED) == moment

    def is_held(entry: Entry) -> bool:
        dates = [date.when for date in (entry.published, entry.updated) if date and date.when]
        if first_seen is not None and not has_passed:
            return True
        if not is_first_look:
            return any(_latest_meant_by(date) < cut_from for date in dates)
        return (
            not dates or min(dates) < cut_from or (is_the_switch and min(dates).timestamp() > now)
        )

    marks = [
        own if not known.isdisjoint(own) or is_held(entry) else ()
        for entry, own in zip(entries, _marks(entries), strict=True)
    ]
    if is_first_look and not entries:  # a feed can be empty by a passing fault
        return Held(marks, {}, None)
    record = dict.fromkeys((_WHOLE + key for key in sorted(known.union(*marks))), float(moment))
    record |= dict.fromkeys((_CUT_FROM, _PASSED) if has_passed else (_CUT_FROM,), moment)
    return Held(marks, record, moment)


def _latest_meant_by(date: datetime) -> datetime:
    """Site generators write a post's day as midnight, hours before it was published."""
    return date + _DAY if date.time() == time() else date


def _marks(entries: Sequence[Entry]) -> list[tuple[str, ...]]:
    """Each thing that a reader may know the entry by. Never its date, which can be moved."""
    uses = Counter(entry.link for entry in entries)
    marks = []
    for entry in entries:
        names = [entry.id or f"{entry.link}\n{entry.title or entry.content or entry.summary}"]
        if not entry.id and entry.link and uses[entry.link] == 1:
            names.append(entry.link)
        marks.append(tuple(mark(name.strip()) for name in names))
    return marks
