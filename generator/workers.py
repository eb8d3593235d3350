"""Work on all cores, for the commands that make many tables."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager

Step = Callable[[], None]  # called as each piece of work is done


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextmanager
def workers() -> Iterator[Executor]:
    """Ctrl-C is for this process alone, which then drops the work that has not begun."""
    pool = ProcessPoolExecutor(min(cores(), 32), initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
