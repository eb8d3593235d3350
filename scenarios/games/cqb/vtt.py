"""Universal VTT, as Dungeondraft and others export it. It has walls and portals, from which the rooms are found.

Its y runs south. A cropped export keeps the walls of the whole map, so its stated size is of no use.
"""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated

import numpy as np
import shapely
from pydantic import Field

from ....constraints.errors import BadInput
from ....constraints.games.cqb.site import (
    CLOSED,
    CLOSET,
    DOOR,
    MARGIN,
    OPEN,
    OUTSIDE,
    WINDOW,
    Gap,
    Opening,
    Room,
    Site,
    inward_from,
    outlines_of,
    standing_room,
    told_apart,
)
from ....constraints.limits import LARGEST_BOARD
from ....constraints.words import capitalised, counted, listed
from ....geometry.shapes import Point
from ...formats.document import Document
from .plan_import import Exported, validated
from .site_file import MOST_CORNERS, MOST_OPENINGS, MOST_ROOMS

_MOST_WALLS, _MOST_NEAR, _MOST_CROSSINGS = 20_000, 400_000, 30_000
_GRID, _SMOOTHING = 0.001, 0.02
_CRACK = 0.3  # walls that come this near were meant to meet
_DOORWAY = 2.1  # two loose ends this near are the posts of a doorway
_PILLAR, _SMALL, _LARGE = 4.2, 7, 120  # squares
_PROBES = (0.1, 0.3, 0.6, 1.0)  # a door may stand in a wall that is drawn thick

_Number = Annotated[float, Field(ge=-100_000, le=100_000)]
_Portal = tuple[Point, Point, bool | None]  # its posts, and whether it is closed; None for a bare doorway


class _Point(Exported):
    x: _Number
    y: _Number


class _PortalSchema(Exported):
    bounds: tuple[_Point, _Point]
    closed: bool = True


class _Map(Exported):
    line_of_sight: list[list[_Point]] | None = None
    portals: list[_PortalSchema] | None = Field(None, max_length=MOST_OPENINGS)


def vtt_site(document: Document) -> tuple[Site, list[str]]:
    """Read a site from a Universal VTT file, with notes on what was made of the plan."""
    walls, portals = _lines(document)
    ends = _loose_ends([*walls, *(portal[:2] for portal in portals)])
    lines = [shapely.LineString(line[:2]) for line in (*walls, *portals)]
    if _tangled(lines):
        raise _too_intricate(document)
    cracks, posts = _cracks(ends, lines)
    portals += _doorways(posts)
    # Each line is drawn a little past its ends, so that rounding opens no crack where it meets another.
    every = [_longer(*line[:2]) for line in (*walls, *portals, *cracks)]
    faces = shapely.get_parts(shapely.polygonize([shapely.union_all(every, grid_size=_GRID)]))
    if len(faces := faces[shapely.area(faces) >= 0.7]) > MOST_ROOMS * 10:
        raise _too_intricate(document)
    faces = [face for face in faces if standing_room(face)]
    if not faces:
        raise BadInput(f"{document.name}  this plan has no rooms: its walls and doors enclose no whole square.")
    if len(faces) > MOST_ROOMS * 2 or max(shapely.get_num_coordinates(faces)) > MOST_CORNERS * 5:
        raise _too_intricate(document)
    faces.sort(key=lambda face: (-round(face.bounds[3]), round(face.bounds[0], 2), face.area))
    sides = [(portal, pair) for portal in portals if (pair := _sides(portal, faces))]
    joined = {side for _, pair in sides for side in pair}
    solid = [index for index, face in enumerate(faces) if index not in joined and face.area <= _PILLAR]
    solid = solid if len(solid) < len(faces) else []
    ids = {index: f"room-{n}" for n, index in enumerate((i for i in range(len(faces)) if i not in solid), 1)}
    bounds = shapely.total_bounds(faces).tolist()
    titles = told_apart([_title(faces[index], bounds) for index in ids])
    rooms = [_room(faces[index], name, title) for (index, name), title in zip(ids.items(), titles, strict=True)]
    if any(
        len(outline) > MOST_CORNERS or len(room.holes) > MOST_ROOMS
        for room in rooms
        for outline in (room.outline, *room.holes)
    ):
        raise _too_intricate(document)
    site = Site(tuple(rooms), tuple(_openings(sides, ids)))
    where = listed(dict.fromkeys(_compass(faces[index], bounds) for index in solid))
    note = f"Taken for pillars or solid wall: {counted(len(solid), 'small space')} with no door, in the {where}."
    return site, [note] if solid else []


def _compass(face: shapely.Polygon, bounds: list[float]) -> str:
    (west, south, east, north), middle = bounds, face.centroid
    up, across = int(3 * (middle.y - south) / (north - south)), int(3 * (middle.x - west) / (east - west))
    return "-".join(filter(None, (("south", "", "north")[up], ("west", "", "east")[across]))) or "centre"


def _title(face: shapely.Polygon, bounds: list[float]) -> str:
    """Name a room by where it lies and by its shape, since the file names none."""
    narrow = face.area > _SMALL and face.length**2 > 30 * face.area and face.buffer(-1.3).is_empty
    noun = "passage" if narrow else "hall" if face.area > _LARGE else "room"
    return capitalised(f"{_compass(face, bounds)} {noun}")


def _tangled(lines: list[shapely.LineString]) -> bool:
    """Whether the lines cross too often. They are counted a few at a time, as a scribble has too many to hold."""
    tree, near, crossings = shapely.STRtree(lines), 0, 0
    for start in range(0, len(lines), 50):
        near += tree.query(lines[start : start + 50]).shape[1]
        crossings += tree.query(lines[start : start + 50], "crosses").shape[1]
        if near > _MOST_NEAR or crossings > _MOST_CROSSINGS:
            return True
    return False


