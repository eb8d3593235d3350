"""Upright pages of paragraphs and tables, as the data that `document.typ` lays out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ...constraints.views import View
from ..drawing.canvas import Canvas
from ..drawing.text_metrics import clean_text
from ..map.decorations import draw_heading, draw_name
from .columns import SWATCH, Paragraph, draw_swatch
from .layout import MARGIN, Box, Paper, top_margin

_TITLE = 11.0  # mm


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


Block = Listing | Illustration | Sequence[Paragraph]  # paragraphs go in two columns


@dataclass(frozen=True)
class TextPages:
    """As many pages as the blocks need, numbered from `first`. `top` is the SVG that heads each of them."""

    top: str
    paper: Paper
    top_margin: float
    blocks: Sequence[Block]
    first: int

    def as_data(self) -> dict[str, Any]:
        size = {"width": self.paper.short, "height": self.paper.long, "margin": MARGIN, "top": self.top_margin}
        return {**size, "svg": self.top, "first": self.first, "blocks": list(map(_block_data, self.blocks))}


# A drawn page as SVG, or a run of pages of text.
Pages = list[str | TextPages]


def text_pages(title: str, paper: Paper, blocks: Iterable[Block], heading: str = "", view: View | None = None) -> Pages:
    """Make pages of these blocks, or none if all are empty. Those of a `view` follow its map, and repeat its flags."""
    if not (blocks := [block for block in blocks if block]):
        return []
    canvas, top = Canvas(paper.short, paper.long, title), top_margin(bool(heading))
    if heading:
        draw_heading(canvas, heading, paper.short)
    draw_name(canvas, title, Box(MARGIN, top, paper.short - MARGIN, top + _TITLE), view)
    return [TextPages(canvas.svg(), paper, top + _TITLE, blocks, 2 if view else 1)]


def _block_data(block: Block) -> dict[str, Any]:
    if isinstance(block, Illustration):
        return {"heading": clean_text(block.heading), "svg": block.svg}
    if isinstance(block, Listing):
        rows = [[clean_text(cell) for cell in row] for row in block.rows]
        return {"heading": clean_text(block.heading), "columns": block.columns, "rows": rows, "roomy": block.roomy}
    return {"paragraphs": list(map(_paragraph_data, block))}


def _paragraph_data(entry: Paragraph) -> dict[str, Any]:
    looks = {name: getattr(entry, name) for name in ("heading", "bold", "quiet", "indented", "striped", "roomy")}
    cells = [(clean_text(cell), width) for cell, width in entry.cells]
    return {**looks, "text": clean_text(entry.text), "cells": cells, "swatch": _swatch(entry) if entry.swatch else None}


def _swatch(entry: Paragraph) -> str:
    canvas = Canvas(SWATCH.width + 0.6, SWATCH.height + 0.6, "")
    draw_swatch(canvas, entry, 0.3, SWATCH.bottom + 0.3)
    return canvas.svg()
