"""Work on all cores, for the commands that make many tables."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager

from ..constraints.errors import BattlespaceError
from ..scenarios.formats.files import uninterrupted

Progress = Callable[[], None]  # called as each piece of work is done


class WorkerLost(BattlespaceError):
    """A worker process ended before its work did. As when no table is found, the input may well be sound."""

    exit_code = 4


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextmanager
def workers() -> Iterator[Executor]:
    """Start a process on each core. They end with the block or with this program, however that ends."""
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(min(cores(), 32), initializer=_start_worker) as pool:
        try:
            with uninterrupted():  # Python loses a Ctrl-C that comes while it forks
                pool.submit(int)
            yield pool
        except BrokenExecutor:
            cause = "One of the program's worker processes was ended, perhaps for lack of memory"
            raise WorkerLost(f"{cause}. Nothing was written. Close other programs, and try again.") from None
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the program to answer
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """Wait for the program to end, and end this worker. A program that is killed cannot do that itself."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
