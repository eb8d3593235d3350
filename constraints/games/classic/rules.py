"""The classic game's own kinds of rule: a group starts together, and no figure starts with a rival at short range."""

from collections.abc import Iterator, Mapping
from typing import Literal

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ....geometry import regions
from ....geometry.distances import gaps, gaps_between
from ....geometry.shapes import Footprints, Mask, Poses
from ...errors import Message, Setting
from ...model.pieces import LEADER, Piece
from ...model.table import Table
from ...rules.base import Finding, Need, Rule
from ...schema import Distance, Schema
from .figures import SUB_LEADER, band, bands, group_key, group_name, groups_of, has, shadows, shots_by, shots_with


class Reaches(Schema):
    """The distances of coherency. `extended` is for a figure with Cyber-ears, and `of` says whom the rule binds."""

    leader: Distance
    sub_leader: Distance
    extended: Distance
    of: Literal["followers", "sub-leaders"] = "followers"


class Coherent(Rule):
    """Each figure is within reach of a leader of its group, edge to edge. Exactly that far is legal.

    A group is free of it if all its figures have comms, or if none of its leaders starts on the table.
    """

    coherent: Reaches

    def demand(self, table: Table) -> str:
        reaches = self.coherent.leader, self.coherent.sub_leader, self.coherent.extended
        leader, sub_leader, extended = (table.length(table.inches(reach)) for reach in reaches)
        others = f" or {sub_leader} of a Sub-Leader" if self.coherent.of == "followers" else ""
        return f"be within {leader} of its group's Leader ({extended} with Cyber-ears){others}, unless all have comms"

    def sentence(self, table: Table) -> str:
        if self.coherent.of == "followers":
            return super().sentence(table)
        return f"A Sub-Leader {self.must} {self.demand(table)}."

    def _parts(self, group: list[Piece], table: Table) -> tuple[list[Piece], list[Piece]]:
        """Split a group into those that lead, and those that must be near one of them."""
        if all(has(model, "comms") for model in group):
            return [], []
        leaders = [model for model in group if has(model, LEADER)]
        seconds = [model for model in group if has(model, SUB_LEADER) and not has(model, LEADER)]
        if self.coherent.of == "followers":
            leaders, seconds = leaders + seconds, [m for m in group if not (has(m, LEADER) or has(m, SUB_LEADER))]
        leaders = [model for model in leaders if model.deployed]
        return leaders, [model for model in seconds if leaders and model.deployed and self.binds(model, table)]

    def _parts_with(self, piece: Piece, table: Table) -> tuple[list[Piece], list[Piece]]:
        key = group_key(piece)
        group = [p for p in table.pieces.values() if p.side == piece.side and p.kind == "model" and group_key(p) == key]
        return self._parts(group, table) if piece.kind == "model" else ([], [])

    def _reach(self, follower: Piece, leader: Piece, table: Table) -> float:
        if not has(leader, LEADER):
            return table.inches(self.coherent.sub_leader)
        return table.inches(self.coherent.extended if has(follower, "ears") else self.coherent.leader)

    def _near(self, follower: Piece, poses: Poses, leaders: list[Piece], table: Table) -> Mask:
        """Find which of its poses are in reach of one of these that is placed."""
        slack = table.tolerance.distance
        near = [gaps(poses, one.shape) <= self._reach(follower, one, table) + slack for one in leaders if one.at]
        return np.any([np.zeros(len(poses), bool), *near], axis=0)

    def _strays(self, followers: list[Piece], leaders: list[Piece], table: Table) -> list[Piece]:
        return [model for model in followers if model.at and not self._near(model, model.pose, leaders, table)[0]]

    def _holds(self, leader: Piece, poses: Poses, follower: Piece, table: Table) -> Mask:
        return gaps(poses, follower.shape) <= self._reach(follower, leader, table) + table.tolerance.distance

    def violations(self, table: Table) -> Iterator[Finding]:
        for group in groups_of(table.pieces.values()):
            leaders, followers = self._parts(group, table)
            for model in self._strays(followers, leaders, table) if all(one.at for one in leaders) else ():
                measured = [(float(gaps(model.pose, one.shape)[0]), self._reach(model, one, table)) for one in leaders]
                nearest = int(np.argmin([gap - reach for gap, reach in measured]))
                leader, (gap, reach) = leaders[nearest], measured[nearest]
                rank = "Leader" if has(leader, LEADER) else "Sub-Leader"
                found = f"{model.title} is {table.length(gap, reach)} from its {rank} {leader.title}"
                text = f"{found} and {self.must} be within {table.length(reach)}."
                other = Message("Or, if it is of another group, ", Setting("add", "group"), ".")
                advice = "" if group_name(model) else other
                yield Finding(self, (model.id, leader.id), text, gap, reach, movable=(model.id,), advice=advice)

    def allows(self, piece: Piece, poses: Poses, table: Table) -> Mask | None:
        """Find the legal poses. This is stricter than the check, as a leader yet to be placed is not counted on.

        While all are, the followers keep within reach of each other, so that a leader will have a place among them.
        """
        leaders, followers = self._parts_with(piece, table)
        if any(model.id == piece.id for model in followers):
            if any(one.at for one in leaders):
                return self._near(piece, poses, leaders, table)
            mates = [mate for mate in followers if mate.at and mate.id != piece.id]
            held = [self._holds(leaders[0], poses, mate, table) for mate in mates]
        else:
            held = [self._holds(piece, poses, mate, table) for mate in self._relying(piece, leaders, followers, table)]
        return np.all(held, axis=0) if held else None

    def _relying(self, piece: Piece, leaders: list[Piece], followers: list[Piece], table: Table) -> list[Piece]:
        """Find the placed followers that no leader holds but this one."""
        others = [leader for leader in leaders if leader.id != piece.id]
        return self._strays(followers, others, table) if len(others) < len(leaders) else []

    def region(self, piece: Piece, table: Table) -> BaseGeometry | None:
        def round_about(other: Piece, reach: float) -> BaseGeometry:
            return regions.partly_in(other.shape.grown(reach), piece.form, piece.angle)

        leaders, followers = self._parts_with(piece, table)
        if any(model.id == piece.id for model in followers):
            discs = [round_about(one, self._reach(piece, one, table)) for one in leaders if one.at]
            return shapely.union_all(discs) if discs else None
        relying = self._relying(piece, leaders, followers, table)
        discs = [round_about(model, self._reach(model, piece, table)) for model in relying]
        return shapely.intersection_all(discs) if discs else None

    def needs(self, candidates: Mapping[str, Poses], table: Table) -> Iterator[Need]:
        for first, *_ in groups_of(table.pieces[key] for key in candidates):
            leaders, followers = self._parts_with(first, table)
            if not (free := [leader for leader in leaders if leader.id in candidates]):
                continue
            standing = [leader for leader in leaders if leader.id not in candidates]
            offered = {**{model.id: model.pose for model in followers if model.at}, **candidates}
            for model in (model for model in followers if model.id in offered):
                poses = offered[model.id]
                limits = {one.id: self._reach(model, one, table) + table.tolerance.distance for one in free}
                near = {
                    key: gaps_between(poses.footprints, candidates[key].footprints, np.inf) <= limit
                    for key, limit in limits.items()
                }
                for row in np.flatnonzero(~self._near(model, poses, standing, table)).tolist():
                    given = (model.id, row) if model.id in candidates else None
                    yield Need({key: mask[row] for key, mask in near.items()}, given)


