"""Work on all cores, for the commands that make many tables."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import Any

from ..constraints.errors import BattlespaceError
from ..scenarios.formats.files import uninterrupted

Progress = Callable[[], None]  # called as each piece of work is done


class WorkerLost(BattlespaceError):
    """A worker process ended before its work did. As when no table is found, the input may well be sound."""

    exit_code = 4


def cores() -> int:
    """Count the cores that this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class _Pool(ProcessPoolExecutor):
    """A pool that Ctrl-C ends with no traceback."""

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        # A worker may start here, and Python loses a Ctrl-C that comes while it forks.
        with uninterrupted(), ExitStack() as after:
            if sys.platform != "win32":  # the worker inherits the mask, and so is spared while it loads
                mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
                after.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
            return super().submit(fn, *args, **kwargs)

    def map(self, fn: Callable[..., Any], *iterables: Iterable[Any], **_: Any) -> Iterator[Any]:
        # The usual one cancels what is left, and a pool whose workers end then fails on that work in its own thread.
        futures = [self.submit(fn, *arguments) for arguments in zip(*iterables, strict=False)]
        return (future.result() for future in futures)


@contextmanager
def workers() -> Iterator[Executor]:
    """Start a process on each core. They end with the block or with this program, however that ends."""
    others = set(multiprocessing.active_children())
    # A program that has threads already, as the editor has, cannot safely fork.
    context = None if threading.current_thread() is threading.main_thread() else multiprocessing.get_context("spawn")
    with _Pool(min(cores(), 32), context, initializer=_start_worker) as pool:
        try:
            pool.submit(int)  # forks now, before any library has started a thread
            yield pool
        except BrokenExecutor:
            cause = "One of the program's worker processes was ended, perhaps for lack of memory"
            raise WorkerLost(f"{cause}. Nothing was written. Close other programs, and try again.") from None
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            # Or the pool would wait for ever for the rest of a result that a worker was sending.
            vars(pool)["_result_queue"]._writer.close()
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
