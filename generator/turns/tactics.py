"""What a side wants of a step: cover for a model, a token near its own zone, and the zone nearest the tokens."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...constraints.ground.margins import is_on_rim
from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.rules.rule_set import RuleSet, conflicts
from ...geometry.distances import distances_to_points
from ...geometry.regions import lattice
from ...geometry.shapes import Floats, Poses
from ...geometry.sight import Prism, Screens

_MOST_POINTS = 150  # that stand for the room of one sort of piece
_WATCHERS = 12


@dataclass
class _Claim:
    """The spots that are still free for one sort of waiting piece."""

    pieces: list[Piece]
    spots: Poses


class Outlook:
    """Where the waiting pieces could stand, under one reading of the choices. It is kept up as pieces go down."""

    def __init__(self, table: Table, rng: np.random.Generator) -> None:
        self._rng, self._table, self._rules = rng, table, RuleSet(table.plain_rules("error"))
        sorts: dict[object, list[Piece]] = {}
        for piece in (piece for piece in table.pieces.values() if piece.waits):
            about = tuple(
                rule.pieces for rule in self._rules.about(piece, table) if rule.by_position and rule.share is None
            )
            shares = tuple(rule.share for rule in self._rules.about(piece, table))
            sorts.setdefault((piece.kind, piece.side, len(about), shares), []).append(piece)
        self._claims = [_Claim(pieces, self._spots(pieces[0])) for pieces in sorts.values()]

    def _spots(self, piece: Piece) -> Poses:
        if (spots := self._rules.spots(piece, self._table)) is None:
            zone = self._rules.zone(piece, self._table)
            spots = Poses(piece.form, lattice(zone, max((zone.area / _MOST_POINTS) ** 0.5 / 2, 0.25)))
        spots = self._rules.legal(piece, spots, self._table)
        return spots[self._rng.permutation(len(spots))[:_MOST_POINTS]]

    def put_down(self, piece: Piece) -> None:
        for claim in self._claims:
            claim.pieces = [other for other in claim.pieces if other.id != piece.id]
            if piece.at and (gap := self._gap(piece, claim)) is not None:
                claim.spots = claim.spots[~conflicts(piece.pose.footprints, claim.spots.footprints, gap)[0]]
        self._table = self._table.with_pieces([piece])

    def _gap(self, piece: Piece, claim: _Claim) -> float | None:
        other = next((other for other in claim.pieces if other.id != piece.id), None)
        return self._rules.clearance(piece, other, self._table) if other and len(claim.spots) else None

    def crowding(self, piece: Piece, poses: Poses) -> Floats:
        """Sum, for each pose, the shares of their room that it would take from each sort of waiting piece."""
        taken = np.zeros(len(poses))
        for claim in self._claims:
            if (gap := self._gap(piece, claim)) is not None:
                taken += conflicts(poses.footprints, claim.spots.footprints, gap).mean(axis=1)
        return taken

    def ground_of(self, roles: Sequence[str | None]) -> Floats:
        """Return points where these sides' models stand, or else may stand. With neither, it is the table's centre."""
        models = [p.pose.at for p in self._table.placed() if p.kind == "model" and p.side in roles]
        claims = [claim for claim in self._claims if claim.pieces and claim.pieces[0].kind == "model"]
        points = np.vstack([np.empty((0, 2)), *(models or (c.spots.at for c in claims if c.pieces[0].side in roles))])
        return points if len(points) else np.array([self._table.board.centre])

    def _rivals_ground(self, role: str | None) -> Floats:
        return self.ground_of([other for other in self._table.scenario.roles if other != role])

    def _lead(self, points: Floats, role: str | None) -> Floats:
        """Measure how much nearer each point is to the side's ground than to its rivals', in widths of the table."""
        own, theirs = (_nearest(points, ground) for ground in (self.ground_of([role]), self._rivals_ground(role)))
        return (theirs - own) / self._table.board.width

    def _shelter(self, points: Floats, role: str | None, host: tuple[str, ...] = ()) -> Floats:
        """Find the share of its rivals' ground from which each point is hidden."""
        solids = [piece.pose for piece in self._table.placed() if piece.is_a("solid") and piece.id not in host]
        watchers = self._rng.permutation(self._rivals_ground(role))[:_WATCHERS]
        return (
            Screens([Prism(pose) for pose in solids]).hide(points, watchers).mean(axis=1)
            if solids
            else np.zeros(len(points))
        )

    def merit(self, piece: Piece, poses: Poses, role: str | None) -> Floats:
        """Score poses for the side that places the piece. One is a great difference."""
        table, points = self._table, poses.middles
        if role is None:
            return np.zeros(len(poses))
        if piece.is_a("token"):
            return self._lead(points, role) - is_on_rim(poses, table)
        if piece.kind != "model":
            # Terrain serves best as cover on the way in, so a side wants it in its own half and apart from the rest.
            others = [other.pose.middles for other in table.placed() if other.is_a("terrain")]
            apart = _nearest(points, np.vstack(others)).clip(max=8) / 8 if others else 0.0
            return (
                apart
                - np.abs(self._lead(points, role) - 0.2)
                - _nearest(points, np.array([table.board.centre])) / table.board.width
            )
        terrain = [other.pose for other in table.placed() if other.is_a("terrain") and not other.is_a("open")]
        to_cover = np.min([distances_to_points(pose, points)[0] for pose in terrain], axis=0) if terrain else 0.0
        goals = [other.pose.at for other in table.placed() if other.is_a("token")] or [np.array([table.board.centre])]
        friends = [other.pose.at for other in table.placed() if other.kind == "model" and other.side == role]
        elbow_room = _nearest(points, np.vstack(friends)).clip(max=2.5) / 2.5 if friends else 0.0
        return (
            self._shelter(points, role, piece.on_top_of)
            - 0.1 * np.clip(to_cover, 0, 4)
            - _nearest(points, np.vstack(goals)) / table.board.width
            + 0.3 * elbow_room
        )

    def worth_to(self, role: str | None) -> float:
        """Score this reading for the side that chooses it: tokens near its zone, and shelter and room within it."""
        tokens = [piece.pose.middles for piece in self._table.placed() if piece.is_a("token")]
        lead = float(self._lead(np.vstack(tokens), role).mean()) if tokens else 0.0
        cramped = sum(len(claim.spots) < 4 * len(claim.pieces) for claim in self._claims)
        return 3 * lead + float(self._shelter(self.ground_of([role])[:40], role).mean()) - cramped


def _nearest(points: Floats, others: Floats) -> Floats:
    return np.linalg.norm(points[:, None] - others[None], axis=2).min(axis=1)
