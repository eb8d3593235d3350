"""Work on all cores, for the commands that make many tables."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any

Step = Callable[[], None]  # called as each piece of work is done


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class _Worker:
    """The state of one worker process. Ctrl-C may stop its work, but never its talk with the pool, which would hang."""

    busy = interrupted = False

    @classmethod
    def start(cls) -> None:
        if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
            signal.signal(signal.SIGINT, cls._interrupt)

    @classmethod
    def _interrupt(cls, *_: object) -> None:
        busy, cls.busy, cls.interrupted = cls.busy, False, True
        if busy:
            raise KeyboardInterrupt

    @classmethod
    def run(cls, work: Callable[..., Any], *arguments: Any) -> Any:
        if cls.interrupted:
            raise KeyboardInterrupt
        try:
            cls.busy = True
            return work(*arguments)
        finally:
            cls.busy = False


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[..., Any], /, *arguments: Any, **options: Any) -> Future[Any]:
        return super().submit(_Worker.run, partial(fn, **options), *arguments)


@contextmanager
def workers() -> Iterator[Executor]:
    """Ctrl-C stops the work in hand, and drops what has not begun."""
    pool = _Pool(min(cores(), 32), initializer=_Worker.start)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
