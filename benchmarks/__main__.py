import argparse
import compileall
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import nh3
import psutil
from django.utils.text import Truncator

import feedtrim
from benchmarks.feeds import make_feed
from benchmarks.scene import scene
from feedtrim import FeedError, excerpt, trim_feed
from feedtrim.feeds.read import read

FEEDTRIM = [str(Path(sys.executable).with_name("feedtrim"))]
BASELINES = [sys.executable, "-P", "-Wignore", str(Path(__file__).with_name("baselines.py"))]


def seconds(work, *arguments, **options):
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def timed(command, **options):
    return seconds(subprocess.run, command, check=True, stdout=subprocess.DEVNULL, **options)


def prepare(scratch, urls):
    folder = Path(tempfile.mkdtemp(dir=scratch))
    (folder / "urls.txt").write_text("\n".join(urls))
    tables = (f'[feeds.f{number}]\nurl = "{url}"\n' for number, url in enumerate(urls))
    (folder / "config.toml").write_text('state_dir = "state"\n' + "".join(tables))
    return folder


def job(bodies, scratch, options):
    names = ["feedtrim", "threaded", "expert", "floor"] + ["plain"] * options.plain
    times = {name: ([], []) for name in names}
    written = {}
    with scene(bodies, scratch) as sites:
        environment = os.environ | {"REQUESTS_CA_BUNDLE": str(sites.bundle)}
        for repeat in range(options.repeats):
            for name in names[: 4 if repeat else None]:
                folder = prepare(scratch, sites.urls(300))
                command = FEEDTRIM if name == "feedtrim" else [*BASELINES, name]
                for hour in (0,) if name == "plain" else (0, 1):
                    sites.hour.value = hour
                    times[name][hour].append(timed(command, cwd=folder, env=environment))
                written[name] = len(os.listdir(folder / "public"))
    ours = [median(runs) for runs in times["feedtrim"]]
    print("300 feeds: first run, hourly run (and each as a multiple of feedtrim's), files written")
    for name, both in times.items():
        cells = (
            f"{median(runs):6.2f} s ({median(runs) / own:5.2f}x)" if runs else " " * 17
            for runs, own in zip(both, ours, strict=True)
        )
        print(f"  {name:10}", *cells, written[name], sep="  ")


def excerpts(bodies, scratch, options):
    entries = (entry for body in bodies for entry in read(body).entries)
    bodies = [html for entry in entries if (html := entry.content or entry.summary)]
    time_excerpts("posts over 1,500 characters", [b for b in bodies if len(b) > 1500], options)
    time_excerpts("entries of any length", bodies, options)


def time_excerpts(kind, posts, options):
    rivals = {
        "Truncator 55 words + nh3": lambda html: nh3.clean(
            Truncator(html).words(55, html=True, truncate="…")
        ),
        "words=55": lambda html: excerpt(html, words=55),
        "chars=300": lambda html: excerpt(html, chars=300),
        "sentences=3": lambda html: excerpt(html, sentences=3),
        "paragraphs=2": lambda html: excerpt(html, paragraphs=2),
    }
    times = {name: [] for name in rivals}
    for _ in range(options.repeats):
        for name, cut in rivals.items():
            times[name].append(seconds(list, map(cut, posts)) / len(posts))
    print(f"excerpt() on {len(posts)} {kind} (and Truncator's time as a multiple of it)")
    rival = median(times["Truncator 55 words + nh3"])
    for name, runs in times.items():
        print(f"  {name:26}{median(runs) * 1e6:6.0f} µs ({rival / median(runs):.2f}x)")


def startup(bodies, scratch, options):
    folder, small = prepare(scratch, ["https://example.org/"]), make_feed(1, entries=10)
    commands = {
        "imports only": [sys.executable, "-c", "import feedparser, feedgen.feed, requests"],
        "trim": [*FEEDTRIM, "trim"],
        "--version": [*FEEDTRIM, "--version"],
        "check": [*FEEDTRIM, "check"],
    }
    times = {name: [] for name in commands}
    for _ in range(5 * options.repeats):
        for name, command in commands.items():
            times[name].append(timed(command, cwd=folder, input=small))
    print("Start-up (and as a multiple of the imports)")
    for name, runs in times.items():
        ratio = median(runs) / median(times["imports only"])
        print(f"  {name:14}{median(runs) * 1e3:5.0f} ms ({ratio:.2f}x)")


def growth(bodies, scratch, options):
    print("Growth")
    with scene(bodies, scratch) as sites:
        environment = os.environ | {"REQUESTS_CA_BUNDLE": str(sites.bundle)}
        for count in (300, 3000):
            folder, peak, start = prepare(scratch, sites.urls(count)), 0, time.perf_counter()
            process = psutil.Popen(FEEDTRIM, cwd=folder, env=environment)
            while process.poll() is None:
                with suppress(psutil.Error):
                    family = [process, *process.children()]
                    peak = max(peak, sum(member.memory_info().rss for member in family))
                time.sleep(0.1)
            if process.returncode:
                sys.exit("the job failed")
            print(f"  {count:6} feeds   {time.perf_counter() - start:6.2f} s, {peak / 1e6:.0f} MB")
    for count in (1000, 10_000):
        feed = make_feed(1, count)
        best = median(seconds(trim_feed, feed) for _ in range(options.repeats))
        print(f"  {count:6} entries {best:6.2f} s")


def real_feeds(folder):
    for path in sorted(folder.iterdir()):
        with suppress(FeedError):
            read(body := path.read_bytes())
            yield body


def main():
    parts = {part.__name__: part for part in (job, excerpts, startup, growth)}
    parser = argparse.ArgumentParser("scripts/bench")
    parser.add_argument("--feeds", type=Path, help="a folder of real feeds; default: made-up ones")
    parser.add_argument("--only", choices=parts, action="append", help="run just this part")
    parser.add_argument("--repeats", type=int, default=3, help="report the median of this many")
    parser.add_argument("--plain", action="store_true", help="also time the slow plain script")
    options = parser.parse_args()
    bodies = list(real_feeds(options.feeds) if options.feeds else map(make_feed, range(100)))
    compileall.compile_dir(Path(feedtrim.__file__).parent, quiet=1)  # as installing does
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.only or parts:
            parts[name](bodies, Path(scratch), options)


if __name__ == "__main__":
    main()
