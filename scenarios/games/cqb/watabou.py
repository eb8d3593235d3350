"""The JSON of Watabou's generators as a site: Dwellings, and One Page Dungeon.

A dwelling has rooms as cells, with `i` running south and `j` east. A dungeon has rectangles of cells, with y running
south.

A door takes up a cell of its own between two rooms. Here that cell becomes an alcove of one of them.
"""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise, product
from typing import Annotated, Literal

import shapely
from pydantic import Field
from shapely.geometry.base import BaseGeometry

from ....constraints.errors import BadInput
from ....constraints.games.cqb import site
from ....constraints.games.cqb.site import OUTSIDE, STAIRS, Opening, Room, Site, outlines_of, told_apart
from ....constraints.limits import MOST_FLOORS, MOST_OPENINGS, MOST_ROOMS, MOST_SQUARES
from ....constraints.words import counted, keyword, listed, printable
from ....geometry.shapes import Point
from ....geometry.squares import SIDEWAYS, Square, ground_of, middle_of, regions, rim
from ...formats.document import Document
from .site_file import Exported, Imported, named_rooms, too_many, validated

_Index = Annotated[int, Field(ge=-1000, le=1000)]
_LARGEST_CELL = 6
_STEPS = {"n": (-1, 0), "s": (1, 0), "e": (0, 1), "w": (0, -1)}
_ANGLES = {"e": 0.0, "n": 90.0, "w": 180.0, "s": 270.0}

_ENTRANCE, _STAIRS = 3, (8, 9)
_JOINT, _SECRET_DOOR, _SHORT_STEPS = 0, 6, 9
_DOORS = {
    _JOINT: ("open way", site.OPEN),
    1: ("door", site.CLOSED),
    2: ("narrow way", site.OPEN),
    _ENTRANCE: ("entrance", site.OPEN),
    4: ("portcullis", site.LOCKED),
    5: ("double door", site.CLOSED),
    _SECRET_DOOR: ("secret door", site.SEALED),
    7: ("steel door", site.LOCKED),
    **dict.fromkeys(_STAIRS, ("stairway", site.OPEN)),
}
_UNKNOWN = ("door of an unknown type", site.CLOSED)
_PLAIN = (0, 1, 2, 5, _SECRET_DOOR)  # types that get no note, which both sides would read
_HALF_A_COLUMN = 0.15
_Step = Annotated[int, Field(ge=-1, le=1)]


class _Cell(Exported):
    i: _Index
    j: _Index


class _Edge(Exported):
    cell: _Cell
    dir: Literal["n", "e", "s", "w"]

    @property
    def beyond(self) -> _Cell:
        return _Cell.model_construct(i=self.cell.i + _STEPS[self.dir][0], j=self.cell.j + _STEPS[self.dir][1])


class _Door(Exported):
    edge: _Edge
    type: str | None = None

    @property
    def state(self) -> str:
        """An export gives the type REGULAR to a door with a leaf, and none to a bare doorway."""
        return site.OPEN if keyword(self.type or "doorway") == "doorway" else site.CLOSED


class _Stairs(_Edge):
    up: bool = True


class _Room(Exported):
    name: str | None = None
    cells: list[_Cell] = Field(max_length=MOST_SQUARES)


class _Floor(Exported):
    level: int = Field(0, ge=-99, le=99)
    rooms: list[_Room] = Field([], max_length=MOST_ROOMS)
    doors: list[_Door] = Field([], max_length=MOST_OPENINGS)
    windows: list[_Edge] = Field([], max_length=MOST_OPENINGS)
    stairs: list[_Stairs] = Field([], max_length=MOST_OPENINGS)


class _Dwelling(Exported):
    floors: list[_Floor] = Field(max_length=MOST_FLOORS)
    exit: _Edge | None = None
    spiral: _Edge | None = None


def dwellings_site(document: Document, scale: float) -> Site:
    """Read a site from an export of Dwellings. `scale` is the squares to each side of a cell."""
    if scale not in range(1, _LARGEST_CELL + 1):
        raise BadInput(f"--set dwelling-cell: expected a whole number of squares from 1 to {_LARGEST_CELL}.")
    house = validated(document, _Dwelling, "a Dwellings plan")
    if not (cells := sum(len(room.cells) for floor in house.floors for room in floor.rooms)):
        raise BadInput(f"{document.name}  this plan has no rooms. Export a house that has some.")
    if cells > MOST_SQUARES:
        raise BadInput(f"{document.name}  this plan is too large: the limit is {MOST_SQUARES} squares in all.")
    reader = _Reader(house, scale)
    rooms = list(islice(reader.rooms(), MOST_ROOMS + 1))
    titles = told_apart([room.title for room in rooms])
    return Site(tuple(replace(r, name=title) for r, title in zip(rooms, titles, strict=True)), tuple(reader.openings()))


