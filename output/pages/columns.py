"""Words and their swatches flowed into columns, and upright pages of text for `document.typ` to lay out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from shapely.affinity import translate

from ...constraints.briefing import Section
from ...constraints.views import View
from ..drawing.canvas import Canvas, clean_text, width_of, wrap_text
from ..drawing.palette import INK, SOFT_INK, Stroke, Style
from ..map.table import titled_page
from .layout import MARGIN, Box, Paper

SWATCH = Box(0.0, -1.6, 7.0, 1.6)
_INDENT = SWATCH.right + 1.6
_LEADING = 1.2
_BETWEEN_CELLS = 0.5  # ems
_MOST_CELLS = 0.55  # of a column's width
_CONTINUED = ", continued"
_STRIPE = "#eeeeee"
_TITLE = 11.0  # mm


@dataclass(frozen=True)
class Paragraph:
    """A paragraph. Its swatch is drawn round the origin, within `SWATCH`.

    A row of a table has `cells` before its text, each with its least width in ems. A `roomy` one is written on by hand.
    A heading that `opens_column` starts the next one, where the page has room for that.
    """

    text: str
    swatch: Sequence[Stroke] = ()
    heading: bool = False
    bold: bool = False
    quiet: bool = False
    indented: bool = False
    cells: tuple[tuple[str, float], ...] = ()
    striped: bool = False
    roomy: bool = False
    opens_column: bool = False
    role: str = "panel"


@dataclass(frozen=True)
class PlacedParagraph:
    """An entry in its place."""

    entry: Paragraph
    lines: Sequence[str]
    column: Box
    top: float
    size: float


def paragraphs(lines: Iterable[str]) -> list[Paragraph]:
    """Make a plain paragraph of each line that is not empty."""
    return [Paragraph(line) for line in lines if line]


def section(heading: str, entries: Sequence[Paragraph]) -> list[Paragraph]:
    """Put a heading over some paragraphs. With none, there is no heading either."""
    return [Paragraph(heading, heading=True, bold=True), *entries] if entries else []


def numbered(lines: Iterable[str]) -> list[Paragraph]:
    """Make a numbered step of each line."""
    return [Paragraph(line, cells=((f"{number}.", 1.5),)) for number, line in enumerate(lines, 1)]


def briefing_paragraphs(sections: Iterable[Section]) -> list[Paragraph]:
    """Put each section of a briefing under its heading, with numbers for its lines if they are steps."""
    parts = (section(one.heading, (numbered if one.numbered else paragraphs)(one.lines)) for one in sections)
    return [entry for part in parts for entry in part]


def _stops(entry: Paragraph, size: float) -> list[float]:
    """Return where each cell starts, and last where the text does."""
    stops = [_INDENT if entry.swatch or entry.indented else 0.0]
    for cell, least in entry.cells:
        stops.append(stops[-1] + size * max(least, width_of(cell, 1, len(stops) == 1) + _BETWEEN_CELLS))
    return stops


def _fold_cells(entry: Paragraph, size: float, width: float) -> Paragraph:
    """Run a row's last cell into its text, if the cell is too wide for its place or leaves the text too little room."""
    if len(entry.cells) < 2:
        return entry
    last, least = entry.cells[-1]
    if _stops(entry, size)[-1] <= width * _MOST_CELLS and width_of(last, 1) <= least:
        return entry
    return replace(entry, text=f"{last} {entry.text}", cells=entry.cells[:-1])


def _lines(entry: Paragraph, size: float, width: float) -> Sequence[str]:
    return wrap_text(entry.text, size, max(width - _stops(entry, size)[-1], size * 2), entry.bold) or [""]


def _leading(entry: Paragraph, size: float) -> float:
    return size * _LEADING + 3.5 * entry.roomy


def _height(entry: Paragraph, lines: int, size: float) -> float:
    text = lines * _leading(entry, size)
    if entry.heading:
        return text + 1.2
    below = 0.08 if len(entry.cells) > 1 or entry.role == "tape" else 0.25
    return max(text + size * below, 4.0 if entry.swatch else 0)


def continue_section(placed: Sequence[PlacedParagraph], left: list[Paragraph]) -> list[Paragraph]:
    """Return what is left, under the heading of the section that it breaks off from."""
    begun = [item.entry.text.removesuffix(_CONTINUED) for item in placed if item.entry.heading]
    return left if left[0].heading or not begun else section(begun[-1] + _CONTINUED, left)


def _section_height(entries: Sequence[Paragraph], size: float, width: float) -> float:
    """Measure the heading with which these paragraphs start, and all that is under it."""
    under = takewhile(lambda entry: not entry.heading, entries[1:])
    return sum(_height(entry, len(_lines(entry, size, width)), size) for entry in [entries[0], *under])


