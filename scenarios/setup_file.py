"""The setup file, format 1: reading it into a `Setup`."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, field_validator

from ..constraints.errors import closest, unknown
from ..constraints.game import Game
from ..constraints.limits import MOST_PIECES
from ..constraints.pieces import Piece
from ..constraints.scenario import Changes, Scenario
from ..constraints.schema import (
    BoardSize,
    KeyProblem,
    MeasureName,
    Names,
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
from ..constraints.setup import Secret, Setup, Street, all_measures
from ..constraints.teams import Team
from ..constraints.words import keyword
from ..geometry.zones import Board
from .catalogue import built_in, load_game
from .documents import FORMAT, Document, Model, Problem, is_sheet, parse_document, read_text
from .game_files import own_files
from .scenario_file import built_in_scenario, find_scenario, own_scenario
from .setup_problems import link_problems, piece_problems
from .supplying import BoardOption, agreed_scenario, typed_unit, with_board, with_units
from .typed_pieces import TypedPiece
from .yaml_reading import field_spelling

# The options of `generate`, which a table records.
OPTIONS = (
    *("board", "models", "kit", "use_all", "density", "effort", "symmetric", "measures", "choices", "eb", "keep"),
    *("teams", "zones_only", "secrets", "units", "site", "doctrine", "entry", "impassable", "points"),
)


class _TypedTeam(Schema):
    name: Text
    street_cred: Whole = 0


class _TypedSecret(Schema):
    value: Value | None = None
    known_to: Several[Role] | None = None

    @classmethod
    def expanded(cls, data: Any) -> Any:
        if isinstance(data, str | int):
            raise ValueError(f"write this secret as {{value: {data}}}")
        return data


class _TypedStreet(Schema):
    start: Position = Field(alias="from")
    end: Position = Field(alias="to")
    width: Size


class TypedSetup(Schema):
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
    secrets: dict[Annotated[str, BeforeValidator(named("secret"))], _TypedSecret] = Field(default_factory=dict)
    title: Text | None = None
    zones_only: bool = False
    eb: Whole | None = Field(None, ge=1)
    teams: dict[Role, _TypedTeam] = Field(default_factory=dict)
    roll_off: Several[Text] = ()
    notes: Several[Text] = ()
    streets: tuple[_TypedStreet, ...] = ()
    pieces: tuple[TypedPiece, ...] = Field(max_length=MOST_PIECES)

    @field_validator("options")
    @classmethod
    def _known_options(cls, options: dict[str, Any]) -> dict[str, Any]:
        for key in (key for key in options if field_spelling(key) not in OPTIONS):
            raise KeyProblem(key, unknown("option", key, OPTIONS))
        return {field_spelling(key): value for key, value in options.items()}


def setup_model(game: Game) -> type[Schema]:
    files = own_files(game)
    return files.setup if files else TypedSetup


def read_setup(
    path: Path,
    *,
    scenario: str | Path | Scenario | None = None,
    board: BoardOption | None = None,
    units: str | None = None,
) -> Setup:
    """The options supply what the file leaves out. One that disagrees with the file is refused."""
    given = scenario if scenario is None or isinstance(scenario, Scenario) else find_scenario(scenario)
    return setup_in(read_text(path), path, given, board, units)


def setup_in(
    text: str, path: Path, given: Scenario | None = None, board: BoardOption | None = None, units: str | None = None
) -> Setup:
    """The table in the text of a file of that name."""
    if not is_sheet(path, text):
        return setup_from(parse_document(text, str(path), path.suffix.lower() == ".json"), given, board, units)
    from .piece_sheet import PieceSheet

    sheet = PieceSheet(text, str(path), "id,kind,side,x,y")
    if not (heading := sheet.scenario_alone()).data and not given:
        advice = 'Add a row such as "scenario,heist" above the headings, or give --scenario if the command has it.'
        raise heading.refusal(((), f"the scenario is missing. {advice}"))
    scenario = _scenario(heading) if heading.data or not given else given
    game, supplied = load_game(scenario.game), ["board"] * (board is not None) + ["units"] * (units is not None)
    document = sheet.document(setup_model(game), game.skills, [*game.measures, *scenario.measures], supplied)
    return setup_from(document, given, board, units)


def setup_from(
    document: Document, given: Scenario | None = None, board: BoardOption | None = None, units: str | None = None
) -> Setup:
    data = document.require_keys("a table", "scenario: heist")
    if given and data.get("scenario") is None and "roles" not in data:
        scenario, document = given, replace(document, data={**data, "scenario": given.id})
    else:
        scenario = agreed_scenario(document, _scenario(document), given) if given else _scenario(document)
    if units is not None:
        document = with_units(document, load_game(scenario.game), units)
    if board is not None:
        document = with_board(document, load_game(scenario.game), board)
    if files := own_files(load_game(scenario.game)):
        return files.read(document, scenario)
    typed = typed_setup(document, scenario, TypedSetup)
    game = load_game(scenario.game)
    measures = all_measures(game, scenario, typed.measures)
    if problems := [*piece_problems(typed, game, measures), *link_problems(typed, scenario)]:
        raise document.refusal(*problems)
    pieces = tuple(Piece(**piece_fields(entry, game, measures)) for entry in typed.pieces)
    return Setup(pieces=pieces, **setup_fields(document, scenario, typed))


def typed_setup(document: Document, scenario: Scenario, model: type[Model], **more: Collection[str]) -> Model:
    """`more` are further sorts of name, each with those that exist."""
    game = load_game(scenario.game)
    known = {
        "role": scenario.roles,
        "piece kind": game.kinds,
        "measure": [*game.measures, *scenario.measures],
        "skill": game.skills,
        "stage": scenario.stages,
        "secret": [name for name, choice in scenario.choices.items() if choice.secret],
        "group tag": [group.tag for part in _parts(scenario) for group in part.groups.values() if group.tag],
        "back": [fitting.name for kind in game.kinds.values() for fitting in kind.fittings if fitting.at == "back"],
    }
    typed = document.validated(model, Names(typed_unit(document, game), {**known, **more}))
    if isinstance(typed, TypedSetup) and any(entry.tape for entry in typed.pieces):
        return typed.model_copy(update={"pieces": _untaped(document, scenario, typed)})
    return typed


def _parts(scenario: Scenario) -> list[Changes]:
    return [part for part in (scenario, scenario.small_board, *scenario.stages.values()) if part]


def _untaped(document: Document, scenario: Scenario, typed: TypedSetup) -> tuple[TypedPiece, ...]:
    """The pieces, with `at` and `angle` in place of `tape`."""
    game, pieces, problems = load_game(scenario.game), list(typed.pieces), list[Problem]()
    board, measures = typed.board or scenario.board or game.board, all_measures(game, scenario, typed.measures)
    for index, entry in enumerate(typed.pieces):
        try:
            pieces[index] = entry.placed_by_tape(game, measures, board)
        except ValueError as error:
            problems.append((("pieces", index, "tape"), f"tape of {entry.id}: {error}."))
    if problems:
        raise document.refusal(*problems)
    return tuple(pieces)


def setup_fields(document: Document, scenario: Scenario, typed: TypedSetup) -> dict[str, Any]:
    """What the setups of all games hold, but for their pieces."""
    game = load_game(scenario.game)
    return dict(  # noqa: C408 - these are the arguments of Setup
        game=game,
        scenario=scenario,
        board=Board(*(typed.board or scenario.board or game.board)),
        units=typed_unit(document, game),
        measures=typed.measures,
        stage=typed.stage,
        control=typed.control,
        seed=typed.seed,
        options=typed.options,
        choices=typed.choices,
        secrets={
            name: Secret(secret.value, scenario.choices[name].knowers if secret.known_to is None else secret.known_to)
            for name, secret in typed.secrets.items()
            if secret.value is not None
        },
        title=typed.title,
        zones_only=typed.zones_only,
        eb=typed.eb,
        teams={role: Team(team.name, team.street_cred) for role, team in typed.teams.items()},
        roll_off=typed.roll_off,
        notes=typed.notes,
        streets=tuple(Street(street.start, street.end, street.width) for street in typed.streets),
        lines={entry.id: line for n, entry in enumerate(typed.pieces) if (line := document.line(("pieces", n)))},
    )


def _scenario(document: Document) -> Scenario:
    name = document.data.get("scenario")
    if isinstance(name, dict):
        return own_scenario(document.part("scenario"))
    if name is None:
        if "roles" in document.data:
            raise document.refusal(((), "this is a scenario, not a table. `battlespace generate` takes it."))
        if "groups" in document.data:
            raise document.refusal(((), "this is a force, not a table. `battlespace force check` takes it."))
        misspelt = [key for key in document.data if closest(key, ["scenario"])]
        if misspelt and "scenario" not in document.data:
            raise document.refusal(((misspelt[0],), unknown("key", misspelt[0], ["scenario"])))
        raise document.refusal((("scenario",), 'the scenario is missing. Add a line such as "scenario: heist".'))
    if re.search(r"\.(ya?ml|json)$", str(name)):
        advice = "Copy that file's lines in under scenario:, indented, as `battlespace generate` does."
        raise document.refusal((("scenario",), f"a table holds its scenario, and cannot name a file. {advice}"))
    if (word := keyword(str(name)).rstrip("?")) not in built_in("scenarios"):
        raise document.refusal((("scenario",), unknown("scenario", name, built_in("scenarios"))))
    return built_in_scenario(word)


def piece_fields(entry: TypedPiece, game: Game, measures: Mapping[str, float]) -> dict[str, Any]:
    """The arguments of its `Piece`, with those of any keys that a game adds."""
    plain = {key: value for key, value in vars(entry).items() if key not in ("diameter", "size", "outline", "tape")}
    plain["skills"] = tuple(entry.skills.items())
    return {**plain, "traits": game.kinds[entry.kind].traits, "form": entry.form(game, measures)}
