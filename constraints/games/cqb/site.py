"""A building: its rooms, floor by floor, and the openings between them. Lengths are in squares."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from ....geometry.paths import linked_groups
from ....geometry.shapes import Point
from ....geometry.squares import Square, column_name, square_name, square_of, squares_in
from ...errors import unknown
from ...words import keyword

Outline = tuple[Point, ...]

OUTSIDE = "outside"
MARGIN = 2  # the squares of street that a plan shows round its building
DOOR, WINDOW, STAIRS, HATCH, BREACH = "door", "window", "stairs", "hatch", "breach"
OPEN, CLOSED, LOCKED, SEALED = "open", "closed", "locked", "sealed"
WATCH, TRAP, FALLBACK, ANCHOR = "watch", "trap", "fallback", "anchor"
CONCEALED = "concealed"
PASSAGE, CLOSET, SECURE, PRIORITY = "passage", "closet", "secure", "priority"  # tags of rooms
KEYCARD, WEAKENED, PREPARED = "keycard", "weakened", "prepared"  # tags that doctrines give to openings
SECRET = "secret"  # a tag of doors

_ELBOW_ROOM = 0.3  # from a square's middle to a wall, for a figure to stand there
CORRIDOR_WIDTH, _SHORTEST_LANE = 2.6, 6  # squares


def standing_room(area: BaseGeometry) -> tuple[Square, ...]:
    """List the squares of an area on which a figure has room to stand."""
    return squares_in(area.buffer(-_ELBOW_ROOM, join_style="mitre"))


def is_narrower(area: BaseGeometry, width: float) -> bool:
    """Whether an area is nowhere as wide as this."""
    return area.buffer(-width / 2).is_empty


def inward_from(start: Point, end: Point) -> Point:
    """Return a unit step to the left of this line."""
    length = math.dist(start, end)
    return (start[1] - end[1]) / length, (end[0] - start[0]) / length


def floor_name(floor: int) -> str:
    """Name a floor by its number: `Ground floor`, `Basement`, `Floor 2`."""
    return {0: "Ground floor", -1: "Basement"}.get(floor, f"Floor {floor}" if floor > 0 else f"Basement {-floor}")


def told_apart(names: list[str]) -> list[str]:
    """Add letters to names that repeat. They get no numbers, since a plan also numbers its rooms."""
    return [
        f"{name} {column_name(names[:index].count(name))}" if names.count(name) > 1 else name
        for index, name in enumerate(names)
    ]


@dataclass(frozen=True)
class Room:
    id: str
    floor: int
    outline: Outline
    holes: tuple[Outline, ...] = ()
    name: str | None = None
    tags: tuple[str, ...] = ()
    status: str | None = None
    posture: str | None = None

    @property
    def title(self) -> str:
        return self.name or self.id

    @cached_property
    def polygon(self) -> shapely.Polygon:
        return shapely.Polygon(self.outline, self.holes)

    @cached_property
    def squares(self) -> tuple[Square, ...]:
        return standing_room(self.polygon)

    @cached_property
    def middle(self) -> Point:
        """The centre of its area, which an L-shaped room may not cover."""
        return self.polygon.centroid.x, self.polygon.centroid.y

    @property
    def somewhere(self) -> Point:
        """A point well inside it."""
        point = self.polygon.representative_point()
        return point.x, point.y

    @cached_property
    def is_corridor(self) -> bool:
        """Whether it is a passage too narrow to be a room as well, as a lobby is."""
        return PASSAGE in self.tags and is_narrower(self.polygon, CORRIDOR_WIDTH)

    def suits(self, posture: str) -> bool:
        """Whether defenders would give it this posture. A corridor can be held if it is long, and is no more."""
        return not self.is_corridor or (posture in (WATCH, FALLBACK) and len(self.squares) >= _SHORTEST_LANE)

    def holds(self, square: Square) -> bool:
        return square in self._square_set

    @cached_property
    def _square_set(self) -> frozenset[Square]:
        return frozenset(self.squares)

    @cached_property
    def walls(self) -> list[tuple[Point, Point]]:
        """Each has the room on its left."""
        oriented = shapely.orient_polygons(self.polygon)
        rings = [shapely.get_coordinates(ring).tolist() for ring in shapely.get_rings(oriented)]
        return [((a[0], a[1]), (b[0], b[1])) for ring in rings for a, b in pairwise(ring) if a != b]

    def along_walls(self) -> Iterator["Gap"]:
        """Yield a place for an opening in each square's length of its walls."""
        for (x0, y0), (x1, y1) in self.walls:
            for step in range(number := max(round(math.dist((x0, y0), (x1, y1))), 1)):
                share = (step + 0.5) / number
                yield Gap((x0 + (x1 - x0) * share, y0 + (y1 - y0) * share), inward_from((x0, y0), (x1, y1)))

    def gap_to(self, at: Point) -> float:
        return self.polygon.distance(shapely.Point(at))

    def sees(self, start: Point, end: Point) -> bool:
        """Whether no wall of the room is between two points."""
        return self.polygon.buffer(0.05, join_style="mitre").covers(shapely.LineString([start, end]))