def _too_intricate(document: Document) -> BadInput:
    return BadInput(f"{document.name}  has too many walls or rooms to be read. Export a part of the map.")


def _lines(document: Document) -> tuple[list[tuple[Point, Point]], list[_Portal]]:
    """Read the lines with north up, and moved by whole squares to just inside the street."""
    typed = validated(document, _Map, "Universal VTT")
    runs, doors = typed.line_of_sight or [], typed.portals or []
    points = [point for run in (*runs, *(door.bounds for door in doors)) for point in run]
    if not any(len(run) > 1 for run in runs):
        raise BadInput(
            f"{document.name}  this plan has no walls, and so no rooms. Draw its walls, and export it again."
        )
    if len(points) > _MOST_WALLS:
        raise _too_intricate(document)
    west, south = math.floor(min(p.x for p in points) + 0.01), math.ceil(max(p.y for p in points) - 0.01)
    if max(max(p.x for p in points) - west, south - min(p.y for p in points)) > LARGEST_BOARD - 2 * MARGIN:
        raise BadInput(f"{document.name}  this plan is too large: the limit is {LARGEST_BOARD:g} squares each way.")

    def placed(point: _Point) -> Point:
        return round(point.x - west + MARGIN, 3), round(south - point.y + MARGIN, 3)

    walls = {(min(a, b), max(a, b)): None for run in runs for a, b in pairwise(map(placed, run)) if a != b}
    portals = [(placed(door.bounds[0]), placed(door.bounds[1]), door.closed) for door in doors]
    if not walls:
        raise BadInput(f"{document.name}  this plan has no rooms: its walls have no length.")
    return list(walls), [portal for portal in portals if math.dist(*portal[:2]) > 0.05]


def _loose_ends(lines: list[tuple[Point, Point]]) -> dict[Point, int]:
    """Find the ends that meet no other line, each with the number of its own."""
    uses = Counter(end for line in lines for end in line)
    return {end: index for index, line in enumerate(lines) for end in line if uses[end] == 1}


def _cracks(ends: dict[Point, int], lines: list[shapely.LineString]) -> tuple[list[tuple[Point, Point]], list[Point]]:
    """Find short lines that take loose ends to the wall beside them, and the ends that have none."""
    tree, cracks, posts = shapely.STRtree(lines), [], []
    for end, own in ends.items():
        point = shapely.Point(end)
        near = [lines[index] for index in sorted(tree.query(point, "dwithin", _CRACK).tolist()) if index != own]
        touched = any(line.distance(point) <= 2 * _GRID for line in near)
        near = [line for line in near if not line.intersects(lines[own])]
        if near and not touched:
            cracks.append((end, shapely.shortest_line(point, min(near, key=point.distance)).coords[1]))
        elif not touched:
            posts.append(end)
    return cracks, posts


def _doorways(posts: list[Point]) -> list[_Portal]:
    points, used, found = np.array([*map(shapely.Point, posts[:MOST_OPENINGS])], object), set(), []
    pairs = shapely.STRtree(points).query(points, "dwithin", _DOORWAY).T.tolist()
    for gap, first, second in sorted((math.dist(posts[a], posts[b]), a, b) for a, b in pairs if a < b):
        if gap > _CRACK and used.isdisjoint((first, second)):
            used |= {first, second}
            found.append((posts[first], posts[second], None))
    return found


def _longer(start: Point, end: Point) -> shapely.LineString:
    reach = np.subtract(end, start) / math.dist(start, end) * 5 * _GRID
    return shapely.LineString([start - reach, start, end, end + reach])


def _sides(portal: _Portal, faces: list[shapely.Polygon]) -> tuple[int | None, int | None] | None:
    """Return the numbers of the faces that it joins, the larger first. None stands for the street."""
    (x0, y0), (x1, y1), _ = portal
    gap = Gap(((x0 + x1) / 2, (y0 + y1) / 2), inward_from((x0, y0), (x1, y1)))

    def face_towards(way: int) -> int | None:
        hits = (np.flatnonzero(shapely.contains_xy(faces, *gap.point(0, way * probe))) for probe in _PROBES)
        return next((int(hit[0]) for hit in hits if len(hit)), None)

    first, second = sorted(
        (face_towards(1), face_towards(-1)), key=lambda i: -math.inf if i is None else -faces[i].area
    )
    return None if first == second else (first, second)


def _room(face: shapely.Polygon, name: str, title: str) -> Room:
    smooth = shapely.set_precision(face.simplify(_SMOOTHING), 0.01)
    largest = max(shapely.get_parts(smooth), key=lambda part: part.area)
    holes = [ring for ring in largest.interiors if shapely.Polygon(ring).area >= 0.05]
    tags = (CLOSET,) if face.area <= _SMALL else ()
    return Room(name, 0, *outlines_of(shapely.Polygon(largest.exterior, holes)), name=title, tags=tags)


def _openings(sides: list[tuple[_Portal, tuple[int | None, int | None]]], ids: dict[int, str]) -> Iterator[Opening]:
    """Turn portals into openings. One that lets light through an outer wall is taken for a window."""
    numbers = Counter[str]()
    for (start, end, closed), pair in sides:
        first, second = (OUTSIDE if side is None else ids[side] for side in pair)
        kind = WINDOW if closed is False and first == OUTSIDE else DOOR
        numbers[kind] += 1
        at = round((start[0] + end[0]) / 2, 3), round((start[1] + end[1]) / 2, 3)
        state = None if kind == WINDOW else CLOSED if closed else OPEN
        yield Opening(f"{kind[0]}{numbers[kind]}", kind, (first, second), at, state, round(math.dist(start, end), 2))
