"""Words and their swatches, flowed into columns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from shapely.affinity import translate

from .canvas import Canvas
from .lettering import wrapped
from .page import Box
from .palette import INK, SOFT_INK, Style
from .symbols import Stroke

SIZES = (3.1, 2.8, 2.6, 2.4, 2.2)
SWATCH = Box(0.0, -1.6, 7.0, 1.6)
_INDENT = SWATCH.right + 1.6
_LEADING = 1.24
_CUT = "There is more than fits here: see the setup file and its scenario."


@dataclass(frozen=True)
class Entry:
    """A paragraph. Its swatch is drawn round the origin, within `SWATCH`, with `letter` (text and colour) on it."""

    text: str
    swatch: Sequence[Stroke] = ()
    letter: tuple[str, str] | None = None
    heading: bool = False
    bold: bool = False
    quiet: bool = False
    indented: bool = False


@dataclass(frozen=True)
class Set:
    """An entry in its place."""

    entry: Entry
    lines: list[str]
    column: Box
    top: float
    size: float


def section(heading: str, entries: Sequence[Entry]) -> list[Entry]:
    return [Entry(heading, heading=True, bold=True), *entries] if entries else []


def _indent(entry: Entry) -> float:
    return _INDENT if entry.swatch or entry.indented else 0.0


def _height(entry: Entry, lines: int, size: float) -> float:
    text = lines * size * _LEADING
    return text + 1.5 if entry.heading else max(text + size * 0.3, 4.4 if entry.swatch else 0)


def flow(entries: Sequence[Entry], columns: Sequence[Box], size: float) -> tuple[list[Set], list[Entry]]:
    """What fits, in order, and what is left over. A heading stays with what follows it."""
    placed: list[Set] = []
    left = list(entries)
    for column in columns:
        top = column.top
        while left:
            entry = left[0]
            lines = wrapped(entry.text, size, column.width - _indent(entry), entry.bold)
            top += size * 0.8 if entry.heading and top > column.top else 0
            if top + _height(entry, len(lines), size) <= column.bottom:
                placed.append(Set(left.pop(0), lines, column, top, size))
                top += _height(entry, len(lines), size)
                continue
            fitting = int((column.bottom - top - size * 0.3) // (size * _LEADING))
            if fitting >= 3 and len(lines) - fitting >= 2:
                placed.append(Set(entry, lines[:fitting], column, top, size))
                left[0] = replace(entry, text=" ".join(lines[fitting:]), swatch=(), indented=_indent(entry) > 0)
            while placed and placed[-1].entry.bold and placed[-1].column == column and placed[-1].top > column.top:
                left.insert(0, placed.pop().entry)
            break
    return placed, left


def balanced(entries: Sequence[Entry], columns: Sequence[Box], size: float) -> tuple[list[Set], list[Entry]]:
    """As `flow`, in columns no longer than they need be."""
    for height in range(5, int(columns[0].height), 4) if columns else ():
        placed, left = flow(entries, [replace(column, bottom=column.top + height) for column in columns], size)
        if not left:
            return placed, left
    return flow(entries, columns, size)


def set_panel(
    words: Callable[[list[Entry]], list[Entry]], key: list[Entry], key_columns: Sequence[Box], columns: Sequence[Box]
) -> tuple[list[Set], bool]:
    """In the largest type that holds it all, and whether any did. `words` is given the part of the key left over."""
    keyed, more = balanced(key, key_columns, 2.4)
    if more:
        keyed, more = flow(key, key_columns, SIZES[-1])
    entries = words(section("Key, continued" if keyed else "Key", more))
    for size in SIZES:
        placed, left = flow(entries, columns, size)
        if not left:
            return keyed + placed, True
    last = columns[-1]
    placed, _ = flow(entries, [*columns[:-1], replace(last, bottom=last.bottom - 7)], SIZES[-1])
    cut, _ = flow([Entry(_CUT, quiet=True)], [replace(last, top=last.bottom - 6.5)], SIZES[-1])
    return keyed + placed + cut, False


def draw_panel(canvas: Canvas, placed: Sequence[Set]) -> None:
    for item in placed:
        entry, size, left = item.entry, item.size, item.column.left
        top = item.top + (0.45 if entry.swatch else 0)
        middle = top + size * 0.6
        for geometry, style in entry.swatch:
            canvas.draw(translate(geometry, left, middle), style)
        if entry.swatch and entry.letter:
            at = left + SWATCH.right / 2, middle + 0.72
            canvas.write(entry.letter[0], at, 2.0, colour=entry.letter[1], bold=True, anchor="middle")
        for row, line in enumerate(item.lines):
            at = left + _indent(entry), top + size * (0.95 + row * _LEADING)
            canvas.write(line, at, size, colour=SOFT_INK if entry.quiet else INK, bold=entry.bold, role="panel")
        if entry.heading:
            rule = top + len(item.lines) * size * _LEADING + 0.2
            canvas.draw(Box(left, rule, item.column.right, rule + 0.2).outline, Style(INK))
