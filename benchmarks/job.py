"""The whole job beside the scripts, against many slow sites."""

import os
import shutil
from collections import defaultdict

from benchmarks.programs import baseline, folder_for
from benchmarks.scene import scene
from benchmarks.timing import Cost, cost, peak_megabytes

FEEDS = 300
RUNS = ("first", "hourly")


def against_scripts(feeds, options):
    close = options.versions | {name: baseline(name) for name in ("expert", "floor")}
    slow = {name: baseline(name) for name in ["threaded"] + ["plain"] * options.plain}
    costs, requests, written = defaultdict(list), {}, {}
    with scene(feeds.bodies, options.scratch) as sites:
        for programs in [close | slow] + [close] * (options.repeats - 1):
            for name, command in programs.items():
                folder = folder_for(sites.urls(FEEDS), options.scratch)
                for hour, run in enumerate(RUNS[:1] if name == "plain" else RUNS):
                    sites.begin(hour)
                    costs[name, run].append(cost(command, cwd=folder, env=sites.environment))
                    requests[name, run] = sites.requests
                written[name] = len(os.listdir(folder / "public"))
                shutil.rmtree(folder)
    print(f"The job, {FEEDS} feeds from {feeds} (and each cost as a multiple of feedtrim's)")
    for run in RUNS:
        ours = Cost.typical(costs["feedtrim", run])
        for name in close | slow:
            if (name, run) in costs:
                wall, cpu = Cost.typical(costs[name, run])
                print(
                    f"  {run:7}{name:10}{wall:6.2f} s ({wall / ours.wall:5.2f}x)"
                    f"  CPU {cpu:6.2f} s ({cpu / ours.cpu:5.2f}x)"
                    f"  {requests[name, run]} requests, {written[name]} files"
                )


def memory(feeds, options):
    print(f"Peak memory, workers included, on {feeds}")
    programs = {(FEEDS, name): command for name, command in options.versions.items()}
    programs[FEEDS, "expert"] = baseline("expert")
    programs[5 * FEEDS, "feedtrim"] = options.versions["feedtrim"]
    with scene(feeds.bodies, options.scratch) as sites:
        for (count, name), command in programs.items():
            folder, peaks = folder_for(sites.urls(count), options.scratch), []
            for hour, run in enumerate(RUNS):
                sites.begin(hour)
                peak = peak_megabytes(command, cwd=folder, env=sites.environment)
                peaks.append(f"{run} {peak:4.0f} MB")
            print(f"  {count:5} feeds  {name:10}", *peaks, sep="  ")
