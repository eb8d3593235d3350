"""The lines of a Universal VTT file, and where they stop short: cracks to close, and gaps that may be doorways.

Lengths are in squares from the picture's north-west corner, or from that of the lowest floor's picture.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Annotated, Any, Literal

import shapely
from pydantic import Field
from shapely.geometry.base import BaseGeometry

from ....constraints.errors import BadInput
from ....constraints.limits import LARGEST_BOARD, MOST_OPENINGS
from ....geometry.shapes import Point
from ...formats.document import Document
from .site_file import Exported, too_many, validated

_MOST_WALLS, _MOST_CROSSINGS, _MOST_NEAR = 20_000, 30_000, 400_000
GRID = 0.001  # lines are rounded to this
CRACK = 0.3  # walls that come this near were meant to meet
_SHORTEST_PORTAL = 0.05
DOORWAY = 2.1  # two loose ends this near are the posts of a doorway, however their walls run
_WIDEST_GAP = 8.1
_TO_A_WALL = 3.1  # indoors, a wall that stops farther than this from another divides no room
THICKEST = 3.1  # of a wall that is drawn as an outline
_DEEPEST_ALCOVE = 2.1  # past the picture's edge: a longer corridor is taken to lead somewhere
_MOST_IN_A_CAP = 24  # straight lengths
_IN_LINE = math.cos(math.radians(20))

Segment = tuple[Point, Point]
_Guess = tuple[int, float, Segment]  # a line across a gap, after its rank and its length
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

    @property
    def origin(self) -> Point:
        corner = self.resolution and self.resolution.map_origin
        return (corner.x, corner.y) if corner else (0.0, 0.0)


@dataclass(frozen=True)
class Portal:
    """A door or a window. Light passes through one that is not `closed`."""

    ends: Segment
    closed: bool


@dataclass(frozen=True)
class Drawing:
    """What lies within a file's `picture`. A cropped export also keeps the rest of its map's walls: see `beyond`.

    `alcoves` are the spaces just outside the picture that those walls close, with no portal.
    """

    name: str
    walls: list[Segment]
    portals: list[Portal]
    objects: list[list[Point]]
    picture: shapely.Polygon | None
    beyond: BaseGeometry
    alcoves: BaseGeometry

    @cached_property
    def wall_tree(self) -> shapely.STRtree:
        """The walls, to be searched by place."""
        return shapely.STRtree(shapely.linestrings(self.walls))

    @property
    def lines(self) -> list[Segment]:
        return [*self.walls, *(portal.ends for portal in self.portals)]


def read_drawings(documents: Sequence[Document]) -> tuple[list[Drawing], bool]:
    """Read the floors of a building, and say whether they share a frame. Raises BadInput.

    They do if `map_origin` lays each one's walls over the last's. If not, the pictures' north-west corners line up.
    """
    maps = [(validated(document, _Map, "Universal VTT"), document.name) for document in documents]
    apart = [_drawing(typed, name, (0, 0)) for typed, name in maps]
    (west, north), *_ = origins = [typed.origin for typed, _ in maps]
    corners = [(round(x - west), round(north - y)) for x, y in origins]  # in whole squares, so that the grids agree
    shared = apart[:1] + [_drawing(*each, corner) for each, corner in zip(maps[1:], corners[1:], strict=True)]
    hulls = [shapely.MultiLineString(drawing.walls).convex_hull for drawing in shared]
    is_shared = all(lower.intersection(upper).area >= 1 for lower, upper in pairwise(hulls))
    return shared if is_shared else apart, is_shared


def _drawing(typed: _Map, name: str, corner: Point) -> Drawing:
    """Cut a file's walls, portals and objects to its picture, whose north-west corner is put at `corner`."""
    size, (left, top) = typed.resolution and typed.resolution.map_size, corner
    west, north = typed.origin[0] - left, typed.origin[1] + top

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
    picture = shapely.box(left, top - size.y, left + size.x, top) if size and min(size.x, size.y) > 0 else None
    beyond = alcoves = shapely.MultiLineString()
    if picture:
        # A wall that was meant to lie on the picture's edge may stray a little outside it.
        window = picture.buffer(CRACK, join_style="mitre")
        every = shapely.linestrings([*walls, *(portal.ends for portal in portals)])
        beyond = shapely.MultiLineString([*every[~shapely.covers(window, every)]])
        alcoves = alcoves if beyond.is_empty else _alcoves(every, portals, picture)
        walls = [part for wall in walls if (part := _within(wall, window, picture))]
        portals = [Portal(part, each.closed) for each in portals if (part := _within(each.ends, window, picture))]
        objects = [run for run in objects if picture.intersects(shapely.LineString(run))]
    portals = [portal for portal in portals if math.dist(*portal.ends) > _SHORTEST_PORTAL]
    drawing = Drawing(name, walls, portals, objects, picture, beyond, alcoves)
    _require_readable(drawing)
    return drawing


