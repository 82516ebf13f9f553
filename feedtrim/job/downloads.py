"""Downloads side by side: a few for each host, each within its time, and none for a paused host."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from feedtrim.fetch.download import Download, StatusError, TimedOut
from feedtrim.fetch.source import fetch, is_local
from feedtrim.job import decide
from feedtrim.job.alarm import TimeUp, time_limit
from feedtrim.job.spool import Spool
from feedtrim.job.update import Run, Update

if TYPE_CHECKING:
    from feedtrim.fetch.transport import Connections, Session

MOST_DOWNLOADS = 96
MOST_FOR_A_HOST = 4
_TIME_OUTS_TO_PAUSE = 3


@dataclass(eq=False)
class _Host:
    name: str  # empty for local files
    queue: deque[tuple[Update, int]] = field(default_factory=deque)
    connections: "Connections | None" = None
    downloading: int = 0
    time_outs: int = 0  # in a row
    answered: bool = False
    too_many: StatusError | None = None


@dataclass(eq=False)
class _Transfer:
    host: _Host
    update: Update
    position: int
    session: "Session | None"
    spool: Spool
    deadline: float
    thread: threading.Thread | None = None


class Downloads:
    """A download's thread touches nothing shared: it hands its result to `post`."""

    def __init__(
        self,
        run: Run,
        spool_folder: Path | None,
        post: Callable[[Callable[[], None]], None],
        downloaded: Callable[[Update], None],
    ) -> None:
        self._run = run
        self._spool_folder = spool_folder
        self._post = post
        self._downloaded = downloaded
        self._turns: deque[_Host] = deque()  # a host appears once for each request it can take now
        self._awaited: dict[Update, int] = {}
        self._running: set[_Transfer] = set()
        self._most = MOST_DOWNLOADS

    def plan(self, updates: Sequence[Update]) -> None:
        hosts: dict[str, _Host] = {}
        asks = [(update, position) for update in updates for position in update.sources.requests]
        for update in updates:
            self._awaited[update] = len(update.sources.requests)
            if not update.sources.requests:
                self._post(partial(self._downloaded, update))
        for update, position in sorted(asks, key=self._place_in_line):
            name = _host_name(update.feed.sources[position])
            pause = self._run.state.pauses.get(name)
            if pause and pause.since <= self._run.now < pause.until and not self._run.force:
                update.sources.pass_over(position, pause.error, from_earlier_run=True)
                self._settle(update)
            else:
                hosts.setdefault(name, _Host(name)).queue.append((update, position))
        # Busy hosts start first. Their extra connections come last, as they may not be needed.
        turns = [
            (len(host.queue) / share**2, host)
            for host in hosts.values()
            for share in range(1, min(MOST_FOR_A_HOST, len(host.queue)) + 1)
        ]
        self._turns += [host for _, host in sorted(turns, key=lambda turn: -turn[0])]

    def _place_in_line(self, ask: tuple[Update, int]) -> tuple[float, bool]:
        """Whoever has waited longest, so that a host with a rate limit serves all in turn."""
        source = ask[0].sources.states[ask[1]]
        return source.turn if source.turn <= self._run.now else 0, source.error is not None

    def start_more(self) -> None:
        while self._turns and len(self._running) < self._most:
            host = self._turns.popleft()
            if host.queue and not self._start(host):
                return

    def next_deadline(self) -> float | None:
        return min((transfer.deadline for transfer in self._running), default=None)

    def end_overdue(self) -> None:
        now = time.monotonic()
        for transfer in [each for each in self._running if each.deadline <= now]:
            if transfer.session:
                transfer.session.expire()
            self._end(transfer, TimedOut(transfer.update.feed.fetch.timeout))

    def _start(self, host: _Host) -> bool:
        """Whether the system had a thread for it."""
        update, position = host.queue[0]
        timeout = update.feed.fetch.timeout
        session, spool = self._session(host), Spool(self._spool_folder)
        transfer = _Transfer(host, update, position, session, spool, time.monotonic() + timeout)
        try:
            thread = threading.Thread(target=self._download, args=(transfer,), daemon=True)
            thread.start()
            started, transfer.thread = True, thread
        except RuntimeError:
            started, self._most = False, max(1, len(self._running))
            if self._running:
                spool.close()
                self._turns.appendleft(host)
                return False
        host.queue.popleft()
        host.downloading += 1
        self._running.add(transfer)
        if not started:
            try:
                with time_limit(timeout):
                    self._download(transfer)
            except TimeUp:
                self._post(partial(self._end, transfer, TimedOut(timeout)))
        return started

    def _session(self, host: _Host) -> "Session | None":
        if not host.name:
            return None
        # requests is slow to load. Local files do without, and meanwhile workers load the parsers.
        from feedtrim.fetch.transport import Connections, Session

        host.connections = host.connections or Connections()
        return Session(host.connections, self._proxies)

    @cached_property
    def _proxies(self) -> dict[str, str]:
        from urllib.request import getproxies

        return getproxies()

    def _download(self, transfer: _Transfer) -> None:
        feed, position = transfer.update.feed, transfer.position
        validators = transfer.update.sources.requests[position].validators
        result: Download | Exception
        try:
            keep = transfer.spool.keep
            result = fetch(feed.sources[position], feed.fetch, validators, keep, transfer.session)
        except Exception as error:
            transfer.spool.close()
            result = error.with_traceback(None)  # its frames would keep the reply alive
            result.__context__ = None
        self._post(partial(self._end, transfer, result))

    def _end(self, transfer: _Transfer, result: Download | Exception) -> None:
        if transfer not in self._running:  # it was given up already
            transfer.spool.close()
            return
        self._running.remove(transfer)
        if transfer.thread and not self._running and isinstance(result, Download):
            transfer.thread.join()  # it has only to return, and then the process may fork
        host, update = transfer.host, transfer.update
        host.downloading -= 1
        if isinstance(result, Exception):
            update.sources.fail(transfer.position, result)
        else:
            update.sources.receive(transfer.position, result, transfer.spool)
        self._heed(host, result)
        self._settle(update)
        if host.queue:
            self._turns.appendleft(host)
        elif not host.downloading:
            self._leave(host)

    def _heed(self, host: _Host, result: Download | Exception) -> None:
        host.answered |= isinstance(result, Download)
        host.time_outs = host.time_outs + 1 if host.name and isinstance(result, TimedOut) else 0
        if isinstance(result, StatusError) and result.status == 429:
            if not host.too_many or (result.retry_after or 0) > (host.too_many.retry_after or 0):
                host.too_many = result
        elif host.time_outs < _TIME_OUTS_TO_PAUSE:
            return
        while host.queue:
            update, position = host.queue.popleft()
            update.sources.pass_over(position, str(result))
            self._settle(update)

    def _leave(self, host: _Host) -> None:
        if host.connections:
            host.connections.close()
            host.connections = None
        state, pause = self._run.state, None
        if error := host.too_many:
            last = state.pauses.get(host.name)
            pause = decide.pause_after_429(
                last, error.retry_after, host.answered, str(error), self._run.now
            )
        state.put_pause(host.name, pause)

    def _settle(self, update: Update) -> None:
        self._awaited[update] -= 1
        if not self._awaited[update]:
            self._post(partial(self._downloaded, update))


def _host_name(source: str) -> str:
    return "" if is_local(source) else urlsplit(source).netloc.rpartition("@")[2].lower()
