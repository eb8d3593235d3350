"""From a setup file's data to a `Setup`, and what each game may add. Options fill gaps, and overrule nothing."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from itertools import chain
from math import isclose
from typing import Any, Generic, TypeVar

from ...constraints.errors import BadOption, unknown
from ...constraints.model.game import Game
from ...constraints.model.pieces import GONK, LEADER, Piece
from ...constraints.model.scenario import Scenario
from ...constraints.model.setup import Secret, Setup, SetupT, Street, all_measures
from ...constraints.model.teams import Team
from ...constraints.schema import Names, fitting_board
from ...geometry.lengths import in_unit, parse_board, unit_named
from ...geometry.shapes import Poses
from ...geometry.zones import Board
from ..catalogue import load_game
from ..formats.document import Document, Problem
from ..options import option
from ..scenario_checks import scenario_parts, try_on_empty_table
from .schema import PieceSchema, SetupSchema, shared_data
from .tape_pose import by_id_or_name

BoardSides = str | Sequence[float | str]
SchemaT = TypeVar("SchemaT", bound=SetupSchema)
_KEEP_ONE = "Leave the option out, or change the file."
ScenarioT = TypeVar("ScenarioT", bound=Scenario)


def allowed_units(game: Game) -> list[str]:
    """List the units in which a game's files may be typed."""
    return ["sq"] if game.units == "sq" else ["in", "cm"]


def read_unit(document: Document, game: Game) -> str:
    """Return the unit that a file names, or else its game's."""
    if (typed := document.data.get("units")) is None:
        return game.units
    if (unit := unit_named(str(typed))) not in allowed_units(game):
        raise document.refusal((("units",), unknown("unit", typed, allowed_units(game))))
    return unit


def agreed_scenario(document: Document, typed: Scenario, given: Scenario) -> Scenario:
    """Return the file's scenario, and refuse it if an option names another."""
    if (typed.id, typed.typed) != (given.id, given.typed):
        theirs = "another scenario of that name" if typed.id == given.id else given.id
        cause = f"this table is for {typed.id}, but --scenario says {theirs}. {_KEEP_ONE}"
        raise document.refusal((("scenario",), cause))
    return typed


def with_units(document: Document, game: Game, units: str) -> Document:
    """Give a file the units of an option, and refuse it if it names others."""
    if (unit := unit_named(units)) not in allowed_units(game):
        raise BadOption("units", f"{unknown('unit', units, allowed_units(game))}")
    if document.data.get("units") is not None and (typed := read_unit(document, game)) != unit:
        raise document.refusal((("units",), f"this table is in {typed}, but --units says {unit}. {_KEEP_ONE}"))
    return replace(document, data={**document.data, "units": unit})


def with_board(document: Document, scenario: Scenario, board: BoardSides) -> Document:
    """Supply the board. As for `generate`, it lies as the scenario's does and a bare length is in the game's unit."""
    unit = read_unit(document, game := load_game(scenario.game))
    with option("board"):
        sides = parse_board(board, game.units)
        if document.data.get("board") is None and sides != parse_board(board, unit):
            raise ValueError(f"the table is in {unit}, so give the board its unit, such as 76x56cm or 30x22in")
        fitting_board(sides, unit)
    if (typed := document.data.get("board")) is None:
        laid = scenario.laid_out(sides, game)
        lengths = [in_unit(side, unit, 9) for side in (laid.width, laid.height)]
        return replace(document, data={**document.data, "board": lengths})
    try:
        agrees = all(isclose(a, b, abs_tol=0.001) for a, b in zip(sides, parse_board(typed, unit), strict=True))
    except ValueError:
        return document  # whose own board is refused when it is read
    if not agrees:
        raise document.refusal((("board",), f"this board is not the size that --board gives. {_KEEP_ONE}"))
    return document


