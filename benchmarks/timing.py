"""What a function or a command costs. Rivals take turns, so that a busy spell hits them all."""

import os
import subprocess
import time
from contextlib import suppress
from resource import RUSAGE_CHILDREN, getrusage
from statistics import median
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    wall: float
    cpu: float  # user and system, with the command's own children

    @classmethod
    def typical(cls, costs):
        return cls(*map(median, zip(*costs, strict=True)))


def cpu_seconds(rivals, repeats):
    """The median for each function, by its name."""
    times = {name: [] for name in rivals}
    for _ in range(repeats):
        for name, work in rivals.items():
            start = time.process_time()
            work()
            times[name].append(time.process_time() - start)
    return {name: median(runs) for name, runs in times.items()}


def cost(command, **options):
    used, start = _childrens_cpu(), time.perf_counter()
    done = subprocess.run(command, capture_output=True, **options)
    if done.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{done.stderr.decode()}")
    return Cost(time.perf_counter() - start, _childrens_cpu() - used)


def peak_megabytes(command, input=b"", **options):
    """Of a command and its children. On Linux, a page that forks share is counted once."""
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
    process, peak = psutil.Popen(command, **streams, **options), 0
    os.write(process.stdin.fileno(), input)
    process.stdin.close()
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children()]
            peak = max(peak, sum(map(_bytes_used, family)))
        time.sleep(0.005)
    if process.returncode:
        raise SystemExit(f"{' '.join(command)} failed")
    return peak / 1e6


def _bytes_used(process):
    memory = process.memory_full_info()
    return getattr(memory, "pss", memory.rss)


def _childrens_cpu():
    usage = getrusage(RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
