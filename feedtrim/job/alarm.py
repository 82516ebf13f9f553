"""A time limit for work that the main thread does itself."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

SECONDS_FOR_A_FEED = 45


class TimeUp(BaseException):
    """Not an Exception, which the work would catch."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    if not hasattr(signal, "SIGALRM") or threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGALRM, _time_up)
    signal.setitimer(signal.ITIMER_REAL, min(seconds, 10**6))
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


def _time_up(number: int, frame: object) -> None:
    raise TimeUp
