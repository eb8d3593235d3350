"""The rooms that a drawing's lines enclose, and the ways between them: doors, windows and arches."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Literal

import networkx as nx
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ....constraints.games.cqb.site import Gap, inward_from, is_narrower, standing_room
from ....constraints.limits import MOST_OPENINGS, MOST_ROOMS
from .site_file import too_many
from .vtt_lines import CRACK, DOORWAY, GRID, THICKEST, Drawing, Segment, close_cracks, find_gaps, thick_ends

_MOST_SPACES, _MOST_LOOSE_ENDS = 10 * MOST_ROOMS, 2 * MOST_OPENINGS
STREET, _SOLID = -1, -2  # what may lie beside a line, other than a room
_SMALLEST_SPACE = 0.7  # squares
_SMALLEST_PORCH = 12
_MOST_OPEN = 1 / 3  # of a room's sides, for it to be a room and no part of the street
_PROBES = (0.1, 0.3, 0.6, 1.0)  # a door may stand in a wall that is drawn thick
_CUPBOARD = 3  # a space whose outline is shorter than this many doors, with their posts, is no wall
_FAR = 1000.0
NARROWEST_DOOR = 0.8  # squares
_TOUCHING = 0.06
_BEHIND = 0.3  # a portal this near behind another is in the same opening

Origin = Literal["portal", "gap", "edge"]


@dataclass(frozen=True)
class Spaces:
    """A floor's `rooms`, and the spaces that are too `narrow` to stand in.

    `gaps` are guessed lines that close rooms. `edges` are where the picture's edge closes one.
    """

    rooms: list[shapely.Polygon]
    narrow: list[shapely.Polygon]
    gaps: Sequence[Segment] = ()
    edges: Sequence[Segment] = ()

    @cached_property
    def _tree(self) -> shapely.STRtree:
        return shapely.STRtree([*self.rooms, *self.narrow])

    def beside(self, line: Segment, probes: Sequence[float] = _PROBES) -> tuple[int, int]:
        """Return what lies on each side of a line: a room's number, STREET or SOLID."""
        gap = _gap_of(line)

        def towards(way: int) -> int:
            in_cupboard = False  # the hollow of a thick wall may be passed through to the street, but not that
            for probe in probes:
                hits = self._tree.query(shapely.Point(gap.point(0, way * probe)), "intersects")
                if not len(hits):
                    return _SOLID if in_cupboard else STREET
                if (hit := int(hits.min())) < len(self.rooms):
                    return hit
                space = self._tree.geometries[hit]
                in_cupboard |= space.length < _CUPBOARD * (math.dist(*line) + 1) and not is_narrower(space, CRACK)
            return _SOLID

        return towards(1), towards(-1)


def find_spaces(drawing: Drawing) -> Spaces:
    """Find the rooms, closing them where need be across a gap or along the picture's edge."""
    cracks, ends = close_cracks(drawing)
    lines = [*drawing.lines, *cracks]
    certain = _enclose_spaces(drawing, lines, [])
    ways = shapely.MultiLineString([*(portal.ends for portal in drawing.portals), *certain.edges])
    middles = shapely.multipoints(shapely.centroid(shapely.get_parts(ways)))
    slim = [room for room in certain.rooms if is_narrower(room, THICKEST) and not room.dwithin(middles, 0.1)]
    tips = [end for solid in (*certain.narrow, *slim) for end in thick_ends(drawing, solid)]
    ends += [end for end in tips if not end.adjoins(ways)]
    if len(ends) > _MOST_LOOSE_ENDS:
        raise too_many(drawing.name, "walls that meet nothing", f"{_MOST_LOOSE_ENDS:,} loose ends")
    gaps = find_gaps(ends, lines, shapely.union_all(certain.rooms))
    if not gaps:
        return certain
    guessed = _enclose_spaces(drawing, lines, gaps)
    useful = [gap for gap in gaps if _makes_a_room(gap, guessed)]
    return guessed if useful == gaps else _enclose_spaces(drawing, lines, useful)


def _makes_a_room(gap: Segment, spaces: Spaces) -> bool:
    """Whether a guessed line parts a room from another, or from the street. A shallow porch stays street."""
    lesser, greater = sorted(spaces.beside(gap, _PROBES[:1]))
    if lesser in (greater, _SOLID):
        return False
    room, width = spaces.rooms[greater], math.dist(*gap)
    return lesser != STREET or width <= DOORWAY or (room.area >= _SMALLEST_PORCH and width <= _MOST_OPEN * room.length)


