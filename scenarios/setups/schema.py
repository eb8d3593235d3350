"""The keys of a setup file that all games have."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, field_validator

from ...constraints.schema import (
    COST_KEYS,
    MOST_PIECES,
    BoardSize,
    MeasureName,
    Position,
    Role,
    Schema,
    Several,
    Size,
    Text,
    Value,
    Whole,
    Word,
    named,
)
from ..formats.document import FORMAT
from ..formats.yaml_read import field_spelling
from .piece_schema import PieceSchema


class _TeamSchema(Schema):
    name: Text
    street_cred: Whole = 0
    rewards: Text | None = None


class _SecretSchema(Schema):
    value: Value | None = None
    known_to: Several[Role] | None = None

    @classmethod
    def expanded(cls, data: Any) -> Any:
        if isinstance(data, str | int):
            raise ValueError(f"write this secret as {{value: {data}}}")
        return data


class _StreetSchema(Schema):
    start: Position = Field(alias="from")
    end: Position = Field(alias="to")
    width: Size


class SetupSchema(Schema):
    other_keys = COST_KEYS

    format: Whole = FORMAT
    scenario: Any
    units: Word | None = None
    board: BoardSize | None = None
    measures: dict[MeasureName, Size] = Field(default_factory=dict)
    stage: Annotated[str, BeforeValidator(named("stage"))] | None = None
    control: Role | None = None
    seed: Whole | None = None
    options: dict[str, Any] = Field(default_factory=dict)
    choices: dict[Word, Value] = Field(default_factory=dict)
    secrets: dict[Annotated[str, BeforeValidator(named("secret"))], _SecretSchema] = Field(default_factory=dict)
    title: Text | None = None
    zones_only: bool = False
    players_place: bool = False
    steps_taken: Several[Text] = ()
    eb: Whole | None = Field(None, ge=1)
    teams: dict[Role, _TeamSchema] = Field(default_factory=dict)
    roll_off: Several[Text] = ()
    notes: Several[Text] = ()
    changes: Several[Text] = ()
    streets: tuple[_StreetSchema, ...] = ()
    pieces: tuple[PieceSchema, ...] = Field(max_length=MOST_PIECES)

    @field_validator("options")
    @classmethod
    def _spelt_as_fields(cls, options: dict[str, Any]) -> dict[str, Any]:
        return {field_spelling(key): value for key, value in options.items()}