def flow_paragraphs(
    entries: Sequence[Paragraph], columns: Sequence[Box], size: float, tidy: bool = False
) -> tuple[list[PlacedParagraph], list[Paragraph]]:
    """Fill the columns in order, and return what fits and what is left. A heading stays with what follows it.

    A `tidy` flow starts a section in the next column, if only that one holds it whole.
    """
    placed: list[PlacedParagraph] = []
    left = list(entries)
    for column, following in zip(columns, [*columns[1:], None], strict=False):
        top = column.top
        if left and placed and placed[-1].column.top != top:  # the eye has far to jump
            left = continue_section(placed, left)
        while left:
            entry = _fold_cells(left[0], size, column.width)
            lines = _lines(entry, size, column.width)
            top += size * 0.6 if entry.heading and top > column.top else 0
            if tidy and following and entry.heading and not entry.text.endswith(_CONTINUED):
                whole = _section_height(left, size, column.width)
                if (entry.opens_column and top > column.top) or column.bottom - top < whole <= following.height:
                    break
            if top + _height(entry, len(lines), size) <= column.bottom:
                placed.append(PlacedParagraph(entry, lines, column, top, size))
                left.pop(0)
                top += _height(entry, len(lines), size)
                continue
            fitting = int((column.bottom - top - size * 0.3) // _leading(entry, size))
            if fitting >= 3 and len(lines) - fitting >= 2:
                placed.append(PlacedParagraph(entry, lines[:fitting], column, top, size))
                indented, blanks = entry.indented or bool(entry.swatch), tuple(("", ems) for _, ems in entry.cells)
                left[0] = replace(entry, text=" ".join(lines[fitting:]), swatch=(), indented=indented, cells=blanks)
                break
            while placed and placed[-1].entry.bold and placed[-1].column == column and placed[-1].top > column.top:
                left.insert(0, placed.pop().entry)
            break
    return placed, left


def draw_panel(canvas: Canvas, placed: Sequence[PlacedParagraph]) -> None:
    """Draw paragraphs where they were flowed, with their swatches."""
    for item in placed:
        entry, size, left = item.entry, item.size, item.column.left
        top = item.top + (0.45 if entry.swatch else 0)
        canvas.draw_all((translate(shape, left, top + size * 0.6), style) for shape, style in entry.swatch)
        if entry.striped:
            bottom = item.top + _height(entry, len(item.lines), size)
            canvas.draw(Box(left - 0.4, top, item.column.right, bottom).outline, Style(_STRIPE))
        stops, leading = _stops(entry, size), _leading(entry, size)
        base, colour = top + leading - size * (_LEADING - 0.95), SOFT_INK if entry.quiet else INK
        for index, (cell, _) in enumerate(entry.cells):
            if cell:
                canvas.write(cell, (left + stops[index], base), size, bold=not index, role=entry.role)
        for row, line in enumerate(filter(None, item.lines)):
            at = left + stops[-1], base + row * leading
            canvas.write(line, at, size, colour=colour, bold=entry.bold, role=entry.role)
        if entry.heading:
            rule = top + len(item.lines) * size * _LEADING + 0.2
            canvas.draw(Box(left, rule, item.column.right, rule + 0.2).outline, Style(INK))


@dataclass(frozen=True)
class Listing:
    """A ruled table. The names of its columns are repeated on each page that it takes.

    A `roomy` one is filled in by hand, so it is as wide as the page.
    """

    heading: str
    columns: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]
    roomy: bool = False


@dataclass(frozen=True)
class Illustration:
    """A drawing as wide as the page, under a heading."""

    heading: str
    svg: str


@dataclass(frozen=True)
class Article:
    """Paragraphs under a title, which stay on one page if they fit on one."""

    title: str
    paragraphs: Sequence[Paragraph]


Block = Listing | Illustration | Article | Sequence[Paragraph]  # paragraphs go in two columns


@dataclass(frozen=True)
class TextPages:
    """As many pages as the blocks need, numbered from `first` if given. `top` is the SVG that heads each."""

    top: str
    paper: Paper
    top_margin: float
    blocks: Sequence[Block]
    first: int | None

    def as_data(self) -> dict[str, Any]:
        size = {"width": self.paper.short, "height": self.paper.long, "margin": MARGIN, "top": self.top_margin}
        return {**size, "svg": self.top, "first": self.first, "blocks": list(map(_block_data, self.blocks))}


# A drawn page as SVG, or a run of pages of text.
Pages = list[str | TextPages]


def text_pages(title: str, paper: Paper, blocks: Iterable[Block], heading: str = "", view: View | None = None) -> Pages:
    """Make pages of these blocks, or none if all are empty. Those of a `view` follow its map, and repeat its flags."""
    if not (blocks := [block for block in blocks if block]):
        return []
    canvas, box = titled_page(title, paper, heading, view)
    return [TextPages(canvas.svg(), paper, box.top + _TITLE, blocks, 2 if view else None)]


def _block_data(block: Block) -> dict[str, Any]:
    if isinstance(block, Illustration):
        return {"heading": clean_text(block.heading), "svg": block.svg}
    if isinstance(block, Article):
        return {"title": clean_text(block.title), **_block_data(block.paragraphs)}
    if isinstance(block, Listing):
        rows = [[clean_text(cell) for cell in row] for row in block.rows]
        return {"heading": clean_text(block.heading), "columns": block.columns, "rows": rows, "roomy": block.roomy}
    return {"paragraphs": list(map(_paragraph_data, block))}


def _paragraph_data(entry: Paragraph) -> dict[str, Any]:
    entry = _fold_cells(entry, 3.3, 90.0)  # the type and the column of `document.typ`
    looks = {name: getattr(entry, name) for name in ("heading", "bold", "quiet", "indented", "striped", "roomy")}
    cells = [(clean_text(cell), width) for cell, width in entry.cells]
    return {**looks, "text": clean_text(entry.text), "cells": cells, "swatch": _swatch(entry) if entry.swatch else None}


def _swatch(entry: Paragraph) -> str:
    canvas = Canvas(SWATCH.width + 0.6, SWATCH.height + 0.6, "")
    canvas.draw_all((translate(shape, 0.3, SWATCH.bottom + 0.3), style) for shape, style in entry.swatch)
    return canvas.svg()
