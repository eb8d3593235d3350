"""The mark in every picture's metadata, which says what drew it."""

import struct
import zlib

SIGNATURE = "Drawn by Battlespace"
_AFTER_PNG_HEADER = 33  # bytes


def signed_png(png: bytes) -> bytes:
    chunk = b"tEXtSoftware\0" + SIGNATURE.encode()
    whole = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return png[:_AFTER_PNG_HEADER] + whole + png[_AFTER_PNG_HEADER:]
