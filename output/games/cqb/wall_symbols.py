"""Walls, doors, windows and stairs as an architect draws them. Shapes are in squares, and line widths in mm."""

import math
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ....constraints.games.cqb.site import (
    BREACH,
    DOOR,
    HATCH,
    LOCKED,
    OPEN,
    SEALED,
    WEAKENED,
    WINDOW,
    Gap,
    Opening,
    Site,
)
from ....geometry.shapes import Point
from ...drawing.palette import ALARM, INK, PAPER, SOFT_INK, WATER, Style
from ...drawing.primitives import regular
from ...map.piece_symbols import Stroke

INNER_WALL, OUTER_WALL = 0.075, 0.17  # each side of the line
WALL = Style(INK)
_FAINT = Style(None, "#777777", 0.13)
_PANEL = Style(PAPER, INK, 0.18)
_JAMB = 0.06
_WIDEST_SWING = 2.5  # a wider door rolls up


@dataclass(frozen=True)
class DrawnOpening:
    """An opening. It takes `cut` out of the wall, and no label may lie on its `extent`."""

    strokes: list[Stroke]
    cut: BaseGeometry
    extent: BaseGeometry


def walls_of(site: Site, floor: int, cuts: list[tuple[Opening, BaseGeometry]]) -> BaseGeometry:
    """Return a floor's walls. Ground that the rooms close in, if it is too small for a yard, is a pillar."""
    footprint = site.footprint(floor).buffer(0.02, join_style="mitre").buffer(-0.02, join_style="mitre")
    parts = shapely.get_parts(footprint)
    pillars = [hole for part in parts for ring in part.interiors if (hole := shapely.Polygon(ring)).area < 4.5]
    solid = shapely.union_all([footprint, *pillars])
    inner = [room.polygon.boundary.buffer(INNER_WALL, join_style="mitre") for room in site.on_floor(floor)]
    # An inner door beside an outer wall must take no bite out of it.
    through = [
        cut for opening, cut in cuts if opening.is_outer or solid.boundary.dwithin(shapely.Point(opening.at), 0.25)
    ]
    outer = solid.boundary.buffer(OUTER_WALL, join_style="mitre").difference(shapely.union_all(through))
    return shapely.union_all([*inner, *pillars]).difference(shapely.union_all([cut for _, cut in cuts])).union(outer)


def _slab(gap: Gap, half: float, depth: float, start: float | None = None) -> shapely.Polygon:
    near = -depth if start is None else start
    return shapely.Polygon(
        [gap.point(-half, near), gap.point(half, near), gap.point(half, depth), gap.point(-half, depth)]
    )


def in_wall(opening: Opening, gap: Gap, hinge: int = -1) -> DrawnOpening:
    """Draw an opening in a wall. `hinge` is the end of the gap, -1 or 1, at which a single door hangs."""
    half, depth = max(opening.width / 2 - _JAMB, 0.05), OUTER_WALL if opening.is_outer else INNER_WALL
    cut = _slab(gap, half, OUTER_WALL + 0.01)
    if opening.kind == BREACH:
        slashes = [
            [gap.point(x - 0.1, -depth), gap.point(x + 0.1, depth)] for x in np.arange(0.14 - half, half - 0.08, 0.2)
        ]
        strokes = [(_slab(gap, half, depth), _PANEL), (shapely.MultiLineString(slashes), Style(None, INK, 0.25))]
    elif opening.kind == WINDOW:
        pane = shapely.LineString([gap.point(-half), gap.point(half)])
        strokes = [(_slab(gap, half, max(depth - 0.02, 0.1)), Style(WATER, INK, 0.15)), (pane, Style(None, INK, 0.12))]
    else:
        strokes = _door(opening, gap, half, hinge)
    if opening.state == LOCKED:
        strokes.append((regular(gap.at, 0.19, 16), Style(PAPER if WEAKENED in opening.tags else INK, INK, 0.3)))
    if opening.state == SEALED:
        cross = [[gap.point(-0.24, 0.24 * way), gap.point(0.24, -0.24 * way)] for way in (1, -1)]
        strokes.append((shapely.MultiLineString(cross), Style(None, ALARM, 0.6)))
    swing = 0.3 if opening.kind != DOOR or opening.width > _WIDEST_SWING else min(2 * half, 0.95)
    return DrawnOpening(strokes, cut, _slab(gap, half, swing, -0.3))


