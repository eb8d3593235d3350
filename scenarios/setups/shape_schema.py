"""A piece's kind and shape as they are typed, in a setup file or a kit."""

from collections.abc import Mapping
from typing import Any, Self

import shapely
from pydantic import Field, field_validator, model_validator

from ...constraints.limits import MOST_OUTLINE_POINTS
from ...constraints.model.game import Game
from ...constraints.schema import KindName, Position, Schema, Sides, Size, Text
from ...geometry.lengths import in_unit
from ...geometry.shapes import Form, Point


class ShapeSchema(Schema):
    kind: KindName
    name: Text | None = None
    diameter: Size | None = None
    size: Sides | None = None
    outline: tuple[Position, ...] | None = Field(None, max_length=MOST_OUTLINE_POINTS)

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

    def form(self, game: Game, measures: Mapping[str, float]) -> Form:
        return game.kinds[self.kind].form(measures, self.diameter, self.size, self.outline)


def shape_keys(form: Form | ShapeSchema, unit: str) -> dict[str, Any]:
    """Return the one key that a file holds for the shape, if there is a shape."""
    if form.diameter:
        return {"diameter": in_unit(form.diameter, unit)}
    if form.outline:
        return {"outline": [pair(point, unit) for point in form.outline]}
    return {"size": pair(form.size, unit)} if form.size else {}


def pair(lengths: Point, unit: str) -> list[float]:
    return [in_unit(length, unit) for length in lengths]
