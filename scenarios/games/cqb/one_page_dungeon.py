"""The JSON that Watabou's One Page Dungeon exports: rectangles of cells, with y running south.

A door takes up a cell of its own between two rooms. Here that cell becomes an alcove of one of them.
"""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import Annotated

import networkx as nx
import shapely
from pydantic import Field
from shapely.geometry.base import BaseGeometry

from ....constraints.errors import BadInput
from ....constraints.games.cqb.site import CLOSED, DOOR, LOCKED, OPEN, OUTSIDE, SEALED, SECRET, Opening, Site
from ....constraints.words import counted, listed, printable
from ....geometry.squares import SIDEWAYS, Square, ground_of, middle_of
from ...formats.document import Document
from .plan_import import Exported, Imported, named_rooms, too_many, validated
from .site_file import MOST_OPENINGS, MOST_ROOMS, MOST_SQUARES

_ENTRANCE, _STAIRS = 3, (8, 9)
_SECRET_DOOR = 6
_DOORS = {
    0: ("open way", OPEN),
    1: ("door", CLOSED),
    2: ("narrow way", OPEN),
    _ENTRANCE: ("entrance", OPEN),
    4: ("portcullis", LOCKED),
    5: ("double door", CLOSED),
    _SECRET_DOOR: ("secret door", SEALED),
    7: ("steel door", LOCKED),
    **dict.fromkeys(_STAIRS, ("stairway", OPEN)),
}
_UNKNOWN = ("door of an unknown type", CLOSED)
_PLAIN = (0, 1, 2, 5, _SECRET_DOOR)  # types that get no note, which both sides would read
_HALF_A_COLUMN = 0.15

_Index = Annotated[int, Field(ge=-1000, le=1000)]
_Step = Annotated[int, Field(ge=-1, le=1)]


class _Rect(Exported):
    x: _Index
    y: _Index
    w: int = Field(ge=1, le=1000)
    h: int = Field(ge=1, le=1000)
    rotunda: bool = False

    @property
    def squares(self) -> set[Square]:
        return set(product(range(self.x, self.x + self.w), range(-self.y - self.h, -self.y)))


class _Direction(Exported):
    x: _Step = 0
    y: _Step = 0


class _Door(Exported):
    x: _Index
    y: _Index
    dir: _Direction = _Direction.model_construct()
    type: int = 1

    @property
    def square(self) -> Square:
        return self.x, -self.y - 1


class _Column(Exported):
    x: float = Field(ge=-1000, le=1000)
    y: float = Field(ge=-1000, le=1000)


class _Dungeon(Exported):
    title: str | None = None
    rects: list[_Rect]
    doors: list[_Door] = Field([], max_length=MOST_OPENINGS)
    columns: list[_Column] = Field([], max_length=MOST_OPENINGS)
    notes: tuple[object, ...] = ()
    water: tuple[object, ...] = ()


def dungeon_site(document: Document) -> Imported:
    """Read a site from an export of One Page Dungeon. A cell is a square."""
    dungeon = validated(document, _Dungeon, "a One Page Dungeon")
    if sum(rect.w * rect.h for rect in dungeon.rects) > MOST_SQUARES:
        raise too_many(document.name, "squares", f"{MOST_SQUARES:,}")
    doors = {door.square: door for door in dungeon.doors}
    floor = {square for rect in dungeon.rects for square in rect.squares}
    if not floor - doors.keys():
        raise BadInput(f"{document.name}  this plan has no rooms. Export a dungeon that has some.")
    owner = _owners(floor, doors)
    if (count := max(owner.values()) + 1) > MOST_ROOMS:
        raise too_many(document.name, "rooms", str(MOST_ROOMS))
    columns = shapely.points([(column.x, -column.y) for column in dungeon.columns]) if dungeon.columns else []
    cut = [*_corners_of_rotundas(dungeon, floor), *shapely.buffer(columns, _HALF_A_COLUMN, cap_style="square")]
    solid = shapely.union_all(cut)
    grounds = [ground_of(square for square in owner if owner[square] == number) for number in range(count)]
    shapes = [max(shapely.get_parts(ground.difference(solid) or ground), key=shapely.area) for ground in grounds]
    rooms = named_rooms(shapes, 0, Counter())
    ways = [(door, way) for door in doors.values() if (way := _way_through(door, owner, floor))]
    openings = []
    for number, (door, beyond) in enumerate(ways, 1):
        between = (rooms[owner[beyond]].id if beyond in owner else OUTSIDE), rooms[owner[door.square]].id
        (x0, y0), (x1, y1) = middle_of(door.square), middle_of(beyond)
        tags = {_ENTRANCE: ("front",), _SECRET_DOOR: (SECRET,)}.get(door.type, ())
        state = _DOORS.get(door.type, _UNKNOWN)[1]
        openings.append(Opening(f"d{number}", DOOR, between, ((x0 + x1) / 2, (y0 + y1) / 2), state, tags=tags))
    title = printable(" ".join((dungeon.title or "").split()))[:60] or None
    return Imported(Site(tuple(rooms), tuple(openings), title), list(_notes(dungeon, [door for door, _ in ways])))


