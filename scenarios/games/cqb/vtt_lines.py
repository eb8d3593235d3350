"""The lines of a Universal VTT file, and where they stop short: cracks to close, and gaps that may be doorways.

Lengths are in squares from the picture's north-west corner.
"""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Annotated, Any, Literal

import shapely
from pydantic import Field
from shapely.geometry.base import BaseGeometry

from ....constraints.errors import BadInput
from ....constraints.games.cqb.site import inward_from
from ....constraints.limits import LARGEST_BOARD
from ....geometry.shapes import Point
from ...formats.document import Document
from .site_file import MOST_OPENINGS, Exported, too_many, validated

_MOST_WALLS, _MOST_CROSSINGS, _MOST_NEAR = 20_000, 30_000, 400_000
GRID = 0.001  # lines are rounded to this
CRACK = 0.3  # walls that come this near were meant to meet
_SHORTEST_PORTAL = 0.05

Segment = tuple[Point, Point]
_Number = Annotated[float, Field(ge=-100_000, le=100_000)]


DOORWAY = 2.1  # two loose ends this near are the posts of a doorway, however their walls run
_WIDEST_GAP = 8.1
_TO_A_WALL = 3.1  # indoors, a wall that stops farther than this from another divides no room
_THICKEST = 1.0
_IN_LINE = math.cos(math.radians(20))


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
    """The end of a wall that meets nothing. `heading` is a unit step onwards."""

    at: Point
    heading: Point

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
            near = [
                line for line in near if line.distance(lines[own]) > 2 * GRID and not _is_next_segment(line, own, tree)
            ]
            if not near and drawing.picture and drawing.picture.exterior.dwithin(point, CRACK):
                near = [drawing.picture.exterior]
            if not near:
                length = math.dist(start, end)
                loose.append(LooseEnd(end, ((end[0] - start[0]) / length, (end[1] - start[1]) / length)))
            elif (line := shapely.shortest_line(point, min(near, key=point.distance))).length > GRID:
                cracks.append((end, line.coords[1]))
    return cracks, loose


def _is_next_segment(line: BaseGeometry, own: int, tree: shapely.STRtree) -> bool:
    """Whether a line is near only because it is the next but one along a finely drawn curve."""
    between = tree.geometries[tree.query(tree.geometries[own], "intersects")]
    return any(link.length < CRACK and link.intersects(line) for link in between)


def thick_ends(drawing: Drawing, solids: list[shapely.Polygon]) -> list[LooseEnd]:
    """Find the square ends of walls that are drawn as outlines, where no door or other wall adjoins them."""
    portals = shapely.MultiLineString([portal.ends for portal in drawing.portals])
    walls, ends = shapely.STRtree(shapely.linestrings(drawing.walls)), []
    for solid in solids:
        if drawing.picture and not drawing.picture.contains(solid.representative_point()):
            continue  # a sliver between the picture's edge and the walls just beyond it
        outline = shapely.orient_polygons(shapely.Polygon(solid.exterior).simplify(0.02))
        corners = [(x, y) for x, y in shapely.get_coordinates(outline)[:-1].tolist()]
        for index in range(len(corners)):
            before, start, end, after = (corners[(index - back) % len(corners)] for back in (3, 2, 1, 0))
            width, (dx, dy) = math.dist(start, end), inward_from(end, start)
            cap = LooseEnd((round((start[0] + end[0]) / 2, 3), round((start[1] + end[1]) / 2, 3)), (dx, dy))
            sides = ((before, start), (after, end))
            if width <= _THICKEST and all(
                math.dist(back, tip) > width and LooseEnd(back, cap.heading).points_at(tip) for back, tip in sides
            ):
                ahead = shapely.Point(cap.at[0] + dx * CRACK / 2, cap.at[1] + dy * CRACK / 2)
                if not portals.dwithin(ahead, width) and not len(walls.query(ahead, "dwithin", CRACK / 3)):
                    ends.append(cap)
    return ends


def find_gaps(ends: list[LooseEnd], lines: list[Segment], indoors: BaseGeometry) -> list[Segment]:
    """Guess the lines that span the gaps, the likeliest first. `indoors` is what the walls enclose by themselves."""
    tree = shapely.STRtree(shapely.linestrings(lines))
    used: set[Point] = set()
    gaps: list[Segment] = []
    spans: list[BaseGeometry] = []
    for _, _, gap in sorted([*_between_ends(ends, indoors), *_straight_on(ends, tree, indoors)]):
        if used.isdisjoint(gap):
            span = _trim_ends(gap)
            if not len(tree.query(span, "intersects")) and not shapely.intersects(span, spans).any():
                used.update(gap)
                gaps.append(gap)
                spans.append(span)
    return gaps


def _between_ends(ends: list[LooseEnd], indoors: BaseGeometry) -> Iterator[tuple[int, float, Segment]]:
    """Yield lines from one loose end to another, each after its rank and its length."""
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


def _straight_on(
    ends: list[LooseEnd], tree: shapely.STRtree, indoors: BaseGeometry
) -> Iterator[tuple[int, float, Segment]]:
    """Yield lines that carry a wall on to the next one in its way, ranked as `_between_ends` does."""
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


def _trim_ends(gap: Segment) -> shapely.LineString:
    line = shapely.LineString(gap)
    return shapely.LineString([line.interpolate(0.05), line.interpolate(-0.05)])
