"""An operation, as Aetherium calls a scenario: what its server holds, and every ruling about it."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field

from ....geometry.shapes import Form
from ...model.scenario import Scenario
from ...schema import Schema, Several, Text, Whole
from ...words import keyword
from .squares import LARGEST_SERVER
from .stencils import outline_of

SCHEMA, NODE, PYLON, TOKEN, MODEL = "schema", "node", "pylon", "deployment-token", "model"
POSTS = (NODE, PYLON)  # what stands on a schema, and is fought over
MOST_MODELS = 200

SchemaSize = Literal["large", "medium", "small"]
SIZES: tuple[SchemaSize, ...] = get_args(SchemaSize)
_AnyCase = BeforeValidator(lambda value: keyword(value) if isinstance(value, str) else value)
Post = Literal["node", "pylon"]
ProgramSize = Annotated[Whole, Field(ge=1, le=MOST_MODELS)]


def drawn_form(rows: tuple[str, ...]) -> Form:
    """Read a shape from rows that run from north to south. Raises ValueError where they draw no schema."""
    if not all(re.fullmatch("[xX.]+", row) for row in rows) or "x" not in "".join(rows).lower():
        raise ValueError("draw each row with X for a square and a full stop for none, as in [XXX, XX.]")
    if max(len(rows), *map(len, rows)) > LARGEST_SERVER:
        raise ValueError(f"this shape is larger than any server, which has at most {LARGEST_SERVER} squares a side")
    squares = [(x, -y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "."]
    west, south = min(x for x, _ in squares), min(y for _, y in squares)
    return outline_of(frozenset((x - west, y - south) for x, y in squares))


def _drawable(rows: tuple[str, ...]) -> tuple[str, ...]:
    drawn_form(rows)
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
    schemas: dict[Annotated[SchemaSize, _AnyCase], SchemaSet]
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
            return drawn_form(shapes[index % len(shapes)])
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
