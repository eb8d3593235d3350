"""One attempt at a table, in the order in which it would be built: fixed pieces, terrain, tokens, models."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import groupby
from math import inf

import numpy as np
import shapely

from ...constraints.model.pieces import Piece
from ...constraints.model.scenario import SetupStep
from ...constraints.model.table import Table
from ...constraints.rules.base import Rule
from ...constraints.rules.rule_set import Candidates, RuleSet, find_last_spots
from ...constraints.rules.spacing import AtLeast
from ...geometry.shapes import Floats, Poses
from ...geometry.tape import on_marks
from ..layout.kit_selection import claimed
from ..layout.raised_pieces import span_for
from ..layout.street_plans import choose_plan
from ..layout.terrain_classes import TerrainClass, class_of, is_high_ground
from ..layout.terrain_pairs import pair_up
from ..placing.budget import Budget
from ..placing.sampling import PlacementUnit, Sampler, spots_for
from ..placing.scores import PieceScores, even_starts, place_tokens
from ..placing.together import Aim, Stuck, draft, place_together, solve_together
from .build_upwards import UpwardBuilder
from .ground_scores import GroundScores
from .improve_terrain import improve_terrain
from .piece_list import PieceList
from .symmetry import find_twins, opposite_of

_FURTHER = SetupStep.model_construct()
_CENTRE_FILLED = 0.75  # the share of tables on which the centre draws a piece


class Care(Enum):
    """How much an attempt does for the aims, beyond the rules."""

    NONE = auto()  # terrain takes any legal pose
    DRAFTED = auto()  # each takes the best of a few
    ANNEALED = auto()  # and the terrain is then moved about


class Attempt:
    """One try at a table. `amount` scales the further terrain; with `tight_work`, stuck pieces are packed.

    The solver is imported only where it is called, so that a draft at effort 0 need not load it.
    """

    def __init__(self, piece_list: PieceList, amount: float, tight_work: float, budget: Budget, care: Care) -> None:
        self._budget, self._care, self._tight_work = budget, care, tight_work
        self.piece_list, self.request, self.rng = piece_list, piece_list.request, piece_list.rng
        given, stock = self.request.given, piece_list.stock
        self.plan = choose_plan(
            piece_list.table, stock.allowed(piece_list.table), given.plan, given.symmetric, self.rng
        )
        owed = stock.owed(stock.shelf)
        further = stock.further(piece_list.table, self.plan.mix, amount, self.rng)
        self._further = {piece_list.add(piece, _FURTHER).id: piece for piece in further}
        piece_list.optional.update(key for key, p in self._further.items() if not given.use_all and p not in owed)
        # Rules share their pieces out in the order of the table. That of the steps has each team shuffled.
        self.table = replace(piece_list.table, pieces={key: piece_list.table.pieces[key] for key in piece_list.steps})
        waters = [piece for piece in self.table.placed() if piece.is_a("open")]
        self._symmetric = self.request.given.symmetric and all(opposite_of(water, self.table) for water in waters)
        self._loose: list[PlacementUnit] = []
        self.has_free_terrain = False  # enough terrain was free to move for the plan and the aims to apply

    def run(self) -> Table:
        """Place every piece, or raise `Stuck`."""
        solids = self._waiting("solid")
        self._place_fixtures(hosts_settled=False)
        large = [p for solid in solids if (p := self.table.pieces.get(solid.id)) and p.at and p.form.extent.min() >= 4]
        if large and self.plan.doors is None:
            self.plan = self.plan.with_square_round(large, margin=1.5 if large[0].form.wall else 2.5)
        self._place_terrain()
        self.table = _settle_hosts(self._waiting("token", "model"), self.table, self.piece_list, self._symmetric)
        self._place_fixtures(hosts_settled=True)
        self._build_upwards()
        self._place_tokens_and_models()
        self.piece_list.stock.shelf += [piece for key, piece in self._further.items() if key not in self.table.pieces]
        return self.table

    def _waiting(self, *traits: str) -> list[Piece]:
        pieces = [piece for piece in self.table.pieces.values() if piece.deployed and not piece.at]
        return [piece for piece in pieces if any(piece.is_a(trait) for trait in traits)]

    def _sampler(self, *extra: Rule) -> Sampler:
        return Sampler(self.table, RuleSet([*self.table.plain_rules(), *extra]), self.rng, self._budget, self.plan)

    def _place_fixtures(self, hosts_settled: bool) -> None:
        """Place the pieces that a rule gives an exact spot, and the tokens on top of terrain, a step's together."""
        waiting = [piece.id for piece in self._waiting("terrain", "token") if piece.id not in self._further]
        for _, keys in groupby(waiting, key=lambda key: id(self.piece_list.steps[key])):
            sampler = self._sampler()
            units: list[PlacementUnit] = []
            for key in keys:
                piece = self.table.pieces.get(key)
                if not piece or piece.at or not all(self.table.pieces[host].at for host in piece.supports):
                    continue
                is_on_top = piece.is_a("token") and piece.supports and hosts_settled
                if is_on_top or sampler.rule_set.spots(piece, self.table) is not None:
                    self.table, more = _put_on_spot(
                        piece, self.table, sampler, self.piece_list, self._symmetric, self._loose
                    )
                    units += more
                    # New terrain gives the rules more to share out, and a raised token has new clearances.
                    if piece.is_a("terrain") or self.table.pieces.get(key, piece).supports != piece.supports:
                        sampler = self._sampler()
            if units and self.request.given.effort:
                aim = _tidiness(self.plan.angle, self.rng)
                self.table = solve_together(units, self.table, sampler, aim)

    def _form_units(self, pieces: list[Piece], sampler: Sampler, spans: Sequence[float] = ()) -> list[PlacementUnit]:
        units, self.table = form_units(pieces, self.table, sampler, self.piece_list.optional, self._symmetric, spans)
        return sorted(units, key=lambda unit: unit.optional)

    def _draft(self, units: list[PlacementUnit], sampler: Sampler, aim: Aim | None) -> list[PlacementUnit]:
        """Draft units, and return those that may now be moved: none, where they had to be packed tightly."""
        # A tight attempt gives up while there is still work left for packing.
        try:
            with self._budget.limit(self._budget.left / 3 if self._tight_work else inf):
                self.table = draft(units, self.table, sampler, self._loose, aim)
                drafted = {key for unit in units for key in unit.ids}
                return [unit for unit in self._loose if unit.members[0] in drafted]
            raise Stuck(self.table.pieces[units[-1].ids[0]])
        except Stuck as error:
            if not self._tight_work:
                raise
            stuck = error
        from ..placing.packing import place_tightly

        table = self.table.without(key for unit in units if unit.optional for key in unit.ids)
        ids = [key for unit in units if not unit.optional for key in unit.ids]
        if not (table := place_tightly(ids, table, sampler.rule_set, self._tight_work, self._budget)):
            raise stuck
        self.table, self._loose = table, []
        return []

    def _place_terrain(self) -> None:
        """Lay the ground, with no regard to the models or to the tokens that are yet to come."""
        pieces, lane, given = self._waiting("terrain"), self.table.measures["lane"], self.request.given
        if not pieces:
            self._loose = []
            return
        pieces.sort(key=lambda piece: (True, -claimed(piece, lane)) if piece.id in self._further else (False, 0))
        sampler = self._sampler(*_lanes_round(pieces, self.table))
        scores = None if self._care is Care.NONE else self._ground_scores(pieces)
        spans = [span for walkway in self.piece_list.stock.walkways(self.table) if (span := span_for(walkway, lane))]
        aim = Aim(scores.cost if scores else lambda offer, _: np.zeros(len(offer)))
        units = self._draft(self._form_units(pieces, sampler, spans[:: 2 if self._symmetric else 1]), sampler, aim)
        if units and scores and self._care is Care.ANNEALED:
            self.table = improve_terrain(self.table, units, sampler, scores, given.effort)
        # The gains in sight of two pieces that move at once do not add up, so each is solved among the rest.
        for unit in (unit for unit in units if given.effort and unit.members[0] not in self._further):
            self.table = solve_together([unit], self.table, sampler, replace(aim, offered=4))
        self.has_free_terrain = sum(len(unit.ids) for unit in units) >= 5
        # From here on only further terrain may give way: tokens and rules hang on the scenario's own.
        self._loose = [unit for unit in units if unit.members[0] in self._further]

    def _ground_scores(self, pieces: list[Piece]) -> GroundScores:
        sight = self.request.given.sight
        containers = [piece.id for piece in pieces if class_of(piece) is TerrainClass.CONTAINER]
        stacked = containers[::-1][: len(self.piece_list.stock.stack_tops(self.table))]
        high = {*stacked, *(piece.id for piece in self.table.pieces.values() if is_high_ground(piece))}
        open_share = None if sight is None else sight / 100
        return GroundScores(self.table, open_share, high, self.rng.random() < _CENTRE_FILLED, self.rng)

    def _build_upwards(self) -> None:
        stock = self.piece_list.stock
        walkways, tops, ladders = stock.walkways(self.table), stock.stack_tops(self.table), stock.ladders(self.table)
        if not self.request.given.effort and not self.request.given.use_all:
            walkways, tops, ladders = stock.owed(walkways), [], stock.owed(ladders)
        if not (walkways or tops or ladders):
            return
        builder = UpwardBuilder(self.table, self.table.scenario.rules, self._symmetric, self.rng)
        builder.add_walkways(walkways)
        builder.add_stacks(tops)
        builder.add_ladders(ladders)
        self.table = builder.table
        for piece, owned in builder.added:
            self.piece_list.steps[piece.id] = _FURTHER
            stock.remove(owned)
        self._loose = [unit for unit in self._loose if builder.hosts.isdisjoint(unit.ids)]

    def _place_tokens_and_models(self) -> None:
        sampler, pieces, effort = self._sampler(), self._waiting("token", "model"), self.request.given.effort
        tokens, models = ([piece for piece in pieces if (piece.kind == "model") == is_so] for is_so in (False, True))
        scores = PieceScores(self.table, sampler) if effort or tokens or self._tight_work else None
        if scores and self._tight_work and any(self.piece_list.steps[p.id].reserve == "if-no-room" for p in pieces):
            self._deploy_while_room(pieces, sampler, scores)
        elif scores and self._tight_work:
            units = self._form_units(pieces, sampler)
            self._draft(units, sampler, scores.aim)
            self.table = solve_together(units if effort else [], self.table, sampler, scores.aim)
        elif scores and effort:
            units = self._form_units(tokens, sampler)
            self.table = place_tokens(units, self.table, sampler, scores, self._loose)
            units = self._form_units(models, sampler)
            self.table = place_together(units, self.table, sampler, scores.aim, self._loose)
            for _ in range(effort - 1):
                self.table = solve_together(units, self.table, sampler, scores.aim)
            self.table = even_starts(self.table, units, sampler, scores)
        else:
            self._draft(self._form_units(tokens, sampler), sampler, scores and scores.aim)
            self._draft(self._form_units(models, sampler), sampler, None)

    def _deploy_while_room(self, pieces: list[Piece], sampler: Sampler, scores: PieceScores) -> None:
        """Deploy the sides in turn. A model for which no spot is left stays in reserve."""
        sides = [piece.side for piece in pieces]
        turns = [sides[:number].count(side) if side else -1 for number, side in enumerate(sides)]
        for piece in (pieces[index] for index in np.argsort(turns, kind="stable")):
            if len(offer := sampler.sample(PlacementUnit((piece.id,)), self.table, 40)):
                self.table = offer.placed(int(scores.cost(offer, self.table).argmin()), self.table)
            elif self.piece_list.steps[piece.id].reserve != "if-no-room":
                raise Stuck(piece)
            else:
                poses = find_last_spots(piece, self.table)
                self.table = self.table.with_pieces(
                    [piece.posed(poses) if len(poses) else replace(piece, reserve=True)]
                )


