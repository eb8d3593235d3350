"""Bytes to text and back, and notes on what a reader passed over or had to guess. A note is no error."""

import locale
import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from ...constraints.words import listed, printable

_LOG = logging.getLogger("battlespace")
_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# For a computer with no code page of its own. With Windows-1250 among them, Søren would be read as Sřren.
_CODE_PAGES = ["cp1252", "cp1251", "cp932", "cp949", "gb18030"]


def note(place: str, text: str) -> None:
    """Tell the user something about a file that is no error."""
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


def _code_pages() -> list[str]:
    own = locale.getencoding()  # in which Excel on Windows saves a CSV
    return [own] if re.fullmatch(r"cp(874|9\d\d|125\d)", own) else _CODE_PAGES


def word_encodings() -> str:
    """Name the encodings that are read on this computer."""
    return listed(["Unicode", *_code_pages()], "or").replace("cp", "Windows-")


def _encoding_of(raw: bytes) -> str | None:
    import chardet  # here, since most commands that make a table read no file

    names, whole = _UNICODE + _code_pages(), len(raw) + 1
    found = chardet.detect(raw, include_encodings=names, no_match_encoding=None, max_bytes=whole, compat_names=False)
    return found["encoding"]


def decode(raw: bytes, name: str = "") -> str | None:
    """Return the text of a file, or None if it is not text. Given its `name`, note a file that is not Unicode."""
    try:
        text = raw.decode(encoding) if (encoding := _encoding_of(raw)) else None
    except UnicodeError:
        return None
    if name and text and encoding and encoding not in _UNICODE and (letter := re.search(r"[^\0-\x7f]", text)):
        start = max(0, letter.start() - 20)
        word = next(w for w in re.split(r'[ \t\r\n,;|"{}\[\]]', text[start : start + 40]) if not w.isascii())
        note(
            f"{name}:{len(text[: letter.end()].splitlines())}",
            f'this file is not Unicode, so it was read as {encoding.replace("cp", "Windows-")}: "{printable(word)}". '
            'To keep its letters right on any computer, save it as UTF-8 (in Excel, "CSV UTF-8") where it was made.',
        )
    return text


def encode_like(raw: bytes, text: str) -> bytes:
    """Encode text as that file is encoded, or as UTF-8 if it has letters that the file's encoding lacks."""
    with suppress(UnicodeError):
        return text.encode(_encoding_of(raw) or "utf-8")
    return text.encode()
