"""The command line."""

from .start import start_quickly

__all__ = ["main"]


def main(arguments: list[str] | None = None) -> None:
    """With no `arguments` it is the program itself, and reads them from the command line."""
    if arguments is None:
        start_quickly()
    from .app import run

    run(arguments)
