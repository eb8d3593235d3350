"""The command line."""

import atexit
import gc
import os
import signal
import sys

__all__ = ["main"]

_INTERRUPTED = 130
_NEEDS_RUNTIME = "Battlespace needs Microsoft's Visual C++ Redistributable (x64). Install it, and try again."


def main(arguments: list[str] | None = None) -> None:
    """Run a command. With no `arguments` it is the program itself, and reads them from the command line."""
    if arguments is not None:
        _run(arguments)
        return
    # Nothing here multiplies large matrices, and events already have a process on each core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Or pydantic reads the metadata of every installed package, to look for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Most objects are the libraries' classes, which last. Looking them over for garbage took a fifth of the start.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    interrupts: list[int] = []

    def interrupt(number: int, _: object) -> None:
        interrupts.append(number)
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    try:
        _run(None)
    except (KeyboardInterrupt, Exception) as error:
        if interrupts:  # a library that is interrupted while it loads may raise an error of any kind
            sys.exit(_INTERRUPTED)
        if isinstance(error, ImportError | OSError) and "dll" in str(error).lower():
            print(f"{error}\n{_NEEDS_RUNTIME}", file=sys.stderr)
            sys.exit(2)
        raise


def _run(arguments: list[str] | None) -> None:
    from .app import run
    from .terminal import guarded_output

    with guarded_output():
        run(arguments)
