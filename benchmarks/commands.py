"""What each command costs from start to exit, with few feeds and with many."""

import shutil
import subprocess
import sys
import time
from collections import defaultdict
from http.client import HTTPConnection
from statistics import median
from urllib.parse import urlsplit

from benchmarks.feeds import make_feed
from benchmarks.programs import folder_for
from benchmarks.scene import scene
from benchmarks.timing import Cost, cost, peak_megabytes

SIZES = (30, 3000)
_IMPORTS = [sys.executable, "-c", "import feedparser, feedgen.feed, requests"]
_ARGUMENTS = {
    "--version": ["--version"],
    "check": ["check"],
    "run, one changed feed": ["run"],
    "run, no change": ["run"],
    "status": ["status"],
    "trim, ten entries": ["trim"],
}


def startup(feeds, options):
    small, costs, peaks = make_feed(1, entries=10), defaultdict(list), {}
    with scene([small], options.scratch, delay=0) as sites:
        common = {"env": sites.environment, "input": small}
        folders = {name: folder_for(sites.urls(1), options.scratch) for name in options.versions}
        for turn in range(-2, 5 * options.repeats):  # the first warms up, the second is for memory
            sites.begin(hour=turn % 2)
            costs["imports only", ""].append(cost(_IMPORTS))
            for label, arguments in _ARGUMENTS.items():
                for name, program in options.versions.items():
                    command = [*program, *arguments]
                    if turn < 0:
                        peaks[label, name] = peak_megabytes(command, cwd=folders[name], **common)
                    else:
                        costs[label, name].append(cost(command, cwd=folders[name], **common))
    print("Start-up, with one web feed that answers at once")
    for (label, name), runs in costs.items():
        wall, cpu = Cost.typical(runs)
        peak = f"{peaks[label, name]:4.0f} MB" if name else ""
        print(f"  {label:23}{name:10}{wall * 1e3:5.0f} ms  CPU {cpu * 1e3:4.0f} ms  {peak}")


def small_and_large(feeds, options):
    rows = defaultdict(list)
    for count in SIZES:
        for label, seconds in _every_command(count, options):
            rows[label].append(f"{seconds * 1e3:7.0f} ms")
    print(f"{'Commands, with this many local feeds':39}", *(f"{count:10,}" for count in SIZES))
    for label, cells in rows.items():
        print(f"  {label:37}", *cells)


def _every_command(count, options):
    """CPU time for a command, and wall time for a request."""
    program, source = options.versions["feedtrim"], options.scratch / "source.xml"
    source.write_bytes(make_feed(1, entries=2))
    settings = 'index = true\nbase_url = "https://example.org/feeds/"'
    folder = folder_for([str(source)] * count, options.scratch, settings)
    outline = '<outline text="Feed {0}" xmlUrl="https://example.org/{0}.xml"/>'
    outlines = "".join(map(outline.format, range(count)))
    (folder / "feeds.opml").write_text(f"<opml><body>{outlines}</body></opml>")

    def cpu(*arguments):
        # `switch` and `remove` keep their record of moves in the user's data folder.
        return cost(["env", f"XDG_DATA_HOME={folder}", *program, *arguments], cwd=folder).cpu

    yield "check", cpu("check")
    yield "first run, with pages", cpu("run")
    yield "run, no change", cpu("run")
    yield "run of one feed, and the index", cpu("run", "f0")
    yield "status", cpu("status")
    yield from _requests(program, folder)
    config = folder / "config.toml"
    yield "remove one", cpu("remove", "f0")
    yield "remove half", cpu("remove", *(f"f{number}" for number in range(1, count, 2)))
    config.write_text(f'state_dir = "state"\n{settings}\n')
    yield "import", cpu("import", "feeds.opml")
    yield "import again", cpu("import", "feeds.opml")
    shutil.rmtree(folder)
    with scene([source.read_bytes()], options.scratch, delay=0) as sites:
        folder = folder_for(sites.urls(count), options.scratch, settings)
        program = ["env", f"REQUESTS_CA_BUNDLE={sites.bundle}", *program]
        yield "switch manual --dry-run, web feeds", cpu("switch", "manual", "--dry-run")


def _requests(program, folder):
    command = [*program, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            connection = HTTPConnection(urlsplit(server.stdout.readline().split()[-1]).netloc)
            paths = {"a feed": "/f0.xml", "the index": "/", "a missing file": "/none.xml"}
            for label, path in paths.items():
                yield f"serve {label}", median(_wait_for(connection, path) for _ in range(3))
        finally:
            server.terminate()


def _wait_for(connection, path):
    start = time.perf_counter()
    connection.request("GET", path)
    connection.getresponse().read()
    return time.perf_counter() - start
