"""What comes back from a source, be it a web address, a file or a pipe."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from feedtrim.errors import FeedError

# Takes a body piece by piece. What it returns becomes `Download.body`.
Keep = Callable[[Iterator[bytes]], bytes]


class Validators(NamedTuple):
    headers: Mapping[str, str] = {}  # they ask for changes since an earlier download
    issuer: str = ""  # a digest of the address that gave them, if a redirect led there


NO_VALIDATORS = Validators()


class Download(NamedTuple):
    body: bytes | None  # None if the server said that nothing changed
    content_type: str | None = None
    url: str | None = None  # after redirects
    validators: Validators = NO_VALIDATORS
    moved_to: str | None = None
    link: str = ""  # the Link header
    lifetime: float | None = None  # how many seconds the server says that it stays fresh
    surely_whole: bool = True  # not so if only the connection's end marked the body's
    via: tuple[str, ...] = ()  # each address that a redirect named


class StatusError(FeedError):
    def __init__(self, message: str, status: int, gone: bool, retry_after: float | None) -> None:
        super().__init__(message)
        self.status = status
        self.gone = gone
        self.retry_after = retry_after


class TimedOut(FeedError):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"timed out after {seconds:g} s; raise timeout if the site is only slow")


def limited(chunks: Iterable[bytes], max_size: int) -> Iterator[bytes]:
    size = 0
    for chunk in chunks:
        if (size := size + len(chunk)) > max_size:
            raise FeedError(f"the feed is over {max_size:,} bytes; raise max_size if that is right")
        yield chunk
