"""The CP-SAT model that every placement starts from: each thing takes one of its candidates."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Generic, TypeVar

import numpy as np
from ortools.sat.python import cp_model

from ...constraints.rules.base import Need
from ...geometry.shapes import Mask
from ...geometry.squares import Square

Key = TypeVar("Key")
Chosen = cp_model.IntVar


class Selection(Generic[Key]):
    """A model in which `rows` has a variable for each candidate of each key. An `optional` key may take none."""

    def __init__(self, counts: Mapping[Key, int], optional: Collection[Key] = ()) -> None:
        self.model = cp_model.CpModel()
        self.rows = {key: [self.model.new_bool_var("") for _ in range(count)] for key, count in counts.items()}
        for key, rows in self.rows.items():
            (self.model.add_at_most_one if key in optional else self.model.add_exactly_one)(rows)

    def among(self, key: Key, mask: Mask) -> list[Chosen]:
        return [self.rows[key][row] for row in np.flatnonzero(mask).tolist()]

    def rival_sets(self, first: Key, second: Key, clashes: Mask) -> list[list[Chosen]]:
        """List sets of candidates of which no two go together. Those of the first that clash alike share a set."""
        alike: dict[bytes, list[int]] = {}
        for row in np.flatnonzero(clashes.any(axis=1)).tolist():
            alike.setdefault(clashes[row].tobytes(), []).append(row)
        return [
            [self.rows[first][row] for row in rows] + self.among(second, clashes[rows[0]]) for rows in alike.values()
        ]

    def forbid(self, first: Key, second: Key, clashes: Mask) -> None:
        """Rule out each pair of candidates that is marked in `clashes`: (first, second)."""
        for rows in self.rival_sets(first, second, clashes):
            self.model.add_at_most_one(rows)

    def require(self, need: Need, owner: Mapping[str, Key], *unless: Chosen) -> None:
        """Meet a rule's need. `owner` has the key that places each piece."""
        unasked = [~self.rows[owner[need.given[0]]][need.given[1]]] if need.given else []
        ways = [row for piece, mask in need.any_of.items() for row in self.among(owner[piece], mask)]
        self.model.add_bool_or([*unless, *unasked, *ways])

    def by_square(self, key: Key, covers: Iterable[Iterable[Square]]) -> dict[Square, list[Chosen]]:
        """Group a key's candidates by the squares that each of them covers."""
        found = defaultdict(list)
        for squares, row in zip(covers, self.rows[key], strict=True):
            for square in squares:
                found[square].append(row)
        return found

    def any_of(self, rows: Sequence[Chosen]) -> Chosen:
        """Return a variable that is true if one of these is. They must exclude each other."""
        if len(rows) == 1:
            return rows[0]
        chosen = self.model.new_bool_var("")
        self.model.add_exactly_one([*rows, ~chosen])
        return chosen

    def picked(self, solver: cp_model.CpSolver) -> dict[Key, int]:
        """Return the candidate that each key takes. One that takes none is left out."""
        return {key: row for key, rows in self.rows.items() for row, it in enumerate(rows) if solver.boolean_value(it)}
