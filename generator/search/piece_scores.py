"""Where players would put their models and objectives: near cover, out of sight, spread out and fair to both."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ...constraints.ground.margins import distance_inland, is_on_rim
from ...constraints.ground.sight_figures import blocks_sight
from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.rules.rule_set import RuleSet
from ...geometry.distances import gaps_between
from ...geometry.shapes import Floats, Footprints, Mask, Poses
from ...geometry.sight import Prism, Screens
from ...geometry.tape import on_marks
from .candidates import Candidates

# Costs: of each rival in sight, of each inch from cover or from the action, and of standing too near a fellow.
_SEEN, _FROM_COVER, _FROM_ACTION, CROWDED = 3.0, 0.8, 0.12, 2.5
# A model right on the limit of its zone is out of it after the least slip of the hand.
_ON_LIMIT, _MARGIN = 0.5, 0.15
_WHOLE_ZONE_DENIED, _ON_RIM, _OFF_TAPE_MARKS = 20.0, 12.0, 1.5
_ELBOW_ROOM = 1.5
_MOST_EYES = 24  # a larger team is stood in for by some of its models


class PieceScores:
    """The scores of models and tokens once the terrain stands. `zones` has points at which each side may deploy."""

    def __init__(self, table: Table, zones: Mapping[str, Floats], rule_set: RuleSet) -> None:
        self._zones, self._rule_set = zones, rule_set
        self._shelters: dict[tuple[Poses, ...], tuple[Footprints, Screens]] = {}
        tokens = sum(piece.is_a("token") and piece.deployed for piece in table.pieces.values())
        self._token_room = 0.55 * (table.board.area / max(tokens, 4)) ** 0.5

    def judge(self, offer: Candidates, table: Table) -> Floats:
        score = np.zeros(len(offer))
        for key, poses in offer.poses.items():
            piece = table.pieces[key]
            fellows = [
                other for other in table.placed() if other.side == piece.side and self.room_between(piece, other)
            ]
            gaps = gaps_between(poses.footprints, Footprints.of([other.pose for other in fellows]), 0)
            wanted = self.room_between(piece, fellows[0]) if fellows else 1.0
            score -= CROWDED * np.where(gaps < wanted, 0.4 + 2.5 * (1 - gaps / wanted), 0).sum(axis=1)
            score -= (
                self._model_costs(piece, poses, table)
                if piece.kind == "model"
                else self._token_costs(piece, poses, table)
            )
        return score

    def room_between(self, first: Piece, second: Piece) -> float:
        """Return what two fellows like to keep between them; zero for pieces that are no fellows."""
        if first.id == second.id or (first.kind, first.side) != (second.kind, second.side):
            return 0.0
        return _ELBOW_ROOM if first.kind == "model" else self._token_room

    def crowding(self, first: Candidates, second: Candidates, table: Table) -> list[Mask]:
        """Find which rows are too near each other, and which far too near: where room is short, it is shared out."""
        share = np.full((len(first), len(second)), np.inf)
        for key, poses in first.poses.items():
            for other, others in second.poses.items():
                if wanted := self.room_between(table.pieces[key], table.pieces[other]):
                    share = np.minimum(share, gaps_between(poses.footprints, others.footprints, 0) / wanted)
        return [share < 1, share < 0.6]

    def _model_costs(self, model: Piece, poses: Poses, table: Table) -> Floats:
        cover, screens = self._shelter(model, table)
        to_cover = gaps_between(poses.footprints, cover, 4).min(axis=1, initial=4)
        to_action = np.linalg.norm(poses.at - table.board.centre, axis=1)
        cautious = replace(table, tolerance=replace(table.tolerance, distance=-_MARGIN))
        costs = (
            _FROM_COVER * to_cover
            + _FROM_ACTION * to_action
            + _ON_LIMIT * ~self._rule_set.allows(model, poses, cautious)
        )
        return costs + _SEEN * self._seen(model, poses, screens, table)

    def _shelter(self, model: Piece, table: Table) -> tuple[Footprints, Screens]:
        """Return the terrain that gives it cover, and that which hides it. What it stands on does neither."""
        roofs = {below.id for below in table.beneath(model)}
        terrain = [piece for piece in table.placed() if "terrain" in piece.traits and piece.id not in roofs]
        # Terrain that gives way to a model is a new pose, and so a new key.
        if (key := tuple(piece.pose for piece in terrain)) not in self._shelters:
            grounded = [piece for piece in terrain if blocks_sight(piece) and not piece.supports]
            tall = [Prism(p.pose, is_area=p.is_a("area")) for p in grounded if p.height >= table.measures["eye"]]
            self._shelters[key] = Footprints.of([piece.pose for piece in grounded]), Screens(tall)
        return self._shelters[key]

    def _seen(self, model: Piece, poses: Poses, screens: Screens, table: Table) -> Floats:
        """Count the rivals that see each pose. Those yet to deploy are thought of as spread over their zone."""
        rivals = [other for other in table.pieces.values() if other.kind == "model" and other.side != model.side]
        standing = [other.pose.at for other in rivals if other.at]
        eyes = standing[:: len(standing) // (_MOST_EYES + 1) + 1]
        weights = [len(standing) / len(eyes) for _ in eyes]
        for side, zone in self._zones.items():
            if len(zone) and (waiting := sum(o.side == side and o.deployed and not o.at for o in rivals)):
                eyes.append(zone[:12])
                weights += [waiting / len(zone[:12])] * len(zone[:12])
        if not eyes:
            return np.zeros(len(poses))
        return (~screens.hide(poses.at, np.concatenate(eyes)) * np.array(weights)).sum(axis=1)

    def _token_costs(self, token: Piece, poses: Poses, table: Table) -> Floats:
        """Score a token, which belongs on contested ground, off the rim, and where it leaves the teams room."""
        cost = 0.5 * np.maximum(2.5 - distance_inland(poses, table), 0) + _ON_RIM * is_on_rim(poses, table)
        cost += _OFF_TAPE_MARKS * ~on_marks(poses.at, table.tape.coarse).all(axis=1)
        nearest = []
        for side, zone in self._zones.items():
            model = next((p for p in table.pieces.values() if p.side == side and p.kind == "model"), None)
            if model and len(zone):
                distances = np.linalg.norm(poses.at[:, None] - zone, axis=2)
                kept_off = (self._rule_set.clearance(token, model, table) or 0) + token.form.radius + model.form.radius
                cost += _WHOLE_ZONE_DENIED * (distances < kept_off).mean(axis=1)
                nearest.append(distances.min(axis=1))
        return cost + 0.1 * np.ptp(nearest, axis=0) if nearest else cost
