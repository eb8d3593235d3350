"""The keys of a setup file that all games have: a shape, a piece and the whole, as they are read and written."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, ClassVar, Self

import shapely
from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from ...constraints import schema
from ...constraints.limits import MOST_OUTLINE_POINTS, MOST_PIECES, MOST_UPPER_FLOORS, TALLEST_PIECE
from ...constraints.model.game import Game
from ...constraints.model.pieces import Piece, PieceLook
from ...constraints.model.setup import Setup
from ...constraints.model.teams import Team
from ...constraints.schema import Length, Position, Role, Schema, Several, Sides, Size, Text, Value, Whole, Word
from ...geometry.lengths import in_unit
from ...geometry.shapes import Form, Point, Poses
from ..formats.document import FORMAT
from ..formats.yaml import field_spelling
from .tape import Tape, row_keys
from .tape_pose import taped_pose


def _rising(floors: tuple[float, ...]) -> tuple[float, ...]:
    if list(floors) != sorted(set(floors)) or max(floors, default=0) > TALLEST_PIECE:
        most = f"{TALLEST_PIECE:g} in at most"
        raise ValueError(f"list each upper floor's height above the foot, lowest first and {most}, such as [3, 6]")
    return floors


def check_height(height: float) -> float:
    """Return a height, or raise ValueError if it is past the limits."""
    if not 0 <= height <= TALLEST_PIECE:
        raise ValueError(f"a height must be from 0 to {TALLEST_PIECE:g} in. Are the units right?")
    return height


def check_outline(least_area: float, advice: str, points: tuple[Point, ...]) -> tuple[Point, ...]:
    """Return the distinct corners of an outline, or raise ValueError unless they enclose this much ground."""
    distinct = tuple(point for point, after in zip(points, points[1:] + points[:1], strict=True) if point != after)
    if len(distinct) < 3 or not (polygon := shapely.Polygon(distinct)).is_valid or polygon.area < least_area:
        raise ValueError(advice)
    return distinct


_IN_ORDER = "list three or more points in order round the piece, with no sides that cross"
_Outline = Annotated[tuple[Position, ...], Field(max_length=MOST_OUTLINE_POINTS)]
Skill = Annotated[str, BeforeValidator(schema.NameOf("skill"))]
Floors = Annotated[Several[Size], Field(max_length=MOST_UPPER_FLOORS), AfterValidator(_rising)]


class ShapeSchema(Schema):
    kind: schema.KindName
    name: Text | None = None
    look: PieceLook | None = None
    diameter: Size | None = None
    size: Sides | None = None
    outline: Annotated[_Outline, AfterValidator(partial(check_outline, 1e-4, _IN_ORDER))] | None = None
    height: Annotated[Length, AfterValidator(check_height)] | None = None
    floors: Floors = ()

    @model_validator(mode="after")
    def _one_shape(self) -> Self:
        if sum(shape is not None for shape in (self.diameter, self.size, self.outline)) > 1:
            raise ValueError("give only one of diameter, size and outline")
        return self

    def spelt_out(self, game: Game) -> Self:
        """Return a copy with the kind that an everyday word stands for, and its name, look and figures if left out.

        A piece that gives neither its height nor its floors has the floors of its kind.
        """
        kind = game.kinds.get(self.kind)
        if kind and kind.floors and self.height is None and "floors" not in self.model_fields_set:
            return self.model_copy(update={"floors": kind.floors})
        if self.kind in game.kinds or not (word := game.words.get(self.kind)):
            return self
        size = self.size if self.diameter or self.outline else self.size or word.size
        height = max((word.height, *self.floors)) if self.height is None and word.height else self.height
        name = self.name or self.kind.replace("-", " ").capitalize()
        spelt = self.model_copy(update={"kind": word.kind, "name": name, "size": size, "height": height})
        with suppress(ValueError):  # which is raised again where it can be given its line
            if spelt.bare_piece(game, game.lengths).look == word.look:
                return spelt  # so that saving adds no look that goes without saying
        return spelt.model_copy(update={"look": self.look or word.look})

    def bare_piece(self, game: Game, measures: Mapping[str, float]) -> Piece:
        """Make the piece that these keys describe, with no id or place. Raises ValueError for a misfit."""
        kind, form = game.kinds[self.kind], self.form(game, measures)
        height = max((kind.usual_height(measures), *self.floors)) if self.height is None else self.height
        if self.floors and "solid" not in kind.traits:
            raise ValueError("only solid terrain, such as a building or a corner, has floors")
        if self.height and "terrain" not in kind.traits:
            raise ValueError("only terrain has a height. For a piece that stands high up, give on_top_of")
        if self.floors and self.floors[-1] > height:
            raise ValueError("a floor is above its top. Floors and height are all measured from its foot")
        if self.look and "terrain" not in kind.traits:
            raise ValueError("only terrain has a look")
        piece = Piece("", self.kind, kind.traits, form, name=self.name, height=height, floors=self.floors)
        return replace(game.with_look(replace(piece, look=self.look)), look_left_out=not self.look)

    def form(self, game: Game, measures: Mapping[str, float]) -> Form:
        return game.kinds[self.kind].form(measures, self.diameter, self.size, self.outline)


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
    """Return a point or a size in a file's unit."""
    return [in_unit(length, unit) for length in lengths]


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
    other_keys = schema.COST_KEYS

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
    skills: dict[Skill, Whole] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _row_of_the_sheet(cls, data: Any, info: ValidationInfo) -> Any:
        if not isinstance(data, dict) or not isinstance(data.get("tape"), str):
            return data
        known = info.context.known if info.context else {}
        try:
            names = str(data.get("id")), str(data.get("kind")).replace("-", " ")
            keys = row_keys(data["tape"], *names, known.get("group tag", ()), known.get("back", ()))
        except ValueError as error:
            raise schema.KeyProblem("tape", f"tape: {error}.") from None
        if "tags" in keys:
            keys["tags"] = [*_split_at_commas(data.get("tags") or []), *keys["tags"]]
        for key in ("on_top_of", "level", "inside", "value"):
            if key in keys and data.get(key) is not None:
                raise schema.KeyProblem("tape", f"tape: this gives {key}, which the piece also has as a key. Keep one.")
        return {**data, **keys}

    def placed_by_tape(
        self, game: Game, measures: Mapping[str, float], board: Point, down: Mapping[str, Poses]
    ) -> Self:
        """Return a copy with the `at` and `angle` that its `tape` stands for. Raises ValueError."""
        if not self.tape:
            return self
        for key in (key for key in self.whereabouts if getattr(self, key)):
            raise ValueError(f"it also has {key}. Keep one")
        typed_form, typed_angle = self.form(game, measures), self.angle if "angle" in self.model_fields_set else None
        at, angle, form = taped_pose(self.tape, typed_form, typed_angle, board, down)
        size = self.size if form == typed_form else form.size
        return self.model_copy(update={"at": at, "angle": angle, "size": size})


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
    other_keys = schema.COST_KEYS

    format: Whole = FORMAT
    scenario: Any
    units: Word | None = None
    board: schema.BoardSize | None = None
    measures: dict[schema.MeasureName, Size] = Field(default_factory=dict)
    stage: Annotated[str, BeforeValidator(schema.NameOf("stage"))] | None = None
    control: Role | None = None
    seed: Whole | None = None
    options: dict[Annotated[str, AfterValidator(field_spelling)], Any] = Field(default_factory=dict)
    choices: dict[Word, Value] = Field(default_factory=dict)
    secrets: dict[Annotated[str, BeforeValidator(schema.NameOf("secret"))], _SecretSchema] = Field(default_factory=dict)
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


