"""Violations drawn over a map: a number on each, its distance as a dimension line, and its mending move as an arrow."""

from collections.abc import Iterator, Mapping

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from ...constraints.checking.checker import Violation
from ...constraints.model.pieces import Piece
from ...constraints.model.setup import Setup
from ...geometry.lengths import INCHES_PER, format_length
from ...geometry.shapes import Floats, turned
from ...geometry.zones import Feature
from ..drawing.canvas import Canvas
from ..drawing.labels import Labels, Shapes, Text
from ..drawing.palette import ALARM, INK, PAPER, Style
from ..pages.layout import Frame
from .table import DrawnBoard

_SIZE, _TICK, _HEAD, _MOST_RINGED = 2.6, 1.1, 2.2, 12
_OVERHANG, _ASIDE = 2.0, 4.6
_SAME = 0.002  # inches: a violation's figures are rounded

Measurement = tuple[Floats, Floats]


def draw_marks(
    canvas: Canvas, drawn: DrawnBoard, setup: Setup, violations: Mapping[int, Violation], lettered: Shapes = ()
) -> None:
    """Mark each violation that names a piece on the map, under its number. No label covers what is `lettered`."""
    on_map = [(drawn.pieces[key], frame) for key, frame in drawn.frame_of.items()]
    small = [frame.placed(one.shape.polygon) for one, frame in on_map if one.kind == "model" or one.is_a("token")]
    targets, lines, text = {}, list[BaseGeometry](), shapely.union_all([*lettered, *small]).buffer(0.2)
    for number, violation in violations.items():
        if shown := [drawn.pieces[key] for key in violation.pieces if key in drawn.frame_of]:
            pen = _Pen(canvas, drawn.frame_of[shown[0].id], text, lines)
            for piece in shown[:_MOST_RINGED]:
                _Pen(canvas, drawn.frame_of[piece.id], text, lines).ring(piece, violation, first=piece is shown[0])
            span = find_span(violation, shown, setup)
            required = _inches(violation.required, setup)
            targets[number] = pen.dimension(span, required) if span else pen.outline(shown[0])
    moves = {v.move[0]: v.move for v in reversed(list(violations.values())) if v.move and v.move[0] in drawn.frame_of}
    for key, east, north in moves.values():
        by = np.array([east, north]) * INCHES_PER[setup.units]
        _Pen(canvas, drawn.frame_of[key], text, lines).arrow(drawn.pieces[key], by)
    labels = Labels(shapely.union_all([frame.box.outline for frame in drawn.frames]))
    for number, target in targets.items():
        any(labels.beside(one, target, [*lettered, *small], lines) for one in _texts(number, violations[number], setup))
    labels.draw(canvas)


def _texts(number: int, violation: Violation, setup: Setup) -> list[Text]:
    """List a mark's labels to try: an error white on dark, a warning dark on light. The last is the number alone."""
    colour, plate = (PAPER, ALARM) if violation.severity == "error" else (INK, "#f3d3d4")
    figures = word_figures(violation, setup)
    wordings = [f"{number}: {figures}", f"{number}"] if figures else [f"{number}"]
    return [Text(words, _SIZE, colour, plate=plate, role="mark") for words in wordings]


def _inches(figure: float | None, setup: Setup) -> float:
    return (figure or 0.0) * INCHES_PER[setup.units]


def word_figures(violation: Violation, setup: Setup) -> str:
    """Word what was measured and its limit, briefly: `5¼ in, min 7 in`."""
    if not violation.is_length or violation.measured is None or violation.required is None:
        return ""
    measured, required = _inches(violation.measured, setup), _inches(violation.required, setup)
    if not required:
        return f"{format_length(measured, setup.units, 0)} out"
    limit = f"{'min' if measured < required else 'max'} {format_length(required, setup.units)}"
    return f"{format_length(measured, setup.units, required if measured != required else None)}, {limit}"


def find_span(violation: Violation, pieces: list[Piece], setup: Setup) -> Measurement | None:
    """Find a line to the piece that has the length which a violation measured."""
    if not violation.is_length or (length := _inches(violation.measured, setup)) < 5 * _SAME:
        return None
    spans = _spans(pieces, setup, violation.message)
    return next((span for span in spans if abs(np.linalg.norm(span[1] - span[0]) - length) < _SAME), None)


def _spans(pieces: list[Piece], setup: Setup, message: str) -> Iterator[Measurement]:
    first, said = pieces[0], message.partition(" Move ")[0]
    for other in pieces[1:_MOST_RINGED]:
        yield from _reaches(first, other.shape.core, other.form.radius)
        yield other.pose.middles[0], first.pose.middles[0]
        for corner in other.pose.vertices[0][:8]:
            yield from _reaches(first, shapely.Point(corner))
    for other in pieces[1:-1][:_MOST_RINGED]:
        yield from _reaches(other, pieces[-1].shape.core, pieces[-1].form.radius)
    features = [Feature("edge", (side,)) for side in ("west", "east", "south", "north") if side in said]
    features += [Feature("centre")] if "centre" in said else []
    if any(word in said for word in ("half", "quarter", "midline")):
        features += [Feature("midline", (side,)) for side in ("west", "north")]
    for feature in features:
        yield from _reaches(first, setup.board.geometry(feature))