def _lanes_round(pieces: list[Piece], table: Table) -> list[Rule]:
    """Make the rules that keep terrain a lane from the tokens, and from area terrain, on which it could stand."""

    def apart(first: list[Piece], second: list[Piece]) -> list[Rule]:
        away = {"distance": table.measures["lane"], "from": {"id": [piece.id for piece in second]}}
        data = {"pieces": {"id": [piece.id for piece in first]}, "at_least": away}
        return [AtLeast.model_validate(data)] if first and second else []

    tokens = [piece for piece in table.placed() if piece.is_a("token")]
    terrain = [piece for piece in table.pieces.values() if class_of(piece) and not piece.supports]
    return [*apart(pieces, tokens), *apart([piece for piece in terrain if piece.is_a("area")], terrain)]


def _put_on_spot(
    piece: Piece, table: Table, sampler: Sampler, piece_list: PieceList, symmetric: bool, loose: list[PlacementUnit]
) -> tuple[Table, list[PlacementUnit]]:
    """Draft a piece on its exact spot, and return its unit. It does not join `loose`, though that may make way."""
    unit = PlacementUnit((piece.id,), optional=piece.id in piece_list.optional)
    if symmetric and piece.is_a("terrain"):
        step = piece_list.steps[piece.id]
        peers = [p for p in table.pieces.values() if piece_list.steps[p.id] is step and not p.at and p.id != piece.id]
        if twin := find_twins([piece, *peers], table, sampler)[0].get(piece.id):
            unit = replace(unit, twins=(twin,))
    try:
        table = draft([unit], table, sampler, loose, _tidiness(sampler.plan.angle, sampler.rng))
    except Stuck:
        # Among kept terrain, the scenario's rule outranks the wish for a lane.
        rule_set = RuleSet(table.plain_rules("error", "warning"))
        spots = spots_for(piece, table, rule_set) if piece_list.request.kept else None
        if spots is None or not (squeezed := _put_down(piece, spots, table, rule_set)):
            raise
        return squeezed, []
    loose[:] = [other for other in loose if other != unit]
    return table, [unit]


