"""An operation, as Aetherium calls a scenario: what its server holds, the squares of each shape, and our rulings."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Any, Literal, TypeVar, get_args

import numpy as np
import shapely
from pydantic import AfterValidator, BeforeValidator, Field

from ....geometry.shapes import Form, Point, turned
from ....geometry.squares import Square, Squares, block, column_name, ground_of, shifted, square_name, squares_in
from ....geometry.zones import Board
from ...model.pieces import Piece
from ...model.scenario import Scenario
from ...schema import AnyCase, Schema, Several, Text, Whole

LARGEST_SERVER = 60  # beyond this a sheet has no room to name the squares

_NAME = r"([A-Z]{1,2})([1-9][0-9]{0,2})"
_BLOCK = re.compile(rf"{_NAME}(?:[-:]{_NAME})?")
_COLUMNS = {column_name(index): index for index in range(26 + 26 * 26)}

AnyPiece = TypeVar("AnyPiece", bound=Piece)

SCHEMA, NODE, PYLON, TOKEN, MODEL = "schema", "node", "pylon", "deployment-token", "model"
POSTS = (NODE, PYLON)  # what stands on a schema, and is fought over
MOST_MODELS = 200

SchemaSize = Literal["large", "medium", "small"]
SIZES: tuple[SchemaSize, ...] = get_args(SchemaSize)
Post = Literal["node", "pylon"]
ProgramSize = Annotated[Whole, Field(ge=1, le=MOST_MODELS)]


def square_names(squares: Iterable[Square]) -> list[str]:
    """Name squares as the map does, column by column."""
    return [square_name(square) for square in sorted(squares)]


def block_names(squares: Iterable[Square]) -> list[str]:
    """Name squares in few words, each a square or the opposite corners of a block: `C3-D6`."""
    left, names = set(squares), []
    for x, y in sorted(left):
        if (x, y) not in left:
            continue
        east, north = x, y
        while (x, north + 1) in left:
            north += 1
        while left.issuperset((east + 1, row) for row in range(y, north + 1)):
            east += 1
        left -= block((x, y), (east, north))
        names.append("-".join(square_names({(x, y), (east, north)})))
    return names


def named_squares(text: str, board: Board) -> Squares:
    """Parse words such as `C3, H7-H10` as squares. Raises ValueError for one that is not on the board."""
    squares: set[Square] = set()
    for word in re.sub(r"\s*([-:])\s*", r"\1", text.upper()).replace(",", " ").split():
        if not (match := _BLOCK.fullmatch(word)):
            raise ValueError(f'"{word}" is no square. Name one like C3, or a block by its corners, like C3-D6')
        corners = [(_COLUMNS[letters], int(row) - 1) for letters, row in re.findall(_NAME, match[0])]
        if not all(x < board.width and y < board.height for x, y in corners):
            last = square_name((int(board.width) - 1, int(board.height) - 1))
            raise ValueError(f"{word} is off the server, whose squares run from A1 to {last}")
        squares |= block(corners[0], corners[-1])
    return frozenset(squares)


def server_board(size: Point) -> Board:
    """Make a server's board. Raises ValueError unless it is a grid that a sheet can show."""
    if not all(float(side).is_integer() and side <= LARGEST_SERVER for side in size):
        raise ValueError(f"each side of a server must be a whole number of squares, from 1 to {LARGEST_SERVER}")
    return Board(*size)


def size_words(board: Board) -> str:
    """Word a server's size: `16x16`."""
    return f"{board.width:g}x{board.height:g}"


@dataclass(frozen=True)
class Stencil:
    """A form at a right angle, with the south-west corner of the box round it at (0, 0).

    `origin` is where the piece's `at` then lies. A form that is not `whole` covers parts of squares wherever it stands.
    """

    angle: float
    origin: Point
    size: Square
    squares: Squares
    whole: bool

    def corner_for(self, at: Point) -> Square:
        """Return the nearest place on the grid."""
        return math.floor(at[0] - self.origin[0] + 0.5), math.floor(at[1] - self.origin[1] + 0.5)

    def at(self, corner: Square) -> Point:
        return round(corner[0] + self.origin[0], 6) + 0.0, round(corner[1] + self.origin[1], 6) + 0.0

    def laid(self, piece: AnyPiece, corner: Square) -> AnyPiece:
        return replace(piece, at=self.at(corner), angle=self.angle)


@lru_cache(maxsize=512)
def stencil_of(form: Form, angle: float = 0.0) -> Stencil:
    """Find the squares of a form at the nearest right angle. A round one takes those that it comes nearest to."""
    if form.diameter:
        side = max(round(form.diameter), 1)
        return replace(stencil_of(Form(size=(side, side))), angle=angle)
    angle = round(angle / 90) * 90.0
    points = turned(shapely.get_coordinates(form.core.simplify(0)), angle)
    origin = -points.min(axis=0)
    points += origin
    upright = np.abs(np.diff(points, axis=0)).min(axis=1).max() < 1e-6
    whole = bool(upright and np.abs(points - points.round()).max() < 1e-6)
    width, height = np.ceil(points.max(axis=0) - 1e-6).astype(int).tolist()
    squares = frozenset(squares_in(shapely.Polygon(points)) or [(0, 0)])
    return Stencil(angle, (float(origin[0]), float(origin[1])), (width, height), squares, whole)


