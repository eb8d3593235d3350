"""Where players would put their models and objectives: near cover, out of sight, spread out and fair to both."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ...constraints.pieces import Piece
from ...constraints.room import Room
from ...constraints.table import Table
from ...geometry.distances import gaps_between
from ...geometry.shapes import Floats, Footprints, Mask, Poses
from ...geometry.sight import cuts
from .candidates import Candidates

# Costs: of each rival in sight, of each inch from cover or from the action, and of standing too near a fellow.
_SEEN, _FROM_COVER, _FROM_ACTION, CROWDED = 3.0, 0.6, 0.12, 2.5
# A model right on the limit of its zone is out of it after the least slip of the hand.
_ON_LIMIT, _MARGIN = 0.5, 0.15
_WHOLE_ZONE_DENIED = 20.0
_ELBOW_ROOM = 1.5


class PieceAims:
    """For a table whose terrain stands. `zones` has points at which each side may deploy."""

    def __init__(self, table: Table, zones: Mapping[str, Floats], room: Room) -> None:
        self._zones, self._room = zones, room
        tokens = sum(piece.is_a("token") and piece.deployed for piece in table.pieces.values())
        self._token_room = 0.55 * (table.board.area / max(tokens, 4)) ** 0.5

    def judge(self, offer: Candidates, table: Table) -> Floats:
        score = np.zeros(len(offer))
        for key, poses in offer.poses.items():
            piece = table.pieces[key]
            fellows = [other for other in table.placed() if self.room_between(piece, other)]
            gaps = gaps_between(poses.footprints, Footprints.of([other.pose for other in fellows]), 0)
            wanted = np.array([self.room_between(piece, other) for other in fellows])
            score -= CROWDED * np.where(gaps < wanted, 0.4 + 2.5 * (1 - gaps / wanted), 0).sum(axis=1)
            score -= (
                self._model_costs(piece, poses, table)
                if piece.kind == "model"
                else self._token_costs(piece, poses, table)
            )
        return score

    def room_between(self, first: Piece, second: Piece) -> float:
        """What two fellows like to keep between them; zero for pieces that are no fellows."""
        if first.id == second.id or (first.kind, first.side) != (second.kind, second.side):
            return 0.0
        return _ELBOW_ROOM if first.kind == "model" else self._token_room

    def crowding(self, first: Candidates, second: Candidates, table: Table) -> list[Mask]:
        """Which rows are too near each other, and which far too near: where room is short, it is shared out."""
        share = np.full((len(first), len(second)), np.inf)
        for key, poses in first.poses.items():
            for other, others in second.poses.items():
                if wanted := self.room_between(table.pieces[key], table.pieces[other]):
                    share = np.minimum(share, gaps_between(poses.footprints, others.footprints, 0) / wanted)
        return [share < 1, share < 0.6]

    def _model_costs(self, model: Piece, poses: Poses, table: Table) -> Floats:
        roofs = {below.id for below in table.beneath(model)}
        solids = [piece for piece in table.placed() if piece.is_a("solid") and piece.id not in roofs]
        cover = [piece for piece in table.placed() if piece.is_a("crossable") and not piece.is_a("open")] + solids
        to_cover = gaps_between(poses.footprints, Footprints.of([piece.pose for piece in cover]), 4).min(
            axis=1, initial=4
        )
        to_action = np.linalg.norm(poses.at - table.board.centre, axis=1)
        cautious = replace(table, tolerance=replace(table.tolerance, distance=-_MARGIN))
        costs = (
            _FROM_COVER * to_cover + _FROM_ACTION * to_action + _ON_LIMIT * ~self._room.allows(model, poses, cautious)
        )
        return costs + _SEEN * self._seen(model, poses, solids, table)

    def _seen(self, model: Piece, poses: Poses, solids: list[Piece], table: Table) -> Floats:
        """By how many rivals. Those that are yet to deploy are thought of as spread over their zone."""
        rivals = [other for other in table.pieces.values() if other.kind == "model" and other.side != model.side]
        eyes, weights = [other.pose.at for other in rivals if other.at], [1.0 for other in rivals if other.at]
        for side, zone in self._zones.items():
            if len(zone) and (waiting := sum(o.side == side and o.deployed and not o.at for o in rivals)):
                eyes.append(zone[:12])
                weights += [waiting / len(zone[:12])] * len(zone[:12])
        if not eyes:
            return np.zeros(len(poses))
        starts, ends = np.repeat(poses.at, len(weights), axis=0), np.tile(np.vstack(eyes), (len(poses), 1))
        blocked = np.zeros(len(starts), bool)
        for form in dict.fromkeys(solid.form for solid in solids):
            blocked |= cuts(Poses.joined([solid.pose for solid in solids if solid.form == form]), starts, ends).any(
                axis=0
            )
        return (~blocked.reshape(len(poses), -1) * np.array(weights)).sum(axis=1)

    def _token_costs(self, token: Piece, poses: Poses, table: Table) -> Floats:
        """A token belongs on contested ground, off the rim, and where it leaves the teams room to deploy."""
        size = np.array([table.board.width, table.board.height])
        cost = 0.5 * np.maximum(3 - np.minimum(poses.at, size - poses.at).min(axis=1), 0)
        nearest = []
        for side, zone in self._zones.items():
            model = next((p for p in table.pieces.values() if p.side == side and p.kind == "model"), None)
            if model and len(zone):
                distances = np.linalg.norm(poses.at[:, None] - zone, axis=2)
                kept_off = (self._room.clearance(token, model, table) or 0) + token.form.radius + model.form.radius
                cost += _WHOLE_ZONE_DENIED * (distances < kept_off).mean(axis=1)
                nearest.append(distances.min(axis=1))
        return cost + 0.1 * np.ptp(nearest, axis=0) if nearest else cost
