"""Work on all cores, for the commands that make many tables."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager

from ..scenarios.formats.files import uninterrupted

Progress = Callable[[], None]  # called as each piece of work is done


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextmanager
def workers() -> Iterator[Executor]:
    """Start a process on each core. They ignore Ctrl-C, and are ended if the block is left by it or by an error."""
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(min(cores(), 32), None, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        try:
            with uninterrupted():  # Python loses a Ctrl-C that comes while it forks
                pool.submit(int)
            yield pool
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise
