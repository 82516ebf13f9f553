"""Serve what the job wrote, and nothing else."""

import ipaddress
import os
import re
import socket
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment
from wsgiref.util import application_uri

from waitress.server import create_server
from whitenoise import WhiteNoise

from feedtrim.errors import OptionError
from feedtrim.pages.index import INDEX, OPML, index_files
from feedtrim.pages.overview import Overview
from feedtrim.pages.render import render

# An editor's backup of a feed, or a file that is half written, bears the job's mark too.
_FILE_NAME = re.compile(r"[^/\\]+\.(?:xml|html|opml)")
_HTML, _TEXT, _XML = "text/html; charset=utf-8", "text/plain; charset=utf-8", "application/xml"


class Site(NamedTuple):
    folder: Path
    is_written: Callable[[Path], bool]
    # How things stand now, given the address of the folder. None before the job's first run.
    overview: Callable[[str], Overview | None]
    runs_the_job: bool


class _Reply(NamedTuple):
    status: str
    media_type: str
    body: bytes


_NOT_FOUND = _Reply("404 Not Found", _TEXT, b"Not found\n")


def application(site: Site) -> WSGIApplication:
    files: WSGIApplication = WhiteNoise(
        partial(_send, _NOT_FOUND),
        root=os.path.realpath(site.folder),
        autorefresh=True,  # the job adds and replaces files while we run
        max_age=0,
        allow_all_origins=False,
        mimetypes=dict.fromkeys((".xml", ".opml"), _XML),
        add_headers_function=_add_headers,
    )

    def respond(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ["PATH_INFO"].encode("latin-1").decode(errors="replace")
        name = path.removeprefix("/") or INDEX
        if reply := _made_now(site, name, application_uri(environ)):
            return _send(reply, environ, start_response)
        environ["PATH_INFO"] = f"/{name}".encode().decode("latin-1")
        # Or WhiteNoise would send a NAME.xml.gz that it found, whoever wrote it.
        environ["HTTP_ACCEPT_ENCODING"] = "identity"
        return files(environ, start_response)

    return respond


def _made_now(site: Site, name: str, root: str) -> _Reply | None:
    """None if the file of that name is the answer."""
    if not (_FILE_NAME.fullmatch(name) and name.isprintable()):
        return _NOT_FOUND
    if not site.is_written(site.folder / name):
        return _missing(site, name, root)
    # Unlike the files, we know the address that was asked for, and whether the job is overdue.
    if name in (INDEX, OPML) and (overview := site.overview(root)):
        return _Reply("200 OK", _HTML if name == INDEX else _XML, index_files(overview)[name])
    return None


def _missing(site: Site, name: str, root: str) -> _Reply:
    if _awaits_first_run(site, root):
        title, advice = (
            ("The first run is under way", "Each feed appears here as soon as it is trimmed.")
            if site.runs_the_job
            else (
                "The job has not run yet",
                "Run `feedtrim` to write the feeds, or serve with `--every 30m` to have that done.",
            )
        )
        page = render("notice.html", title=title, advice=advice, waiting=True)
        return _Reply("503 Service Unavailable", _HTML, page.encode())
    if name == INDEX:
        advice = "Each feed is at `/NAME.xml`. For a list, set `index = true` and run the job."
        page = render("notice.html", title="There is no index", advice=advice, waiting=False)
        return _Reply("404 Not Found", _HTML, page.encode())
    return _NOT_FOUND


def _awaits_first_run(site: Site, root: str) -> bool:
    """A job that runs as another user keeps its state out of our sight, but not its feeds."""
    runs_elsewhere = not site.runs_the_job and any(map(site.is_written, site.folder.glob("*.xml")))
    return not runs_elsewhere and not site.overview(root)


def _send(reply: _Reply, environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
    headers = {
        "Content-Type": reply.media_type,
        "Content-Length": str(len(reply.body)),
        "Cache-Control": "no-cache",
        "X-Content-Type-Options": "nosniff",
    }
    start_response(reply.status, list(headers.items()))
    return [] if environ["REQUEST_METHOD"] == "HEAD" else [reply.body]


def _add_headers(headers: Any, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"
    # WhiteNoise's own has whole seconds, and would miss a quick second change of the same size.
    status = os.stat(path)
    headers["ETag"] = f'"{status.st_mtime_ns:x}-{status.st_size:x}"'


def listen(app: WSGIApplication, host: str, port: int) -> Any:
    try:
        return create_server(app, host=host, port=port, ident="feedtrim")
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else "no such address"
        raise OptionError(
            f"cannot listen on {host} port {port} ({cause}); try another --host or --port"
        ) from None


def local_port(url: str, own_host: str) -> int | None:
    """The port that the address names, if it is on this machine."""
    parts = urlsplit(url)
    host = parts.hostname or ""
    try:
        address = ipaddress.ip_address(host)
        is_local = address.is_loopback or address.is_unspecified
    except ValueError:
        is_local = host in ("localhost", socket.gethostname().lower())
    if is_local or host == own_host.lower():
        return parts.port or (443 if parts.scheme == "https" else 80)
    return None
