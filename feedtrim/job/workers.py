"""Processes that trim feeds, one at a time each, so that a death or a hang fails only that feed."""

import itertools
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import PriorityQueue

from feedtrim.job.alarm import SECONDS_FOR_A_FEED, TimeUp, time_limit
from feedtrim.job.task import Product, Task
from feedtrim.job.worker import Worker

_MOST_WORKERS = 4  # each takes about 45 MB
_BYTES_THAT_RETIRE_A_WORKER = 8 * 1024**2  # it would keep the memory that such a feed took
_DIED = Product(
    error="the process that was trimming it died; check the machine's memory", may_pass=True
)

Done = Callable[[Product], None]
_Job = tuple[Task, int, Done]


class Workers:
    """Results, and work that no process can take, go to `post` for the main thread."""

    def __init__(self, post: Callable[[Callable[[], None]], None]) -> None:
        self.count = 0
        self._post = post
        self._tasks: PriorityQueue[tuple[int, int, _Job | None]] = PriorityQueue()
        self._arrivals = itertools.count()
        self._idle: list[Worker] = []
        self._all: list[Worker] = []
        self._stopped = False
        self._unused: list[Worker] = []

    def reserve(self, count: int) -> None:
        """Forks processes that sleep until `grow_to` needs them.

        A fork is ready much sooner than a new interpreter, but is safe only with no other thread.
        """
        if not self._all and threading.active_count() == 1:
            with suppress(OSError):
                for _ in range(min(count, _MOST_WORKERS)):
                    self._all.append(Worker(fork=True))
            self._unused += self._all

    def grow_to(self, count: int) -> None:
        self.reserve(count)
        while self.count < min(count, _MOST_WORKERS):
            try:
                threading.Thread(target=self._tend, daemon=True).start()
            except RuntimeError:  # the system has no room for another thread
                return
            self.count += 1

    def submit(self, task: Task, size: int, done: Done) -> None:
        if self.count:
            # The largest go first, or one could keep a single core busy at the end of the run.
            self._tasks.put((-size, next(self._arrivals), (task, size, done)))
        else:
            self._serve(task, size, done)

    def do_here(self, task: Task, done: Done) -> None:
        self._post(lambda: done(_in_this_process(task)))

    def stop(self) -> None:
        self._stopped = True
        for _ in range(self.count):
            self._tasks.put((0, next(self._arrivals), None))
        for worker in self._all:
            worker.end()  # a worker writes no files

    def _tend(self) -> None:
        if worker := self._hire():
            self._idle.append(worker)
        while (job := self._tasks.get()[-1]) and not self._stopped:
            self._serve(*job)
            del job  # or its bodies would stay in memory until the next one

    def _hire(self) -> Worker | None:
        with suppress(OSError):
            try:
                worker = self._unused.pop()
            except IndexError:
                self._all.append(worker := Worker(fork=False))
            worker.wake(SECONDS_FOR_A_FEED)
            if self._stopped:
                worker.end()
            return worker
        return None

    def _serve(self, task: Task, size: int, done: Done) -> None:
        worker: Worker | None
        try:
            worker = self._idle.pop()
        except IndexError:
            worker = self._hire()
        if worker is None:
            self.do_here(task, done)
            return
        try:
            product = worker.perform(task)
        except Exception:
            product = _too_slow() if worker.end() == -signal.SIGALRM else _DIED
        else:
            if size < _BYTES_THAT_RETIRE_A_WORKER:
                self._idle.append(worker)
            else:
                worker.end()
        self._post(partial(done, product))


def _in_this_process(task: Task) -> Product:
    from feedtrim.job.work import perform  # the parsers are slow to load

    try:
        with time_limit(SECONDS_FOR_A_FEED):
            return perform(task)
    except TimeUp:
        return _too_slow()


def _too_slow() -> Product:
    return Product(
        error=f"trimming took over {SECONDS_FOR_A_FEED:g} s; "
        "simplify any /regex/ in include or exclude, or set max_entries"
    )


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
