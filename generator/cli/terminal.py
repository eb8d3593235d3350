"""Printing, and signs of life from the commands that take a while. Whatever a user typed is printed as plain text."""

import errno
import json
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO

import typer

from ...constraints.errors import BadInput
from ...constraints.words import printable
from ...scenarios.formats.encoding import notes_to

_PATIENCE = 2  # seconds


def say(text: str, stream: TextIO | None = None) -> None:
    """Print text, with whatever the terminal cannot show as escapes."""
    text, encoding = printable(text), getattr(stream or sys.stdout, "encoding", None) or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        for eighths, glyph in enumerate("⅛¼⅜½⅝¾⅞", 1):
            text = text.replace(f" {glyph}", f" 0{glyph}").replace(glyph, str(eighths / 8)[1:])
        text = text.encode(encoding, "backslashreplace").decode(encoding)
    print(text, file=stream, flush=True)


def complain(text: str) -> None:
    """Print text as an error."""
    say(text, sys.stderr)


def say_json(data: Any) -> None:
    """Print data as JSON."""
    say(json.dumps(data, indent=2, allow_nan=False))


class _Output:
    """A stream that never raises. After its first error, which it keeps, it prints to nowhere."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.error: OSError | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._guard(self._stream.write, text)
        return len(text)

    def flush(self) -> None:
        self._guard(self._stream.flush)

    def _guard(self, action: Callable[..., object], *arguments: str) -> None:
        try:
            action(*arguments)
        except OSError as error:
            self.error = self.error or error
            with suppress(OSError):  # or Python would try to flush it again as it ends
                os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())


@contextmanager
def guarded_output() -> Iterator[None]:
    """Let a command finish its work whatever becomes of its output, and print the readers' notes.

    A reader that has gone, as `head` does, leaves the exit code as it is. Any other loss of output is an error.
    """
    out: Any = sys.stdout and _Output(sys.stdout)
    err: Any = sys.stderr and _Output(sys.stderr)
    with redirect_stdout(out), redirect_stderr(err), notes_to(complain):
        try:
            yield
        except SystemExit:
            closed_pipe = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE, errno.ESHUTDOWN)
            if out and out.error and out.error.errno not in closed_pipe:
                complain(f"The output could not be written: {out.error.strerror}. Send it somewhere else.")
                sys.exit(BadInput.exit_code)
            raise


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