def outlines_of(polygon: shapely.Polygon) -> tuple[Outline, tuple[Outline, ...]]:
    """Return its outline and its holes, as a file holds them."""
    tidy = shapely.orient_polygons(shapely.normalize(polygon.simplify(0)))
    corners = (ring.coords[:-1] for ring in shapely.get_rings(tidy))
    rings = [tuple((round(x, 3) + 0.0, round(y, 3) + 0.0) for x, y in ring) for ring in corners]
    return rings[0], tuple(rings[1:])


@dataclass(frozen=True)
class Opening:
    """A way between rooms, with its middle `at`. A door swings into the second; stairs rise towards `angle`."""

    id: str
    kind: str
    between: tuple[str, str]
    at: Point
    state: str | None = None
    width: float = 1.0
    length: float = 1.0
    angle: float = 90.0
    tags: tuple[str, ...] = ()

    @property
    def is_unseen(self) -> bool:
        """Whether it is a secret door that is still sealed, which only the hostile player sees."""
        return SECRET in self.tags and self.state == SEALED

    @property
    def is_outer(self) -> bool:
        return OUTSIDE in self.between

    @property
    def in_wall(self) -> bool:
        return self.kind not in (STAIRS, HATCH)

    @property
    def inner(self) -> str:
        """The room that it leads into."""
        return self.between[0] if self.between[1] == OUTSIDE else self.between[1]

    def beyond(self, room: str) -> str:
        return self.between[self.between[0] == room]

    def along_flight(self, forward: float, left: float = 0.0) -> Point:
        cos, sin = (round(part(math.radians(self.angle)), 12) for part in (math.cos, math.sin))
        return self.at[0] + forward * cos - left * sin, self.at[1] + forward * sin + left * cos

    @cached_property
    def flight(self) -> shapely.Polygon:
        """The floor that stairs or a hatch take up."""
        corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
        return shapely.Polygon([self.along_flight(a * self.length / 2, b * self.width / 2) for a, b in corners])


@dataclass(frozen=True)
class Gap:
    """Where an opening lies in its wall. `inward` is a unit step into the room that it leads into."""

    at: Point
    inward: Point

    def point(self, along: float, inward: float = 0.0) -> Point:
        (x, y), (dx, dy) = self.at, self.inward
        return x + dy * along + dx * inward, y - dx * along + dy * inward


