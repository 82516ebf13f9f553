"""A `url` as people type it, to a web address or a file's path."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from feedtrim.config import values
from feedtrim.errors import OptionError


def web_spelling(url: str) -> str:
    """feed://host, feed:https://host and HTTP://host all mean a plain web address."""
    url = re.sub(r"(?i)^feed://", "http://", url)
    return re.sub(r"(?i)^(?:feed:)?(https?:)", lambda scheme: scheme[1].lower(), url)


def source_location(source: str, folder: Path) -> str:
    """A web address as it is, and a file's path joined to `folder`."""
    source = web_spelling(source)
    if source.startswith("file://"):
        source = unquote("/" + source.removeprefix("file://").partition("/")[2])
    if re.match(r"[a-zA-Z][\w+.-]*://|https?:", source) or not source.isprintable():
        if not values.can_be_requested(source):
            raise OptionError(
                "url must be a whole http:// or https:// address, or a file's path; "
                "write a / in a password as %2F"
            )
        return source
    return str(folder / os.path.expanduser(source))
