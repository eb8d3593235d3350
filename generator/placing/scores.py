"""Where players would put their models and tokens: near cover, out of sight, spread out and fair to both sides.

The search and `place --auto` both go by these costs.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ...constraints.ground import blocks_sight, distance_inland, free_tokens, is_on_rim
from ...constraints.grouping import grouped
from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.report import TableMetrics
from ...constraints.rules.rule_set import Candidates, RuleSet, conflicts
from ...geometry.distances import gaps_between
from ...geometry.shapes import Floats, Footprints, Mask, Poses
from ...geometry.sight import Prism, Screens
from ...geometry.tape import on_marks
from .budget import Budget
from .sampling import PlacementUnit, Sampler
from .together import Aim, place_together, solve_together

# Costs: of each rival in sight, of each inch from cover or from the action, and of standing too near a fellow.
_SEEN, _FROM_COVER, _FROM_ACTION, _CROWDED = 3.0, 0.8, 0.12, 2.5
# A model right on the limit of its zone is out of it after the least slip of the hand.
_ON_LIMIT, _MARGIN = 0.5, 0.15
_WHOLE_ZONE_DENIED, _ON_RIM, _OFF_TAPE_MARKS = 20.0, 12.0, 1.5
_EXPOSED = 4.0  # for each inch between a token and cover, past half the width of a base
_OVERHUNG = 10.0  # under a floor or walkway, a piece is hard to reach, and the map seems to show it on top
_ELBOW_ROOM, _HEMMED_IN = 1.5, 2.0  # and the cost of each inch less, to the second nearest wall or edge
_RIVAL_ROOM, _NEAR_RIVAL = 0.25, 2.0  # of the table's length, and the cost of each inch less
_CRAMPED = 0.25  # the share of their ground that is left to tokens, below which they end up in a row
_MOST_EYES = 24  # a larger team is stood in for by some of its models
_MOST_SPOTS = 100  # that stand for the room of one class of piece
_UNEVEN_WALKS = 3.0  # the cost of each inch by which one side's walks to the tokens are longer, in all
_OFF_THE_LINE = 10.0  # the cost of each inch between a team's mean walk and the one that is wanted
_NO_WAY = 300.0  # inches
_EVENING_ROUNDS = 4


@dataclass
class Claim:
    """The spots that are still free for one class of waiting piece."""

    pieces: list[Piece]
    spots: Poses


class PieceScores:
    """The costs of models and tokens once the terrain stands. `claims` are where the waiting pieces could go."""

    def __init__(self, table: Table, sampler: Sampler) -> None:
        self._rule_set = sampler.rule_set
        self._shelters: dict[tuple[Poses, ...], tuple[Footprints, Screens]] = {}
        above = [piece for piece in table.placed() if piece.is_a("walkway") or (piece.floors and piece.form.wall)]
        self._overhead = Footprints.of([Poses(piece.form.spanned, piece.pose.at, piece.angle) for piece in above])
        tokens = sum(piece.is_a("token") and piece.deployed for piece in table.pieces.values())
        self._token_room = 0.55 * (table.board.area / max(tokens, 4)) ** 0.5
        waiting = [PlacementUnit((piece.id,)) for piece in table.pieces.values() if piece.waits]
        self.claims = [
            Claim([table.pieces[unit.ids[0]] for unit in alike], sampler.sample(alike[0], table, _MOST_SPOTS).first)
            for alike in sampler.classes(waiting, table)
        ]
        self.aim = Aim(self.cost, self._crowding, spacing=1.0)

    def ground_of(self, sides: Collection[str | None], table: Table) -> Floats:
        """Return points where these sides' models stand, or else may stand."""
        standing = [piece.pose.at for piece in table.placed() if piece.kind == "model" and piece.side in sides]
        claimed = [c.spots.at for c in self.claims if any(p.kind == "model" and p.side in sides for p in c.pieces)]
        return np.vstack([np.empty((0, 2)), *(standing or claimed)])

    def room_denied(self, piece: Piece, poses: Poses, table: Table, other_pieces: float = 0.0) -> Floats:
        """Sum, for each pose, the shares of their room that it would take from the teams that wait.

        Each class of waiting token or terrain counts `other_pieces` times as much as a team.
        """
        denied, sides = np.zeros(len(poses)), [other.side for claim in self.claims for other in claim.pieces]
        for claim in self.claims:
            if not (others := [other for other in claim.pieces if other.id != piece.id]):
                continue
            weight = len(others) / sides.count(others[0].side) if others[0].kind == "model" else other_pieces
            if weight and len(claim.spots) and (gap := self._rule_set.clearance(piece, others[0], table)) is not None:
                denied += weight * conflicts(poses.footprints, claim.spots.footprints, gap).mean(axis=1)
        return denied

    def cost(self, offer: Candidates, table: Table) -> Floats:
        """Cost each candidate, on a table where its pieces are lifted."""
        cost = np.zeros(len(offer))
        for key, poses in offer.poses.items():
            piece = table.pieces[key]
            fellows = [other for other in table.placed() if self._room_between(piece, other)]
            gaps = gaps_between(poses.footprints, Footprints.of([other.pose for other in fellows]), 0)
            wanted = self._room_between(piece, fellows[0]) if fellows else 1.0
            cost += _CROWDED * np.where(gaps < wanted, 0.4 + 2.5 * (1 - gaps / wanted), 0).sum(axis=1)
            cost += _OVERHUNG * (gaps_between(poses.footprints, self._overhead, 0) < 0).any(axis=1)
            cost += (self.model_cost if piece.kind == "model" else self._token_cost)(piece, poses, table)
        return cost

    def _room_between(self, first: Piece, second: Piece) -> float:
        """Return what two fellows like to keep between them; zero for pieces that are no fellows."""
        if first.id == second.id or (first.kind, first.side) != (second.kind, second.side):
            return 0.0
        return _ELBOW_ROOM if first.kind == "model" else self._token_room

    def _crowding(self, first: Candidates, second: Candidates, table: Table) -> list[tuple[Mask, float]]:
        """Find which rows are too near each other, and which far too near: where room is short, it is shared out."""
        share = np.full((len(first), len(second)), np.inf)
        for key, poses in first.poses.items():
            for other, others in second.poses.items():
                if wanted := self._room_between(table.pieces[key], table.pieces[other]):
                    share = np.minimum(share, gaps_between(poses.footprints, others.footprints, 0) / wanted)
        return [(share < 1, 0.8 * _CROWDED), (share < 0.67, 2.5 * _CROWDED)]

    def model_cost(self, model: Piece, poses: Poses, table: Table) -> Floats:
        """Cost a model by its room, its distance from cover, the action and the nearest rival, and who sees it."""
        cover, screens = self._shelter(model, table)
        to_walls = gaps_between(poses.footprints, cover, 4)
        to_edges = np.minimum(poses.at, (table.board.width, table.board.height) - poses.at) - poses.form.radius
        tokens = [piece.pose.at for piece in table.placed() if piece.is_a("token")]
        to_action = distance_to_nearest(poses.at, np.vstack(tokens or [table.board.centre]))
        cautious = replace(table, tolerance=replace(table.tolerance, distance=-_MARGIN))
        costs = _FROM_COVER * to_walls.min(axis=1, initial=4) + _FROM_ACTION * to_action
        costs += _HEMMED_IN * np.maximum(_ELBOW_ROOM - np.sort(np.c_[to_walls, to_edges])[:, 1], 0)
        costs += _ON_LIMIT * ~self._rule_set.allows(model, poses, cautious)
        rivals = [other.pose.at for other in table.placed() if other.kind == "model" and other.side != model.side]
        if rivals:
            wanted = _RIVAL_ROOM * max(table.board.width, table.board.height)
            costs += _NEAR_RIVAL * np.maximum(wanted - distance_to_nearest(poses.at, np.vstack(rivals)), 0)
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
        for claim in (claim for claim in self.claims if len(claim.spots)):
            if waiting := len({other.id for other in rivals if other.waits} & {other.id for other in claim.pieces}):
                eyes.append(some := claim.spots.at[: min(3 * waiting, 12)])
                weights += [waiting / len(some)] * len(some)
        if not eyes:
            return np.zeros(len(poses))
        return (~screens.hide(poses.at, np.concatenate(eyes)) * np.array(weights)).sum(axis=1)

    def _token_cost(self, token: Piece, poses: Poses, table: Table) -> Floats:
        """Cost a token, which belongs on contested ground near cover, off the rim, and where it leaves room."""
        cost = 0.5 * np.maximum(2.5 - distance_inland(poses, table), 0) + _ON_RIM * is_on_rim(poses, table)
        cost += _OFF_TAPE_MARKS * ~on_marks(poses.at, table.tape.coarse).all(axis=1)
        gaps = np.c_[gaps_between(poses.footprints, self._shelter(token, table)[0], 6), np.full((len(cost), 2), 6)]
        to_cover, to_next = np.sort(gaps)[:, :2].T / table.measures["base"]  # in a slot, only one model could reach it
        cost += _EXPOSED * (np.maximum(to_cover - 0.5, 0) + 5 * np.maximum(1.25 - to_next, 0))
        grounds = [self.ground_of([side], table) for side in table.scenario.roles]
        nearest = [distance_to_nearest(poses.at, ground) for ground in grounds if len(ground)]
        cost += _WHOLE_ZONE_DENIED * self.room_denied(token, poses, table)
        return cost + 0.1 * np.ptp(nearest, axis=0) if nearest else cost


