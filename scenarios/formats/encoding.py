"""Bytes to text and back."""

from contextlib import suppress

import charset_normalizer

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]


def _detect(raw: bytes) -> charset_normalizer.CharsetMatch | None:
    """Name the encoding. Valid UTF-8 is taken as such, since a name with an emoji looks likelier as Windows-1251."""
    is_utf_8 = b"\0" not in raw and raw.decode(errors="ignore").encode() == raw
    encodings, most_mess = (["utf_8"], float("inf")) if is_utf_8 else (_ENCODINGS, 0.2)
    return charset_normalizer.from_bytes(raw, cp_isolation=encodings, threshold=most_mess).best()


def decode(raw: bytes) -> str | None:
    """Return the text of a file, or None if it is not text."""
    return None if (match := _detect(raw)) is None else str(match)


def encode_like(raw: bytes, text: str) -> bytes:
    """Encode text as that file is encoded, or as UTF-8 if it has letters that the file's encoding lacks."""
    if (match := _detect(raw)) is not None:
        with suppress(UnicodeError):
            return text.encode("utf_8_sig" if match.bom and match.encoding == "utf_8" else match.encoding)
    return text.encode()
