"""What the job must know of its last output even if its state is lost, as a closing XML comment."""

import re
from hashlib import sha256
from typing import NamedTuple

from feedtrim.text import lazy_re

_COMMENT = lazy_re(rb"<!-- feedtrim cut_from=(-?\d*) whole=([\w,]*) sources=([\w,]*) -->\s*")


class Ledger(NamedTuple):
    cut_from: int | None = None
    whole: tuple[str, ...] = ()  # marks of the entries that `cut_from` kept whole
    sources: tuple[str, ...] = ()  # in a merge, for each entry in turn, its source's mark

    @classmethod
    def of(cls, output: bytes) -> "Ledger":
        if not (found := _COMMENT.fullmatch(output, max(0, output.rfind(b"<!--")))):
            return cls()
        whole, sources = (tuple(re.findall(r"\w+", found[n].decode())) for n in (2, 3))
        return cls(int(found[1]) if found[1].strip(b"-") else None, whole, sources)

    def comment(self) -> bytes:
        if self == Ledger():
            return b""
        cut_from = "" if self.cut_from is None else self.cut_from
        whole, sources = ",".join(self.whole), ",".join(self.sources)
        return f"<!-- feedtrim cut_from={cut_from} whole={whole} sources={sources} -->\n".encode()


def mark(text: str, length: int = 12) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:length]
