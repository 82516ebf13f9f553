"""Write the entries that have changed, and take the others from the last output."""

from collections.abc import Sequence
from typing import NamedTuple

from feedtrim.config.options import FeedOptions
from feedtrim.feeds.dates import as_rfc_3339
from feedtrim.feeds.excerpts import EntryExcerpt
from feedtrim.feeds.memory import Memory, digest
from feedtrim.feeds.model import Entry
from feedtrim.feeds.own_address import OwnAddresses
from feedtrim.feeds.shorten import with_side_fields_cut
from feedtrim.feeds.write import Writer, Written


class Chosen(NamedTuple):
    entry: Entry  # as it is to be written, but for its side fields
    full: Entry
    cut: EntryExcerpt | None


def assemble(
    writer: Writer,
    entries: Sequence[Chosen],
    options: FeedOptions,
    own: OwnAddresses,
    memory: Memory | None,
) -> tuple[Written, list[str]]:
    """The document, and the key under which each entry's piece may be remembered."""
    context = digest(f"{writer.context}{options}{own}")
    keys = [_key(each, context) if each.entry.digest else "" for each in entries]
    known = [memory.written.get(key) if memory and key else None for key in keys]
    written = writer.write(
        with_side_fields_cut(entry, full, cut, options, own)
        if cut and not entry.is_whole
        else entry
        for (entry, full, cut), piece in zip(entries, known, strict=True)
        if not piece
    )
    fresh = iter(written.entries)
    return written._replace(entries=[piece or next(fresh) for piece in known]), keys


def _key(chosen: Chosen, context: str) -> str:
    """Besides its digest, all that an entry may get from its feed, its neighbours or the past."""
    entry, _, cut = chosen
    facts = (
        (entry.id, entry.is_whole, entry.original is None, entry.language),
        (as_rfc_3339(entry.updated), entry.source and entry.source[:2]),
        [author[:3] for author in entry.authors],
        cut and cut[1:],
    )
    return digest(f"{context}{entry.digest}{facts}{cut and cut.html}")