def _piece_problems(typed: SetupSchema, game: Game, measures: Mapping[str, float]) -> Iterator[Problem]:
    """Find what is wrong with each typed piece by itself, and ids that are used twice."""
    seen = set()
    for index, entry in enumerate(typed.pieces):
        here = ("pieces", index)
        if entry.id in seen:
            yield (*here, "id"), f'the id "{entry.id}" is used twice. Give each piece its own.'
        seen.add(entry.id)
        whereabouts = [key for key in entry.whereabouts if getattr(entry, key)]
        if not whereabouts and not typed.players_place:
            yield here, f"{entry.id} is nowhere. Add at: [x, y] or tape, or reserve: true if it starts off the table."
        elif len(whereabouts) > 1:
            yield here, f"{entry.id} has both {whereabouts[0]} and {whereabouts[1]}. Keep one."
        elif not entry.at and (entry.on_top_of or entry.inside):
            yield here, f"{entry.id} is off the table, so it cannot be on or in another piece."
        if entry.level and not entry.on_top_of:
            advice = "Add on_top_of: and the piece with that floor."
            yield (*here, "level"), f"{entry.id} has a level, but of what? {advice}"
        if entry.kind == "model" and not entry.side:
            yield here, f"model {entry.id} has no side. Add side: and its role."
        if LEADER in entry.tags and GONK in entry.tags:
            yield here, f"{entry.id} cannot be both a leader and a gonk. Keep one tag."
        try:
            entry.bare_piece(game, measures)
        except ValueError as error:
            yield here, f"{entry.kind} {entry.id}: {error}."


def _link_problems(typed: SetupSchema, scenario: Scenario) -> Iterator[Problem]:
    """Find pieces and secrets that name what is not there, and pieces that hold each other."""
    by_id, names = {entry.id: entry for entry in typed.pieces}, Names()
    looped = _in_a_loop(typed.pieces)
    for index, entry in enumerate(typed.pieces):
        links = [*(("on_top_of", other) for other in entry.on_top_of), ("inside", entry.inside)]
        for key, other in (*links, ("carried_by", entry.carried_by)):
            here = ("pieces", index, key)
            if other is None:
                continue
            if other not in by_id and names.is_swamped():
                yield here, f'no piece with the id "{other}".'
            elif other not in by_id:
                yield here, unknown("piece with the id", other, by_id)
            elif key == "carried_by" and (by_id[other].kind != "model" or entry.kind == "model"):
                yield here, f"{other} cannot carry {entry.id}: a model carries, and only what is no model."
            elif key != "carried_by" and (not by_id[other].at or by_id[other].kind == "model"):
                yield here, f"{entry.id} cannot be on or in {other}, which is a model or is off the table."
            elif key != "carried_by" and entry.id in looped and other in looped:
                yield here, f"{entry.id} ends up on or in itself. Take away one on_top_of or inside."
    for name, secret in typed.secrets.items():
        if scenario.choices[name].among_pieces and secret.value is not None and str(secret.value) not in by_id:
            yield ("secrets", name), unknown("piece with the id", secret.value, by_id)


def _in_a_loop(pieces: Iterable[PieceSchema]) -> set[str]:
    """Find the ids of one ring of pieces that stand on or in each other, if there is such a ring."""
    try:
        TopologicalSorter({entry.id: [*entry.on_top_of, entry.inside or ""] for entry in pieces}).prepare()
    except CycleError as error:
        return set(error.args[1])
    return set()


