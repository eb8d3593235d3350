"""The lines of a Universal VTT file, in squares from its picture's north-west corner, with north up."""

import math
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Annotated, Any, Literal

import shapely
from pydantic import Field
from shapely.geometry.base import BaseGeometry

from .....constraints.errors import BadInput
from .....constraints.schema import LARGEST_BOARD
from .....geometry.shapes import Point
from ....formats.document import Document
from ..plan_import import Exported, too_many, validated
from ..site_file import MOST_OPENINGS

MOST_WALLS, MOST_CROSSINGS, MOST_NEAR = 20_000, 30_000, 400_000
GRID = 0.001  # lines are rounded to this
CRACK = 0.3  # walls that come this near were meant to meet
_SHORTEST_PORTAL = 0.05

Segment = tuple[Point, Point]
_Number = Annotated[float, Field(ge=-100_000, le=100_000)]


class _Point(Exported):
    x: _Number
    y: _Number


class _Portal(Exported):
    bounds: tuple[_Point, _Point]
    closed: bool = True


class _Resolution(Exported):
    map_origin: _Point | None = None
    map_size: _Point | None = None


class _Map(Exported):
    resolution: _Resolution | None = None
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None


@dataclass(frozen=True)
class Portal:
    """A door or a window. Light passes through one that is not `closed`."""

    ends: Segment
    closed: bool


@dataclass(frozen=True)
class Drawing:
    """What lies within a file's `picture`. A cropped export also keeps the rest of its map's walls: see `beyond`."""

    name: str
    walls: list[Segment]
    portals: list[Portal]
    objects: list[list[Point]]
    picture: shapely.Polygon | None
    beyond: BaseGeometry

    @property
    def lines(self) -> list[Segment]:
        return [*self.walls, *(portal.ends for portal in self.portals)]


def read_drawing(document: Document) -> Drawing:
    """Read a file's walls, portals and objects, cut to its picture. Raises BadInput."""
    typed, name = validated(document, _Map, "Universal VTT"), document.name
    origin, size = (typed.resolution.map_origin, typed.resolution.map_size) if typed.resolution else (None, None)
    west, north = (origin.x, origin.y) if origin else (0.0, 0.0)

    def placed(point: _Point) -> Point:
        return round(point.x - west, 3), round(north - point.y, 3)

    runs = typed.line_of_sight or []
    if not any(len(run) > 1 for run in runs):
        raise BadInput(f"{name}  this plan has no walls, and so no rooms. Draw its walls, and export it again.")
    walls = list({(min(a, b), max(a, b)): None for run in runs for a, b in pairwise(map(placed, run)) if a != b})
    if not walls:
        raise BadInput(f"{name}  this plan has no rooms: its walls have no length.")
    portals = [Portal((placed(door.bounds[0]), placed(door.bounds[1])), door.closed) for door in typed.portals or []]
    objects = [[*map(placed, run)] for run in typed.objects_line_of_sight or [] if len(run) > 1]
    picture = shapely.box(0, -size.y, size.x, 0) if size and min(size.x, size.y) > 0 else None
    beyond = shapely.MultiLineString()
    if picture:
        # A wall that was meant to lie on the picture's edge may stray a little outside it.
        window = picture.buffer(CRACK, join_style="mitre")
        every = shapely.linestrings([*walls, *(portal.ends for portal in portals)])
        beyond = shapely.MultiLineString([*every[~shapely.covers(window, every)]])
        walls = [part for wall in walls if (part := _within(wall, window, picture))]
        portals = [Portal(part, each.closed) for each in portals if (part := _within(each.ends, window, picture))]
        objects = [run for run in objects if picture.intersects(shapely.LineString(run))]
    portals = [portal for portal in portals if math.dist(*portal.ends) > _SHORTEST_PORTAL]
    drawing = Drawing(name, walls, portals, objects, picture, beyond)
    _require_readable(drawing)
    return drawing


def _within(segment: Segment, window: BaseGeometry, picture: BaseGeometry) -> Segment | None:
    """Keep a line that the window holds, and cut any other at the picture's edge, or else at the window's."""
    line = shapely.LineString(segment)
    if window.covers(line):
        return segment
    part = line.intersection(picture)
    if not part.length:
        part = line.intersection(window)
        if part.length <= 3 * CRACK:
            return None
    start, *_, end = [(round(x, 3), round(y, 3)) for x, y in part.coords]
    return None if start == end else (start, end)


def _require_readable(drawing: Drawing) -> None:
    name = drawing.name
    if not drawing.walls:
        raise BadInput(
            f"{name}  this plan has no rooms: none of its walls lie within its picture, which map_origin and "
            "map_size give. Export a part of the map that has walls."
        )
    if len(drawing.walls) + sum(map(len, drawing.objects)) > MOST_WALLS:
        raise too_many(name, "walls", f"{MOST_WALLS:,} straight lengths, with those of its objects")
    if len(drawing.portals) > MOST_OPENINGS:
        raise too_many(name, "doors and windows", f"{MOST_OPENINGS:,}")
    lines = shapely.linestrings(drawing.lines)
    west, south, east, north = shapely.total_bounds(lines)
    if max(east - west, north - south) > LARGEST_BOARD:
        raise BadInput(f"{name}  this plan is too large: the limit is {LARGEST_BOARD:g} squares each way.")
    if _more_pairs_than(MOST_NEAR, lines):
        raise too_many(name, "walls heaped together", f"{MOST_NEAR:,} pairs whose bounding boxes meet")
    if _more_pairs_than(MOST_CROSSINGS, lines, "crosses"):
        raise too_many(name, "walls that cross", f"{MOST_CROSSINGS:,} crossings")


def _more_pairs_than(limit: int, lines: Any, predicate: Literal["crosses"] | None = None) -> bool:
    """Whether too many pairs of lines meet. They are counted a few at a time, as a scribble has too many to hold."""
    tree = shapely.STRtree(lines)
    counts = (tree.query(lines[start : start + 50], predicate).shape[1] for start in range(0, len(lines), 50))
    return any(total > 2 * limit for total in accumulate(counts))  # each is counted from both of its lines
