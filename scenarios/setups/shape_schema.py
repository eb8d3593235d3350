"""A piece's kind, shape and height as they are typed, in a setup file or a kit."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

import shapely
from pydantic import AfterValidator, Field, field_validator, model_validator

from ...constraints.model.game import Game
from ...constraints.model.pieces import Piece
from ...constraints.schema import (
    MOST_OUTLINE_POINTS,
    MOST_UPPER_FLOORS,
    TALLEST_PIECE,
    KindName,
    Length,
    Position,
    Schema,
    Several,
    Sides,
    Size,
    Text,
)
from ...geometry.lengths import in_unit
from ...geometry.shapes import Form, Point


def _rising(floors: tuple[float, ...]) -> tuple[float, ...]:
    if list(floors) != sorted(set(floors)) or max(floors, default=0) > TALLEST_PIECE:
        most = f"{TALLEST_PIECE:g} in at most"
        raise ValueError(f"list each upper floor's height above the foot, lowest first and {most}, such as [3, 6]")
    return floors


Floors = Annotated[Several[Size], Field(max_length=MOST_UPPER_FLOORS), AfterValidator(_rising)]


class ShapeSchema(Schema):
    kind: KindName
    name: Text | None = None
    diameter: Size | None = None
    size: Sides | None = None
    outline: tuple[Position, ...] | None = Field(None, max_length=MOST_OUTLINE_POINTS)
    height: Length | None = None
    floors: Floors = ()

    @field_validator("height")
    @classmethod
    def _possible_height(cls, height: float) -> float:
        if not 0 <= height <= TALLEST_PIECE:
            raise ValueError(f"a height must be from 0 to {TALLEST_PIECE:g} in. Are the units right?")
        return height

    @field_validator("outline")
    @classmethod
    def _encloses_ground(cls, points: tuple[Point, ...]) -> tuple[Point, ...]:
        distinct = tuple(point for point, after in zip(points, points[1:] + points[:1], strict=True) if point != after)
        if len(distinct) < 3 or not (polygon := shapely.Polygon(distinct)).is_valid or polygon.area < 1e-4:
            raise ValueError("list three or more points in order round the piece, with no sides that cross")
        return distinct

    @model_validator(mode="after")
    def _one_shape(self) -> Self:
        if sum(shape is not None for shape in (self.diameter, self.size, self.outline)) > 1:
            raise ValueError("give only one of diameter, size and outline")
        return self

    def spelt_out(self, game: Game) -> Self:
        """Return a copy with the kind that an everyday word stands for, and its name, size and height if left out.

        A piece that gives neither its height nor its floors has the floors of its kind.
        """
        kind = game.kinds.get(self.kind)
        if kind and kind.floors and self.height is None and "floors" not in self.model_fields_set:
            return self.model_copy(update={"floors": kind.floors})
        if self.kind in game.kinds or not (word := game.words.get(self.kind)):
            return self
        size = self.size if self.diameter or self.outline else self.size or word.size
        height = max((word.height, *self.floors)) if self.height is None and word.height else self.height
        name = self.name or word.name or self.kind.replace("-", " ").capitalize()
        return self.model_copy(update={"kind": word.kind, "name": name, "size": size, "height": height})

    def form(self, game: Game, measures: Mapping[str, float]) -> Form:
        return game.kinds[self.kind].form(measures, self.diameter, self.size, self.outline)

    def full_height(self, game: Game, measures: Mapping[str, float]) -> float:
        """Return the height given, or else the kind's or its top floor's. Raises ValueError for a misfit."""
        kind = game.kinds[self.kind]
        if self.floors and "solid" not in kind.traits:
            raise ValueError("only solid terrain, such as a building or a corner, has floors")
        if self.height is None:
            return max((kind.usual_height(measures), *self.floors))
        if self.height and "terrain" not in kind.traits:
            raise ValueError("only terrain has a height. For a piece that stands high up, give on_top_of")
        if self.floors and self.floors[-1] > self.height:
            raise ValueError("a floor is above its top. Floors and height are all measured from its foot")
        return self.height


def height_keys(piece: Piece, unit: str) -> dict[str, Any]:
    """Return the keys that a file holds for the height and the floors. Flat terrain has a height of 0."""
    height = {"height": in_unit(piece.height, unit)} if piece.is_a("terrain") and not piece.height_left_out else {}
    return {**height, **({"floors": [in_unit(floor, unit) for floor in piece.floors]} if piece.floors else {})}


def shape_keys(form: Form | ShapeSchema, unit: str) -> dict[str, Any]:
    """Return the one key that a file holds for the shape, if there is a shape."""
    if form.diameter:
        return {"diameter": in_unit(form.diameter, unit)}
    if form.outline:
        return {"outline": [pair(point, unit) for point in form.outline]}
    return {"size": pair(form.size, unit)} if form.size else {}


def pair(lengths: Point, unit: str) -> list[float]:
    return [in_unit(length, unit) for length in lengths]
