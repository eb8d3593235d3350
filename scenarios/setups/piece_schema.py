"""A piece as it is typed in a setup file."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from ...constraints.model.game import Game
from ...constraints.schema import COST_KEYS, KeyProblem, Position, Role, Several, Text, Value, Whole, Word, named
from ...geometry.shapes import Point
from .shape_schema import ShapeSchema
from .tape_schema import Tape, row_keys
from .tape_to_pose import taped_pose


def _degrees(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("expected a number of degrees, such as 90")
    return re.sub(r"\s*(°|deg|degrees)$", "", value.lower()) if isinstance(value, str) else value


def _upper_floor(level: int) -> int:
    if level < 1:
        raise ValueError("upper floors count from 1. Leave level out for the top, and on_top_of too for the ground")
    return level


def _split_at_commas(value: object) -> list[object]:
    """Read `tags: leader, netrunner`, with no brackets, as two tags."""
    items = value if isinstance(value, list | tuple) else [value]
    return [part for item in items for part in (item.split(",") if isinstance(item, str) else [item])]


class PieceSchema(ShapeSchema):
    whereabouts: ClassVar[tuple[str, ...]] = ("at", "reserve", "carried_by")  # a piece has exactly one of these
    other_keys = COST_KEYS

    id: Text
    at: Position | None = None
    tape: Tape | None = None  # stands for `at` and `angle`, which `placed_by_tape` works out
    angle: Annotated[float, Field(ge=-3600, le=3600), BeforeValidator(_degrees)] = 0.0
    side: Role | None = None
    tags: Annotated[tuple[Word, ...], BeforeValidator(_split_at_commas)] = ()
    value: Value | None = None
    on_top_of: Several[Text] = ()
    level: Annotated[Whole, AfterValidator(_upper_floor)] | None = None
    inside: Text | None = None
    carried_by: Text | None = None
    reserve: bool = False
    eb: Whole | None = Field(None, ge=0)
    free: bool = False
    gear_cost: Whole = Field(0, ge=0)
    rewards: Text | None = None
    skills: dict[Annotated[str, BeforeValidator(named("skill"))], Whole] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _row_of_the_sheet(cls, data: Any, info: ValidationInfo) -> Any:
        if not isinstance(data, dict) or not isinstance(data.get("tape"), str):
            return data
        known = info.context.known if info.context else {}
        try:
            keys = row_keys(data["tape"], str(data.get("id")), known.get("group tag", ()), known.get("back", ()))
        except ValueError as error:
            raise KeyProblem("tape", f"tape: {error}.") from None
        if "tags" in keys:
            keys["tags"] = [*_split_at_commas(data.get("tags") or []), *keys["tags"]]
        for key in (
            key for key in ("on_top_of", "level", "inside", "value") if key in keys and data.get(key) is not None
        ):
            raise KeyProblem("tape", f"tape: this gives {key}, which the piece also has as a key. Keep one.")
        return {**data, **keys}

    def placed_by_tape(self, game: Game, measures: Mapping[str, float], board: Point) -> Self:
        """Return a copy with the `at` and `angle` that its `tape` stands for. Raises ValueError."""
        if not self.tape:
            return self
        for key in (key for key in self.whereabouts if getattr(self, key)):
            raise ValueError(f"it also has {key}. Keep one")
        typed_form, typed_angle = self.form(game, measures), self.angle if "angle" in self.model_fields_set else None
        at, angle, form = taped_pose(self.tape, typed_form, typed_angle, board)
        return self.model_copy(
            update={"at": at, "angle": angle, "size": self.size if form == typed_form else form.size}
        )
