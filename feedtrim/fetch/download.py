"""What comes back from a source, be it a web address, a file or a pipe."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from feedtrim.errors import FeedError


class Download(NamedTuple):
    body: bytes | None  # None if the server said that nothing changed
    content_type: str | None = None
    url: str | None = None  # after redirects
    validators: Mapping[str, str] = {}  # the headers that ask for changes since this download
    moved_to: str | None = None


class StatusError(FeedError):
    def __init__(self, message: str, gone: bool, retry_after: float | None) -> None:
        super().__init__(message)
        self.gone = gone
        self.retry_after = retry_after


def read_limited(chunks: Iterable[bytes], max_size: int) -> bytes:
    kept, size = [], 0
    for chunk in chunks:
        if (size := size + len(chunk)) > max_size:
            raise FeedError(f"the feed is over {max_size:,} bytes; raise max_size if that is right")
        kept.append(chunk)
    return b"".join(kept)
