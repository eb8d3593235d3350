"""Bytes to text and back."""

import locale
import re
from contextlib import suppress

from ...constraints.words import listed, printable
from .notes import note

_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# For a computer with no code page of its own. With Windows-1250 among them, Søren would be read as Sřren.
_CODE_PAGES = ["cp1252", "cp1251", "cp932", "cp949", "gb18030"]


def _code_pages() -> list[str]:
    own = locale.getencoding()  # in which Excel on Windows saves a CSV
    return [own] if re.fullmatch(r"cp(874|9\d\d|125\d)", own) else _CODE_PAGES


def word_encodings() -> str:
    """Name the encodings that are read on this computer."""
    return listed(["Unicode", *_code_pages()], "or").replace("cp", "Windows-")


def _encoding_of(raw: bytes) -> str | None:
    import chardet  # here, since most commands that make a table read no file

    return chardet.detect(
        raw,
        include_encodings=_UNICODE + _code_pages(),
        no_match_encoding=None,
        max_bytes=len(raw) + 1,
        compat_names=False,
    )["encoding"]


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