def _tidiness(slant: float, rng: np.random.Generator) -> Aim:
    """Aim for poses in line with the plan, on the grid, not in a far corner, and well away from their like.

    A token on top of something belongs at its middle.
    """

    def cost(offer: Candidates, table: Table) -> Floats:
        cost = rng.random(len(offer)) + 3.0 * ((offer.first.angles - slant) % 90 != 0)
        for key, poses in offer.poses.items():
            piece = table.pieces[key]
            for host in piece.supports[: piece.is_a("token")]:
                cost += 50 * np.linalg.norm(poses.middles - table.pieces[host].pose.middles, axis=1)
            for step in (table.tape.coarse, table.tape.coarse / 2):
                cost -= 2 * np.any(on_marks(poses.vertices, step).all(axis=2), axis=1)
            cost += 0.06 * np.linalg.norm(poses.middles - table.board.centre, axis=1)
            for other in (other for other in table.placed() if other.kind == piece.kind):
                cost -= 0.5 * np.linalg.norm(poses.middles - other.pose.middles, axis=1).clip(max=6.5)
        return cost

    return Aim(cost)


def _settle_hosts(pieces: list[Piece], table: Table, piece_list: PieceList, symmetric: bool) -> Table:
    """Give a host to each piece whose step puts it on top of something: to tokens each their own, spread out."""
    taken = [table.pieces[host] for token in table.placed() if token.is_a("token") for host in token.supports]

    def appeal(host: Piece) -> tuple[bool, float]:
        gaps = [float(np.linalg.norm(host.pose.middles - other.pose.middles)) for other in taken]
        is_own_twin = symmetric and opposite_of(host, table) is host
        return not is_own_twin, min([*gaps, 12]) * piece_list.rng.uniform(0.6, 1)

    for piece in pieces:
        if not (seat := piece_list.steps[piece.id].seat(piece, table)):
            continue
        hosts = [host for host in table.placed(seat.hosts) if host.id != piece.id]
        hosts = [host for host in hosts if host not in taken] or hosts
        twin = opposite_of(taken[-1], table) if symmetric and taken else None
        chosen = [twin] if twin and twin in hosts else sorted(hosts, key=appeal)[-1:]
        taken += chosen * piece.is_a("token")
        table = table.with_pieces([seat.taken(piece, *(host.id for host in chosen))])
    return table


