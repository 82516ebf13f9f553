"""Downloads side by side, and trimming while they go on. Only this thread touches an Update."""

import threading
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from urllib.parse import urlsplit

from feedtrim.fetch.source import Download, fetch, is_local
from feedtrim.fetch.transport import Connections
from feedtrim.job.task import Product, Task
from feedtrim.job.update import Outcome, Update
from feedtrim.job.workers import Workers, cores

MOST_DOWNLOADS = 96
MOST_FOR_A_HOST = 4
_MOST_BYTES_WAITING = 16 * 1024**2
# Starting a process costs about as much as trimming this much.
_BYTES_WORTH_A_WORKER = 1024**2
_BYTES_WORTH_ANOTHER = 12 * 1024**2  # below this, one worker keeps up with the downloads
_FEEDS_WORTH_A_WORKER = 16
_IDLE_SECONDS = 0.25


class _Host:
    def __init__(self) -> None:
        self.queue: deque[tuple[Update, int, Mapping[str, str]]] = deque()
        self.downloading = 0
        self.connections: Connections | None = None


class Schedule:
    def __init__(self, updates: Sequence[Update], finished: Callable[[Outcome], None]) -> None:
        self._updates = updates
        self._finished = finished
        self._unfinished = len(updates)
        self._events: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._turns: deque[_Host] = deque()  # a host appears once for each request it can take now
        self._awaited: Counter[Update] = Counter()
        self._downloading = 0
        self._tasks: deque[tuple[Update, Task]] = deque()
        self._bytes_waiting = 0
        self._bytes_seen = 0
        self._answered = 0
        self._workers = Workers()

    def run(self) -> None:
        try:
            self._plan()
            while self._unfinished:
                self._start_downloads()
                self._step()
        finally:
            self._workers.stop()

    def _plan(self) -> None:
        hosts: defaultdict[str | None, _Host] = defaultdict(_Host)
        for update in self._updates:
            requests = update.requests()
            self._awaited[update] = len(requests)
            for position, validators in requests.items():
                source = update.feed.sources[position]
                name = None if is_local(source) else urlsplit(source).hostname
                hosts[name].queue.append((update, position, validators))
            if not requests:
                self._events.put(partial(self._downloaded, update))
        # Busy hosts start first. Their extra connections come last, as they may not be needed.
        turns = [
            (len(host.queue) / share**2, host)
            for host in hosts.values()
            for share in range(1, min(MOST_FOR_A_HOST, len(host.queue)) + 1)
        ]
        self._turns += [host for _, host in sorted(turns, key=lambda turn: -turn[0])]
        self._hire(sum(update.expects_work for update in self._updates) // _FEEDS_WORTH_A_WORKER)

    def _step(self) -> None:
        if not self._tasks:
            self._events.get()()
            return
        # With no worker, trim in this process, but only while no download needs attention.
        with suppress(Empty):
            self._events.get(timeout=_IDLE_SECONDS if self._downloading else 0)()
            return
        from feedtrim.job.work import perform

        update, task = self._tasks.popleft()
        self._trimmed(update, task.size, perform(task))

    def _start_downloads(self) -> None:
        while (
            self._turns
            and self._downloading < MOST_DOWNLOADS
            and self._bytes_waiting < _MOST_BYTES_WAITING
        ):
            host = self._turns.popleft()
            if host.queue:
                self._downloading += 1
                host.downloading += 1
                host.connections = host.connections or Connections()
                arguments = (host, *host.queue.popleft())
                threading.Thread(target=self._download, args=arguments, daemon=True).start()

    def _download(
        self, host: _Host, update: Update, position: int, validators: Mapping[str, str]
    ) -> None:
        result: Download | Exception
        source = update.feed.sources[position]
        try:
            result = fetch(source, update.feed.fetch, validators, host.connections)
        except Exception as error:
            # Its traceback would keep a part-read body alive.
            result = error.with_traceback(None)
            result.__context__ = None
        self._events.put(partial(self._received, host, update, position, result))

    def _received(
        self, host: _Host, update: Update, position: int, result: Download | Exception
    ) -> None:
        self._downloading -= 1
        host.downloading -= 1
        if host.queue:
            self._turns.appendleft(host)
        elif host.connections and not host.downloading:
            host.connections.close()
            host.connections = None
        update.receive(position, result)
        self._awaited[update] -= 1
        if not self._awaited[update]:
            self._downloaded(update)

    def _downloaded(self, update: Update) -> None:
        self._answered += 1
        if not (task := update.task()):
            self._trimmed(update, 0, None)
            return
        self._tasks.append((update, task))
        self._bytes_waiting += task.size
        self._bytes_seen += task.size
        if self._bytes_seen > task.size:  # from two feeds or more, guess the whole run's work
            expected = self._bytes_seen * len(self._updates) // self._answered
            if expected > _BYTES_WORTH_A_WORKER:
                self._hire(min(1 + expected // _BYTES_WORTH_ANOTHER, self._unfinished))
        while self._workers.started and self._tasks:
            update, task = self._tasks.popleft()
            self._workers.submit(task, partial(self._report, update, task.size))

    def _hire(self, count: int) -> None:
        if cores() > 1:
            self._workers.grow_to(count)

    def _report(self, update: Update, size: int, product: Product) -> None:
        self._events.put(partial(self._trimmed, update, size, product))

    def _trimmed(self, update: Update, size: int, product: Product | None) -> None:
        self._bytes_waiting -= size
        self._unfinished -= 1
        self._finished(update.finish(product))