def distance_to_nearest(points: Floats, others: Floats) -> Floats:
    """Measure from each point to the nearest of the others."""
    return np.linalg.norm(points[:, None] - others[None], axis=2).min(axis=1)


def cramps_tokens(table: Table, rng: np.random.Generator) -> bool:
    """Say whether three or more waiting tokens would have only a strip of their ground, if the teams keep theirs."""
    tokens = [piece for piece in free_tokens(table) if piece.waits]
    if len(tokens) < 3:
        return False
    scores = PieceScores(table, Sampler(table, RuleSet(table.plain_rules("error")), rng, Budget()))
    claims = [claim for claim in scores.claims if claim.pieces[0] in tokens and len(claim.spots)]
    shares = [(scores.room_denied(claim.pieces[0], claim.spots, table) == 0).mean() for claim in claims]
    return bool(shares) and bool(np.mean(shares) < _CRAMPED)


def place_tokens(
    units: Sequence[PlacementUnit], table: Table, sampler: Sampler, scores: PieceScores, loose: list[PlacementUnit]
) -> Table:
    """Place tokens off the rim, and so that the walks to them from two zones that face are even."""
    routes = TableMetrics(table).routes

    def imbalance(points: Floats, table: Table) -> Floats:
        standing = [token.pose.middles for token in free_tokens(table) if token.at]
        first, second = np.minimum(routes.walks_to(np.vstack([points, *standing])), _NO_WAY)
        return _UNEVEN_WALKS * (first - second)

    def is_good(table: Table) -> bool:
        tokens = [token for token in free_tokens(table) if token.at]
        if any(is_on_rim(token.pose, table)[0] for token in tokens):
            return False
        most = 0.9 * _UNEVEN_WALKS * table.game.ground.walk_difference
        return not (tokens and aim.imbalance) or abs(imbalance(np.empty((0, 2)), table).mean()) <= most

    aim = replace(scores.aim, imbalance=imbalance if units and routes.deployment.flanks else None, offered=16)
    table = place_together(units, table, sampler, aim, loose)
    for _ in range(_EVENING_ROUNDS if units else 0):
        if is_good(table):
            break
        table = solve_together(units, table, sampler, replace(aim, offered=24))
    return table


