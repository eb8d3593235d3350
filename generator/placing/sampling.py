"""Sampling legal poses.

This is rejection sampling from a fixed pool. A piece's pool is the exact spots that its rules propose, or else a grid
on tape marks.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import shapely

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.rules.base import Rule
from ...constraints.rules.rule_set import RIGHT_ANGLES, Candidates, Neighbours, RuleSet
from ...geometry.shapes import Floats, Form, Mask, Poses
from ...geometry.tape import on_marks
from .budget import Budget

_OFF_TAPE_MARKS, _OFF_THE_MIDDLE = 1.5, 10.0  # costs


@dataclass(frozen=True)
class PlacementUnit:
    """Pieces that move as one. On a symmetric table each member has a twin, half a turn from it."""

    members: tuple[str, ...]
    twins: tuple[str, ...] = ()
    optional: bool = False

    @property
    def ids(self) -> tuple[str, ...]:
        return self.members + self.twins

    def taking(self, offer: Candidates) -> Candidates:
        """Return the candidates of a like unit as its own."""
        return Candidates(dict(zip(self.ids, offer.poses.values(), strict=True)), offer.cost)


def turn_half_round(poses: Poses, form: Form, table: Table) -> Poses:
    """Return the poses of a twin, half a turn about the table's centre."""
    angles = poses.angles if form.diameter else poses.angles + 180
    return Poses(form, 2 * np.array(table.board.centre) - poses.at, angles).rounded(table.tape)


def with_twins(unit: PlacementUnit, batch: Candidates, table: Table) -> Candidates:
    """Add the poses of a unit's twins to those of its members."""
    pairs = zip(unit.members, unit.twins, strict=False)
    twins = {twin: turn_half_round(batch.poses[key], table.pieces[twin].form, table) for key, twin in pairs}
    return Candidates(batch.poses | twins, batch.cost)


def spots_for(piece: Piece, table: Table, rule_set: RuleSet) -> Poses | None:
    """Return the exact poses that its rules propose, at right angles to the table's edges."""
    if (first := rule_set.spots(piece, table)) is None or piece.form.diameter:
        return first if first is None else first.rounded(table.tape)
    spots = [rule_set.spots(replace(piece, angle=angle), table) for angle in RIGHT_ANGLES]
    return Poses.joined([poses for poses in spots if poses is not None]).rounded(table.tape)


