"""The room that a set of rules leaves for a piece: the answers of all the rules, put together."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from ..geometry import regions
from ..geometry.distances import gaps_between
from ..geometry.shapes import Footprints, Mask, Poses
from .pieces import Piece
from .table import Table

if TYPE_CHECKING:
    from .rules.base import Rule


class Room:
    """Asks plain rules, as `Table.plain_rules` gives them. It remembers clearances, which do not change with poses."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self.rules = rules
        self._spacing = [rule for rule in rules if rule.spaces_pieces]
        self._clearances: dict[tuple[str, str], float | None] = {}

    def about(self, piece: Piece, table: Table) -> list[Rule]:
        return [rule for rule in self.rules if rule.pieces.matches(piece, table)]

    def clearance(self, first: Piece, second: Piece, table: Table) -> float | None:
        """The widest gap that any rule asks between the two; None if they may overlap."""
        pair = (first.id, second.id) if first.id < second.id else (second.id, first.id)
        if pair not in self._clearances:
            asked = [gap for rule in self._spacing if (gap := rule.clearance(first, second, table)) is not None]
            # Between two outlines a gap of zero may be an overlap, so they are asked for a trifle.
            least = 0.0 if first.form.diameter or second.form.diameter else 1e-4
            self._clearances[pair] = max(least, *asked) if asked else None
        return self._clearances[pair]

    def neighbours(self, piece: Piece, others: Sequence[Piece], table: Table) -> tuple[list[Piece], list[float]]:
        """Those of the others that the piece keeps from, and how far."""
        pairs = [(other, self.clearance(piece, other, table)) for other in others if other.id != piece.id]
        return [other for other, gap in pairs if gap is not None], [gap for _, gap in pairs if gap is not None]

    def allows(self, piece: Piece, poses: Poses, table: Table) -> Mask:
        """Which poses every rule allows, leaving aside the clearances to other pieces."""
        masks = [mask for rule in self.about(piece, table) if (mask := rule.allows(piece, poses, table)) is not None]
        return np.all([np.ones(len(poses), bool), *masks], axis=0)

    def allowed(self, piece: Piece, poses: Poses, table: Table) -> Poses:
        return poses[self.allows(piece, poses, table)] if len(poses) else poses

    def blockers(self, piece: Piece, poses: Poses, table: Table) -> tuple[list[Piece], Mask]:
        """The placed pieces that it keeps from, and which poses conflict with each: (poses, pieces)."""
        others, gaps = self.neighbours(piece, table.placed(), table)
        return others, conflicts(poses.footprints, Footprints.of([other.pose for other in others]), gaps)

    def legal(self, piece: Piece, poses: Poses, table: Table) -> Poses:
        poses = self.allowed(piece, poses, table)
        return poses[~self.blockers(piece, poses, table)[1].any(axis=1)] if len(poses) else poses

    def spots(self, piece: Piece, table: Table) -> Poses | None:
        """The exact poses that rules propose for it, if any rule does."""
        spots = [poses for rule in self.about(piece, table) if (poses := rule.spots(piece, table)) is not None]
        return Poses.joined(spots) if spots else None

    def zone(self, piece: Piece, table: Table) -> BaseGeometry:
        """Roughly where `piece.at` may be, leaving aside the clearances to other pieces."""
        limits = [region for rule in self.about(piece, table) if (region := rule.region(piece, table)) is not None]
        return shapely.intersection_all([table.board.outline.buffer(piece.form.reach, join_style="mitre"), *limits])

    def region(self, piece: Piece, table: Table) -> BaseGeometry:
        """Roughly where `piece.at` may be."""
        others, gaps = self.neighbours(piece, table.placed(), table)
        denied = [other.shape.grown(gap) for other, gap in zip(others, gaps, strict=True)]
        blocked = shapely.union_all([regions.partly_in(shape, piece.form, piece.angle) for shape in denied])
        return self.zone(piece, table).difference(blocked)


def conflicts(first: Footprints, second: Footprints, clearances: ArrayLike) -> Mask:
    """Which pairs are nearer than their clearance: (first, second)."""
    limits = np.asarray(clearances, float) - 1e-9
    return gaps_between(first, second, limits) < limits


def last_spots(piece: Piece, table: Table) -> Poses:
    """A pose in each patch of ground where the piece could stand without an error, however small the patch."""
    piece = replace(piece, reserve=False, carried_by=None)
    table = table.with_pieces([piece])
    room = Room(table.plain_rules("error"))
    inner = [part.point_on_surface() for part in shapely.get_parts(room.region(piece, table)) if not part.is_empty]
    return room.legal(piece, Poses(piece.form, shapely.get_coordinates(inner), piece.angle).rounded(), table)


def has_room(piece: Piece, table: Table) -> bool:
    return len(last_spots(piece, table)) > 0