def even_starts(table: Table, models: Sequence[PlacementUnit], sampler: Sampler, scores: PieceScores) -> Table:
    """Of three or more teams, hold back those nearer to the tokens on the ground, to the farthest one's mean walk."""
    teams = grouped((table.pieces[unit.ids[0]].side, unit) for unit in models if len(unit.ids) == 1)
    tokens = [piece.pose.middles for piece in table.placed() if piece.is_a("token") and not piece.supports]
    if len(teams) < 3 or not tokens:
        return table
    routes = TableMetrics(table).routes
    goals = list(routes.paths.standing_at(np.vstack(tokens))[:, None])

    def walks_from(points: Floats) -> Floats:
        return np.minimum(routes.paths.walks(goals, routes.paths.standing_at(points)).T, _NO_WAY)

    def cost(of_others: Floats, offer: Candidates, rest: Table) -> Floats:
        means = np.minimum(walks_from(offer.first.at), of_others).mean(axis=1)
        return scores.cost(offer, rest) + _OFF_THE_LINE * np.abs(means - longest)

    walks = {unit: walks_from(table.pieces[unit.ids[0]].pose.at)[0] for team in teams.values() for unit in team}
    nearest = {side: np.min([walks[unit] for unit in team], axis=0) for side, team in teams.items()}
    longest = max(float(own.mean()) for own in nearest.values())
    for side, team in teams.items():
        if (lead := longest - nearest[side].mean()) <= table.game.ground.walk_difference:
            continue
        for unit in team:
            # Those that are still to move are taken to go back by the whole lead.
            others = [np.maximum(walks[other], nearest[side] + lead) for other in team[team.index(unit) + 1 :]]
            others += [walks[other] for other in team[: team.index(unit)]]
            best = np.min(others, axis=0) if others else np.array(_NO_WAY)
            table = solve_together([unit], table, sampler, Aim(partial(cost, best)))
            walks[unit] = walks_from(table.pieces[unit.ids[0]].pose.at)[0]
    return table