def _alcoves(lines: Any, portals: list[Portal], picture: shapely.Polygon) -> BaseGeometry:
    rim = picture.buffer(_DEEPEST_ALCOVE, join_style="mitre").difference(picture)
    near = lines[shapely.intersects(rim, lines)]
    if len(near) > _MOST_WALLS or _more_pairs_than(_MOST_CROSSINGS, near):
        return shapely.Polygon()
    faces = shapely.get_parts(shapely.polygonize([shapely.union_all([*near, picture.exterior], grid_size=GRID)]))
    doors = shapely.MultiPoint([shapely.LineString(portal.ends).centroid for portal in portals])
    return shapely.union_all(faces[shapely.covers(rim.buffer(GRID), faces) & ~shapely.dwithin(faces, doors, 0.05)])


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
        cause = "none of its walls lie within its picture, which map_origin and map_size give"
        raise BadInput(f"{name}  this plan has no rooms: {cause}. Export a part of the map that has walls.")
    if len(drawing.walls) + sum(map(len, drawing.objects)) > _MOST_WALLS:
        raise too_many(name, "walls", f"{_MOST_WALLS:,} straight lengths, with those of its objects")
    if len(drawing.portals) > MOST_OPENINGS:
        raise too_many(name, "doors and windows", f"{MOST_OPENINGS:,}")
    lines = shapely.linestrings(drawing.lines)
    west, south, east, north = shapely.total_bounds(lines)
    if max(east - west, north - south) > LARGEST_BOARD:
        raise BadInput(f"{name}  this plan is too large: the limit is {LARGEST_BOARD:g} squares each way.")
    if _more_pairs_than(_MOST_NEAR, lines):
        raise too_many(name, "walls heaped together", f"{_MOST_NEAR:,} pairs whose bounding boxes meet")
    if _more_pairs_than(_MOST_CROSSINGS, lines, "crosses"):
        raise too_many(name, "walls that cross", f"{_MOST_CROSSINGS:,} crossings")


def _more_pairs_than(limit: int, lines: Any, predicate: Literal["crosses"] | None = None) -> bool:
    """Whether too many pairs of lines meet. They are counted a few at a time, as a scribble has too many to hold."""
    tree = shapely.STRtree(lines)
    counts = (tree.query(lines[start : start + 50], predicate).shape[1] for start in range(0, len(lines), 50))
    return any(total > 2 * limit for total in accumulate(counts))  # each is counted from both of its lines


@dataclass(frozen=True)
class LooseEnd:
    """The end of a wall that meets nothing. `heading` is a unit step onwards, and `width` is the wall's."""

    at: Point
    heading: Point
    width: float = 0.0

    def adjoins(self, ways: BaseGeometry) -> bool:
        """Whether one of these lines starts at it."""
        return ways.dwithin(shapely.Point(self.at), self.width / 2 + CRACK / 2)

    def points_at(self, target: Point) -> bool:
        step = target[0] - self.at[0], target[1] - self.at[1]
        return step[0] * self.heading[0] + step[1] * self.heading[1] >= _IN_LINE * math.hypot(*step)


def close_cracks(drawing: Drawing) -> tuple[list[Segment], list[LooseEnd]]:
    """Find short lines that take loose ends to the wall or the picture's edge beside them, and the ends with none."""
    segments = drawing.lines
    uses = Counter(end for segment in segments for end in segment)
    lines = [*map(shapely.LineString, segments)]
    tree, cracks, loose = shapely.STRtree(lines), [], []
    for own, segment in enumerate(segments):
        for end, start in (segment, segment[::-1]):
            if uses[end] > 1:
                continue
            point = shapely.Point(end)
            near = [lines[index] for index in sorted(tree.query(point, "dwithin", CRACK).tolist()) if index != own]
            if any(line.distance(point) <= 2 * GRID for line in near):
                continue
            near = [line for line in near if not _is_joined(line, own, tree)]
            if not near and drawing.picture and drawing.picture.exterior.dwithin(point, CRACK):
                near = [drawing.picture.exterior]
            if not near:
                length = math.dist(start, end)
                loose.append(LooseEnd(end, ((end[0] - start[0]) / length, (end[1] - start[1]) / length)))
            elif (line := shapely.shortest_line(point, min(near, key=point.distance))).length > GRID:
                cracks.append((end, line.coords[1]))
    return cracks, loose


