"""The room that a set of rules leaves a piece: all the rules' answers put together, and the poses to choose from."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from ...geometry import regions
from ...geometry.distances import gaps_between
from ...geometry.shapes import Floats, Footprints, Mask, Poses, Shape, turned
from ..model.pieces import SPECIAL_DEPLOYMENT, Piece
from ..model.places import places_picked, selectors_used
from ..model.table import Table
from .base import Rule

RIGHT_ANGLES = (0.0, 90.0, 180.0, 270.0)
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Candidates:
    """The ways in which some pieces might stand: row for row, a pose of each piece, and what that row costs."""

    poses: dict[str, Poses]
    cost: Floats

    @classmethod
    def standing(cls, ids: Iterable[str], table: Table, cost: float = 0.0) -> Candidates:
        """Return the one way in which these pieces stand now."""
        return cls({key: table.pieces[key].pose for key in ids}, np.array([cost]))

    @classmethod
    def joined(cls, batches: Sequence[Candidates]) -> Candidates:
        poses = {key: Poses.joined([batch.poses[key] for batch in batches]) for key in batches[0].poses}
        return cls(poses, np.concatenate([batch.cost for batch in batches]))

    def __len__(self) -> int:
        return len(self.cost)

    def __getitem__(self, rows: Any) -> Candidates:
        return Candidates({key: poses[rows] for key, poses in self.poses.items()}, self.cost[rows])

    def __add__(self, other: Candidates) -> Candidates:
        return Candidates.joined([self, other])

    @property
    def first(self) -> Poses:
        """The poses of the first piece."""
        return next(iter(self.poses.values()))

    def costing(self, more: Floats | float) -> Candidates:
        """Return a copy in which each row costs this much more."""
        return Candidates(self.poses, self.cost + more)

    def cheapest_first(self) -> Candidates:
        return self[np.argsort(self.cost.round(6), kind="stable")]

    def thinned(self, spacing: float, count: int) -> Candidates:
        """Keep the first row in each square of a grid, for each angle, up to so many."""
        cells = np.floor(self.first.at / spacing) @ (1, 1e5) + 1e10 * self.first.angles.round()
        return self[np.sort(np.unique(cells, return_index=True)[1])[:count]]

    def placed(self, row: int, table: Table) -> Table:
        """Return the table with the pieces as this row has them."""
        return table.with_pieces(table.pieces[key].posed(poses, row) for key, poses in self.poses.items())


class Neighbours:
    """The placed pieces that one piece keeps from, and how far."""

    def __init__(self, pieces: list[Piece], gaps: list[float]) -> None:
        self.pieces, self.gaps = pieces, gaps
        self.footprints = Footprints.of([piece.pose for piece in pieces])

    def block(self, poses: Poses) -> Mask:
        """Find the poses that are too near to any of them."""
        own, others, gaps = poses.footprints, self.footprints, np.array(self.gaps)
        if len(others) > 24 and len(own):  # on a large table most are far from all of the poses
            reach = gaps + others.radii + poses.form.radius
            near = (others.west - reach <= own.east.max()) & (others.east + reach >= own.west.min())
            near &= (others.south - reach <= own.north.max()) & (others.north + reach >= own.south.min())
            others, gaps = others[near], gaps[near]
        return np.asarray(conflicts(own, others, gaps).any(axis=1))


class RuleSet:
    """Asks plain rules, as `Table.plain_rules` gives them.

    It remembers clearances, which do not change with poses, once for all the pieces that no rule can tell apart.
    """

    def __init__(self, rules: Sequence[Rule]) -> None:
        self.rules = rules
        self._spacing = [rule for rule in rules if rule.spaces_pieces]
        self._sorted: tuple[list[Rule], list[Rule]] | None = None
        self._named: list[frozenset[str]] | None = None
        self._tags: set[str] = set()
        self._classes: dict[object, int] = {}
        self._class_of: dict[str, int] = {}
        self._clearances: defaultdict[int, dict[int, float | None]] = defaultdict(dict)

    def _by_place(self, table: Table) -> tuple[list[Rule], list[Rule]]:
        """Part the rules that pick pieces by where they stand from the rest. Those must be asked place by place."""
        if self._sorted is None:
            self._sorted = [], []
            for rule in self.rules:
                self._sorted[not places_picked(rule, table)].append(rule)
        return self._sorted

    def about(self, piece: Piece, table: Table) -> list[Rule]:
        """List the rules that select the piece wherever it stands."""
        return [rule for rule in self._by_place(table)[1] if rule.pieces.matches(piece, table)]

    def equivalence_class(self, piece: Piece, table: Table) -> int:
        """Number a piece, alike for those that differ only in where they stand, or in ids and tags that no rule has."""
        if piece.id not in self._class_of:
            if self._named is None:
                selectors = selectors_used((*self._spacing, *table.scenario.places.values()))
                self._named = [*dict.fromkeys(frozenset(selector.id) for selector in selectors if selector.id)]
                self._named += {frozenset([host]) for other in table.pieces.values() for host in other.supports}
                selectors = selectors_used((*self.rules, *table.scenario.places.values()))
                self._tags = {SPECIAL_DEPLOYMENT, *(tag for s in selectors for tag in s.tags)}
            memberships = tuple(piece.id in ids for ids in (*self._named, *table.groups.values()))
            tags = tuple(tag for tag in piece.tags if tag in self._tags)
            likeness = replace(piece, id="", name=None, tags=tags, value=None, at=None, angle=0.0)
            key = likeness, memberships, table.game.look_of(piece)
            self._class_of[piece.id] = self._classes.setdefault(key, len(self._classes))
        return self._class_of[piece.id]

    def clearance(self, first: Piece, second: Piece, table: Table) -> float | None:
        """Return the widest gap that any rule asks between the two; None if they may overlap."""
        if first.id == second.id:
            return None
        known, number = self._clearances[self.equivalence_class(first, table)], self.equivalence_class(second, table)
        if number not in known:
            spacing = [rule for rule in self._by_place(table)[1] if rule.spaces_pieces]
            asked = [gap for rule in spacing if (gap := rule.clearance(first, second, table)) is not None]
            # Between two outlines a gap of zero may be an overlap, so they are asked for a trifle.
            least = 0.0 if first.form.diameter or second.form.diameter else 1e-4
            known[number] = self._clearances[number][self._class_of[first.id]] = max(least, *asked) if asked else None
        return known[number]

    def neighbours(self, piece: Piece, others: Sequence[Piece], table: Table) -> tuple[list[Piece], list[float]]:
        """Find those of the others that the piece keeps from, and how far."""
        found = [(other, gap) for other in others if (gap := self.clearance(piece, other, table)) is not None]
        return [other for other, _ in found], [gap for _, gap in found]

    def around(self, piece: Piece, table: Table) -> Neighbours:
        return Neighbours(*self.neighbours(piece, table.placed(), table))

    def allows(self, piece: Piece, poses: Poses, table: Table) -> Mask:
        """Find which poses every rule allows, leaving aside the clearances to other pieces."""
        allowed = np.ones(len(poses), bool)
        for rule in self.about(piece, table):
            if (mask := rule.allows(piece, poses, table)) is not None:
                allowed &= mask
        for rule in self._by_place(table)[0] if len(poses) else ():
            held = np.transpose([place.holds(poses.middles, table, piece) for place in places_picked(rule, table)])
            for alike in ((held == row).all(axis=1) for row in np.unique(held, axis=0)):
                allowed[alike] &= _allows_there(rule, piece.posed(poses[alike]), poses[alike], table)
        return allowed

    def allowed(self, piece: Piece, poses: Poses, table: Table) -> Poses:
        return poses[self.allows(piece, poses, table)] if len(poses) else poses

    def blockers(self, piece: Piece, poses: Poses, table: Table) -> tuple[list[Piece], Mask]:
        """Find the placed pieces that it keeps from, and which poses conflict with each: (poses, pieces)."""
        around = self.around(piece, table)
        return around.pieces, conflicts(poses.footprints, around.footprints, around.gaps)

    def clashes(self, first: Mapping[str, Poses], second: Mapping[str, Poses], table: Table) -> Mask:
        """Find which rows of some pieces' poses conflict with which rows of others': (first, second)."""
        result = np.zeros([len(next(iter(poses.values()))) for poses in (first, second)], bool)
        for (key, poses), (other, others) in product(first.items(), second.items()):
            if (gap := self.clearance(table.pieces[key], table.pieces[other], table)) is not None:
                result |= conflicts(poses.footprints, others.footprints, gap)
        return result

    def coupling_rules(self, moving: Mapping[str, Poses], table: Table) -> list[Rule]:
        """List the rules that tie these pieces' poses together, so that no one pose can be judged alone."""
        return [rule for rule in self.rules if next(rule.needs(moving, table), None)]

    def legal(self, piece: Piece, poses: Poses, table: Table) -> Poses:
        poses = self.allowed(piece, poses, table)
        return poses[~self.around(piece, table).block(poses)] if len(poses) else poses

    def spots(self, piece: Piece, table: Table) -> Poses | None:
        """Return the exact poses that rules propose for it, if any rule does."""
        spots = [poses for rule in self.about(piece, table) if (poses := rule.spots(piece, table)) is not None]
        return Poses.joined(spots) if spots else None

    def zone(self, piece: Piece, table: Table) -> BaseGeometry:
        """Find roughly where `piece.at` may be, leaving aside the clearances to other pieces."""
        limits = [region for rule in self.about(piece, table) if (region := rule.region(piece, table)) is not None]
        everywhere = table.board.outline.buffer(piece.form.reach, join_style="mitre")
        limits += [_region_by_place(rule, piece, everywhere, table) for rule in self._by_place(table)[0]]
        return shapely.intersection_all([everywhere, *limits])

    def grid(
        self, piece: Piece, table: Table, step: float, angles: Iterable[float] = RIGHT_ANGLES, most: float = 4000
    ) -> Poses:
        """Lay poses over a piece's zone, its first corner on marks `step` apart, or wider to give about `most`."""
        batches = []
        for angle in [0.0] if piece.form.diameter else angles:
            corner = turned(piece.form.points[0], angle)
            zone = translate(self.zone(replace(piece, angle=angle), table).buffer(0.01, quad_segs=1), *corner)
            points = regions.lattice(zone, step * max(round((zone.area / most) ** 0.5 / step), 1))
            batches.append(Poses(piece.form, points - corner, angle))
        return Poses.joined(batches).rounded(table.tape)

    def region(self, piece: Piece, table: Table) -> BaseGeometry:
        """Find roughly where `piece.at` may be."""
        others, gaps = self.neighbours(piece, table.placed(), table)
        denied = [other.shape.grown(gap) for other, gap in zip(others, gaps, strict=True)]
        blocked = shapely.union_all([regions.partly_in(shape, piece.form, piece.angle) for shape in denied])
        return self.zone(piece, table).difference(blocked)


