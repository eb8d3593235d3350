"""How terrain looks. Solid pieces are filled and have a full outline; what can be crossed is pale and dashed."""

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from ...geometry.regions import lattice
from ...geometry.shapes import Floats, Point, turned
from ..drawing.palette import INK, PAPER, SOFT_INK, WATER, WAVE, Style, areas_of, hatching, lines_of, regular, waves
from .piece_symbols import Stroke, Symbol

NATURE_FILLS = {"trees": "#d5e6c6", "rocks": "#b9b4aa", "hedge": "#8fb376", "hill": "#e6d8ae"}
_LEAF = "#46683a"

_FILLS = {"building": "#b4b7bc", "container": "#d9cfbd", "ship": "#f7f5ef", "wall": "#5c6066", "ruin": "#33363a"}
_DARK = ("wall", "ruin")
_SOLID = "#c8c8c8"
DECK, FLOOR, _GREEN = "#ecd9a0", "#e6e2da", "#dfe9d5"
_DASHED = Style(None, INK, 0.28, (0.9, 0.5))


def _nature_symbol(look: str, outline: BaseGeometry, edge: Style) -> Symbol:
    details = {"trees": _crowns, "rocks": _facets, "hedge": _bushes, "hill": _contours}[look](outline)
    fill = NATURE_FILLS[look]
    return Symbol(((outline, Style(fill)), *details, (outline, edge)), outline, outline, INK, fill)


def _depth(outline: BaseGeometry) -> float:
    """Measure from the border to the innermost point."""
    return 0.0 if not outline.area else float(shapely.maximum_inscribed_circle([outline])[0].length)


def _crowns(outline: BaseGeometry) -> list[Stroke]:
    radius = max(min(1.3, _depth(outline) * 0.55), outline.area**0.5 / 30, 0.2)
    spots = lattice(outline.buffer(-radius * 1.1), radius * 2) if _depth(outline) > 2 else _along(outline, radius)
    if _depth(outline) > 2:
        spots = spots[np.round(spots / (radius * 2)).sum(axis=1) % 2 == 0]
    crowns = areas_of(shapely.MultiPoint(spots).buffer(radius, quad_segs=3).intersection(outline))
    return [(crowns, Style("#a9c893", _LEAF, 0.15))]


def _along(outline: BaseGeometry, radius: float) -> np.ndarray:
    """List points down the middle of a narrow piece."""
    spine = shapely.boundary(outline.buffer(-0.9 * _depth(outline)))
    distances = np.linspace(0, 1, int(min(spine.length / (radius * 2.2), 200)) + 1, endpoint=False)
    return shapely.get_coordinates(shapely.line_interpolate_point([spine], distances, normalized=True))


def _bushes(outline: BaseGeometry) -> list[Stroke]:
    radius = float(np.clip(_depth(outline) * 0.8, 0.2, 1.5))
    bushes = shapely.MultiPoint(_along(outline, radius)).buffer(radius, quad_segs=3)
    return [(areas_of(bushes.intersection(outline)), Style("#b4d09d", _LEAF, 0.15))]


def _facets(outline: BaseGeometry) -> list[Stroke]:
    """Draw a craggy top, with a crack from each of its corners down to the foot."""
    rim = shapely.line_interpolate_point(
        [outline.convex_hull.boundary], [0, 0.17, 0.3, 0.52, 0.66, 0.85], normalized=True
    )
    feet, middle = shapely.get_coordinates(rim), shapely.get_coordinates(outline.centroid)
    top = middle + (feet - middle) * np.array([[0.7], [0.55], [0.72], [0.6], [0.75], [0.58]])
    cracks = shapely.MultiLineString(np.stack([top, feet], axis=1).tolist())
    line = Style(None, "#5f5b54", 0.18)
    peak = areas_of(shapely.MultiPoint(top).convex_hull.intersection(outline))
    return [(peak, Style("#d3cfc6", line.stroke, 0.18)), (lines_of(cracks.intersection(outline)), line)]


def _contours(outline: BaseGeometry) -> list[Stroke]:
    depth = _depth(outline)
    rings = (outline.buffer(-depth * (share + 0.3)).buffer(depth * 0.3) for share in (0.15, 0.4, 0.65))
    return [(ring, Style(None, "#9b8547", 0.18)) for ring in rings]