def turnings(form: Form, first: float = 0.0) -> list[Stencil]:
    """List each different way in which the form can lie, starting with the angle `first`."""
    distinct: dict[Squares, Stencil] = {}
    for angle in (first, *((first + turn) % 360 for turn in (90, 180, 270))):
        distinct.setdefault(stencil_of(form, angle).squares, stencil_of(form, angle))
    return list(distinct.values())


def snapped(piece: AnyPiece) -> AnyPiece:
    """Return the piece at the nearest place and angle on the grid."""
    assert piece.at is not None
    stencil = stencil_of(piece.form, piece.angle)
    return stencil.laid(piece, stencil.corner_for(piece.at))


def squares_of(piece: Piece) -> Squares:
    """Return the squares that a piece covers or, if it is off the grid, is nearest to."""
    assert piece.at is not None
    stencil = stencil_of(piece.form, piece.angle)
    return shifted(stencil.squares, stencil.corner_for(piece.at))


def _drawn_form(rows: tuple[str, ...]) -> Form:
    """Read a shape from rows that run from north to south. Raises ValueError unless one line runs round its squares."""
    if not all(re.fullmatch("[xX.]+", row) for row in rows) or "x" not in "".join(rows).lower():
        raise ValueError("draw each row with X for a square and a full stop for none, as in [XXX, XX.]")
    if max(len(rows), *map(len, rows)) > LARGEST_SERVER:
        raise ValueError(f"this shape is larger than any server, which has at most {LARGEST_SERVER} squares a side")
    squares = [(x, -y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "."]
    west, south = min(x for x, _ in squares), min(y for _, y in squares)
    ground = ground_of(shifted(squares, (-west, -south)))  # with its origin at (0, 0)
    if not isinstance(ground, shapely.Polygon):
        raise ValueError("the squares of a shape must all be joined, side to side")
    if ground.interiors:
        raise ValueError("an outline cannot have a hole. Fill it in, or open it to one side")
    ring = shapely.get_coordinates(shapely.orient_polygons(ground.normalize()))[:-1]
    return Form(outline=tuple((x, y) for x, y in ring.tolist()))


def _drawable(rows: tuple[str, ...]) -> tuple[str, ...]:
    _drawn_form(rows)
    return rows


def _one_or_more(shapes: Any) -> Any:
    """Take a list of rows for a list of one shape."""
    return [shapes] if isinstance(shapes, list) and any(isinstance(row, str) for row in shapes) else shapes


class SchemaSet(Schema):
    """The schemas of one size. They take the `shapes` in turn, or else are rectangles, as their measures say."""

    count: Whole = Field(ge=0, le=6)
    holds: Post | None = None
    shapes: Annotated[
        tuple[Annotated[tuple[Text, ...], AfterValidator(_drawable)], ...], BeforeValidator(_one_or_more)
    ] = ()


class Operation(Scenario):
    schemas: dict[Annotated[SchemaSize, AnyCase], SchemaSet]
    die: tuple[Text, ...] = Field(min_length=1, max_length=100)
    adjacent: Literal[4, 8]
    blocking: Several[Post]
    impassable: Several[Text] = ()
    bare_squares: Literal["passable", "impassable"]
    largest_program: ProgramSize

    @property
    def symbols(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.die))

    def symbol(self, typed: object) -> str | None:
        """Return a symbol as the die spells it, or None if the die lacks it."""
        return next((symbol for symbol in self.die if symbol.casefold() == str(typed).strip().casefold()), None)

    @property
    def open_ground(self) -> bool:
        """Whether models may stand outside the schemas."""
        return self.bare_squares == "passable"

    def holders(self, kind: str) -> list[str]:
        """List the sizes of schema that hold a node, or a pylon."""
        return [size for size, schemas in self.schemas.items() if schemas.holds == kind and schemas.count]

    def count(self, kind: str) -> int:
        """Count the nodes, or the pylons."""
        return sum(schemas.count for schemas in self.schemas.values() if schemas.holds == kind)

    def schema_form(self, size: SchemaSize, index: int, measures: Mapping[str, float]) -> Form:
        if shapes := size in self.schemas and self.schemas[size].shapes:
            return _drawn_form(shapes[index % len(shapes)])
        return Form(size=(measures[f"{size}-length"], measures[f"{size}-width"]))


def size_of(tags: tuple[str, ...]) -> SchemaSize | None:
    """Return the size among these tags, or None unless there is exactly one."""
    sizes: list[SchemaSize] = [size for size in SIZES if size in tags]
    return sizes[0] if len(sizes) == 1 else None


def check_measure(name: str, length: float) -> None:
    """Raise ValueError for a measure that the grid cannot hold."""
    if not float(length).is_integer() or length > LARGEST_SERVER:
        raise ValueError(f"{name} must be a whole number of squares, from 1 to {LARGEST_SERVER}")
    if name == "base" and length != 1:
        raise ValueError("a model enters on one square. Give a larger one its own size in the setup file")
