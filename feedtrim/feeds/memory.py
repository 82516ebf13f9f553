"""What one run of the job keeps of a feed for the next.

The excerpts keep an entry's text steady while its neighbours change. The rest only saves time: what
feedparser read of each entry, and where in the last output each was written.
"""

import json
import zlib
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from itertools import accumulate, pairwise
from typing import Any

from feedtrim import __version__
from feedtrim.feeds.model import Category, Date, Details, Person

Row = Sequence[Any]


def digest(text: str, data: bytes = b"") -> str:
    hashed = sha256(text.encode(errors="surrogatepass") + b"\0")
    hashed.update(data)
    return hashed.hexdigest()[:24]


class Memory:
    """Whatever is damaged, out of date or from another version counts as forgotten."""

    def __init__(self, packed: bytes, last_output: bytes) -> None:
        size = int.from_bytes(packed[:4])
        self.excerpts = packed[4 : 4 + size]
        self.written: dict[str, bytes] = {}
        self._details: dict[str, Row] = {}
        self._next_details: dict[str, Row] = {}
        with suppress(zlib.error, ValueError):
            version, *rest = json.loads(zlib.decompress(packed[4 + size :]))
            if version == __version__:
                self._details, keys, sizes, ending_digest = rest
                # The job marks a file near its top, so places are counted from its end.
                ending = last_output[-sum(sizes) :]
                if digest("", ending) == ending_digest:
                    spans = pairwise(accumulate(sizes, initial=0))
                    self.written = {k: ending[a:b] for k, (a, b) in zip(keys, spans, strict=False)}

    def details(self, key: str) -> Details | None:
        if not (row := self._details.get(key)):
            return None
        self._next_details[key] = row
        title, published, updated, rights, authors, contributors, categories = row
        return Details(
            title,
            published and _date(*published),
            updated and _date(*updated),
            rights,
            tuple([Person(*person) for person in authors]),
            tuple([Person(*person) for person in contributors]),
            tuple(map(Category._make, categories)),
        )

    def keep_details(self, key: str, details: Details) -> None:
        if key not in self._next_details:
            title, published, updated, rights, authors, contributors, categories = details
            dates = (
                date and (date.text, date.when and date.when.isoformat(), date.valid_in)
                for date in (published, updated)
            )
            people = ([person[:3] for person in each] for each in (authors, contributors))
            self._next_details[key] = (title, *dates, rights, *people, categories)

    def packed(self, excerpts: bytes, keys: Sequence[str], ending: Sequence[bytes]) -> bytes:
        """The output ends with `ending`: the entry that each key stands for, then anything else."""
        sizes, ending_digest = list(map(len, ending)), digest("", b"".join(ending))
        rest = json.dumps([__version__, self._next_details, keys, sizes, ending_digest])
        return len(excerpts).to_bytes(4) + excerpts + zlib.compress(rest.encode(), 1)


def _date(text: str, when: str | None, valid_in: Any) -> Date:
    return Date(text, datetime.fromisoformat(when) if when else None, valid_in)
