"""Notes on what a reader passed over in a file. They are no errors, and no part of what it read."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_LOG = logging.getLogger("battlespace")


def note(place: str, text: str) -> None:
    _LOG.warning("%s  note  %s", place, text)


@contextmanager
def notes_to(show: Callable[[str], None]) -> Iterator[None]:
    """Hand each note to `show` in place of the log, and only once, however often its file is read."""
    seen: set[str] = set()

    def divert(record: logging.LogRecord) -> bool:
        if (text := record.getMessage()) not in seen:
            seen.add(text)
            show(text)
        return False

    _LOG.filters.insert(0, divert)  # first, so that the innermost block gets the note
    try:
        yield
    finally:
        _LOG.removeFilter(divert)
