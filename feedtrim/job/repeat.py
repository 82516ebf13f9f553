"""Run the job on a timer, for those with no cron."""

import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def repeating(config_path: Path, interval: float | None) -> Iterator[None]:
    """Each run is a process of its own: it reads the config afresh, and may fail in any way."""
    if interval is None:
        yield
        return
    stopping = threading.Event()
    command = [sys.executable, "-P", "-m", "feedtrim", "run", f"--config={config_path}"]

    def repeat() -> None:
        while not stopping.is_set():
            due = time.monotonic() + interval
            with suppress(OSError), subprocess.Popen(command, stdin=subprocess.DEVNULL) as job:
                while job.poll() is None:
                    if stopping.wait(0.2):
                        job.terminate()
                        break
            stopping.wait(min(due - time.monotonic(), threading.TIMEOUT_MAX))

    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