class _Reader:
    def __init__(self, house: _Dwelling, scale: float) -> None:
        self.house, self.scale = house, scale
        self.owner: dict[tuple[int, int, int], str] = {}
        self.numbers = Counter[str]({OUTSIDE: 1})

    def _middle(self, cell: _Cell) -> Point:
        return (cell.j + 0.5) * self.scale, (0.5 - cell.i) * self.scale

    def _room(self, level: int, cell: _Cell) -> str:
        return self.owner.get((level, cell.i, cell.j), OUTSIDE)

    def _number(self, name: str) -> int:
        self.numbers[name] += 1
        return self.numbers[name]

    def rooms(self) -> Iterator[Room]:
        """Make the rooms. A cell belongs to the first that claims it, and a room in several parts becomes several."""
        half = self.scale / 2
        for floor in self.house.floors:
            for room in floor.rooms:
                cells = {cell: self._middle(cell) for cell in room.cells if self._room(floor.level, cell) == OUTSIDE}
                boxes = [shapely.box(x - half, y - half, x + half, y + half) for x, y in cells.values()]
                name = printable(" ".join((room.name or "").split()))[:60].rstrip("0123456789-_ ") or "Room"
                for part in shapely.get_parts(shapely.union_all(boxes, grid_size=0.001)):
                    number = self._number(word := keyword(name) or "room")
                    made = Room(word + (f"-{number}" if number > 1 else ""), floor.level, *outlines_of(part), name=name)
                    inside = [cell for cell, at in cells.items() if shapely.contains_xy(part, *at)]
                    self.owner |= {(floor.level, cell.i, cell.j): made.id for cell in inside}
                    yield made

    def _in_wall(self, kind: str, level: int, edge: _Edge, state: str | None, name: str = "") -> Iterator[Opening]:
        """Make an opening one square wide, on whole squares."""
        between = self._room(level, edge.beyond), self._room(level, edge.cell)
        (x0, y0), (x1, y1) = self._middle(edge.cell), self._middle(edge.beyond)
        shift = 0.5 * (self.scale % 2 == 0)
        at = round((x0 + x1) / 2 + shift * (x0 == x1), 3), round((y0 + y1) / 2 + shift * (y0 == y1), 3)
        if between[0] != between[1]:
            between = (OUTSIDE, between[0]) if between[1] == OUTSIDE else between
            tags = (name,) if name else ()
            yield Opening(name or f"{kind[0]}{self._number(f' {kind}')}", kind, between, at, state, tags=tags)

    def _flights(self) -> Iterator[tuple[int, _Cell, float]]:
        """List the flights of stairs by their lower floor. Both floors list a flight, and each is given once."""
        for floor in self.house.floors:
            for stairs in floor.stairs:
                yield floor.level - (not stairs.up), stairs.cell, _ANGLES[stairs.dir]
        if spiral := self.house.spiral:
            for lower, _ in pairwise(sorted(floor.level for floor in self.house.floors)):
                yield lower, spiral.beyond if self._room(lower, spiral.cell) == OUTSIDE else spiral.cell, 90.0

    def openings(self) -> Iterator[Opening]:
        if self.house.exit:
            level = min((floor.level for floor in self.house.floors), key=abs)
            yield from self._in_wall(site.DOOR, level, self.house.exit, site.LOCKED, "front")
        for floor in self.house.floors:
            for door in floor.doors:
                yield from self._in_wall(site.DOOR, floor.level, door.edge, door.state)
            for window in floor.windows:
                yield from self._in_wall(site.WINDOW, floor.level, window, None)
        for (level, cell), angle in {(level, cell): angle for level, cell, angle in self._flights()}.items():
            if OUTSIDE not in (between := (self._room(level, cell), self._room(level + 1, cell))):
                x, y = self._middle(cell)
                name, at = f"s{self._number(f' {STAIRS}')}", (round(x, 3), round(y, 3))
                yield Opening(name, STAIRS, between, at, width=self.scale, length=self.scale, angle=angle)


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


class _DungeonDoor(Exported):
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
    doors: list[_DungeonDoor] = Field([], max_length=MOST_OPENINGS)
    columns: list[_Column] = Field([], max_length=MOST_OPENINGS)
    notes: tuple[object, ...] = ()
    water: tuple[object, ...] = ()