def shared_data(setup: Setup, **own: Any) -> dict[str, Any]:
    """Return the keys that the files of all games have, with a game's `own` before the pieces."""
    unit, cost_key = setup.units, setup.game.team.cost_key
    data = {
        "format": FORMAT,
        "scenario": setup.scenario.typed or setup.scenario.id,
        "title": setup.title,
        "units": unit,
        "board": pair((setup.board.width, setup.board.height), unit),
        "stage": setup.stage,
        "seed": setup.seed,
        "control": setup.control,
        "choices": dict(setup.choices),
        "zones_only": setup.zones_only or None,
        "players_place": setup.players_place or None,
        "steps_taken": list(setup.steps_taken),
        cost_key: setup.eb,
        "teams": {role: team_keys(team, setup.game) for role, team in setup.teams.items()},
        "roll_off": list(setup.roll_off),
        "notes": list(setup.notes),
        "changes": list(setup.changes),
        **own,
        "pieces": [piece_data(piece, unit, setup.game.has_heights, cost_key) for piece in setup.pieces],
        "streets": [
            {"from": pair(street.start, unit), "to": pair(street.end, unit), "width": in_unit(street.width, unit)}
            for street in setup.streets
        ],
        "measures": {name: in_unit(length, unit) for name, length in setup.measures.items()},
        "options": dict(setup.options),
        "secrets": {name: {"value": s.value, "known_to": list(s.known_to)} for name, s in setup.secrets.items()},
    }
    return {key: value for key, value in data.items() if key == "pieces" or value not in (None, {}, [])}


def team_keys(team: Team, game: Game) -> dict[str, Any]:
    """Return what a file says of a team, apart from its models."""
    street_cred = {"street_cred": team.street_cred} if game.team.street_cred or team.street_cred else {}
    return {"name": team.name, **street_cred, **({"rewards": team.rewards} if team.rewards else {})}


def piece_data(piece: Piece, unit: str, heights: bool = False, cost_key: str = "eb") -> dict[str, Any]:
    """Return a piece as the data of its file, with no empty key."""
    data = {
        "id": piece.id,
        "kind": piece.kind,
        "name": piece.name,
        "look": None if piece.look_left_out else piece.look,
        "side": piece.side,
        "tags": list(piece.tags) or None,
        "value": piece.value,
        "at": piece.at and pair(piece.at, unit),
        **shape_keys(piece.form, unit),
        **(height_keys(piece, unit) if heights or piece.height else {}),
        "angle": in_unit(piece.angle, "in") or None,
        "on_top_of": piece.on_top_of[0] if len(piece.on_top_of) == 1 else list(piece.on_top_of) or None,
        "level": piece.level if piece.on_top_of else None,
        "inside": piece.inside,
        "carried_by": piece.carried_by,
        "reserve": piece.reserve or None,
        cost_key: piece.eb,
        "free": piece.free or None,
        "gear_cost": piece.gear_cost or None,
        "rewards": piece.rewards,
        "skills": dict(piece.skills) or None,
    }
    return {key: value for key, value in data.items() if value is not None}
