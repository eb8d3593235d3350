"""The mark in every picture's metadata, by which we know our own from a user's file of the same name."""

import struct
import zlib
from pathlib import Path

SIGNATURE = "Drawn by Battlespace"
_AFTER_PNG_HEADER = 33  # bytes


def signed_png(png: bytes) -> bytes:
    chunk = b"tEXtSoftware\0" + SIGNATURE.encode()
    whole = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return png[:_AFTER_PNG_HEADER] + whole + png[_AFTER_PNG_HEADER:]


def is_our_picture(path: Path) -> bool:
    """Whether a picture is ours. An SVG that was saved again by a drawing program is not."""
    content = path.read_bytes()
    return SIGNATURE.encode() in content and b"xmlns:inkscape" not in content
