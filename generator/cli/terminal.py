"""Printing. Whatever a user typed reaches the terminal as plain text."""

import json
import sys
from typing import Any, TextIO

from ...constraints.words import printable


def say(text: str, stream: TextIO | None = None) -> None:
    text, encoding = printable(text), getattr(stream or sys.stdout, "encoding", None) or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        for eighths, glyph in enumerate("⅛¼⅜½⅝¾⅞", 1):
            text = text.replace(f" {glyph}", f" 0{glyph}").replace(glyph, str(eighths / 8)[1:])
        text = text.encode(encoding, "backslashreplace").decode(encoding)
    print(text, file=stream, flush=True)


def complain(text: str) -> None:
    say(text, sys.stderr)


def say_json(data: Any) -> None:
    say(json.dumps(data, indent=2, allow_nan=False))
