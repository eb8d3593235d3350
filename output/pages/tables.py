"""Plain ruled tables, over as many pages as they need."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from ..drawing.palette import INK, Style
from ..drawing.text_metrics import width_of, wrapped
from .layout import Box, paper_called
from .text_pages import Leaves

_SIZES = (3.1, 2.8, 2.5)
_HEADING = 3.8
_LEADING = 1.25
_PADDING = 0.7
_GAP = 3.0
_AFTER = 6.0
_TALLEST_WHOLE_ROW = 60.0


@dataclass(frozen=True)
class Listing:
    heading: str
    columns: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]


def list_pages(title: str, listings: Sequence[Listing], paper: str) -> list[str]:
    """SVG pages, and always at least one."""
    leaves = Leaves(title, paper_called(paper))
    leaves.turn()
    for listing in listings:
        draw_listing(leaves, listing)
    return leaves.svgs()


def draw_listing(leaves: Leaves, listing: Listing) -> None:
    """The names of the columns are repeated on each page. A cell that is too wide wraps."""
    size, widths = _measured(listing, leaves.right - leaves.left)
    lefts, step = list(accumulate([leaves.left, *widths])), size * _LEADING

    def set_in_lines(row: Sequence[str], bold: bool = False) -> list[list[str]]:
        return [wrapped(cell, size, width - _GAP + 0.01, bold) for cell, width in zip(row, widths, strict=False)]

    def height(cells: list[list[str]]) -> float:
        return max([1, *map(len, cells)]) * step + 2 * _PADDING

    def draw(cells: list[list[str]], bold: bool = False) -> None:
        top = leaves.take(height(cells))
        for left, lines in zip(lefts, cells, strict=False):
            for index, line in enumerate(lines):
                at = left, top + _PADDING + size * 0.95 + index * step
                leaves.canvas.write(line, at, size, bold=bold, role="cell")
        rule = Box(leaves.left, top + height(cells) - (0.3 if bold else 0.1), leaves.right, top + height(cells))
        leaves.canvas.draw(rule.outline, Style(INK if bold else "#9a9a9a"))

    heading = wrapped(listing.heading, _HEADING, leaves.right - leaves.left, bold=True)
    names, rows = set_in_lines(listing.columns, bold=True), [set_in_lines(row) for row in listing.rows]
    if leaves.room < len(heading) * _HEADING * _LEADING + sum(map(height, [names, *rows[:3]])):
        leaves.turn()
    for line in heading:
        at = leaves.left, leaves.take(_HEADING * _LEADING) + _HEADING * 0.9
        leaves.canvas.write(line, at, _HEADING, bold=True, role="list-heading")
    draw(names, bold=True)
    for cells in rows:
        while height(cells) > leaves.room:
            if height(cells) > _TALLEST_WHOLE_ROW and (fitting := int((leaves.room - 2 * _PADDING) // step)) > 0:
                draw([lines[:fitting] for lines in cells])
                cells = [lines[fitting:] for lines in cells]
            leaves.turn()
            if height(names) < _TALLEST_WHOLE_ROW:
                draw(names, bold=True)
        draw(cells)
    leaves.take(_AFTER)


def _measured(listing: Listing, room: float) -> tuple[float, list[float]]:
    """The type size, and each column's width. Where room is short, the widest columns give way."""
    ems = [
        max(
            [width_of(word, 1, bold=True) for word in name.split()]
            + [width_of(row[index], 1) for row in listing.rows if index < len(row)],
            default=1.0,
        )
        for index, name in enumerate(listing.columns)
    ]
    size = next((size for size in _SIZES if sum(ems) * size + _GAP * len(ems) <= room), _SIZES[-1])
    widths = [em * size + _GAP for em in ems]
    for done, index in enumerate(sorted(range(len(widths)), key=widths.__getitem__)):
        widths[index] = min(widths[index], room / (len(widths) - done))
        room -= widths[index]
    # What is over goes first to names that would wrap, and then to all alike.
    for index, name in enumerate(listing.columns):
        if 0 < (lack := width_of(name, size, bold=True) + _GAP - widths[index]) <= room:
            widths[index], room = widths[index] + lack, room - lack
    return size, [width + min(room / len(widths), 14) for width in widths]