def _as_it_reads(rule: Rule, piece: Piece, table: Table) -> tuple[RuleSet, Table] | None:
    """Return a rule as it reads with the piece standing where it does, or None if it forbids it to be there at all."""
    stood = table.with_pieces([piece])
    if not rule.by_position and any(piece.id in f.pieces and not f.unfinished for f in rule.violations(stood)):
        return None
    rules = RuleSet([rule])
    rules._sorted = [], [rule]
    return rules, stood


def _allows_there(rule: Rule, piece: Piece, poses: Poses, table: Table) -> Mask:
    """Judge poses that are all in the same places as the piece is."""
    if not (read := _as_it_reads(rule, piece, table)):
        return np.zeros(len(poses), bool)
    rules, stood = read
    return rules.allows(piece, poses, stood) & ~rules.around(piece, stood).block(poses)


def _region_by_place(rule: Rule, piece: Piece, everywhere: BaseGeometry, table: Table) -> BaseGeometry:
    """Join the regions that a rule leaves the piece inside and outside each of its places."""
    cells, found = [everywhere], []
    for ground in (place.ground(table, piece) for place in places_picked(rule, table)):
        cells = [part for cell in cells for part in (cell & ground, cell - ground) if part.area]
    for cell in cells:
        pose = Poses.about(piece.form, shapely.get_coordinates(cell.point_on_surface()), piece.angle)
        if read := _as_it_reads(rule, there := piece.posed(pose), table):
            found.append(read[0].region(there, read[1]) & regions.with_middle_in(Shape(cell), piece.form, piece.angle))
    return shapely.union_all(found)


def conflicts(first: Footprints, second: Footprints, clearances: ArrayLike) -> Mask:
    """Find which pairs are nearer than their clearance: (first, second)."""
    limits = np.asarray(clearances, float) - _ROUNDING
    return gaps_between(first, second, limits) < limits


def find_last_spots(piece: Piece, table: Table) -> Poses:
    """Find a pose in each patch of ground where the piece could stand without an error, however small the patch."""
    piece = replace(piece, reserve=False, carried_by=None)
    table = table.with_pieces([piece])
    rule_set = RuleSet(table.plain_rules("error"))
    inner = [part.point_on_surface() for part in shapely.get_parts(rule_set.region(piece, table)) if not part.is_empty]
    poses = Poses(piece.form, shapely.get_coordinates(inner), piece.angle)
    return rule_set.legal(piece, poses.rounded(table.tape), table)


def breaks_more(rules: Sequence[Rule], before: Table, after: Table) -> bool:
    """Whether any of the rules has more violations than it had."""
    counts = ((rule, len(list(rule.violations(after)))) for rule in rules)
    return any(count and count > len(list(rule.violations(before))) for rule, count in counts)