class NoShortShots(Rule):
    """No figure has a rival both in sight and in the short range of one of its weapons. On the limit is in range."""

    asks = "have no rival both in sight and in its short range"
    no_short_shots: Literal[True]

    def _bound(self, piece: Piece, table: Table) -> bool:
        return piece.kind == "model" and self.binds(piece, table)

    def violations(self, table: Table) -> Iterator[Finding]:
        for shooter in (piece for piece in table.placed() if self._bound(piece, table)):
            shots = shots_by(shooter, table, short_only=True, forgiven=table.tolerance.distance)
            for shot in (shot for shot in shots if self._bound(shot.target, table)):
                reach, ids = band(shot.mode, short=True)[1], (shooter.id, shot.target.id)
                sees = f"{shooter.title} sees {shot.target.title} at {table.length(shot.gap)}"
                within = f"within the short range of its {shot.mode.name} ({table.length(reach)})"
                text = f"{sees}, {within}, and {self.must} not."
                yield Finding(self, ids, text, shot.gap, reach, movable=ids)

    def _reach(self, *models: Piece) -> float:
        return max((most for model in models for _, most in bands(model, short=True)), default=-1.0)

    def _threats(self, piece: Piece, table: Table) -> list[Piece]:
        return [other for other in table.placed() if other.side != piece.side and self._bound(other, table)]

    def allows(self, piece: Piece, poses: Poses, table: Table) -> Mask | None:
        if not self._bound(piece, table) or not (rivals := self._threats(piece, table)):
            return None
        reaches = np.maximum([self._reach(rival) for rival in rivals], self._reach(piece)) + 0.01
        near = (gaps_between(poses.footprints, Footprints.of([rival.pose for rival in rivals]), 0) <= reaches).any(0)
        forgiven = table.tolerance.distance
        shots = [shots_with(piece, poses, rivals[n], table, True, forgiven) for n in np.flatnonzero(near)]
        return np.sum(shots, axis=0) == 0 if shots else None

    def region(self, piece: Piece, table: Table) -> BaseGeometry | None:
        exposed = []
        for rival in self._threats(piece, table) if self._bound(piece, table) else ():
            if (reach := self._reach(piece, rival)) > 0:
                ground = rival.shape.grown(reach + piece.form.radius).polygon
                exposed.append(ground.difference(shadows(piece, rival, reach, table)))
        return table.board.outline.difference(shapely.union_all(exposed)) if exposed else None

    def needs(self, candidates: Mapping[str, Poses], table: Table) -> Iterator[Need]:
        models = [table.pieces[key] for key in candidates if self._bound(table.pieces[key], table)]
        for index, model in enumerate(models):
            for rival in (other for other in models[index + 1 :] if other.side != model.side):
                mine, theirs = candidates[model.id], candidates[rival.id]
                near = gaps_between(mine.footprints, theirs.footprints, 0) <= self._reach(model, rival) + 0.01
                for row in np.flatnonzero(near.any(axis=1)).tolist():
                    safe = shots_with(rival, theirs, model.posed(mine, row), table, True) == 0
                    if not safe.all():
                        yield Need({rival.id: safe}, given=(model.id, row))
