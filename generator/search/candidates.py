"""Candidate poses, drawn from the room that the rules leave."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import shapely

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.rules.base import Rule
from ...constraints.rules.rule_set import Neighbours, RuleSet
from ...constraints.rules.spacing import Lanes
from ...geometry.regions import lattice
from ...geometry.shapes import Floats, Form, Mask, Poses
from ...geometry.tape import on_marks
from ..layout.street_plans import StreetPlan
from ..layout.street_poses import deck_plan, street_poses, to_tape_marks
from ..solving.budget import Budget
from .prefilter import Cells, Prefilter

RIGHT_ANGLES = (0.0, 90.0, 180.0, 270.0)
_OFF_PLAN = -4.0
_ON_TAPE_MARKS = 1.5  # the merit of a token that stands on half inches


@dataclass(frozen=True)
class PlacementUnit:
    """Pieces that move as one. On a symmetric table each member has a twin, half a turn from it."""

    members: tuple[str, ...]
    twins: tuple[str, ...] = ()
    optional: bool = False
    span: float = 0.0  # the gap that two members leave for a walkway

    @property
    def ids(self) -> tuple[str, ...]:
        return self.members + self.twins


@dataclass(frozen=True)
class Candidates:
    """The ways in which a unit might stand: row for row, a pose of each piece, and the merit of that row."""

    poses: dict[str, Poses]
    merit: Floats

    def __len__(self) -> int:
        return len(self.merit)

    def __getitem__(self, rows: Any) -> "Candidates":
        return Candidates({key: poses[rows] for key, poses in self.poses.items()}, self.merit[rows])

    def __add__(self, other: "Candidates") -> "Candidates":
        poses = {key: Poses.joined([mine, other.poses[key]]) for key, mine in self.poses.items()}
        return Candidates(poses, np.concatenate([self.merit, other.merit]))

    def placed(self, row: int, table: Table) -> Table:
        return table.with_pieces(table.pieces[key].posed(poses, row) for key, poses in self.poses.items())

    @classmethod
    def standing(cls, unit: PlacementUnit, table: Table, merit: float = 0.0) -> "Candidates":
        """Return the one way in which the unit stands now."""
        return cls({key: table.pieces[key].pose for key in unit.ids}, np.array([merit]))


def turn_half_round(poses: Poses, form: Form, table: Table) -> Poses:
    angles = poses.angles if form.diameter else poses.angles + 180
    return Poses(form, 2 * np.array(table.board.centre) - poses.at, angles).rounded(table.tape)


def with_twins(unit: PlacementUnit, batch: Candidates, table: Table) -> Candidates:
    pairs = zip(unit.members, unit.twins, strict=False)
    twins = {twin: turn_half_round(batch.poses[key], table.pieces[twin].form, table) for key, twin in pairs}
    return Candidates(batch.poses | twins, batch.merit)


def angles_for(piece: Piece) -> Sequence[float]:
    return (0.0,) if piece.form.diameter else RIGHT_ANGLES


def spots_for(piece: Piece, table: Table, rule_set: RuleSet, slant: float = 0.0) -> Poses | None:
    """Return the exact poses that its rules propose, at right angles to the table's edges and to the `slant`."""
    if (first := rule_set.spots(piece, table)) is None or piece.form.diameter:
        return first if first is None else first.rounded(table.tape)
    angles = dict.fromkeys(base + angle for base in (0.0, slant) for angle in RIGHT_ANGLES)
    spots = [rule_set.spots(replace(piece, angle=angle), table) for angle in angles]
    return Poses.joined([poses for poses in spots if poses is not None]).rounded(table.tape)


@dataclass(frozen=True)
class Pool:
    """Every way in which some pieces might stand on an empty table, with the sieve's probes for each piece."""

    poses: list[Poses]
    merit: Floats
    probes: list[Cells]


