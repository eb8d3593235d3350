"""What many tries at one scenario found: how often it works, what stops it, and which side it leans to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from shapely.geometry.base import BaseGeometry

from ..geometry.zones import Board
from .model.game import Game
from .model.scenario import Scenario

# The inches by which the sides' walks may differ on average over several tables, and on any one of them.
EVEN_LEAN, EVEN_TABLE = 1.0, 3.0


@dataclass(frozen=True)
class FailedTrial:
    """A try that gave no table. `rules` are those that conflict, or those on the piece that had no room."""

    result: Literal["impossible", "not_found"]
    rules: tuple[str, ...]
    reason: str


@dataclass(frozen=True)
class Walks:
    """The inches that each side's nearest model walks on one table. Empty where the sides cannot be compared."""

    to: Literal["tokens", "centre"] = "tokens"
    by_side: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Lean:
    """Each side's mean walk over several tables, and the widest difference between the sides on one of them."""

    to: str
    tables: int
    walks: Mapping[str, float]
    widest: float

    @property
    def difference(self) -> float:
        return max(self.walks.values()) - min(self.walks.values())

    @property
    def favours(self) -> str | None:
        """The side with the shortest walk, unless the difference is too small to matter."""
        return min(self.walks, key=lambda side: self.walks[side]) if self.difference > EVEN_LEAN else None

    @property
    def even_handed(self) -> bool:
        return not self.favours and self.widest <= EVEN_TABLE


def lean_of(tables: Sequence[Walks]) -> Lean | None:
    """Sum up the walks on several tables, or return None where no table has two sides to compare."""
    if not (first := next((walks for walks in tables if walks.by_side), None)):
        return None
    alike = [walks.by_side for walks in tables if (walks.to, walks.by_side.keys()) == (first.to, first.by_side.keys())]
    rows = np.array([[by_side[side] for side in first.by_side] for by_side in alike])
    means = dict(zip(first.by_side, map(float, rows.mean(axis=0)), strict=True))
    return Lean(first.to, len(rows), means, float(np.ptp(rows, axis=1).max()))


@dataclass(frozen=True)
class Landing:
    """The ground under each side's models, the tokens and the terrain of one table, once it is flipped to `choices`."""

    board: Board
    choices: tuple[tuple[str, str], ...]  # each as the players call it, and what was chosen
    ground: Mapping[str, BaseGeometry]


@dataclass(frozen=True)
class Cell:
    """The seeds tried with one board and one size of teams. Either is None in a game that has no such option."""

    board: Board | None
    models: tuple[int, ...] | None
    seeds: int
    refusals: tuple[FailedTrial, ...]

    @property
    def works(self) -> int:
        return self.seeds - len(self.refusals)

    @property
    def impossible(self) -> int:
        return sum(refusal.result == "impossible" for refusal in self.refusals)


@dataclass(frozen=True)
class Sweep:
    """The lean, the landings and `room` (the share of the table that each rule leaves) are of the first cell."""

    game: Game
    scenario: Scenario
    cells: tuple[Cell, ...]
    lean: Lean | None
    room: Mapping[str, float]
    landings: tuple[Landing, ...]

    @property
    def refusals(self) -> list[FailedTrial]:
        return [refusal for cell in self.cells for refusal in cell.refusals]

    @property
    def stops(self) -> list[tuple[str, int]]:
        """Each rule that a refusal names, and how many do: most first, and of those the one that leaves least room."""
        counts = Counter(rule for refusal in self.refusals for rule in refusal.rules)
        return sorted(counts.items(), key=lambda pair: (-pair[1], self.room.get(pair[0], 1.0), pair[0]))

    @property
    def binds_most(self) -> str | None:
        """The rule that stopped most tables or, if none stopped any, that leaves its pieces the least room."""
        return self.stops[0][0] if self.stops else min(self.room, key=lambda rule: self.room[rule], default=None)

    @property
    def smallest_board(self) -> Cell | None:
        """The smallest board that gave a table, with the largest teams that did so there."""
        cells = [cell for cell in self.cells if cell.works and cell.board]
        return min(cells, key=lambda cell: (_area(cell), -sum(cell.models or ())), default=None)

    @property
    def largest_teams(self) -> Cell | None:
        """The largest teams that gave a table, on the smallest board on which they did."""
        cells = [cell for cell in self.cells if cell.works and cell.models]
        return min(cells, key=lambda cell: (-sum(cell.models or ()), _area(cell)), default=None)


def _area(cell: Cell) -> float:
    return cell.board.area if cell.board else 0.0