def _next_to(square: Square) -> list[Square]:
    return [(square[0] + east, square[1] + north) for east, north in SIDEWAYS]


def _ends(door: _Door, floor: set[Square]) -> list[Square]:
    """Return the squares behind a door and ahead of it. One with no direction runs towards the floor beside it."""
    (x, y), east, north = door.square, door.dir.x, -door.dir.y
    if abs(east) == abs(north):
        east, north = next((step for step in SIDEWAYS if (x + step[0], y + step[1]) in floor), SIDEWAYS[0])
    return [(x - east, y - north), (x + east, y + north)]


def _owners(floor: set[Square], doors: dict[Square, _Door]) -> dict[Square, int]:
    """Number the rooms, and give each square to one. A door's goes to the room behind it, if there is one."""
    graph = nx.Graph()
    from_north_west = sorted(floor.difference(doors), key=lambda square: (-square[1], square[0]))
    graph.add_nodes_from(from_north_west)
    graph.add_edges_from([(square, other) for square in graph for other in _next_to(square) if other in graph])
    owner = {square: number for number, part in enumerate(nx.connected_components(graph)) for square in part}
    waiting = list(doors.values())
    while joining := {
        door.square: rooms[0] for door in waiting if (rooms := [owner[s] for s in _ends(door, floor) if s in owner])
    }:
        owner |= joining
        waiting = [door for door in waiting if door.square not in owner]
    return owner


def _way_through(door: _Door, owner: dict[Square, int], floor: set[Square]) -> Square | None:
    """Return the square that a door leads to from its alcove. Only an entrance or stairs lead off the map."""
    if door.square not in owner:
        return None
    beyond = next((end for end in _ends(door, floor) if owner.get(end) != owner[door.square]), None)
    return beyond if beyond in owner or door.type in (_ENTRANCE, *_STAIRS) else None


def _corners_of_rotundas(dungeon: _Dungeon, floor: set[Square]) -> Iterator[BaseGeometry]:
    """Yield what to cut away so that round rooms are round, sparing the way to each door."""
    for rect in (rect for rect in dungeon.rects if rect.rotunda and rect.w == rect.h):
        squares = rect.squares
        box = ground_of(squares)
        ways_out = {other for square in squares for other in _next_to(square)} & floor - squares
        aisles = [
            shapely.LineString([middle_of(square), box.centroid.coords[0]]).buffer(0.5, cap_style="flat")
            for square in sorted(ways_out)
        ]
        yield box.difference(shapely.union_all([box.centroid.buffer(math.hypot(rect.w / 2, 0.5), 6), *aisles]))


def _notes(dungeon: _Dungeon, used: list[_Door]) -> Iterator[str]:
    guessed = dict.fromkeys(_DOORS.get(door.type, _UNKNOWN) for door in used if door.type not in _PLAIN)
    if guessed:
        yield f"Taken for doors: {listed(f'each {name} ({state})' for name, state in guessed)}."
    unused = len({door.square for door in dungeon.doors}) - len(used)
    left_out = [
        (unused, f"{counted(unused, 'door')} not between two places"),
        (dungeon.water, "the water"),
        (dungeon.notes, "the dungeon's own notes"),
    ]
    if things := [words for found, words in left_out if found]:
        yield f"Left out: {'; '.join(things)}."
