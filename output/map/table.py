"""The map of a table to scale, with its title, compass, rulers and grid, and where each piece lies on it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.report import TableMetrics
from ...constraints.tape_figures import Placed
from ...constraints.views import PUBLIC, View
from ...geometry.lengths import INCHES_PER
from ..drawing.canvas import Canvas, shorten_middle, width_of
from ..drawing.labels import LEGIBLE, Labels
from ..drawing.palette import ALARM, GRID, INK, PAPER, SOFT_INK, Style, grid_lines, hatching, livery_of, star
from ..pages.layout import HEADING, MARGIN, Box, Frame, Paper, top_margin
from .ground import draw_borders, draw_ground, draw_legal_ground, draw_offers, label_ground, label_offers
from .lettering import draw_dimensions, draw_marks, label_pieces, obstacles
from .pieces import draw_models_and_tokens, draw_terrain, drawn_pieces
from .zones import MarkedGround

SHADING_KEY = (
    "Ground that a side's zone can see is tinted and lined as that zone is, and white ground is hidden from every "
    "zone. The heavy dashed line is the longest lane. The star marks the best view."
)
_LINE_SPACING = 2.4
_DOT = " \N{MIDDLE DOT} "
_COMPASS = 9.0
# Each is a numbered step and the ticks within it.
_STEPS = {
    "in": ((0.5, 0.25), (1, 0.5), (2, 1), (3, 1), (6, 1), (12, 6), (24, 12), (60, 12), (120, 60), (240, 120)),
    "cm": ((1, 0.5), (2, 1), (5, 1), (10, 5), (20, 10), (50, 10), (100, 50), (200, 100), (500, 100), (1000, 500)),
}


def draw_map(
    canvas: Canvas,
    view: View,
    ground: MarkedGround,
    placed: Placed,
    frame: Frame,
    stamp: bool = False,
    region: BaseGeometry | None = None,
) -> list[Piece]:
    """Draw the map from the ground up, and return the pieces that could not be labelled. Any `region` is shaded."""
    table = view.table
    pieces = drawn_pieces(table, frame, view.streets)
    draw_ground(canvas, view, ground.zones, frame)
    draw_terrain(canvas, [drawn for drawn in pieces if drawn.piece.is_water])
    if stamp:
        draw_stamp(canvas, frame)
    _draw_grid(canvas, table, frame)
    draw_borders(canvas, ground, table, frame)
    _draw_rulers(canvas, table, frame)
    draw_terrain(canvas, [drawn for drawn in pieces if not drawn.piece.is_water])
    offers = draw_offers(canvas, view, frame)
    if region is not None:
        draw_legal_ground(canvas, frame.placed(region))
    labels, (small, terrain) = Labels(frame.box.outline), obstacles(pieces)
    lines = draw_dimensions(canvas, labels, placed, pieces, table, frame)
    marks = draw_marks(canvas, placed, frame)
    draw_models_and_tokens(canvas, pieces)  # over the marks, which would hide their ids
    unlabelled = label_pieces(labels, pieces, table, marks, lines)
    label_ground(labels, ground, table, frame, small + terrain + marks)
    label_offers(labels, offers, table, frame, small + terrain + marks)
    labels.draw(canvas)
    return unlabelled


@dataclass(frozen=True)
class DrawnBoard:
    """A map as it was drawn. `pieces` are as the viewer may know them, and `frame_of` has those that are shown."""

    frames: tuple[Frame, ...]
    pieces: Mapping[str, Piece]
    frame_of: Mapping[str, Frame]


def board_on(frame: Frame, pieces: Mapping[str, Piece]) -> DrawnBoard:
    """Describe a map of one frame."""
    return DrawnBoard((frame,), pieces, {key: frame for key, piece in pieces.items() if piece.at})


def draw_sight(canvas: Canvas, metrics: TableMetrics, frame: Frame) -> None:
    """Shade what each zone sees, and mark the longest lane and the best view."""
    for side, zone in metrics.deployment.zones.items():
        livery = livery_of(side, metrics.table.scenario.roles)
        if not (seen := frame.placed(metrics.sight.seen_from(side).difference(zone))).is_empty:
            canvas.draw(seen, Style(livery.tint, opacity=0.16), "seen")
            canvas.draw(hatching(seen, livery.hatch, _LINE_SPACING), Style(stroke=livery.lines, width=0.15))
    if lane := metrics.sight.longest_lane:
        line = frame.placed(shapely.LineString([lane.start, lane.end]))
        canvas.draw(line, Style(stroke=INK, width=0.8, dash=(3.0, 1.5)), "longest-lane")
    if view := metrics.sight.best_view:
        canvas.draw(star(frame.point(view.at), 1.1, 2.6, 5), Style(PAPER, INK, 0.35), "best-view")


def draw_heading(canvas: Canvas, heading: str) -> None:
    """Draw the band by which a sheet is found in a pile. Its end is never cut, since that names the table."""
    if not heading:
        return
    box = Box(MARGIN, MARGIN, canvas.width - MARGIN, MARGIN + HEADING - 2)
    canvas.draw(box.outline, Style("#ececec", INK, 0.3))
    size = 5.0 if width_of(heading, 5.0, bold=True) <= box.width - 4 else 3.6
    words = shorten_middle(heading, size, box.width - 4, bold=True)
    at = canvas.width / 2, box.top + 3.5 + size * 0.34
    canvas.write(words, at, size, bold=True, anchor="middle", role="heading")


def titled_page(title: str, paper: Paper, heading: str = "", view: View | None = None) -> tuple[Canvas, Box]:
    """Start an upright page with its heading and title. Returns it, and the box whose top the title takes."""
    canvas = Canvas(paper.short, paper.long, title)
    box = Box(MARGIN, top_margin(bool(heading)), paper.short - MARGIN, paper.long - MARGIN)
    draw_heading(canvas, heading)
    draw_name(canvas, title, box, view)
    return canvas, box


def draw_name(canvas: Canvas, name: str, box: Box, view: View | None) -> None:
    """Draw a page's title, with a flag if not everyone may see the page, or if it shows an illegal table."""
    right = box.right
    flags = [] if not view or view.legal else [("NOT LEGAL", ALARM)]
    if view and view.viewer != PUBLIC:
        flags.append((shorten_middle(f"{view.viewer.replace('-', ' ')} view".upper(), 3.2, 42, bold=True), INK))
    for words, colour in flags:
        width = width_of(words, 3.2, bold=True) + 4
        canvas.draw(shapely.box(right - width, box.top, right, box.top + 5.6), Style(colour))
        canvas.write(words, (right - width / 2, box.top + 3.95), 3.2, colour=PAPER, bold=True, anchor="middle")
        right -= width + 2
    size = 7.0 if width_of(name, 7.0, bold=True) <= right - box.left else 4.8
    canvas.write(name, (box.left, box.top + 5.5), size, right - box.left, bold=True, role="title")