def form_units(
    pieces: Sequence[Piece],
    table: Table,
    sampler: Sampler,
    optional: Collection[str],
    symmetric: bool,
    spans: Sequence[float] = (),
) -> tuple[list[PlacementUnit], Table]:
    """Sort pieces into units. On a symmetric table one with no twin is left out, or else tried at the centre.

    For each of the `spans`, two roofs of one height stand that far apart, ready for a walkway.
    """
    twins: dict[str, str] = {}
    if symmetric:
        twins, odd = find_twins(pieces, table, sampler)
        for piece in odd:
            table = table.without([piece.id]) if piece.id in optional else _at_centre(piece, table, sampler)
        pieces = [
            p for p in pieces if p.id in table.pieces and not table.pieces[p.id].at and p.id not in twins.values()
        ]
    units = []
    for group, span in pair_up(pieces, sampler.plan.pairing, spans, sampler.rng):
        ids = [piece.id for piece in group]
        parted = len(group) == 2 and (
            not sampler.may_touch(group[0], group[1], table)
            or len({(key in optional, key in twins) for key in ids}) > 1
            or any(len(rule.pieces.id) == 1 for piece in group for rule in sampler.rule_set.about(piece, table))
        )
        for members in [ids[:1], ids[1:]] if parted else [ids]:
            their_twins = tuple(twins[key] for key in members if key in twins)
            units.append(PlacementUnit(tuple(members), their_twins, members[0] in optional, 0.0 if parted else span))
    return units, table


