"""Bytes to text and back."""

from contextlib import suppress

_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1251"]


def _encoding_of(raw: bytes) -> str | None:
    import chardet  # here, since most commands that make a table read no file

    return chardet.detect(raw, include_encodings=_ENCODINGS, max_bytes=len(raw) + 1)["encoding"]


def decode(raw: bytes) -> str | None:
    """Return the text of a file, or None if it is not text."""
    with suppress(UnicodeError):
        return raw.decode(encoding) if (encoding := _encoding_of(raw)) else None


def encode_like(raw: bytes, text: str) -> bytes:
    """Encode text as that file is encoded, or as UTF-8 if it has letters that the file's encoding lacks."""
    with suppress(UnicodeError):
        return text.encode(_encoding_of(raw) or "utf-8")
    return text.encode()
