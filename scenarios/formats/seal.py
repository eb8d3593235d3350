"""A checksum in a last comment, by which a command knows a file of its own that nobody has edited."""

import zlib
from pathlib import Path

from ...constraints.schema import LARGEST_FILE


def _label(command: str) -> str:
    return f"# While this file is unedited, `battlespace {command}` may replace it. Checksum: "


def sealed(text: str, command: str) -> str:
    return f"{text}{_label(command)}{zlib.crc32(text.encode()):08x}\n"


def is_unedited(path: Path, command: str) -> bool:
    """Whether a file is empty, or just as the command wrote it, so that replacing it loses nobody's work."""
    try:
        if not path.is_file() or path.stat().st_size > LARGEST_FILE:
            return False
        text = path.read_text(encoding="utf-8")
    except (OSError, ValueError):
        return False
    return text in ("", sealed(text.partition(_label(command))[0], command))
