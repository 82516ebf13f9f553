"""Serve the output folder, and nothing else."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from waitress.server import create_server
from whitenoise import WhiteNoise

from feedtrim.errors import OptionError

_TYPES = dict.fromkeys((".xml", ".opml"), "application/xml")


def application(folder: Path, private: Iterable[Path] = ()) -> WSGIApplication:
    hidden = {os.path.realpath(path) for path in private}
    root = os.path.realpath(folder)
    files: WSGIApplication = WhiteNoise(
        _not_found,
        root=root,
        autorefresh=True,  # the job adds and replaces files while we run
        index_file=True,
        max_age=0,
        allow_all_origins=False,
        mimetypes=_TYPES,
        add_headers_function=_add_headers,
    )

    def guarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ["PATH_INFO"].encode("latin-1").decode(errors="replace")
        if "/." in path or not path.isprintable() or max(map(len, path.encode().split(b"/"))) > 255:
            return _not_found(environ, start_response)
        target = os.path.realpath(root + path + ("index.html" if path.endswith("/") else ""))
        if target in hidden or not Path(target).is_relative_to(root):
            return _not_found(environ, start_response)
        return files(environ, start_response)

    return guarded


def listen(app: WSGIApplication, host: str, port: int) -> Any:
    try:
        return create_server(app, host=host, port=port, ident="feedtrim")
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else "no such address"
        raise OptionError(
            f"cannot listen on {host} port {port} ({cause}); try another --host or --port"
        ) from None


def _add_headers(headers: Any, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"
    # WhiteNoise's own has whole seconds, and would miss a quick second change of the same size.
    status = os.stat(path)
    headers["ETag"] = f'"{status.st_mtime_ns:x}-{status.st_size:x}"'


def _not_found(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    start_response("404 Not Found", [("Content-Type", "text/plain")])
    return [b"Not found\n"]