def _is_joined(line: BaseGeometry, own: int, tree: shapely.STRtree) -> bool:
    """Whether a line meets this one, or is the next but one along a finely drawn curve."""
    if line.distance(tree.geometries[own]) <= 2 * GRID:
        return True
    between = tree.geometries[tree.query(tree.geometries[own], "intersects")]
    return any(link.length < CRACK and link.intersects(line) for link in between)


def thick_ends(drawing: Drawing, solid: shapely.Polygon) -> Iterator[LooseEnd]:
    """Find the free ends of a wall that is drawn as an outline. They may be square, round or pointed.

    An end is where the outline turns back between two sides that are longer than they are far apart.
    """
    if drawing.picture and not drawing.picture.contains(solid.representative_point()):
        return  # a sliver between the picture's edge and the walls just beyond it
    outline = shapely.orient_polygons(shapely.Polygon(solid.exterior).simplify(0.02))
    sides = [(a, b) for a, b in pairwise(map(tuple, shapely.get_coordinates(outline).tolist())) if a != b]
    for index, (before, start) in enumerate(sides):
        length, cap = math.dist(before, start), [start]
        heading = (start[0] - before[0]) / length, (start[1] - before[1]) / length
        for end, after in (sides[(index + step) % len(sides)] for step in range(1, min(len(sides), _MOST_IN_A_CAP))):
            cap.append(end)
            width = (end[1] - start[1]) * heading[0] - (end[0] - start[0]) * heading[1]
            if math.dist(start, end) > min(THICKEST, length) or width < 0:
                break
            if width and math.dist(end, after) > width and LooseEnd(after, heading).points_at(end):
                line = shapely.LineString(cap)
                near = drawing.wall_tree.geometries[drawing.wall_tree.query(line, "dwithin", CRACK / 2)]
                if solid.buffer(0.05).covers(shapely.union_all(near).intersection(line.buffer(CRACK / 2))):
                    tip = line.interpolate(0.5, normalized=True)
                    yield LooseEnd((round(tip.x, 3), round(tip.y, 3)), heading, width)
                break


def find_gaps(ends: list[LooseEnd], lines: list[Segment], indoors: BaseGeometry) -> list[Segment]:
    """Guess the lines that span the gaps, the likeliest first. `indoors` is what the walls enclose by themselves."""
    tree = shapely.STRtree(shapely.linestrings(lines))
    used: set[Point] = set()
    spans: dict[Segment, BaseGeometry] = {}
    for _, _, gap in sorted([*_between_ends(ends, indoors), *_straight_on(ends, tree, indoors)]):
        if used.isdisjoint(gap):
            span = shapely.LineString(shapely.line_interpolate_point(shapely.LineString(gap), [0.05, -0.05]))
            if not len(tree.query(span, "intersects")) and not shapely.intersects(span, [*spans.values()]).any():
                used.update(gap)
                spans[gap] = span
    return list(spans)


def _between_ends(ends: list[LooseEnd], indoors: BaseGeometry) -> Iterator[_Guess]:
    """Yield lines from one loose end to another."""
    if not ends:
        return
    points = shapely.points([end.at for end in ends])
    for first, second in shapely.STRtree(points).query(points, "dwithin", _WIDEST_GAP).T.tolist():
        one, other = ends[first], ends[second]
        if first < second and (width := math.dist(one.at, other.at)) > CRACK:
            facing = one.points_at(other.at) and other.points_at(one.at)
            if facing or width <= DOORWAY:
                yield (0 if facing and width <= DOORWAY else 1), width, (one.at, other.at)
            elif not shapely.intersects_xy(indoors, *one.at):
                yield 3, width, (one.at, other.at)


def _straight_on(ends: list[LooseEnd], tree: shapely.STRtree, indoors: BaseGeometry) -> Iterator[_Guess]:
    """Yield lines that carry a wall on to the next one in its way."""
    for end in ends:
        (x, y), (dx, dy) = end.at, end.heading
        reach = _TO_A_WALL if shapely.intersects_xy(indoors, x, y) else _WIDEST_GAP
        ray = shapely.LineString([(x + dx * CRACK, y + dy * CRACK), (x + dx * reach, y + dy * reach)])
        if len(hits := tree.geometries[tree.query(ray, "dwithin", 2 * GRID)]):
            met = [shapely.shortest_line(hit, ray).coords[0] for hit in hits]
            met += [corner for hit in hits for corner in hit.coords if ray.dwithin(shapely.Point(corner), 2 * GRID)]
            width, (to_x, to_y) = min((math.dist(end.at, point), point) for point in met)
            if width > CRACK:
                yield 2, width, (end.at, (round(to_x, 3), round(to_y, 3)))
