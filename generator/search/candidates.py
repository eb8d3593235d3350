"""Candidate poses, drawn from the room that the rules leave."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...constraints.pieces import Piece
from ...constraints.room import Room, conflicts
from ...constraints.table import Table
from ...geometry.regions import lattice
from ...geometry.shapes import Floats, Form, Mask, Poses
from ...geometry.zones import Board
from ..layout.lots import deck_plan, lots, to_quarter_inch
from ..layout.plans import Plan

RIGHT_ANGLES = (0.0, 90.0, 180.0, 270.0)
_OFF_PLAN = -4.0


@dataclass(frozen=True)
class Party:
    """Pieces that move as one. On a symmetric table each member has a twin, half a turn from it."""

    members: tuple[str, ...]
    twins: tuple[str, ...] = ()
    optional: bool = False

    @property
    def ids(self) -> tuple[str, ...]:
        return self.members + self.twins


@dataclass(frozen=True)
class Candidates:
    """The ways in which a party might stand: row for row, a pose of each piece, and the merit of that row."""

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
    def standing(cls, party: Party, table: Table, merit: float = 0.0) -> "Candidates":
        """The one way in which the party stands now."""
        return cls({key: table.pieces[key].pose for key in party.ids}, np.array([merit]))


def half_turned(poses: Poses, form: Form, board: Board) -> Poses:
    angles = poses.angles if form.diameter else poses.angles + 180
    return Poses(form, np.array([board.width, board.height]) - poses.at, angles).rounded()


def angles_for(piece: Piece) -> Sequence[float]:
    return (0.0,) if piece.form.diameter else RIGHT_ANGLES


def spots_for(piece: Piece, table: Table, room: Room) -> Poses | None:
    """The exact poses that its rules propose, at each right angle."""
    if room.spots(piece, table) is None:
        return None
    spots = [room.spots(replace(piece, angle=angle), table) for angle in angles_for(piece)]
    return Poses.joined([poses for poses in spots if poses is not None]).rounded()


class Sampler:
    """Offers legal candidates. `anchors` is the table with only what will not move, from which zones are taken once."""

    def __init__(self, anchors: Table, room: Room, plan: Plan, rng: np.random.Generator) -> None:
        self.anchors, self.room, self.plan, self.rng = anchors, room, plan, rng
        self.merits: dict[Party, float] = {}  # of where each party stands
        self._pools: dict[object, tuple[list[Poses], Floats]] = {}
        self._zones: dict[str, BaseGeometry] = {}

    def zone(self, piece: Piece) -> BaseGeometry:
        if piece.id not in self._zones:
            self._zones[piece.id] = self.room.zone(piece, self.anchors)
        return self._zones[piece.id]

    def sample(self, party: Party, table: Table, count: int, anywhere: bool = False) -> Candidates:
        """Up to `count`, legal among the placed pieces. Terrain leaves the plan only if it may go `anywhere`."""
        table = table.lifting(key for key in party.ids if table.pieces[key].at)
        pieces = [table.pieces[key] for key in party.members]
        if (spots := spots_for(pieces[0], table, self.room)) is not None:
            return self._legal(party, [spots], np.zeros(len(spots)), table, count)
        if not pieces[0].is_a("terrain"):
            return self._legal(party, *self._on_grid(pieces[0]), table, count)
        found = self._legal(party, *self._on_plan(pieces, table), table, count)
        if anywhere and len(found) < count and len(pieces) == 1:
            found += self._legal(party, *self._on_grid(pieces[0]), table, count - len(found))
        return found

    def _on_plan(self, pieces: Sequence[Piece], table: Table) -> tuple[list[Poses], Floats]:
        key = (tuple((piece.kind, piece.form) for piece in pieces), pieces[0].supports)
        if key not in self._pools:
            hosts = [table.pieces[host] for host in pieces[0].supports if table.pieces[host].at]
            plan = deck_plan(hosts[0], pieces[0]) if hosts else self.plan
            self._pools[key] = lots(pieces, plan, table.board, table.measures["lane"])
        return self._pools[key]

    def _on_grid(self, piece: Piece) -> tuple[list[Poses], Floats]:
        zone = self.zone(piece)
        if (key := (piece.form, zone.wkb)) not in self._pools:
            step = max(1, round((zone.area / 6000) ** 0.5 * 4)) / 4
            batches = []
            for angle in angles_for(piece):
                turned_zone = self.room.zone(replace(piece, angle=angle), self.anchors) if angle else zone
                poses = Poses(piece.form, lattice(turned_zone.buffer(0.01), step), angle)
                batches.append(Poses(piece.form, poses.at + to_quarter_inch(poses), angle).rounded())
            poses = Poses.joined(batches)
            self._pools[key] = [poses], np.full(len(poses), _OFF_PLAN * piece.is_a("terrain"))
        return self._pools[key]

    def _legal(self, party: Party, members: list[Poses], merit: Floats, table: Table, count: int) -> Candidates:
        """Tries a few and then ever more, those of most merit most likely first."""
        pool = Candidates(dict(zip(party.members, members, strict=True)), merit)
        order = np.argsort(-1.5 * merit - self.rng.gumbel(size=len(merit)), kind="stable")
        found, start, size = self._with_twins(party, pool[:0], table), 0, 5 * count
        while len(found) < count / 2 and start < min(len(order), 12_000):
            batch = self._with_twins(party, pool[order[start : start + size]], table)
            found, start, size = found + self._passing(party, batch, table), start + size, 5 * size
        return found[:count]

    def _with_twins(self, party: Party, batch: Candidates, table: Table) -> Candidates:
        pairs = zip(party.members, party.twins, strict=False)
        twins = {twin: half_turned(batch.poses[key], table.pieces[twin].form, table.board) for key, twin in pairs}
        return Candidates(batch.poses | twins, batch.merit)

    def _passing(self, party: Party, batch: Candidates, table: Table) -> Candidates:
        for key in party.ids:
            piece = table.pieces[key]
            if len(batch):
                batch = batch[self.room.allows(piece, batch.poses[key], table)]
            if len(batch):
                batch = batch[~self.room.blockers(piece, batch.poses[key], table)[1].any(axis=1)]
        for member in party.members:
            for twin in party.twins:
                gap = self.room.clearance(table.pieces[member], table.pieces[twin], table)
                if gap is not None and len(batch):
                    batch = batch[_row_gaps(batch.poses[member], batch.poses[twin]) >= gap - 1e-9]
        return batch


def _row_gaps(first: Poses, second: Poses) -> Floats:
    return shapely.distance(first.cores, second.cores) - first.form.radius - second.form.radius


def clashes(first: Candidates, second: Candidates, table: Table, room: Room) -> Mask:
    """Which rows of one party cannot stand with which rows of another: (first, second)."""
    result = np.zeros((len(first), len(second)), bool)
    for key, poses in first.poses.items():
        for other, others in second.poses.items():
            if (gap := room.clearance(table.pieces[key], table.pieces[other], table)) is not None:
                result |= conflicts(poses.footprints, others.footprints, gap)
    return result