class _Frame:
    """A piece's own axes on the page: x runs from its back to its front, and y across it."""

    def __init__(self, outline: BaseGeometry, angle: float) -> None:
        self._turn = -angle  # the page's y runs down
        points = turned(shapely.get_coordinates(outline), angle)
        self._middle = (points.min(axis=0) + points.max(axis=0)) / 2
        self.front, self.side = (float(half) for half in np.ptp(points, axis=0) / 2)

    def _placed(self, points: ArrayLike) -> Floats:
        return turned(np.array(points) + self._middle, self._turn)

    def area(self, *points: Point) -> BaseGeometry:
        return shapely.Polygon(self._placed(points))

    def lines(self, lines: list[list[Point]]) -> BaseGeometry:
        return shapely.MultiLineString(self._placed(lines).tolist())


def terrain_symbol(look: str, traits: frozenset[str], outline: BaseGeometry, angle: float = 0.0) -> Symbol:
    """Draw a piece by its traits, and by the `look` that its kind is drawn with."""
    fill = _FILLS.get(look, _SOLID)
    edge = Style(None, INK, 0.35) if "solid" in traits else _DASHED
    if look in NATURE_FILLS:
        return _nature_symbol(look, outline, edge)
    if "walkway" in traits or "ladder" in traits:
        return _planks(outline, _Frame(outline, angle), "ladder" in traits)
    if "area" in traits:
        return _area(outline)
    if "floats" in traits:
        return _vessel(outline, _Frame(outline, angle), fill if "solid" in traits else PAPER, edge)
    if "doors" in traits and look != "building":
        return _container(outline, angle, fill)
    if "solid" in traits:
        strokes = [(outline, Style(fill, INK, 0.2 if look in _DARK else 0.45))]
        if look == "building":
            strokes.append((outline.buffer(-0.9, join_style="mitre"), Style(None, "#7d8187", 0.15)))
            if "doors" in traits:
                door = _door(outline, _Frame(outline, angle))
                return Symbol((*strokes, (door, Style(INK))), outline.difference(door), outline)
        return Symbol(tuple(strokes), outline, outline, PAPER if look in _DARK else INK)
    if "crossable" not in traits:
        ripples = waves(outline, 18.0 if outline.area > 400 else 7.0)
        strokes = [(outline, Style(WATER, "#4d83a8", 0.3)), (ripples, Style(None, WAVE, 0.2))]
        return Symbol(tuple(strokes), outline, outline, "#1f5275", WATER)
    if "open" in traits:
        return _gantry(outline, _Frame(outline, angle))
    strokes = [(outline, Style(PAPER)), (hatching(outline, 45 - angle, 0.8), Style(None, SOFT_INK, 0.14))]
    return Symbol((*strokes, (outline, edge)), outline, outline, plate=PAPER)


def floor_symbol(outline: BaseGeometry, angle: float = 0.0, solid: bool = False) -> Symbol:
    """Draw an upper floor as tiles. Unless `solid`, what stands under it shows through."""
    tiles = [(hatching(outline, turn - angle, 2.4), Style(None, "#b5afa2", 0.12)) for turn in (0, 90)]
    strokes = (outline, Style(FLOOR, opacity=1 if solid else 0.7)), *tiles, (outline, Style(None, INK, 0.18))
    return Symbol(strokes, outline, outline, plate=FLOOR)


def _planks(outline: BaseGeometry, frame: _Frame, is_ladder: bool) -> Symbol:
    """Draw a walkway's planks between two rails, through which what is under it shows; or a ladder's black rungs."""
    lengthwise, half = frame.front >= frame.side, max(frame.front, frame.side)
    steps = np.linspace(-half, half, int(np.clip(2 * half / (1.1 if is_ladder else 1.5), 3, 80)) + 1).tolist()
    lines = [[(at, -half), (at, half)] if lengthwise else [(-half, at), (half, at)] for at in steps[1:-1]]
    planks = lines_of(frame.lines(lines).intersection(outline))
    if is_ladder:
        return Symbol(
            ((outline, Style(PAPER, INK, 0.3)), (planks, Style(None, INK, 0.45))), outline, outline, plate=PAPER
        )
    strokes = (
        (outline, Style(DECK, opacity=0.8)),
        (planks, Style(None, "#9a8544", 0.15)),
        (outline, Style(None, INK, 0.4)),
    )
    return Symbol(strokes, outline, outline, plate=DECK)


