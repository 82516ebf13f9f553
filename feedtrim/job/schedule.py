"""Trimming while the downloads go on. Only this thread changes an Update."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue

from feedtrim.job.downloads import Downloads
from feedtrim.job.outcome import Outcome
from feedtrim.job.task import Product
from feedtrim.job.update import Run, Update
from feedtrim.job.workers import Workers, cores

_MOST_BYTES_WAITING = 16 * 1024**2
_MOST_BYTES_IN_WORK = 24 * 1024**2  # trimming takes several times as much memory
_BYTES_WORTH_ANOTHER_WORKER = 1024**2  # it takes longer to trim than a worker takes to start
_BYTES_THAT_CAN_WAIT = 1024**2
_FEEDS_WORTH_A_WORKER = 8
_REQUESTS_THAT_FIND_A_CHANGE = 64
_IDLE_SECONDS = 0.25
_SECONDS_UNTIL_STUCK = 2


class Schedule:
    def __init__(
        self,
        run: Run,
        updates: Sequence[Update],
        finished: Callable[[Outcome], None],
        spool_folder: Path | None,
    ) -> None:
        self._updates = updates
        self._finished = finished
        self._unfinished = len(updates)
        self._events: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._downloads = Downloads(run, spool_folder, self._events.put, self._downloaded)
        self._waiting: deque[tuple[Update, int]] = deque()
        self._bytes_waiting = 0
        self._in_work: dict[Update, int] = {}
        self._bytes_in_work = 0
        self._stuck_at = 0.0
        self._bytes_seen = 0
        self._answered = 0
        self._workers = Workers(self._events.put)

    def run(self) -> None:
        try:
            self._hire_ahead()
            self._downloads.plan(self._updates)
            while self._unfinished:
                if self._bytes_waiting < _MOST_BYTES_WAITING:
                    self._downloads.start_more()
                self._step()
        finally:
            self._workers.stop()

    def _hire_ahead(self) -> None:
        """A core is free to load the parsers only until the downloads begin."""
        expected = sum(update.expects_work for update in self._updates)
        asked = sum(len(update.sources.requests) for update in self._updates)
        if asked >= _REQUESTS_THAT_FIND_A_CHANGE:
            self._workers.reserve(min(cores(), len(self._updates)))
        if expected or asked >= _REQUESTS_THAT_FIND_A_CHANGE:
            self._hire(expected // _FEEDS_WORTH_A_WORKER)

    def _step(self) -> None:
        deadline = self._downloads.next_deadline()
        seconds_left = _IDLE_SECONDS if deadline is None else deadline - time.monotonic()
        is_idle = False
        try:
            event = self._events.get(timeout=min(max(0, seconds_left), _IDLE_SECONDS))
        except Empty:
            is_idle = True
            self._downloads.end_overdue()
        else:
            event()
        # A little work waits while downloads keep ending: after the last, a worker can be forked.
        has_all = deadline is None and self._events.empty()
        if self._waiting and self._unfinished == 1 and not self._workers.count:
            # A small feed that can hold up no other is not worth a process.
            update, _ = self._waiting.pop()
            self._workers.do_here(update.task(), partial(self._finish, update))
        elif self._waiting and (is_idle or has_all or self._workers.count):
            self._hire(1)
            self._submit()
        # A feed that takes its whole time limit must not hold up those behind it.
        if len(self._in_work) > self._workers.count and time.monotonic() > self._stuck_at:
            self._workers.grow_to(self._workers.count + 1)
            self._stuck_at = time.monotonic() + _SECONDS_UNTIL_STUCK

    def _downloaded(self, update: Update) -> None:
        self._answered += 1
        if (size := update.size_of_task()) is None:
            self._finish(update, None)
            return
        self._waiting.append((update, size))
        self._bytes_waiting += size
        self._bytes_seen += size
        # From two feeds or more, guess the whole run's work.
        is_sample = self._bytes_seen > size
        expected = self._bytes_seen * len(self._updates) // self._answered if is_sample else 0
        if expected > _BYTES_THAT_CAN_WAIT or self._bytes_waiting > _BYTES_THAT_CAN_WAIT:
            self._hire(min(1 + expected // _BYTES_WORTH_ANOTHER_WORKER, self._unfinished))

    def _hire(self, count: int) -> None:
        self._workers.grow_to(min(max(1, count), cores()))

    def _submit(self) -> None:
        """A feed for which there is no room yet lets smaller ones go ahead."""
        for _ in range(len(self._waiting)):
            update, size = self._waiting.popleft()
            if self._in_work and self._bytes_in_work + size > _MOST_BYTES_IN_WORK:
                self._waiting.append((update, size))
                continue
            if not self._in_work:
                self._stuck_at = time.monotonic() + _SECONDS_UNTIL_STUCK
            self._bytes_waiting -= size
            self._bytes_in_work += size
            self._in_work[update] = size
            self._workers.submit(update.task(), size, partial(self._trimmed, update))

    def _trimmed(self, update: Update, product: Product) -> None:
        self._bytes_in_work -= self._in_work.pop(update)
        self._stuck_at = time.monotonic() + _SECONDS_UNTIL_STUCK
        self._submit()
        self._finish(update, product)

    def _finish(self, update: Update, product: Product | None) -> None:
        self._unfinished -= 1
        self._finished(update.finish(product))
