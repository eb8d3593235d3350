"""Signs of life from the commands that take a while."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import typer

_PATIENCE = 2  # seconds


@contextmanager
def progress(label: str, steps: int) -> Iterator[Callable[[], None]]:
    """Show a progress bar on stderr, so that output can be piped, and give the function to call after each step."""
    with typer.progressbar(length=steps, label=label, file=sys.stderr) as bar:
        yield lambda: bar.update(1)


@contextmanager
def working(label: str) -> Iterator[None]:
    """Count the seconds on a terminal, once work of unknown length has taken a few, and wipe the line after."""
    done, stream = threading.Event(), sys.stderr

    def count() -> None:
        seconds, line = _PATIENCE, ""
        while not done.wait(1 if line else _PATIENCE):
            line, seconds = f"{label}... {seconds} s", seconds + 1
            print(f"\r{line}", end="", file=stream, flush=True)
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=stream, flush=True)

    if not (stream and stream.isatty()):
        yield
        return
    counter = threading.Thread(target=count, daemon=True)
    counter.start()
    try:
        yield
    finally:
        done.set()
        counter.join()
