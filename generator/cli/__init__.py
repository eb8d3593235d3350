"""The command line."""

import os

__all__ = ["main"]


def main(arguments: list[str] | None = None) -> None:
    """Run a command. With no `arguments` it is the program itself, and reads them from the command line."""
    if arguments is None:
        # Nothing here multiplies large matrices, and events already have a process on each core.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # Or pydantic reads the metadata of every installed package, to look for plugins.
        os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from .app import run

    run(arguments)