def _reaches(piece: Piece, source: BaseGeometry, radius: float = 0.0) -> Iterator[Measurement]:
    """Yield lines to the piece's nearest point, its middle, and its far side."""
    ends = [(piece.shape.core, -piece.form.radius), (shapely.Point(piece.pose.middles[0]), 0.0)]
    ends += [(shapely.Point(corner), piece.form.radius) for corner in piece.pose.vertices[0][:8]]
    for core, beyond in ends:
        start, end = shapely.get_coordinates(shapely.shortest_line(source, core))
        if (length := np.linalg.norm(end - start)) > 0:
            way = (end - start) / length
            yield start + way * radius, end + way * beyond


class _Pen:
    """A pen that draws on white, so that it shows on dark terrain, and never through lettering, models or tokens."""

    def __init__(self, canvas: Canvas, frame: Frame, lettered: BaseGeometry, lines: list[BaseGeometry]) -> None:
        self.canvas, self.frame, self.lettered, self.lines = canvas, frame, lettered, lines
        self.window = frame.box.outline.buffer(_OVERHANG, join_style="mitre")

    def _stroke(self, line: BaseGeometry, style: Style, role: str) -> None:
        if not (seen := line.intersection(self.window).difference(self.lettered)).is_empty:
            self.canvas.draw(seen, Style(None, PAPER, style.width + 0.45))
            self.canvas.draw(seen, style, role)
            self.lines.append(seen)

    def _on_map(self, geometry: BaseGeometry) -> BaseGeometry:
        """Bring what lies off the table to its rim."""
        seen = geometry.intersection(board := self.frame.box.outline)
        return shapely.Point(shapely.shortest_line(board, geometry).coords[0]).buffer(0.3) if seen.is_empty else seen

    def outline(self, piece: Piece) -> BaseGeometry:
        return self._on_map(self.frame.placed(piece.shape.polygon).buffer(0.8))

    def ring(self, piece: Piece, violation: Violation, first: bool) -> None:
        dash = () if violation.severity == "error" else (1.4, 0.9)
        ring = self.frame.placed(piece.shape.polygon).buffer(0.8).boundary
        self._stroke(ring, Style(None, ALARM, 0.65 if first else 0.3, dash), "at-fault")

    def dimension(self, span: Measurement, required: float) -> BaseGeometry:
        """Draw a measured line, solid. A longer tick, and dashes if it lies further on, show what is required."""
        start, end = (np.array(self.frame.point(at)) for at in span)
        way = (end - start) / np.linalg.norm(end - start)
        # It is drawn to one side, towards the middle of the map, since the arrow mostly runs along the same line.
        side = turned(way, 90)
        side *= 1 if side @ (shapely.get_coordinates(self.window.centroid)[0] - end) >= 0 else -1
        guides = shapely.MultiLineString([(at, at + side * _ASIDE) for at in (start, end)])
        self._stroke(guides, Style(None, ALARM, 0.15), "guide")
        start, end = start + side * _ASIDE, end + side * _ASIDE
        across, limit = side * _TICK, start + way * required * self.frame.scale
        if required:
            beyond = [(end, limit)] if (limit - end) @ way > 0 else []
            self._stroke(shapely.MultiLineString(beyond), Style(None, ALARM, 0.35, (0.7, 0.5)), "required")
            tick = shapely.LineString([limit - 1.8 * across, limit + 1.8 * across])
            self._stroke(tick, Style(None, ALARM, 0.6), "limit")
        ticks = [(at - across, at + across) for at in (start, end)]
        self._stroke(shapely.MultiLineString([(start, end), *ticks]), Style(None, ALARM, 0.4), "measured")
        return self._on_map(shapely.Point((start + end) / 2).buffer(0.3))

    def arrow(self, piece: Piece, by: Floats) -> None:
        """Draw an arrow to an outline of the piece where it should stand."""
        there = self.frame.placed(translate(piece.shape.polygon, *by))
        self._stroke(there.boundary, Style(None, INK, 0.3, (0.6, 0.5)), "mended")
        here = self.frame.placed(piece.shape.polygon)
        start = shapely.get_coordinates(here.centroid if here.covers(here.centroid) else here.point_on_surface())[0]
        end = start + by * (1, -1) * self.frame.scale
        way = (end - start) / max(float(np.linalg.norm(end - start)), 1e-9)
        # A move too short to show is pointed at from outside the piece.
        if here.buffer(_HEAD).covers(shapely.Point(end)):
            start = start + way * shapely.LineString([start, start + 500 * way]).intersection(here).length
            end = start + way * 2 * _HEAD
        else:
            start = start + way * shapely.LineString([start, end]).intersection(here).length
        base, across = end - way * _HEAD, turned(way, 90) * _HEAD / 2.4
        self._stroke(shapely.LineString([start, base]), Style(None, INK, 0.6), "move")
        head = shapely.Polygon([end, base + across, base - across]).intersection(self.window)
        self.canvas.draw(head.difference(self.lettered), Style(INK, PAPER, 0.15), "move")
        self.lines.append(head)
