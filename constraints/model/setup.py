"""A setup: everything that a setup file holds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

from ...geometry.shapes import Point
from ...geometry.squares import square_name, square_of
from ...geometry.zones import Board
from .game import Game
from .pieces import Piece
from .scenario import Scenario
from .table import Table
from .teams import Team

# Starts the line in `steps_taken` of a step that no player took, and so none can take back by itself.
THEN = "then "


@dataclass(frozen=True)
class Secret:
    value: int | str
    known_to: tuple[str, ...] = ()


@dataclass(frozen=True)
class Street:
    """Open ground that the terrain was lined up on. It guides the eye on a map and has no part in the rules."""

    start: Point
    end: Point
    width: float


@dataclass(frozen=True)
class Setup:
    """All that a setup file holds. Lengths are in inches; `units` is only how they are written and reported."""

    game: Game
    scenario: Scenario
    board: Board
    pieces: tuple[Piece, ...]
    units: str = "in"
    measures: Mapping[str, float] = field(default_factory=dict)
    stage: str | None = None
    control: str | None = None
    seed: int | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    choices: Mapping[str, int | str] = field(default_factory=dict)
    secrets: Mapping[str, Secret] = field(default_factory=dict)
    title: str | None = None  # such as the round and table of an event
    notes: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()  # to the table that this one was made from, a line each
    streets: tuple[Street, ...] = ()
    zones_only: bool = False  # players deploy their own models; those in `pieces` only show that there is room
    players_place: bool = False  # players set it up in turn, so a piece that is nowhere is waiting for its step
    steps_taken: tuple[str, ...] = ()  # a line each, for taking them back. None holds a secret
    teams: Mapping[str, Team] = field(default_factory=dict)  # by role, where team files were given
    eb: int | None = None
    roll_off: tuple[str, ...] = ()  # the rolls, a line each
    lines: Mapping[str, int] = field(default_factory=dict, compare=False)  # where each piece was typed

    @property
    def lengths(self) -> dict[str, float]:
        """Every measure's length: the game's, as the scenario and then the file change it."""
        return all_measures(self.game, self.scenario, self.measures)

    def table(self) -> Table:
        """Make the table that rules are asked about, with no tolerance, and before any choice is made."""
        scenario = self.scenario.form_for(self.game, self.board, self.stage)
        table = Table(self.game, scenario, self.board, self.lengths, {p.id: p for p in self.pieces}, units=self.units)
        if isinstance(kit := self.options.get("kit"), Mapping) and isinstance(kit.get("measured"), list):
            table = replace(table, measured=kit["measured"])
        for name, group in scenario.groups.items():
            table = replace(table, groups={**table.groups, name: group.members(table)})
        return table

    def with_pieces(self, pieces: Iterable[Piece]) -> Self:
        """Return a copy with these pieces added, or in place of those that have their ids."""
        return replace(self, pieces=tuple({piece.id: piece for piece in (*self.pieces, *pieces)}.values()))

    def with_step(self, line: str) -> Self:
        """Return a copy with one more line in `steps_taken`."""
        return replace(self, steps_taken=(*self.steps_taken, line))

    def square_name(self, at: Point) -> str:
        """Name a square as the rulers of the map do, in a game on squares: `E7`."""
        return square_name(square_of(at))

    def change_of_floor(self, before: Piece, after: Piece) -> str | None:
        """Word a piece's change of floor, in a game that has a plan for each: `up to floor 1`."""
        return None


SetupT = TypeVar("SetupT", bound=Setup)


def all_measures(game: Game, scenario: Scenario, overrides: Mapping[str, float]) -> dict[str, float]:
    return {**game.lengths, **scenario.measures, **overrides}
