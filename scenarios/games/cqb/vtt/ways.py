"""The ways between a floor's rooms: which portals are doors, which windows, and which gaps are open ways."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

import networkx as nx
import shapely

from .....constraints.games.cqb.site import inward_from
from .read import CRACK, Drawing, Segment
from .spaces import SOLID, STREET, Spaces

NARROWEST_DOOR = 0.8  # squares
_TOUCHING = 0.06

Origin = Literal["portal", "gap", "edge"]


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


def find_ways(drawing: Drawing, spaces: Spaces) -> list[Way]:
    """List the ways that join two different places. The leaves of a double door are one way."""
    found: list[tuple[Segment, Origin, bool]] = [(portal.ends, "portal", portal.closed) for portal in drawing.portals]
    found.extend((gap, "gap", False) for gap in spaces.gaps)
    found.extend((edge, "edge", False) for edge in spaces.edges if _is_open(edge, drawing))
    ways = []
    for ends, origin, closed in found:
        sides = spaces.beside(ends)
        if sides[0] != sides[1] and SOLID not in sides:
            first, second = sorted(sides, key=lambda side: -math.inf if side == STREET else -spaces.rooms[side].area)
            ways.append(Way(ends, (first, second), origin, closed))
    return list(_with_leaves_joined(ways))


def _is_open(edge: Segment, drawing: Drawing) -> bool:
    """Whether a figure could pass: a stretch of the edge is wide enough, and has no wall just outside it."""
    middle = shapely.LineString(edge).centroid
    return math.dist(*edge) > 2 * CRACK and not shapely.dwithin(shapely.linestrings(drawing.lines), middle, CRACK).any()


def _with_leaves_joined(ways: list[Way]) -> Iterator[Way]:
    if not ways:
        return
    lines = shapely.linestrings([way.ends for way in ways])
    touching = shapely.STRtree(lines).query(lines, "dwithin", _TOUCHING).T.tolist()
    graph = nx.Graph([(first, second) for first, second in touching if _one_door(ways[first], ways[second])])
    for group in sorted(map(sorted, nx.connected_components(graph))):
        leaves = [ways[index] for index in group]
        corners = sorted({end for leaf in leaves for end in leaf.ends})
        ends = max(combinations(corners, 2), key=lambda pair: math.dist(*pair))
        yield replace(leaves[0], ends=ends, closed=any(leaf.closed for leaf in leaves), leaves=len(leaves))


def _one_door(one: Way, other: Way) -> bool:
    (ax, ay), (bx, by) = inward_from(*one.ends), inward_from(*other.ends)
    alike = one.closed == other.closed or abs(one.width - other.width) < _TOUCHING
    return {*one.sides} == {*other.sides} and one.origin == other.origin and alike and abs(ax * by - ay * bx) < 0.1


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