class TypedSetup(Generic[SchemaT]):
    """A setup file whose data has passed its schema as `typed`, with each `tape` turned into `at` and `angle`.

    `more` are further sorts of name, each with those that exist.
    """

    def __init__(self, document: Document, scenario: Scenario, model: type[SchemaT], **more: Collection[str]) -> None:
        game = load_game(scenario.game)
        self.document, self.scenario, self.game, self.unit = document, scenario, game, read_unit(document, game)
        groups = [group for _, part in scenario_parts(scenario) for group in part.groups.values()]
        known = {
            "role": scenario.roles,
            "piece kind": game.kind_words(),
            "measure": [*game.measures, *scenario.measures],
            "skill": game.skills,
            "stage": scenario.stages,
            "secret": [name for name, choice in scenario.choices.items() if choice.secret],
            "group tag": [group.tag for group in groups if group.tag],
            "back": [fitting.name for kind in game.kinds.values() for fitting in kind.fittings if fitting.at == "back"],
        }
        typed = document.validated(model, Names(self.unit, {**known, **more}))
        self.board = typed.board or scenario.board or game.board
        self.measures = all_measures(game, scenario, scenario.measures_for(Board(*self.board), game) | typed.measures)
        pieces = tuple(entry.spelt_out(game) for entry in typed.pieces)
        pieces = self._resolve_tapes(pieces) if any(entry.tape for entry in pieces) else pieces
        self.typed = typed.model_copy(update={"pieces": pieces})

    def _resolve_tapes(self, typed: Sequence[PieceSchema]) -> tuple[PieceSchema, ...]:
        """Return the pieces, with `at` and `angle` in place of `tape`."""
        pieces, problems = list(typed), list[Problem]()
        called, down, order = by_id_or_name(typed), dict[str, Poses](), TopologicalSorter[int]()
        places = {id(entry): index for index, entry in enumerate(typed)}
        for index, entry in enumerate(typed):
            hosts = (called.get(name) or called.get(name.lower()) for name in (entry.tape.hosts if entry.tape else ()))
            order.add(index, *(places[id(host)] for host in hosts if host))
        try:
            turns = list(order.static_order())
        except CycleError:  # the first piece of the ring is then refused, for want of its host
            turns = range(len(typed))
        for index in turns:
            try:
                entry = pieces[index] = typed[index].placed_by_tape(self.game, self.measures, self.board, down)
                for key in (entry.id, (entry.name or "").lower()):
                    if entry.at and called.get(key) is typed[index]:
                        down[key] = Poses(entry.form(self.game, self.measures), entry.at, entry.angle)
            except ValueError as error:
                problems.append((("pieces", index, "tape"), f"tape of {typed[index].id}: {error}."))
        self.document.refuse_any(problems)
        return tuple(pieces)

    def refuse_problems(self, *more: Iterable[Problem]) -> None:
        """Refuse the file for the faults that any game's may have, together with `more` of its own game's."""
        pieces, links = _piece_problems(self.typed, self.game, self.measures), _link_problems(self.typed, self.scenario)
        self.document.refuse_any(chain(pieces, links, *more))

    def setup_fields(self) -> dict[str, Any]:
        """Return the arguments of a `Setup` that all games have, but for its pieces."""
        typed, choices = self.typed, self.scenario.choices
        secrets = {
            name: Secret(secret.value, choices[name].knowers if secret.known_to is None else secret.known_to)
            for name, secret in typed.secrets.items()
            if secret.value is not None
        }
        return {key: getattr(typed, key) for key in SetupSchema.model_fields.keys() - {"format", "pieces"}} | {
            "game": self.game,
            "scenario": self.scenario,
            "board": Board(*self.board),
            "units": self.unit,
            "secrets": secrets,
            "teams": {role: Team(**vars(team)) for role, team in typed.teams.items()},
            "streets": tuple(Street(street.start, street.end, street.width) for street in typed.streets),
            "lines": {e.id: line for n, e in enumerate(typed.pieces) if (line := self.document.line(("pieces", n)))},
        }


def piece_fields(entry: PieceSchema, game: Game, measures: Mapping[str, float]) -> dict[str, Any]:
    """Return the arguments of its `Piece`, with those of any keys that a game adds."""
    plain = {key: value for key, value in vars(entry).items() if key not in ("diameter", "size", "outline", "tape")}
    bare = entry.bare_piece(game, measures)
    plain |= {key: getattr(bare, key) for key in ("traits", "form", "height", "look", "look_left_out")}
    return {**plain, "skills": tuple(entry.skills.items()), "height_left_out": entry.height is None}


class GameFiles(Generic[ScenarioT, SetupT]):
    """One game's scenario and setup files. As it stands, it serves a game that adds no key of its own."""

    scenario_schema: type[Scenario] = Scenario
    setup_schema: type[SetupSchema] = SetupSchema

    def scenario_problems(self, scenario: ScenarioT, game: Game) -> Iterable[Problem]:
        """Find the faults of a user's own scenario that its schema cannot see."""
        return try_on_empty_table(scenario, game)

    def read_setup(self, document: Document, scenario: ScenarioT) -> Setup:
        """Validate the data of a setup file, and build the setup."""
        file = TypedSetup(document, scenario, SetupSchema)
        file.refuse_problems()
        pieces = tuple(Piece(**piece_fields(entry, file.game, file.measures)) for entry in file.typed.pieces)
        return Setup(pieces=pieces, **file.setup_fields())

    def setup_data(self, setup: SetupT) -> dict[str, Any]:
        """Return what the setup's file holds, in the order that it is written."""
        return shared_data(setup)

    def heading(self, setup: SetupT) -> Iterator[str]:
        """Yield the lines of comment at the top of the setup's file, after the first."""
        if setup.measures:
            yield "Some of the measures below are assumed. Hold your own to a tape."
        if setup.zones_only:
            yield "The players deploy their own models. The places given here show that there is room."
        if setup.scenario.has_secrets and setup.options.get("secrets") != "blank":
            yield "This file and its seed hold the players' secrets. Hand out the map, not the file."