@dataclass(frozen=True)
class Site:
    rooms: tuple[Room, ...]
    openings: tuple[Opening, ...]
    name: str | None = None

    @cached_property
    def room(self) -> dict[str, Room]:
        return {room.id: room for room in self.rooms}

    @cached_property
    def opening(self) -> dict[str, Opening]:
        return {opening.id: opening for opening in self.openings}

    @property
    def outer_openings(self) -> list[Opening]:
        """The openings that lead in from outside."""
        return [opening for opening in self.openings if opening.is_outer]

    def openings_on(self, floor: int) -> list[Opening]:
        """List the openings of a floor's rooms. Stairs are on both of their floors."""
        rooms = {room.id for room in self.on_floor(floor)}
        return [opening for opening in self.openings if not rooms.isdisjoint(opening.between)]

    def claimed_as(self, posture: str) -> list[Room]:
        """List the rooms that have this posture."""
        return [room for room in self.rooms if room.posture == posture]

    @cached_property
    def floors(self) -> list[int]:
        return sorted({room.floor for room in self.rooms})

    @property
    def ground_floor(self) -> int:
        return min(self.floors, key=lambda floor: (abs(floor), -floor))

    def floor_of(self, room: str | None) -> int:
        return self.room[room].floor if room in self.room else self.ground_floor

    def room_called(self, typed: str) -> Room:
        """Find a room by its id, its name or its number on the plan. Raises ValueError."""
        ids, titles = [room.id for room in self.rooms], [room.title for room in self.rooms]
        for index, name in enumerate([*ids, *titles, *map(str, range(1, len(ids) + 1))]):
            if keyword(name) == keyword(typed):
                return self.rooms[index % len(ids)]
        raise ValueError(f"this site has {unknown('room', typed, self.room)}")

    def on_floor(self, floor: int) -> list[Room]:
        return [room for room in self.rooms if room.floor == floor]

    def openings_of(self, room: str) -> list[Opening]:
        return [opening for opening in self.openings if room in opening.between]

    def room_at(self, at: Point, floor: int) -> Room | None:
        return next((room for room in self.on_floor(floor) if shapely.intersects_xy(room.polygon, *at)), None)

    def footprint(self, floor: int) -> BaseGeometry:
        return shapely.union_all([room.polygon for room in self.on_floor(floor)])

    @cached_property
    def bounds(self) -> tuple[int, int, int, int]:
        """The west, south, east and north of all floors, with the street, in whole squares."""
        west, south, east, north = shapely.total_bounds([room.polygon for room in self.rooms]).tolist()
        low, high = square_of((west, south)), (math.ceil(east), math.ceil(north))
        return low[0] - MARGIN, low[1] - MARGIN, high[0] + MARGIN, high[1] + MARGIN

    def square_name(self, at: Point) -> str:
        """Name a square as the rulers of a plan do: `E7`."""
        column, row = square_of((at[0] - self.bounds[0], at[1] - self.bounds[1]))
        return square_name((column, row)) if min(column, row) >= 0 else f"[{at[0]:g}, {at[1]:g}]"

    @cached_property
    def parts(self) -> list[set[str]]:
        """The sets of rooms that openings of any kind and state join, without leaving the building."""
        inner = (opening.between for opening in self.openings if self.room.keys() >= {*opening.between})
        return list(map(set, linked_groups(list(self.room), inner)))

    def reached_from(self, rooms: Iterable[str]) -> set[str]:
        """Return these rooms, and all that can be reached from them indoors."""
        starts = set(rooms)
        return starts.union(*(part for part in self.parts if part & starts))

    def gap(self, opening: Opening) -> Gap:
        """Find where an opening lies in the nearest wall of the room that it leads into."""
        walls = self.room[opening.inner].walls
        nearest = shapely.distance(shapely.linestrings(walls), shapely.Point(opening.at)).argmin()
        return Gap(opening.at, inward_from(*walls[nearest]))

    def threshold(self, opening: Opening, room: str) -> Point:
        """Find where a figure stands that has just come through into this room, or outside."""
        if opening.in_wall:
            return self.gap(opening).point(0, 0.5 if room == opening.inner else -0.5)
        if opening.kind == HATCH or opening.is_outer:
            return opening.at
        below = self.floor_of(room) < self.floor_of(opening.beyond(room))
        step = opening.along_flight((opening.length + 1) / 2 * (-1 if below else 1))
        return step if self.room[room].gap_to(step) == 0 else opening.at
