"""What comes back from a source, be it a web address, a file or a pipe."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, BinaryIO, NamedTuple
from urllib.parse import urlsplit

from feedtrim.config.options import FetchOptions
from feedtrim.errors import FeedError
from feedtrim.feeds.privacy import without_login_or_query
from feedtrim.text import is_web_address

if TYPE_CHECKING:
    from feedtrim.fetch.transport import Connections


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


def is_local(source: str) -> bool:
    return not is_web_address(source)


def describe_source(source: str) -> str:
    """Enough to tell it from others, and nothing that could be a secret."""
    if is_local(source):
        return "stdin" if source == "-" else without_login_or_query(source)
    return urlsplit(source).hostname or ""


def about(source: str, problem: str) -> str:
    name = describe_source(source)
    return problem if f" {name} " in problem else f"{name}: {problem}"


def fetch(
    source: str,
    options: FetchOptions,
    validators: Mapping[str, str] = {},
    connections: "Connections | None" = None,
) -> Download:
    if not is_local(source):
        from feedtrim.fetch.http import download

        return download(source, options, validators, connections)
    try:
        with open(source, "rb") as file:
            return read_stream(file, options)
    except OSError as error:
        raise FeedError(
            f"cannot read {describe_source(source)} ({error.strerror}); check the path, "
            "or start a web address with https://"
        ) from None


def read_stream(stream: BinaryIO, options: FetchOptions) -> Download:
    return Download(read_limited(iter(lambda: stream.read(1 << 20), b""), options.max_size))


def read_limited(chunks: Iterable[bytes], max_size: int) -> bytes:
    kept, size = [], 0
    for chunk in chunks:
        if (size := size + len(chunk)) > max_size:
            raise FeedError(f"the feed is over {max_size:,} bytes; raise max_size if that is right")
        kept.append(chunk)
    return b"".join(kept)