def _door(opening: Opening, gap: Gap, half: float, hinge: int) -> list[Stroke]:
    """Draw a door. A shut one lies across its gap; an open one stands back, and leaves the gap clear."""
    strokes: list[Stroke] = []
    if opening.width > _WIDEST_SWING:
        track = shapely.LineString([gap.point(-half, 0.28), gap.point(half, 0.28)])
        strokes.append((track, Style(None, SOFT_INK, 0.15, (0.8, 0.5))))
    else:
        leaves = [(-1, half), (1, half)] if opening.width > 1.5 else [(hinge, 2 * half)]
        for end, length in leaves:
            turns = np.linspace(0, math.pi / 2, 9)
            arc = [gap.point(end * (half - length * math.cos(turn)), length * math.sin(turn)) for turn in turns]
            leaf = shapely.LineString([gap.point(end * half), arc[-1]])
            strokes += [
                (shapely.LineString(arc), _FAINT),
                (leaf, Style(None, INK, 0.4) if opening.state == OPEN else _FAINT),
            ]
    if opening.state != OPEN:
        strokes.append((_slab(gap, half, 0.085), _PANEL))
    return strokes


def hinge_of(site: Site, opening: Opening, gap: Gap) -> int:
    """Pick the end at which a door hangs: that of the nearer corner, so that it opens against a wall."""
    room = site.room[opening.inner].polygon
    free = [sum(shapely.contains_xy(room, *gap.point(end * step, 0.5)) for step in (1, 2, 3)) for end in (-1, 1)]
    return -1 if free[0] <= free[1] else 1


def arrow(points: list[Point], head: float) -> tuple[BaseGeometry, BaseGeometry]:
    """Make an arrow's shaft and head."""
    tip, before = np.array(points[-1]), np.array(points[-2])
    back = (before - tip) / max(float(np.linalg.norm(before - tip)), 1e-9) * head
    side = np.array([-back[1], back[0]]) * 0.5
    return shapely.LineString([*points[:-1], tip + back * 0.8]), shapely.Polygon(
        [tip, tip + back + side, tip + back - side]
    )


def in_floor(opening: Opening, going_up: bool) -> DrawnOpening:
    """Draw stairs or a hatch. The arrow leads away from this floor: solid going up, hollow going down."""
    flight, (length, width) = opening.flight, (opening.length / 2, opening.width / 2)
    if opening.kind == HATCH:
        lid = flight.buffer(-0.1, join_style="mitre")
        corners = shapely.get_coordinates(lid)
        cross = shapely.MultiLineString([corners[[0, 2]], corners[[1, 3]]] if len(corners) else [])
        strokes = [(lid, Style(PAPER, INK, 0.25, (0.7, 0.35))), (cross, _FAINT)]
        strokes += [(regular(opening.at, 0.15, 16), WALL)] if opening.state in (LOCKED, SEALED) else []
        return DrawnOpening(strokes, shapely.Polygon(), flight)
    steps = np.linspace(-length, length, max(round(length * 6), 3) + 1)[1:-1]
    treads = shapely.MultiLineString([[opening.along_flight(x, -width), opening.along_flight(x, width)] for x in steps])
    way = 1 if going_up else -1
    shaft, head = arrow([opening.along_flight(way * (0.15 - length)), opening.along_flight(way * (length - 0.1))], 0.5)
    strokes = [
        (flight, Style(PAPER if going_up else "#dddddd", INK, 0.18)),
        (treads, _FAINT),
        (shaft, Style(None, INK, 0.28)),
    ]
    return DrawnOpening([*strokes, (head, Style(INK if going_up else PAPER, INK, 0.2))], shapely.Polygon(), flight)