class Sampler:
    """Offers legal candidates. `anchors` is the table with only what will not move, from which zones are taken once."""

    def __init__(self, anchors: Table, rule_set: RuleSet, rng: np.random.Generator, budget: Budget) -> None:
        self.anchors, self.rule_set, self.rng, self.budget = anchors, rule_set, rng, budget
        self._spots: dict[object, Poses | None] = {}
        self._grids: dict[object, Candidates] = {}
        self._likeness: dict[str, object] = {}

    def sample(self, unit: PlacementUnit, table: Table, count: int) -> Candidates:
        """Sample up to `count` legal candidates. A group of terrain gets none, and so stays or goes as a whole."""
        spacing = sum(rule.spaces_pieces for rule in self.rule_set.rules)
        self.budget.spend(8e-4 + 1e-5 * len(self.rule_set.rules) + len(table.pieces) * (8e-6 + 1e-6 * spacing))
        if standing := [key for key in unit.ids if table.pieces[key].at]:
            table = table.lifting(standing)
        if len(unit.members) > 1:
            return Candidates({key: Poses(table.pieces[key].form, []) for key in unit.ids}, np.zeros(0))
        return self._legal(unit, self._pool(table.pieces[unit.ids[0]], table), table, count)

    def alike(self, piece: Piece) -> object:
        """Return a key that is the same for pieces to which the anchors leave the same room."""
        if piece.id not in self._likeness:
            rules = tuple(_demand(rule) for rule in self.rule_set.about(piece, self.anchors) if rule.by_position)
            is_anchor = self.anchors.pieces[piece.id].at is not None
            likeness = piece.id if is_anchor else (self.rule_set.equivalence_class(piece, self.anchors), rules)
            self._likeness[piece.id] = likeness
        return self._likeness[piece.id]

    def classes(self, units: Iterable[PlacementUnit], table: Table) -> list[list[PlacementUnit]]:
        """Group the units that could change places, and so can be dealt their poses from one sample."""
        found: dict[object, list[PlacementUnit]] = {}
        for unit in units:
            likeness = tuple(self.alike(table.pieces[key]) for key in unit.ids)
            found.setdefault((likeness, len(unit.members), unit.optional), []).append(unit)
        return list(found.values())

    def clashes(self, first: Candidates, second: Candidates, table: Table) -> Mask:
        """Find which rows of one unit cannot stand with which rows of another: (first, second)."""
        self.budget.spend(3e-4)
        return self.rule_set.clashes(first.poses, second.poses, table)

    def _pool(self, piece: Piece, table: Table) -> Candidates:
        """Pool a piece's exact spots, or else a grid. Spots that hang on more than the anchors are found each time."""
        if (key := self.alike(piece)) not in self._spots:
            self._spots[key] = spots_for(piece, self.anchors, self.rule_set)
        spots = spots_for(piece, table, self.rule_set) if self._spots[key] is None else self._spots[key]
        if spots is not None:
            return Candidates({piece.id: spots}, 1.0 * (spots.angles % 90 != 0))
        if key not in self._grids:
            self._grids[key] = self._on_grid(piece, self.anchors)
        return self._grids[key]

    def _on_grid(self, piece: Piece, table: Table) -> Candidates:
        """Pool the poses on a grid over a piece's zone. A token on top of something belongs at its middle."""
        poses = self.rule_set.grid(piece, table, table.tape.coarse / (1 if piece.is_a("terrain") else 2))
        cost = _OFF_TAPE_MARKS * ~on_marks(poses.vertices[:, 0], table.tape.coarse).all(axis=1)
        if piece.is_a("token") and piece.supports and (host := table.pieces[piece.supports[0]]).at:
            poses = Poses.joined([Poses.about(piece.form, host.pose.middles).rounded(table.tape), poses])
            cost = np.append(0, cost + _OFF_THE_MIDDLE) + np.linalg.norm(poses.middles - host.pose.middles, axis=1)
        return Candidates({piece.id: poses}, np.asarray(cost))

    def _legal(self, unit: PlacementUnit, pool: Candidates, table: Table, count: int) -> Candidates:
        """Find legal candidates by trying a few and then ever more, the cheapest most likely first."""
        around = {key: self.rule_set.around(table.pieces[key], table) for key in unit.ids}
        rows = np.argsort(1.5 * pool.cost - self.rng.gumbel(size=len(pool)))
        every = Candidates({unit.members[0]: pool.first}, pool.cost)
        found, start, size = None, 0, 3 * count
        while found is None or (len(found) < count / 2 and start < len(rows)):
            batch = self._passing(unit, with_twins(unit, every[rows[start : start + size]], table), around, table)
            found, start, size = batch if found is None else found + batch, start + size, 5 * size
        return found[:count]

    def _passing(
        self, unit: PlacementUnit, batch: Candidates, around: dict[str, Neighbours], table: Table
    ) -> Candidates:
        self.budget.spend(5e-4 + len(table.pieces) * (4e-6 + 2e-8 * len(batch)))
        # The neighbours go first, since they are quick to measure and on a crowded table they block most poses.
        for key in unit.ids:
            batch = batch[~around[key].block(batch.poses[key])]
        self.budget.spend(len(batch) * len(unit.ids) * (5e-6 + 1e-7 * len(self.rule_set.rules)))
        for key in unit.ids:
            if len(batch):
                batch = batch[self.rule_set.allows(table.pieces[key], batch.poses[key], table)]
        for member in unit.members:
            for twin in unit.twins:
                gap = self.rule_set.clearance(table.pieces[member], table.pieces[twin], table)
                if gap is not None and len(batch):
                    batch = batch[row_gaps(batch.poses[member], batch.poses[twin]) >= gap - 1e-9]
        return batch


def _demand(rule: Rule) -> tuple[object, ...]:
    """Return a key that is the same for the copies of one rule that a split gives to its pieces."""
    return type(rule), *(id(value) for name, value in vars(rule).items() if name != "pieces")


def row_gaps(first: Poses, second: Poses) -> Floats:
    """Measure the gap between two pieces in each row of their poses."""
    return shapely.distance(first.cores, second.cores) - first.form.radius - second.form.radius
