"""One process that trims feeds, from both sides of its pipes.

The kernel ends it when a feed's time is up, and when its parent is gone. Neither needs any Python
to run, so both work in the middle of a regular expression or a parser.
"""

import gc
import os
import pickle
import signal
import sys
import threading
from contextlib import ExitStack, suppress
from typing import NoReturn

from feedtrim.job.task import Product, Task

# The child's file descriptors. Nothing is ever sent on the lifeline.
_TASKS, _PRODUCTS, _LIFELINE = 0, 1, 3


class Worker:
    def __init__(self, fork: bool) -> None:
        """Raises OSError if the system has no room for a process."""
        if os.name != "posix":
            raise OSError
        with ExitStack() as theirs, ExitStack() as ours:
            ends = {}
            for number, mode in ((_TASKS, "wb"), (_PRODUCTS, "rb"), (_LIFELINE, "wb")):
                own, other = os.pipe() if mode == "rb" else reversed(os.pipe())
                theirs.callback(os.close, other)
                ends[number] = other, ours.enter_context(open(own, mode))
            places = {number: other for number, (other, _) in ends.items()}
            self._pid = _fork(places) if fork else _spawn(places)
            self._pipes = ours.pop_all()
        self._tasks, self._products = ends[_TASKS][1], ends[_PRODUCTS][1]
        self._ending = threading.Lock()
        self._status: int | None = None

    def wake(self, seconds_for_a_feed: float) -> None:
        """Only now does it load the parsers."""
        with suppress(OSError, ValueError):  # it has ended, which `perform` will find
            self._send(seconds_for_a_feed)

    def perform(self, task: Task) -> Product:
        self._send(task)
        product: Product = pickle.load(self._products)
        return product

    def end(self) -> int:
        """Its exit status, or the negative of the signal that ended it."""
        with self._ending:
            if self._status is None:
                self._status = 0
                with suppress(OSError):  # reaped already, if SIGCHLD is ignored
                    os.kill(self._pid, signal.SIGKILL)
                    self._status = os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])
                with suppress(OSError):
                    self._pipes.close()
            return self._status

    def _send(self, message: object) -> None:
        pickle.dump(message, self._tasks)
        self._tasks.flush()


def _fork(places: dict[int, int]) -> int:
    # What a signal's handler raises during a fork is ignored, and the run would go on.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGTERM))
    pid = None
    try:
        if pid := os.fork():
            return pid
    finally:
        if pid != 0:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    try:
        for number, descriptor in places.items():
            os.dup2(descriptor, number)
        # Above all the job's lock, and the parent's ends of these pipes and of other workers'.
        os.closerange(_LIFELINE + 1, max(places.values()) + 1024)
        _work()
    except Exception:
        sys.excepthook(*sys.exc_info())
    finally:
        os._exit(1)


def _spawn(places: dict[int, int]) -> int:
    return os.posix_spawn(
        sys.executable,
        [sys.executable, "-P", "-m", __name__],
        os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        file_actions=[(os.POSIX_SPAWN_DUP2, fd, number) for number, fd in places.items()],
    )


def _work() -> NoReturn:
    import fcntl

    fatal = (signal.SIGINT, signal.SIGTERM, signal.SIGALRM, signal.SIGIO)
    for number in fatal:
        signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, fatal)
    # The parent's end closes however it ends, and that sends SIGIO.
    fcntl.fcntl(_LIFELINE, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(_LIFELINE, fcntl.F_SETFL, os.O_ASYNC)
    with suppress(OSError):  # a sandbox may forbid it
        os.nice(10)  # downloads go first, and trimming fills their waits
    with (
        suppress(EOFError, OSError),
        open(_TASKS, "rb") as tasks,
        open(_PRODUCTS, "wb") as products,
    ):
        seconds = pickle.load(tasks)
        gc.freeze()
        from feedtrim.job.work import perform

        gc.freeze()
        gc.set_threshold(20_000)
        while task := pickle.load(tasks):
            signal.setitimer(signal.ITIMER_REAL, seconds)
            product = perform(task)
            signal.setitimer(signal.ITIMER_REAL, 0)
            pickle.dump(product, products)
            products.flush()
            del task, product
    os._exit(0)


if __name__ == "__main__":
    _work()