def dungeon_site(document: Document) -> Imported:
    """Read a site from an export of One Page Dungeon. A cell is a square."""
    dungeon = validated(document, _Dungeon, "a One Page Dungeon")
    if sum(rect.w * rect.h for rect in dungeon.rects) > MOST_SQUARES:
        raise too_many(document.name, "squares", f"{MOST_SQUARES:,}")
    floor = {square for rect in dungeon.rects for square in rect.squares}
    chambers = {square for rect in dungeon.rects if min(rect.w, rect.h) > 1 for square in rect.squares}
    doors = {door.square: door for door in dungeon.doors}
    doors = {at: door for at, door in doors.items() if not _is_in_a_corridor(door, floor, chambers)}
    if not floor - doors.keys():
        raise BadInput(f"{document.name}  this plan has no rooms. Export a dungeon that has some.")
    owner = _owners(floor, chambers, doors)
    if (count := max(owner.values()) + 1) > MOST_ROOMS:
        raise too_many(document.name, "rooms", str(MOST_ROOMS))
    columns = shapely.points([(column.x, -column.y) for column in dungeon.columns]) if dungeon.columns else []
    cut = [*_corners_of_rotundas(dungeon, floor), *shapely.buffer(columns, _HALF_A_COLUMN, cap_style="square")]
    solid = shapely.union_all(cut)
    grounds = [ground_of(square for square in owner if owner[square] == number) for number in range(count)]
    shapes = [max(shapely.get_parts(ground.difference(solid) or ground), key=shapely.area) for ground in grounds]
    roomy = {owner[square] for square in chambers if square in owner}
    rooms = named_rooms(shapes, [number not in roomy for number in range(count)], 0, Counter())
    ways = [(door, way) for door in doors.values() if (way := _way_through(door, owner, floor))]
    openings = []
    for number, (door, beyond) in enumerate(ways, 1):
        between = (rooms[owner[beyond]].id if beyond in owner else OUTSIDE), rooms[owner[door.square]].id
        (x0, y0), (x1, y1) = middle_of(door.square), middle_of(beyond)
        tags = {_ENTRANCE: ("front",), _SECRET_DOOR: (site.SECRET,)}.get(door.type, ())
        state = _DOORS.get(door.type, _UNKNOWN)[1]
        openings.append(Opening(f"d{number}", site.DOOR, between, ((x0 + x1) / 2, (y0 + y1) / 2), state, tags=tags))
    title = printable(" ".join((dungeon.title or "").split()))[:60] or None
    notes = _notes(dungeon, [door for door, _ in ways], unused=len(doors) - len(ways))
    return Imported(Site(tuple(rooms), tuple(openings), title), list(notes))


def _ends(door: _DungeonDoor, floor: set[Square]) -> list[Square]:
    """Return the squares behind a door and ahead of it. One with no direction runs towards the floor beside it."""
    (x, y), east, north = door.square, door.dir.x, -door.dir.y
    if abs(east) == abs(north):
        east, north = next((step for step in SIDEWAYS if (x + step[0], y + step[1]) in floor), SIDEWAYS[0])
    return [(x - east, y - north), (x + east, y + north)]


def _is_in_a_corridor(door: _DungeonDoor, floor: set[Square], chambers: set[Square]) -> bool:
    """Whether it is no door at all: the export lists a corridor's bends, forks and steps among the doors."""
    ends = _ends(door, floor)
    return door.type in (_JOINT, _SHORT_STEPS) and floor.issuperset(ends) and chambers.isdisjoint(ends)


def _owners(floor: set[Square], chambers: set[Square], doors: dict[Square, _DungeonDoor]) -> dict[Square, int]:
    """Number the rooms, and give each square to one. A door's goes to its corridor, or else to the room behind it."""
    parts = regions(floor.difference(doors), 4)
    from_north_west = sorted(parts, key=lambda part: min((-y, x) for x, y in part))
    owner = {square: number for number, part in enumerate(from_north_west) for square in part}
    while joining := {
        door.square: owner[min(ends, key=lambda end: end in chambers or end in doors)]
        for door in doors.values()
        if door.square not in owner and (ends := [end for end in _ends(door, floor) if end in owner])
    }:
        owner |= joining
    return owner


def _way_through(door: _DungeonDoor, owner: dict[Square, int], floor: set[Square]) -> Square | None:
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
        ways_out = rim(squares, 4) & floor
        aisles = [
            shapely.LineString([middle_of(square), box.centroid.coords[0]]).buffer(0.5, cap_style="flat")
            for square in sorted(ways_out)
        ]
        yield box.difference(shapely.union_all([box.centroid.buffer(math.hypot(rect.w / 2, 0.5), 6), *aisles]))


def _notes(dungeon: _Dungeon, used: list[_DungeonDoor], unused: int) -> Iterator[str]:
    guessed = dict.fromkeys(_DOORS.get(door.type, _UNKNOWN) for door in used if door.type not in _PLAIN)
    if guessed:
        yield f"Taken for doors: {listed(f'each {name} ({state})' for name, state in guessed)}."
    left_out = [
        (unused, f"{counted(unused, 'door')} not between two places"),
        (dungeon.water, "the water"),
        (dungeon.notes, "the dungeon's own notes"),
    ]
    if things := [words for found, words in left_out if found]:
        yield f"Left out: {'; '.join(things)}."
