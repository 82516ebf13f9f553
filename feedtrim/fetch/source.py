"""Fetch a source, be it a web address, a file or a pipe."""

from typing import TYPE_CHECKING, BinaryIO
from urllib.parse import urlsplit

from feedtrim.config.options import FetchOptions
from feedtrim.errors import FeedError
from feedtrim.fetch.download import NO_VALIDATORS, Download, Keep, Validators, limited
from feedtrim.text import is_web_address

if TYPE_CHECKING:
    from feedtrim.fetch.transport import Session


def is_local(source: str) -> bool:
    return not is_web_address(source)


def describe_source(source: str) -> str:
    """Enough to tell it from others, and nothing that could be a secret."""
    if is_local(source):  # perhaps an address, with a login or query, typed without its scheme
        return "stdin" if source == "-" else source.partition("?")[0].rpartition("@")[2]
    return urlsplit(source).hostname or ""


def about(source: str, problem: str) -> str:
    name = describe_source(source)
    return problem if f" {name} " in problem else f"{name}: {problem}"


def fetch(
    source: str,
    options: FetchOptions,
    validators: Validators = NO_VALIDATORS,
    keep: Keep = b"".join,
    session: "Session | None" = None,
) -> Download:
    if not is_local(source):
        from feedtrim.fetch.http import download  # requests is slow to load

        return download(source, options, validators, keep, session)
    try:
        with open(source, "rb") as file:
            return read_stream(file, options, keep)
    except OSError as error:
        raise FeedError(
            f"cannot read {describe_source(source)} ({error.strerror}); check the path, "
            "or start a web address with https://"
        ) from None


def read_stream(stream: BinaryIO, options: FetchOptions, keep: Keep = b"".join) -> Download:
    return Download(keep(limited(iter(lambda: stream.read(1 << 18), b""), options.max_size)))