def _enclose_spaces(drawing: Drawing, lines: list[Segment], gaps: list[Segment]) -> Spaces:
    # Each line is drawn a little past its ends, so that rounding opens no crack where it meets another.
    drawn = [_longer(line) for line in (*lines, *gaps)]
    frame = _open_edge(drawing, drawn)
    noded = shapely.union_all([*drawn, *map(_longer, frame)], grid_size=GRID)
    faces = shapely.get_parts(shapely.polygonize([noded]))
    if (shapely.area(faces) >= _SMALLEST_SPACE).sum() > _MOST_SPACES:
        raise too_many(drawing.name, "enclosed spaces", f"{_MOST_SPACES:,}, of which {MOST_ROOMS} may be rooms")
    rooms, narrow, edges = [], [], []
    stretches = shapely.STRtree([shapely.LineString(line).centroid for line in frame])
    for face in faces:
        own = [frame[index] for index in sorted(stretches.query(face.exterior, "dwithin", 5 * GRID).tolist())]
        if own and not _is_indoors(face, own, drawing):
            continue
        if face.area >= _SMALLEST_SPACE and standing_room(face):
            rooms.append(face)
            edges += own
        else:
            narrow.append(face)
    rooms.sort(key=lambda face: (-round(face.bounds[3]), round(face.bounds[0], 2), face.area))
    return Spaces(rooms, narrow, gaps, edges)


def _open_edge(drawing: Drawing, drawn: list[shapely.LineString]) -> list[Segment]:
    """Return the stretches of the picture's edge between the walls that reach it."""
    if not drawing.picture:
        return []
    edge = drawing.picture.exterior
    reaching = [line for line in drawn if edge.dwithin(line, CRACK)]
    if not reaching:
        return []
    free = edge.difference(shapely.union_all(shapely.buffer(reaching, 2 * GRID, cap_style="flat")))
    stretches = [pair for part in shapely.get_parts(free) for pair in pairwise(part.coords)]
    return [(start, end) for start, end in stretches if math.dist(start, end) > 10 * GRID]


def _is_indoors(face: shapely.Polygon, edges: list[Segment], drawing: Drawing) -> bool:
    """Whether a space that the picture's edge closes is a room: it is mostly walled, or is walled beyond the edge."""
    share = sum(math.dist(*edge) for edge in edges) / face.exterior.length
    # The street goes round a building, and so takes in a corner of the picture. A hall runs between its walls.
    corners = shapely.extract_unique_points(drawing.picture)
    if share <= _MOST_OPEN or (share < 0.5 and len(edges) > 1 and not face.dwithin(corners, CRACK)):
        return True
    return all(drawing.beyond.intersects(ray) for edge in edges for ray in _rays_out(edge, face))


def _rays_out(edge: Segment, face: shapely.Polygon) -> Iterator[shapely.LineString]:
    line = shapely.LineString(edge)
    for share in (0.1, 0.5, 0.9):
        start = line.interpolate(share, normalized=True)
        gap = Gap((start.x, start.y), inward_from(*edge))
        way = -1 if shapely.intersects_xy(face, *gap.point(0, 0.02)) else 1
        yield shapely.LineString([gap.point(0, way * CRACK), gap.point(0, way * _FAR)])


def _longer(line: Segment) -> shapely.LineString:
    start, end = line
    reach = np.subtract(end, start) / math.dist(start, end) * 5 * GRID
    return shapely.LineString([start - reach, start, end, end + reach])


def stray_walls(drawing: Drawing, rooms: Sequence[BaseGeometry]) -> tuple[BaseGeometry, BaseGeometry]:
    """Return the walls that bound no room: those that stand within one, and those in the street."""
    walls = shapely.MultiLineString(drawing.walls)
    within = shapely.union_all(shapely.buffer(rooms, -5 * GRID, join_style="mitre"))
    built = shapely.union_all([shapely.Polygon(shapely.get_exterior_ring(room)).buffer(1.0) for room in rooms])
    return walls.intersection(within), walls.difference(built)


@dataclass(frozen=True)
class Way:
    """An opening between two `sides`, each a room's number or STREET. The street, or the larger room, is first."""

    ends: Segment
    sides: tuple[int, int]
    origin: Origin
    closed: bool = False
    is_window: bool = False
    leaves: int = 1

    @property
    def width(self) -> float:
        return math.dist(*self.ends)

    @property
    def is_outer(self) -> bool:
        return self.sides[0] == STREET

    @property
    def gap(self) -> Gap:
        """Its middle, and a step across it."""
        return _gap_of(self.ends)

    def along(self, other: "Way") -> list[float]:
        """Measure how far along this way each end of another lies, from its middle."""
        (x0, y0), (dx, dy) = self.gap.at, self.gap.inward
        return [(x - x0) * dy - (y - y0) * dx for x, y in other.ends]