def _at_centre(piece: Piece, table: Table, sampler: Sampler) -> Table:
    """Put a piece at the centre, where it is its own twin, if it may stand there."""
    if piece.kind == "model":
        return table
    turns = [0.0] if piece.form.diameter else sampler.plan.angle + np.array([0.0, 90.0])
    poses = Poses.about(piece.form, np.tile(table.board.centre, (len(turns), 1)), turns).rounded(table.tape)
    return _put_down(piece, poses, table, sampler.rule_set) or table


def _put_down(piece: Piece, poses: Poses, table: Table, rule_set: RuleSet) -> Table | None:
    """Put a piece in the first legal one of the poses. A token goes on top of terrain that has taken its spot."""
    for row in range(min(len(poses), 8)):
        spot = shapely.Point(poses.middles[row])
        hosts = [p for p in table.placed() if p.is_a("terrain") and not p.is_a("open") and p.shape.polygon.covers(spot)]
        if hosts and piece.is_a("token") and not piece.supports:
            piece = replace(piece, on_top_of=(max(hosts, key=lambda host: len(table.beneath(host))).id,))
        # A new room, since the one given remembers clearances from before the piece had its host.
        if len(RuleSet(rule_set.rules).legal(piece, poses[row], table.with_pieces([piece]))):
            return table.with_pieces([piece.posed(poses, row)])
    return None
