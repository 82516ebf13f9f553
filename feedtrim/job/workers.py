"""Processes that trim feeds. In a shared pool one death would fail every feed in flight."""

import gc
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue

from feedtrim.job.task import Product, Task

_MOST_WORKERS = 4  # each takes about 45 MB
_DIED = "the process that was trimming it died; check the machine's memory"


class Workers:
    def __init__(self) -> None:
        self._tasks: SimpleQueue[tuple[Task, Callable[[Product], None]] | None] = SimpleQueue()
        self._processes: list[subprocess.Popen[bytes]] = []
        self._threads: list[threading.Thread] = []

    @property
    def started(self) -> bool:
        return bool(self._threads)

    def grow_to(self, count: int) -> None:
        while len(self._threads) < min(count, cores(), _MOST_WORKERS):
            self._threads.append(thread := threading.Thread(target=self._tend, daemon=True))
            thread.start()

    def submit(self, task: Task, done: Callable[[Product], None]) -> None:
        self._tasks.put((task, done))

    def stop(self) -> None:
        for _ in self._threads:
            self._tasks.put(None)
        for process in self._processes:
            process.kill()  # a worker writes no files
        for process in self._processes:
            process.wait()

    def _tend(self) -> None:
        process = self._spawn()
        while job := self._tasks.get():
            task, done = job
            if process is None or process.poll() is not None:
                process = self._spawn()
            if process is None:  # the system has no room for one
                from feedtrim.job.work import perform

                done(perform(task))
                continue
            try:
                assert process.stdin and process.stdout
                pickle.dump(task, process.stdin)
                process.stdin.flush()
                product = pickle.load(process.stdout)
            except Exception:
                process.kill()
                process.wait()
                product = Product(error=_DIED)
            done(product)

    def _spawn(self) -> subprocess.Popen[bytes] | None:
        try:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            )
        except OSError:
            return None
        self._processes.append(process)
        return process


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _work() -> None:
    """Until the pipe closes, as it does however the parent ends."""
    if hasattr(os, "nice"):
        os.nice(10)  # downloads go first, and trimming fills their waits
    from feedtrim.job.work import perform

    gc.freeze()
    gc.set_threshold(20_000)
    with suppress(EOFError):
        while True:
            pickle.dump(perform(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _work()
