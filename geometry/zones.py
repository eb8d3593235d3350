"""The board, and the parts of it that players name: edges, halves, quarters, midlines and the centre."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import shapely
from shapely.geometry.base import BaseGeometry

from .lengths import LONGEST
from .shapes import Point

OPPOSITE = {"north": "south", "east": "west", "south": "north", "west": "east"}
INWARD_ANGLE = {"west": 0.0, "south": 90.0, "east": 180.0, "north": 270.0}


@dataclass(frozen=True)
class Feature:
    """A part of the board, by compass words.

    The edge ("north", "west") is the western half of the north edge. The midline ("north",) is parallel to that edge.
    """

    kind: Literal["centre", "edge", "half", "quarter", "midline"]
    compass: tuple[str, ...] = ()

    @property
    def word(self) -> str:
        """What a user types to choose it."""
        return "-".join(self.compass)

    @property
    def name(self) -> str:
        if self.kind == "centre":
            return "the centre of the table"
        if self.kind == "midline":
            return f"the {'east-west' if self.compass[0] in ('north', 'south') else 'north-south'} midline"
        if self.kind == "edge" and len(self.compass) == 2:
            return f"the {self.compass[1]} half of the {self.compass[0]} edge"
        return f"the {self.word} {self.kind}"

    def opposite(self) -> "Feature":
        """Return the same feature after half a turn of the board."""
        return Feature(self.kind, tuple(OPPOSITE[word] for word in self.compass))


QUARTERS = tuple(Feature("quarter", (ns, ew)) for ns in ("north", "south") for ew in ("west", "east"))


@dataclass(frozen=True)
class Board:
    """The origin is the south-west corner. On a square board, `turned` makes west and east the long edges."""

    width: float
    height: float
    turned: bool = False

    @property
    def centre(self) -> Point:
        return self.width / 2, self.height / 2

    @property
    def area(self) -> float:
        return self.width * self.height

    @cached_property
    def outline(self) -> BaseGeometry:
        return shapely.box(0, 0, self.width, self.height)

    @property
    def is_square(self) -> bool:
        return abs(self.width - self.height) < 0.001

    @property
    def long_sides(self) -> tuple[str, str]:
        tall = self.turned if self.is_square else self.height > self.width
        return ("west", "east") if tall else ("south", "north")

    def family(self, name: str) -> tuple[Feature, ...]:
        """Return the features that one of the `FAMILIES` stands for."""
        if name == "centre":
            return (Feature("centre"),)
        if name == "quarters":
            return QUARTERS
        if name == "midlines":
            return Feature("midline", ("north",)), Feature("midline", ("west",))
        which, _, kind = name.rpartition("-")
        sides = [side for side in OPPOSITE if not which or (side in self.long_sides) == (which == "long")]
        return tuple(Feature("edge" if kind == "edges" else "half", (side,)) for side in sides)

    def geometry(self, feature: Feature) -> BaseGeometry:
        """Return the point, line or area itself."""
        west, south, east, north = self._bounds(feature, 0.0)
        if feature.kind == "centre":
            return shapely.Point(self.centre)
        if feature.kind in ("edge", "midline"):
            return shapely.LineString([(west, south), (east, north)])
        return shapely.box(west, south, east, north)

    def zone(self, feature: Feature, depth: float = 0.0) -> BaseGeometry:
        """Return a half, a quarter, or the strip of that depth along an edge, which ends square where the edge ends.

        The zone runs on beyond the rim of the board, so that a piece which hangs over the rim breaks one rule, not two.
        """
        west, south, east, north = self._bounds(feature, depth)
        edge, far = feature.compass[0] if feature.kind == "edge" else None, 2 * LONGEST
        return shapely.box(
            -far if west <= 0 and edge != "east" else west,
            -far if south <= 0 and edge != "north" else south,
            far if east >= self.width and edge != "west" else east,
            far if north >= self.height and edge != "south" else north,
        )

    def _bounds(self, feature: Feature, depth: float) -> tuple[float, float, float, float]:
        limits = {"west": 0.0, "south": 0.0, "east": self.width, "north": self.height}
        for position, side in enumerate(feature.compass):
            middle = self.centre[side in ("north", "south")]
            if feature.kind == "midline":
                limits[side] = limits[OPPOSITE[side]] = middle
            elif feature.kind == "edge" and position == 0:
                limits[OPPOSITE[side]] = depth if side in ("west", "south") else limits[side] - depth
            else:
                limits[OPPOSITE[side]] = middle
        return limits["west"], limits["south"], limits["east"], limits["north"]


_EDGES = ("edges", "long-edges", "short-edges")
_HALVES = ("halves", "long-halves", "short-halves")  # a long half lies along a long edge
FAMILIES = ("centre", *_EDGES, *_HALVES, "quarters", "midlines")


def bare_stretches(line: BaseGeometry, covers: list[BaseGeometry]) -> list[BaseGeometry]:
    """Find the parts of a straight line that nothing covers, from its start to its end."""
    bare = line.difference(shapely.union_all(covers)) if covers else line
    parts = [part for part in shapely.get_parts(bare) if part.length > 1e-6]
    return sorted(parts, key=lambda part: line.project(part.centroid))