class Sampler:
    """Offers legal candidates. `anchors` is the table with only what will not move, from which zones are taken once."""

    def __init__(
        self, anchors: Table, rule_set: RuleSet, plan: StreetPlan, rng: np.random.Generator, budget: Budget
    ) -> None:
        self.anchors, self.rule_set, self.plan, self.rng, self.budget = anchors, rule_set, plan, rng, budget
        self._binding = RuleSet([rule for rule in rule_set.rules if not isinstance(rule, Lanes)])
        self._prefilter = Prefilter(anchors.board)
        self._pools: dict[object, Pool] = {}
        self._anchored: dict[object, Pool | None] = {}
        self._likeness: dict[str, object] = {}

    def sample(self, unit: PlacementUnit, table: Table, count: int, anywhere: bool = False) -> Candidates:
        """Sample up to `count` legal candidates. Terrain leaves the plan only if it may go `anywhere`."""
        spacing = sum(rule.spaces_pieces for rule in self.rule_set.rules)
        self.budget.spend(8e-4 + 1e-5 * len(self.rule_set.rules) + len(table.pieces) * (8e-6 + 1e-6 * spacing))
        if standing := [key for key in unit.ids if table.pieces[key].at]:
            table = table.lifting(standing)
        pieces = [table.pieces[key] for key in unit.members]
        if pool := self._on_spots(pieces[0], table):
            return self._legal(unit, pool, table, count)
        if not pieces[0].is_a("terrain"):
            return self._legal(unit, self._on_grid(pieces[0]), table, count)
        found = self._legal(unit, self.on_plan(unit, table), table, count)
        if anywhere and len(found) < count / 4 and len(pieces) == 1:
            found += self._legal(unit, self._on_grid(pieces[0]), table, count - len(found))
        return found

    def _pool(self, poses: list[Poses], merit: Floats) -> Pool:
        return Pool(poses, merit, [self._prefilter.probes(member) for member in poses])

    def alike(self, piece: Piece) -> object:
        """Return a key that is the same for pieces to which the anchors leave the same room."""
        if piece.id not in self._likeness:
            rules = tuple(_demand(rule) for rule in self.rule_set.about(piece, self.anchors) if rule.by_position)
            is_anchor = self.anchors.pieces[piece.id].at is not None
            self._likeness[piece.id] = piece.id if is_anchor else (self.rule_set.sort_of(piece, self.anchors), rules)
        return self._likeness[piece.id]

    def _on_spots(self, piece: Piece, table: Table) -> Pool | None:
        """Pool a piece's exact spots: once for those from the anchors, and each time for those that hang on others."""
        if (key := ("spots", self.alike(piece))) not in self._anchored:
            self._anchored[key] = self._spots(piece, self.anchors)
        return self._anchored[key] or self._spots(piece, table)

    def _spots(self, piece: Piece, table: Table) -> Pool | None:
        spots = spots_for(piece, table, self.rule_set, self.plan.angle)
        return None if spots is None else self._pool([spots], 1.0 * ((spots.angles - self.plan.angle) % 90 == 0))

    def may_touch(self, first: Piece, second: Piece, table: Table) -> bool:
        """Whether nothing but the lane keeps two pieces apart, which is for those that do not touch."""
        return (self._binding.clearance(first, second, table) or 0) <= 0.001

    def on_plan(self, unit: PlacementUnit, table: Table) -> Pool:
        """Return the poses that the plan offers to a unit of terrain, legal or not."""
        pieces = [table.pieces[key] for key in unit.members]
        key = (tuple((piece.kind, piece.form) for piece in pieces), pieces[0].supports, unit.span)
        if key not in self._pools:
            hosts = [table.pieces[host] for host in pieces[0].supports if table.pieces[host].at]
            plan = deck_plan(hosts[0], pieces[0]) if hosts else self.plan
            self._pools[key] = self._pool(*street_poses(pieces, plan, table, unit.span))
        return self._pools[key]

    def _on_grid(self, piece: Piece) -> Pool:
        if pool := self._anchored.get(("grid", self.alike(piece))):
            return pool
        zone = self.rule_set.zone(piece, self.anchors)
        if (key := (piece.form, zone.wkb)) not in self._pools:
            mark = self.anchors.tape.coarse
            step = max(1, round((zone.area / 4000) ** 0.5 * 2 / mark)) * mark / 2
            batches = []
            for angle in angles_for(piece):
                turned_zone = self.rule_set.zone(replace(piece, angle=angle), self.anchors) if angle else zone
                poses = Poses(piece.form, lattice(turned_zone.buffer(0.01), step), angle)
                batches.append(
                    Poses(piece.form, poses.at + to_tape_marks(poses, mark / 2), angle).rounded(self.anchors.tape)
                )
            poses = Poses.joined(batches)
            merit = np.where(on_marks(poses.vertices[:, 0], mark).all(axis=1), _ON_TAPE_MARKS, 0.0)
            self._pools[key] = self._pool([poses], merit + _OFF_PLAN if piece.is_a("terrain") else merit)
        self._anchored["grid", self.alike(piece)] = self._pools[key]
        return self._pools[key]

    def _legal(self, unit: PlacementUnit, pool: Pool, table: Table, count: int) -> Candidates:
        """Find legal candidates by trying a few and then ever more, those of most merit most likely first."""
        hopeful = np.ones(len(pool.merit), bool)
        around = {key: self.rule_set.around(table.pieces[key], table) for key in unit.ids}
        for key, probes in zip(unit.members, pool.probes, strict=True):
            hopeful &= self._prefilter.passes(probes, around[key], table.pieces[key].form.radius)
        rows = np.flatnonzero(hopeful)
        rows = rows[np.argsort(-1.5 * pool.merit[rows] - self.rng.gumbel(size=len(rows)))]
        every = Candidates(dict(zip(unit.members, pool.poses, strict=True)), pool.merit)
        found, start, size = None, 0, 2 * count
        while found is None or (len(found) < count / 2 and start < len(rows)):
            batch = self._passing(unit, with_twins(unit, every[rows[start : start + size]], table), around, table)
            found, start, size = batch if found is None else found + batch, start + size, 5 * size
        return found[:count]

    def _passing(
        self, unit: PlacementUnit, batch: Candidates, around: dict[str, Neighbours], table: Table
    ) -> Candidates:
        self.budget.spend(
            5e-4 + 4e-6 * len(table.pieces) + len(batch) * len(unit.ids) * (5e-6 + 1e-7 * len(self.rule_set.rules))
        )
        for key in unit.ids:
            if len(batch):
                poses = batch.poses[key]
                batch = batch[self.rule_set.allows(table.pieces[key], poses, table) & ~around[key].block(poses)]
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
    return shapely.distance(first.cores, second.cores) - first.form.radius - second.form.radius


def clashes(first: Candidates, second: Candidates, table: Table, sampler: Sampler) -> Mask:
    """Find which rows of one unit cannot stand with which rows of another: (first, second)."""
    sampler.budget.spend(3e-4)
    return sampler.rule_set.clashes(first.poses, second.poses, table)
