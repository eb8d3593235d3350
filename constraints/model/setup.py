"""A setup: everything that a setup file holds, and what must be typed beside its seed to make it again."""

import re
import shlex
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self, TypeVar

from ...geometry.lengths import in_unit, parse_length
from ...geometry.shapes import Point
from ...geometry.squares import square_name, square_of
from ...geometry.zones import Board
from ..errors import as_flag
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

    @cached_property
    def by_id(self) -> dict[str, Piece]:
        return {piece.id: piece for piece in self.pieces}

    @property
    def lengths(self) -> dict[str, float]:
        """Every measure's length: the game's, as the scenario and then the file change it."""
        on_this_board = self.scenario.measures_for(self.board, self.game)
        return all_measures(self.game, self.scenario, {**on_this_board, **self.measures})

    def table(self) -> Table:
        """Make the table that rules are asked about, with no tolerance, and before any choice is made."""
        scenario = self.scenario.form_for(self.game, self.board, self.stage)
        table = Table(self.game, scenario, self.board, self.lengths, {p.id: p for p in self.pieces}, units=self.units)
        if isinstance(kit := self.options.get("kit"), Mapping) and isinstance(kit.get("measured"), list):
            table = replace(table, measured=kit["measured"])
        for name, group in scenario.groups.items():
            table = table.with_group(name, group.members(table))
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
    """Return every measure's length: the game's, as the scenario and then the overrides change it."""
    return {**game.lengths, **scenario.measures, **overrides}


def quoted(word: str) -> str:
    """Quote a word of a command. Double quotes serve wherever they can, as cmd.exe knows no others."""
    if re.fullmatch(r"[\w+=:,./-]+", word):
        return word
    if sys.platform != "win32" and re.search(r'["$`!]|\\(\\|$)', word):
        return shlex.quote(word)
    # On Windows a quote is doubled, and so are the backslashes before any quote.
    return '"' + re.sub(r'(\\*)("|$)', r"\1\1\2\2", word) + '"'


def flags_of(options: Mapping[str, Any]) -> Iterator[str]:
    """Word options as flags. The content of a user's file, which is what a setup records, is worded as FILE."""
    for name, value in options.items():
        if value is True:
            yield as_flag(name)
        elif isinstance(value, Mapping) and "format" not in value and name != "doctrine":
            yield from (as_flag(name, quoted(f"{key}={_word_value(item)}")) for key, item in value.items())
        elif isinstance(value, list | tuple) and name not in ("board", "models", "doctrine"):
            yield from (as_flag(name, quoted(_word_value(item))) for item in value)
        elif name == "doctrine" and isinstance(value, Mapping):
            yield as_flag(name, quoted(",".join(value.values())))
        else:
            yield as_flag(name, quoted(_word_value(value, "x" if name == "board" else ",")))


def _word_value(value: object, between: str = ",") -> str:
    if isinstance(value, list | tuple):
        return between.join(map(str, value))
    return "FILE" if isinstance(value, Mapping) else str(value)


def unusual_flags(setup: Setup) -> tuple[str, ...]:
    """List the flags for the recorded options that are not the scenario's defaults."""
    game, scenario = setup.game, setup.scenario
    usual = {
        "board": [in_unit(side, game.units) for side in scenario.board or game.board],
        "models": setup.options.get("models") if "teams" in setup.options else [game.team.models] * len(scenario.roles),
        "kit": game.kit_for(setup.board, scenario.kit),
        "density": "normal",
        "effort": 1,
    }
    unusual = {name: value for name, value in setup.options.items() if value != usual.get(name)}
    if (unit := unusual.get("units", game.units)) != game.units:
        # The options record lengths in the game's unit, and a command takes them in that of --units.
        def typed(length: float) -> float:
            return in_unit(parse_length(length, game.units), unit, 3)

        unusual |= {"board": list(map(typed, unusual["board"]))} if "board" in unusual else {}
        unusual["measures"] = {name: typed(length) for name, length in unusual.get("measures", {}).items()}
    unusual.pop("zones_only", None)
    if setup.zones_only:  # as it is drawn, which `render` may have changed
        unusual["zones_only"] = True
    if unusual.pop("keep", None):
        unusual["source"] = "FILE"
    return tuple(flags_of(unusual))