def _gap_of(line: Segment) -> Gap:
    (x0, y0), (x1, y1) = line
    return Gap(((x0 + x1) / 2, (y0 + y1) / 2), inward_from(*line))


def find_ways(drawing: Drawing, spaces: Spaces) -> list[Way]:
    """List the ways that join two different places. The leaves of a double door are one way."""
    found: list[tuple[Segment, Origin, bool]] = [(portal.ends, "portal", portal.closed) for portal in drawing.portals]
    found.extend((gap, "gap", False) for gap in spaces.gaps)
    found.extend((edge, "edge", False) for edge in spaces.edges if _is_open(edge, drawing))
    ways = []
    for ends, origin, closed in found:
        sides = spaces.beside(ends)
        if sides[0] != sides[1] and _SOLID not in sides:
            first, second = sorted(sides, key=lambda side: -math.inf if side == STREET else -spaces.rooms[side].area)
            ways.append(Way(ends, (first, second), origin, closed))
    return list(_with_leaves_joined(ways))


def _is_open(edge: Segment, drawing: Drawing) -> bool:
    """Whether a figure could come in: a stretch of the edge is wide enough, and no wall closes it from outside."""
    middle = shapely.LineString(edge).centroid
    walled = shapely.dwithin([*shapely.linestrings(drawing.lines), drawing.alcoves], middle, CRACK).any()
    return math.dist(*edge) > 2 * CRACK and not walled


def _with_leaves_joined(ways: list[Way]) -> Iterator[Way]:
    if not ways:
        return
    lines = shapely.linestrings([way.ends for way in ways])
    near = shapely.STRtree(lines).query(lines, "dwithin", _BEHIND).T.tolist()
    graph = nx.Graph([(first, second) for first, second in near if _one_door(ways[first], ways[second])])
    for group in sorted(map(sorted, nx.connected_components(graph))):
        leaves = [ways[index] for index in group]
        widest = max(leaves, key=lambda leaf: leaf.width)
        steps = [step for leaf in leaves for step in widest.along(leaf)]
        start, end = widest.gap.point(min(steps)), widest.gap.point(max(steps))
        ends = (start, end) if len(leaves) > 1 else widest.ends
        yield replace(widest, ends=ends, closed=any(leaf.closed for leaf in leaves), leaves=len(leaves))


def _one_door(one: Way, other: Way) -> bool:
    """Whether two ways lie on one another, or are like leaves that meet end to end."""
    (ax, ay), (bx, by), steps = one.gap.inward, other.gap.inward, one.along(other)
    overlap = min(max(steps), one.width / 2) - max(min(steps), -one.width / 2)
    alike = one.closed == other.closed or abs(one.width - other.width) < _TOUCHING
    meet = shapely.LineString(one.ends).dwithin(shapely.LineString(other.ends), _TOUCHING)
    in_line = {*one.sides} == {*other.sides} and one.origin == other.origin and abs(ax * by - ay * bx) < 0.1
    return in_line and (overlap > 2 * _TOUCHING or (alike and meet))


def with_windows(ways: list[Way], at_street_level: bool) -> list[Way]:
    """Tell windows from doors.

    A narrow portal is a window, unless it is shut and is the only way to somewhere. So is a see-through portal in an
    outer wall, unless it is the widest way into rooms at street level that have no door.
    """
    only_ways = {frozenset(pair) for pair in nx.bridges(nx.MultiGraph([way.sides for way in ways]))}

    def is_window(way: Way) -> bool:
        if way.width < NARROWEST_DOOR:
            return not (way.closed and frozenset(way.sides) in only_ways)
        return way.is_outer and not way.closed

    ways = [replace(way, is_window=way.origin == "portal" and is_window(way)) for way in ways]
    gates = []
    for part in parts_of(ways) if at_street_level else []:
        outer = [way for way in ways if way.is_outer and way.sides[1] in part]
        if outer and all(way.is_window for way in outer):
            widest = max(NARROWEST_DOOR, max(way.width for way in outer) - _TOUCHING)
            gates += [way for way in outer if way.width >= widest]
    return [replace(way, is_window=False) if way in gates else way for way in ways]


def parts_of(ways: list[Way]) -> list[set[int]]:
    """Group the rooms that have a way into sets that join indoors."""
    graph = nx.Graph([way.sides for way in ways])
    graph.remove_nodes_from([STREET])
    return list(nx.connected_components(graph))
