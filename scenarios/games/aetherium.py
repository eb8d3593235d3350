"""Reading and writing a server, and what a user's own operation must meet."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from pydantic import Field

from ...constraints.errors import unknown
from ...constraints.games.aetherium import operation
from ...constraints.games.aetherium.operation import PYLON, SCHEMA, TOKEN, Operation, size_of
from ...constraints.games.aetherium.server import Server, ServerPiece, pylon_of
from ...constraints.limits import MOST_PIECES
from ...constraints.model.briefing_spec import PLACEHOLDER
from ...constraints.model.game import Game
from ...constraints.model.scenario import Scenario
from ...constraints.schema import Role, Several, Text
from ...constraints.words import counted, listed
from ...geometry.shapes import Point
from ..formats.document import Document, Problem, unknown_among
from ..formats.yaml import without_blanks
from ..setups.build import GameFiles, TypedSetup, piece_fields
from ..setups.schema import PieceSchema, SetupSchema, shared_data

_SHARED_SCENARIO_KEYS = (
    *("format", "id", "name", "game", "source", "summary"),
    *("board", "roles", "control", "measures", "notes", "setup", "briefing"),
)


class ServerPieceSchema(PieceSchema):
    whereabouts: ClassVar[tuple[str, ...]] = ("at", "reserve", "beside")

    beside: Text | None = None


class ServerSchema(SetupSchema):
    impassable: Several[Text] = ()
    largest_program: dict[Role, operation.ProgramSize] = Field(default_factory=dict)
    pieces: tuple[ServerPieceSchema, ...] = Field(max_length=MOST_PIECES)  # pyright: ignore[reportIncompatibleVariableOverride]


def _grid_problems(
    size: Point, measures: Mapping[str, float], impassable: tuple[str, ...], scenario: Operation | None = None
) -> Iterator[Problem]:
    for name, length in measures.items():
        try:
            operation.check_measure(name, length)
        except ValueError as error:
            yield ("measures", name), f"{error}."
    try:
        board = operation.server_board(size)
        operation.named_squares(" ".join(scenario.impassable if scenario else ()), board)
    except ValueError as error:
        yield ("board",), f"{error}."
        return
    for index, name in enumerate(impassable):
        try:
            operation.named_squares(name, board)
        except ValueError as error:
            yield ("impassable", index), f"{error}."


def _kind_problems(typed: ServerSchema) -> Iterator[Problem]:
    ids = [entry.id for entry in typed.pieces]
    for index, entry in enumerate(typed.pieces):
        here = ("pieces", index)
        for key in ("inside", "carried_by"):
            if getattr(entry, key):
                yield (*here, key), f"{key} has no meaning on a server. Give {entry.id} at and on_top_of."
        if entry.kind == SCHEMA and not (size_of(entry.tags) or entry.size or entry.outline or entry.diameter):
            yield here, f"schema {entry.id} needs one of the tags {listed(operation.SIZES)}, as in tags: [large]."
        if entry.kind == SCHEMA and entry.tape and not (entry.size or entry.outline):
            yield here, f"schema {entry.id} is placed by tape, so give its size too."
        if entry.kind != TOKEN:
            if entry.beside:
                yield (*here, "beside"), f"only a deployment token is beside a pylon. Give {entry.id} at: [x, y]."
            continue
        if entry.at or not (entry.beside or entry.reserve):
            yield here, f"deployment token {entry.id} takes no square. Give it beside: and a pylon's id, and no at."
        if entry.beside and entry.beside not in ids:
            pylons = [other.id for other in typed.pieces if other.kind == PYLON]
            yield (*here, "beside"), unknown("pylon with the id", entry.beside, pylons)
        if not entry.side:
            yield here, f"deployment token {entry.id} has no side. Add side: and its role."


def _fill_in_shapes(typed: ServerSchema, scenario: Operation, measures: Mapping[str, float]) -> ServerSchema:
    """Give each schema that was typed with no shape that of its size."""
    seen, pieces = Counter[str](), list(typed.pieces)
    for index, entry in enumerate(pieces):
        if entry.kind == SCHEMA and (size := size_of(entry.tags)):
            if not (entry.size or entry.outline or entry.diameter):
                form = scenario.schema_form(size, seen[size], measures)
                pieces[index] = entry.model_copy(update={"size": form.size, "outline": form.outline})
            seen[size] += 1
    return typed.model_copy(update={"pieces": tuple(pieces)})


def _find_oversized(typed: ServerSchema, game: Game, measures: Mapping[str, float]) -> Iterator[Problem]:
    for index, entry in enumerate(typed.pieces):
        if entry.form(game, measures).extent.max() > operation.LARGEST_SERVER:
            yield ("pieces", index), f"{entry.id} is larger than any server. Give its shape in squares."


class ServerFiles(GameFiles[Operation, Server]):
    scenario_schema, setup_schema = Operation, ServerSchema

    def scenario_problems(self, scenario: Operation, game: Game) -> Iterator[Problem]:
        for key in sorted((scenario.model_fields_set & Scenario.model_fields.keys()).difference(_SHARED_SCENARIO_KEYS)):
            yield (key,), f"{key} has no meaning in {game.name}. Leave it out."
        for name in scenario.measures:
            yield from unknown_among(("measures", name), "measure", [name], game.measures)
        yield from _grid_problems(scenario.board or game.board, scenario.measures, scenario.impassable)
        if len(scenario.roles) != 2:
            yield ("roles",), f"{game.name} is for two players. Name two roles."
        if len({symbol.casefold() for symbol in scenario.symbols}) != len(scenario.symbols):
            yield ("die",), "two symbols differ only in letter case. Spell each symbol one way."
        if (symbols := len(scenario.symbols)) != (pylons := scenario.count(PYLON)):
            text = f"the die has {counted(symbols, 'symbol')} and the schemas hold {counted(pylons, 'pylon')}."
            yield ("die",), f"{text} Each symbol must lead to a pylon of its own, so make them equal."
        for index, step in enumerate(scenario.setup):
            placing = step.kind == (TOKEN,) and sorted(step.by) == sorted(scenario.roles)
            if step.model_fields_set - {"say", *(("kind", "by") if placing else ())} or "{" in (step.say or ""):
                advice = f"or else kind: {TOKEN} too, and both roles in their order under by."
                yield ("setup", index), f"a step of {game.name} has only say, with no placeholder, {advice}"
        for key, index, line in scenario.briefing.lines():
            if PLACEHOLDER.search(line):
                cause = f"a briefing of {game.name} takes no placeholders. Write it out in words."
                yield ("briefing", key, index), cause

    def read_setup(self, document: Document, scenario: Operation) -> Server:
        if isinstance(size := document.data.get("largest_program"), int):
            both = {"largest_program": dict.fromkeys(scenario.roles, size)}
            document = Document(document.name, document.data | both, document.lines)
        file = TypedSetup(document, scenario, ServerSchema)
        typed, game, measures = file.typed, file.game, file.measures
        grid = _grid_problems(file.board, typed.measures, typed.impassable, scenario)
        document.refuse_any([*grid, *_kind_problems(typed)])
        file.typed = typed = _fill_in_shapes(typed, scenario, measures)
        file.refuse_problems()
        document.refuse_any(_find_oversized(typed, game, measures))
        return Server(
            pieces=tuple(ServerPiece(**piece_fields(entry, game, measures)) for entry in typed.pieces),
            impassable=operation.named_squares(" ".join(typed.impassable), operation.server_board(file.board)),
            largest_program=typed.largest_program,
            **file.setup_fields(),
        )

    def setup_data(self, setup: Server) -> dict[str, Any]:
        blocks = operation.block_names(setup.impassable)
        data = shared_data(setup, impassable=blocks, largest_program=dict(setup.largest_program))
        for piece, keys in zip(setup.pieces, data["pieces"], strict=True):
            keys |= without_blanks({"beside": pylon_of(piece)})
        return data

    def heading(self, setup: Server) -> Iterator[str]:
        yield "Lengths are in squares, and at is a centre: [2.5, 0.5] is the square C1."
        yield "The server's size, the shapes and the symbols are assumed. The sheet names every assumption."