def _area(outline: BaseGeometry) -> Symbol:
    """Draw ground such as a wood, in rows of dots."""
    spacing = max(1.8, outline.area**0.5 / 40)
    dots = hatching(outline.buffer(-0.4), 0, spacing), Style(None, "#5d7a4a", 0.45, (0.45, spacing - 0.45))
    return Symbol(((outline, Style(_GREEN, opacity=0.8)), dots, (outline, _DASHED)), outline, outline, plate=_GREEN)


def _door(outline: BaseGeometry, frame: _Frame) -> BaseGeometry:
    """Draw a black bar in the middle of the front, with an arrow that points out through it.

    The arrow has a shaft, since on a slanted building a bare head could be pointing any of three ways.
    """
    front, half = frame.front, min(2.6, frame.side * 0.7)
    depth = min(0.95, front / 4, half / 2)
    bar = frame.area((front - depth, -half), (front, -half), (front, half), (front - depth, half))
    barb = [(2.7, 0.75), (2.7, 0.2), (4, 0.2)]  # back from the wall and across, in depths of the bar
    corners = [(1.2, 0), *barb, *((back, -across) for back, across in reversed(barb))]
    arrow = frame.area(*((front - back * depth, across * depth) for back, across in corners))
    return areas_of(shapely.union_all([bar, arrow]).intersection(outline))


def _container(outline: BaseGeometry, angle: float, fill: str) -> Symbol:
    """Draw a container. Its doors are a black bar in two leaves, with an arrowhead that points out."""
    frame = _Frame(outline, angle)
    front, side = frame.front, frame.side
    depth = min(0.95, front / 4, side / 2)
    gap, inner = depth / 5, front - depth
    leaves = [
        frame.area((inner, way * gap), (front, way * gap), (front, way * side), (inner, way * side)) for way in (1, -1)
    ]
    arrow = frame.area((inner - 0.3 * depth, 0), (inner - 1.6 * depth, depth), (inner - 1.6 * depth, -depth))
    doors = areas_of(shapely.union_all([*leaves, arrow]).intersection(outline))
    ribs = frame.lines([[(x, -side), (x, side)] for x in np.linspace(-front, front, 11)[1:-1].tolist()])
    strokes = (
        (outline, Style(fill)),
        (lines_of(ribs.intersection(outline)), Style(None, "#b3a78f", 0.14)),
        (doors, Style(INK)),
        (outline, Style(None, INK, 0.35)),
    )
    return Symbol(strokes, outline.difference(doors), outline, plate=fill)


def _vessel(outline: BaseGeometry, frame: _Frame, fill: str, edge: Style) -> Symbol:
    """Draw a ship or a boat. The whole footprint counts in the rules, so the pointed hull lies inside it."""
    front, side = frame.front, frame.side
    bow = min(side * 1.3, front * 0.8)
    rail = [(front - bow + bow * t, side * (1 - t * t)) for t in np.linspace(0, 1, 9).tolist()]
    hull = frame.area((-front, side), *rail, *((x, -y) for x, y in rail[-2::-1]), (-front, -side))
    deck = areas_of(hull.intersection(outline))
    strokes = ((outline, Style("#aeb8c0")), (deck, Style(fill, SOFT_INK, 0.2)), (outline, edge))
    return Symbol(strokes, deck, outline)


def _gantry(outline: BaseGeometry, frame: _Frame) -> Symbol:
    """Draw open girders, as things may stand under it."""
    bays = np.linspace(-frame.front, frame.front, 5).tolist()
    girders = frame.lines([[(x, way * frame.side * (-1) ** n) for n, x in enumerate(bays)] for way in (1, -1)])
    braces = lines_of(girders.intersection(outline))
    strokes = ((outline, Style("#fff6d6", opacity=0.7)), (braces, Style(None, "#a08a45", 0.25)), (outline, _DASHED))
    return Symbol(strokes, outline, outline, plate="#fff9e2")


def fitting_strokes(ground: BaseGeometry, radius: float = 1.1) -> list[Stroke]:
    """Draw a part of a piece: an area as a dotted room, and points as rings."""
    if ground.area:
        return [(areas_of(ground.buffer(-0.5, join_style="mitre")), Style("#dfe1e4", INK, 0.25, (0.3, 0.45)))]
    rings = [regular((x, y), radius * 0.8) for x, y in shapely.get_coordinates(ground).tolist()]
    quarter = np.pi * radius * 0.2
    styles = Style(None, INK, radius * 0.75), Style(PAPER, PAPER, radius * 0.45)
    styles += (Style(None, "#d9480f", radius * 0.45, (quarter, quarter)),)
    return [(ring, style) for ring in rings for style in styles]