def draw_title(canvas: Canvas, view: View, box: Box, name: str = "", summary: str = "") -> None:
    """Draw the scenario's name and summary, or these in their place, with the table's facts and the compass."""
    table, room = view.table, box.width - _COMPASS
    scenario = table.scenario
    draw_name(canvas, name or scenario.name, replace(box, right=box.left + room), view)
    if summary := summary or scenario.summary or "":
        canvas.write(summary, (box.left, box.top + 10.3), 3.2, room, least=2.5)
    facts = [
        table.game.credit,
        "unofficial",
        scenario.authorship,
        "small-board form" if scenario.is_small(table.board, table.game) else "",
        f"stage: {view.stage}" if view.stage else "",
        "" if view.seed is None else f"seed {view.seed}",
    ]
    canvas.write(_DOT.join(filter(None, facts)), (box.left, box.top + 14.4), LEGIBLE, room, 2.2, colour=SOFT_INK)
    _draw_compass(canvas, box.right - 2.6, box.top)


def _draw_compass(canvas: Canvas, x: float, top: float) -> None:
    canvas.write("N", (x, top + 3), 3.6, bold=True, anchor="middle")
    for way, fill in ((-1, INK), (1, PAPER)):
        needle = shapely.Polygon([(x, top + 4.2), (x + 2.4 * way, top + 14.5), (x, top + 12.2)])
        canvas.draw(needle, Style(fill, INK, 0.2))


def _steps(table: Table, frame: Frame) -> tuple[float, float, float]:
    """Return millimetres to the file's unit, the numbered step and the tick."""
    unit = frame.scale * INCHES_PER[table.units]
    steps = _STEPS.get(table.units, _STEPS["in"][2:])
    return unit, *next((pair for pair in steps if pair[0] * unit >= 8), steps[-1])


def _draw_grid(canvas: Canvas, table: Table, frame: Frame) -> None:
    box, (unit, step, _) = frame.box, _steps(table, frame)
    gap = unit * step
    xs, ys = np.arange(box.left + gap, box.right - 0.1, gap), np.arange(box.bottom - gap, box.top + 0.1, -gap)
    canvas.draw(grid_lines(box.outline, xs, ys), Style(None, GRID, 0.1, opacity=0.28))
    # Many rules speak of the centre, of halves and of quarters.
    x, y = frame.point(table.board.centre)
    canvas.draw(grid_lines(box.outline, [x], [y]), Style(None, GRID, 0.18, opacity=0.45))
    canvas.draw(grid_lines(shapely.Point(x, y).buffer(1.5), [x], [y]), Style(None, SOFT_INK, 0.25))


def _draw_rulers(canvas: Canvas, table: Table, frame: Frame) -> None:
    box, (unit, step, tick) = frame.box, _steps(table, frame)
    canvas.draw(box.outline, Style(None, INK, 0.45), "board")
    ticks = []
    for across, length in ((True, box.width / unit), (False, box.height / unit)):
        for value in np.arange(math.floor(length / tick + 1e-6) + 1) * tick:
            reach, along = 1.7 if value % step == 0 else 0.9, value * unit
            x, y = (box.left + along, box.bottom) if across else (box.left, box.bottom - along)
            ticks.append([(x, y), (x, y + reach) if across else (x - reach, y)])
            if value % step == 0:
                at, anchor = ((x, y + 4.5), "middle") if across else ((x - 2.2, y + 1.0), "end")
                size = LEGIBLE if value < 100 else 2.3 if value < 1000 else 1.8
                canvas.write(f"{value:g}", at, size, colour=SOFT_INK, anchor=anchor, role="ruler")
    canvas.draw(shapely.MultiLineString(ticks), Style(None, INK, 0.2))


def draw_stamp(canvas: Canvas, frame: Frame) -> None:
    """Stamp the map as not legal: pale and under the pieces, so that they can still be read."""
    box = frame.box
    angle, diagonal = -math.degrees(math.atan2(box.height, box.width)), math.hypot(box.width, box.height)
    size = min(0.62 * diagonal / width_of("NOT LEGAL", 1, True), box.width / 3, box.height / 3)
    drop = 0.36 * size
    x = (box.left + box.right) / 2 - drop * math.sin(math.radians(angle))
    y = (box.top + box.bottom) / 2 + drop * math.cos(math.radians(angle))
    canvas.write("NOT LEGAL", (x, y), size, colour="#f0b9bb", bold=True, anchor="middle", angle=angle, role="stamp")
