"""The JSON that Watabou's Dwellings exports: rooms as cells, with `i` running south and `j` east."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise
from typing import Annotated, Literal

import shapely
from pydantic import Field

from ....constraints.errors import BadInput
from ....constraints.games.cqb.site import (
    CLOSED,
    DOOR,
    LOCKED,
    MARGIN,
    OPEN,
    OUTSIDE,
    STAIRS,
    WINDOW,
    Opening,
    Room,
    Site,
    outlines_of,
    told_apart,
)
from ....constraints.words import keyword, printable
from ....geometry.shapes import Point
from ...formats.document import Document
from .plan_import import Exported, validated
from .site_file import MOST_FLOORS, MOST_OPENINGS, MOST_ROOMS, MOST_SQUARES

_Index = Annotated[int, Field(ge=-1000, le=1000)]
_LARGEST_CELL = 6
_STEPS = {"n": (-1, 0), "s": (1, 0), "e": (0, 1), "w": (0, -1)}
_ANGLES = {"e": 0.0, "n": 90.0, "w": 180.0, "s": 270.0}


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
        return OPEN if keyword(self.type or "doorway") == "doorway" else CLOSED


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
    cells = [cell for floor in house.floors for room in floor.rooms for cell in room.cells]
    if not cells:
        raise BadInput(f"{document.name}  this plan has no rooms. Export a house that has some.")
    if len(cells) > MOST_SQUARES:
        raise BadInput(f"{document.name}  this plan is too large: the limit is {MOST_SQUARES} squares in all.")
    reader = _Reader(house, scale, min(cell.j for cell in cells), max(cell.i for cell in cells))
    rooms = list(islice(reader.rooms(), MOST_ROOMS + 1))
    titles = told_apart([room.title for room in rooms])
    return Site(tuple(replace(r, name=title) for r, title in zip(rooms, titles, strict=True)), tuple(reader.openings()))


class _Reader:
    def __init__(self, house: _Dwelling, scale: float, west: int, south: int) -> None:
        self.house, self.scale, self.west, self.south = house, scale, west, south
        self.owner: dict[tuple[int, int, int], str] = {}
        self.numbers = Counter[str]({OUTSIDE: 1})

    def _middle(self, cell: _Cell) -> Point:
        return MARGIN + (cell.j - self.west + 0.5) * self.scale, MARGIN + (self.south - cell.i + 0.5) * self.scale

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

    def _in_wall(
        self, kind: str, level: int, edge: _Edge, state: str | None = None, name: str = ""
    ) -> Iterator[Opening]:
        """Make an opening one square wide, on whole squares."""
        between = self._room(level, edge.beyond), self._room(level, edge.cell)
        (x0, y0), (x1, y1) = self._middle(edge.cell), self._middle(edge.beyond)
        shift = 0.5 * (self.scale % 2 == 0)
        at = round((x0 + x1) / 2 + shift * (x0 == x1), 3), round((y0 + y1) / 2 + shift * (y0 == y1), 3)
        if between[0] != between[1]:
            between = (OUTSIDE, between[0]) if between[1] == OUTSIDE else between
            yield Opening(
                name or f"{kind[0]}{self._number(f' {kind}')}", kind, between, at, state, tags=(name,) if name else ()
            )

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
            yield from self._in_wall(DOOR, level, self.house.exit, LOCKED, "front")
        for floor in self.house.floors:
            for door in floor.doors:
                yield from self._in_wall(DOOR, floor.level, door.edge, door.state)
            for window in floor.windows:
                yield from self._in_wall(WINDOW, floor.level, window)
        for (level, cell), angle in {(level, cell): angle for level, cell, angle in self._flights()}.items():
            if OUTSIDE not in (between := (self._room(level, cell), self._room(level + 1, cell))):
                x, y = self._middle(cell)
                name, at = f"s{self._number(f' {STAIRS}')}", (round(x, 3), round(y, 3))
                yield Opening(name, STAIRS, between, at, width=self.scale, length=self.scale, angle=angle)
