"""Where a scenario's pieces land over many tables, as one page: a small map for each side, tokens and terrain."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray

from ...constraints.grouping import grouped
from ...constraints.sweep_result import Landing, Sweep
from ...constraints.words import capitalised, counted, listed
from ...geometry.lengths import INCHES_PER
from ...geometry.shapes import Floats
from ...geometry.zones import Board
from ..drawing.canvas import Canvas
from ..drawing.palette import GRID, INK, SOFT_INK, Style, grid_lines
from ..map.table import titled_page
from ..terminal.sweep import cell_words, lean_words
from .layout import Box, Frame, frames_in, paper_called

# The most tables, in percent, that each shade stands for. They darken evenly, so a grey print loses nothing.
SHADES = {10: "#fde8c4", 25: "#f8b765", 50: "#dd7030", 75: "#9c2f1c", 100: "#3d0c14"}
_MOST_SQUARES = 60  # along the longer side
_MOST_GROUPS = 2
_KEY_WORDS = "Share of the tables with a piece on the square; white is none."
_TOP, _CAPTION, _GAP, _KEY = 23.0, 3.5, 5.0, 12.0


def groups_of(landings: Sequence[Landing]) -> list[list[Landing]]:
    """Group the tables that have the same choices, the largest group first."""
    groups = grouped((landing.choices, landing) for landing in landings)
    return sorted(groups.values(), key=lambda group: (-len(group), group[0].choices))


def _squares(board: Board, units: str) -> NDArray[np.object_]:
    """Cut the board into squares of a whole number of units, or as near that as fills it."""
    unit = INCHES_PER[units]
    side = unit * math.ceil(max(board.width, board.height) / unit / _MOST_SQUARES)
    xs, ys = (np.linspace(0, length, max(round(length / side), 1) + 1) for length in (board.width, board.height))
    return np.ravel(shapely.box(xs[:-1, None], ys[None, :-1], xs[1:, None], ys[None, 1:]))


def heat(group: Sequence[Landing], layer: str, squares: NDArray[np.object_]) -> Floats:
    """Work out, for each square, the percentage of the tables on which a piece covers some of it."""
    inner = shapely.STRtree(shapely.buffer(squares, -0.01, join_style="mitre"))  # a mere touch does not count
    counts = np.zeros(len(squares))
    for landing in (landing for landing in group if layer in landing.ground):
        counts[inner.query(landing.ground[layer], "intersects")] += 1
    return 100 * counts / len(group)


def heat_map(sweep: Sweep, paper: str = "a4") -> str:
    """Draw a sweep's heat map as SVG. The sweep must have landings."""
    stock, board, scenario = paper_called(paper), sweep.landings[0].board, sweep.scenario
    every, squares = groups_of(sweep.landings), _squares(board, sweep.game.units)
    groups = every[:_MOST_GROUPS]
    layers = list(dict.fromkeys(layer for landing in sweep.landings for layer in landing.ground))
    canvas, page = titled_page(f"{scenario.name}: where pieces land", stock)
    facts = [f"{counted(len(sweep.landings), 'table')}: {cell_words(sweep.cells[0], sweep)}", sweep.game.name]
    facts += filter(None, ["unofficial", scenario.authorship])
    canvas.write(" \N{MIDDLE DOT} ".join(facts), (page.left, page.top + 11), 2.8, page.width, colour=SOFT_INK)
    canvas.write(f"Lean: {lean_words(sweep)}.", (page.left, page.top + 15.5), 2.6, page.width)
    _draw_key(canvas, page, page.top + _TOP - 3, sum(map(len, every[_MOST_GROUPS:])))

    top = page.top + _TOP + _KEY
    height, windows = (page.bottom - top) / len(groups) - _GAP, dict.fromkeys(range(len(layers)), board.outline.bounds)
    for group in groups:
        canvas.write(_caption(group), (page.left, top + _CAPTION), 3.0, page.width)
        frames = frames_in(Box(page.left, top + _CAPTION, page.right, top + height), windows) if layers else []
        for layer, frame in zip(layers, frames, strict=True):
            _draw_panel(canvas, layer, frame, squares, heat(group, layer, squares))
            top = frame.box.bottom + _GAP
    return canvas.svg()


def _caption(group: Sequence[Landing]) -> str:
    tables = counted(len(group), "table")
    choices = listed(f"{called} is {word}" for called, word in group[0].choices)
    return f"{tables}, each flipped so that {choices}. North is up." if choices else f"{tables}. North is up."


def _draw_key(canvas: Canvas, page: Box, top: float, left_out: int) -> None:
    more = f" Not shown: {counted(left_out, 'table')} with other choices, which --choose can pin." if left_out else ""
    canvas.write(f"{_KEY_WORDS}{more}", (page.left, top + 3), 2.6, page.width)
    for number, (most, colour) in enumerate(SHADES.items()):
        left = page.left + 28 * number
        canvas.draw(shapely.box(left, top + 5, left + 7, top + 9), Style(colour, INK, 0.15))
        canvas.write(f"up to {most}%", (left + 8.5, top + 8), 2.6)


def _draw_panel(canvas: Canvas, layer: str, frame: Frame, squares: NDArray[np.object_], shares: Floats) -> None:
    box = frame.box
    canvas.write(capitalised(layer), (box.left, box.top - 1.4), 3.0, box.width, bold=True)
    for least, most in pairwise([0, *SHADES]):
        ground = shapely.union_all(squares[(shares > least) & (shares <= most)])
        canvas.draw(frame.placed(ground).simplify(0), Style(SHADES[most]), "heat")
    canvas.draw(grid_lines(box.outline, *box.outline.centroid.xy), Style(None, GRID, 0.15, opacity=0.6))
    canvas.draw(box.outline, Style(None, INK, 0.35), "board")
