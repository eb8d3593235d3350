"""One attempt at a table, in the order in which it would be built: fixed pieces, terrain, tokens, models."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

import numpy as np

from ...constraints.model.pieces import Piece
from ...constraints.model.scenario import SetupStep
from ...constraints.model.table import Table
from ...constraints.rules.base import Rule
from ...constraints.rules.rule_set import RuleSet, find_last_spots
from ...constraints.rules.spacing import AtLeast
from ...geometry.shapes import Floats
from ..layout.kit_selection import claimed
from ..layout.raised_pieces import span_for
from ..layout.street_plans import choose_plan
from ..layout.terrain_classes import TerrainClass, class_of, is_high_ground
from ..solving.budget import Budget
from .build_upwards import UpwardBuilder
from .candidates import PlacementUnit, Sampler
from .draft import Judge, Stuck, draft, draft_briefly, draft_in_bulk, indifferent
from .fixed_pieces import put_on_spot, put_on_top, settle_hosts
from .ground_scores import GroundScores
from .improve_terrain import improve_terrain
from .piece_list import PieceList
from .piece_scores import PieceScores
from .placement_units import form_units
from .symmetry import opposite_of

_FURTHER = SetupStep.model_construct()
_POINTS_A_SIDE = 60
_CENTRE_FILLED = 0.75  # the share of tables on which the centre draws a piece


class Care(Enum):
    """How much an attempt does for the aims, beyond the rules."""

    NONE = auto()  # terrain and models take any legal pose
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
        self.table = settle_hosts(self._waiting("token", "model"), self.table, self.piece_list, self._symmetric)
        self._place_fixtures(hosts_settled=True)
        self._build_upwards()
        self._place_tokens_and_models()
        self.piece_list.stock.shelf += [piece for key, piece in self._further.items() if key not in self.table.pieces]
        return self.table

    def _waiting(self, *traits: str) -> list[Piece]:
        pieces = [piece for piece in self.table.pieces.values() if piece.deployed and not piece.at]
        return [piece for piece in pieces if any(piece.is_a(trait) for trait in traits)]

    def _sampler(self, *extra: Rule) -> Sampler:
        return Sampler(self.table, RuleSet([*self.table.plain_rules(), *extra]), self.plan, self.rng, self._budget)

    def _place_fixtures(self, hosts_settled: bool) -> None:
        sampler = self._sampler()
        for key in [piece.id for piece in self._waiting("terrain", "token") if piece.id not in self._further]:
            piece = self.table.pieces.get(key)
            if not piece or piece.at or not all(self.table.pieces[host].at for host in piece.supports):
                continue
            if sampler.rule_set.spots(piece, self.table) is not None:
                self.table = put_on_spot(piece, self.table, sampler, self.piece_list, self._symmetric, self._loose)
                # New terrain gives the rules more to share out, and a raised token has new clearances.
                changed = piece.is_a("terrain") or self.table.pieces.get(key, piece).supports
                sampler = self._sampler() if changed else sampler
            elif piece.is_a("token") and piece.supports and hosts_settled:
                self.table = put_on_top(piece, self.table, sampler)

    def _deployment_points(self, sampler: Sampler) -> dict[str, Floats]:
        """Sample, for each side, points at which its models may stand."""
        zones = {}
        for role in self.table.scenario.roles:
            models = [p for p in self.table.pieces.values() if p.kind == "model" and p.side == role and p.deployed]
            points: list[Floats] = [np.empty((0, 2))]
            each = _POINTS_A_SIDE // max(len(models), 1) + 1
            points += [np.repeat(model.pose.at, each, axis=0) for model in models if model.at]
            waiting: dict[object, list[str]] = {}
            for model in (model for model in models if not model.at):
                waiting.setdefault(sampler.alike(model), []).append(model.id)
            for first, *others in waiting.values():
                points.append(
                    sampler.sample(PlacementUnit((first,)), self.table, each * (1 + len(others))).poses[first].at
                )
            zones[role] = self.rng.permutation(np.vstack(points))
        return zones

    def _draft(
        self, pieces: list[Piece], sampler: Sampler, judge: Judge, spans: Sequence[float] = ()
    ) -> list[PlacementUnit]:
        """Place pieces, and return the units that may now be improved: none, where they had to be packed tightly."""
        units, self.table = form_units(pieces, self.table, sampler, self.piece_list.optional, self._symmetric, spans)
        units.sort(key=lambda unit: unit.optional)
        drafting = draft_briefly if self._tight_work else draft
        try:
            self.table = drafting(units, self.table, sampler, judge, self._loose)
        except Stuck:
            if not self._tight_work:
                raise
            from .integer_model import place_tightly

            table = self.table.without(key for unit in units if unit.optional for key in unit.ids)
            ids = [key for unit in units if not unit.optional for key in unit.ids]
            if not (table := place_tightly(ids, table, sampler.rule_set, self._tight_work, self._budget)):
                raise
            self.table, self._loose = table, []
        drafted = {piece.id for piece in pieces}
        return [unit for unit in self._loose if unit.members[0] in drafted]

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
        judge = scores.judge if scores else indifferent
        units = self._draft(pieces, sampler, judge, spans[:: 2 if self._symmetric else 1])
        if units and scores and self._care is Care.ANNEALED:
            self.table = improve_terrain(self.table, units, sampler, scores, given.effort)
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
        sampler, pieces = self._sampler(), self._waiting("token", "model")
        if self._care is Care.NONE:
            self._place_with_no_aim(pieces, sampler)
            return
        scores = PieceScores(self.table, self._deployment_points(sampler), sampler.rule_set)
        if self._tight_work and any(self.piece_list.steps[piece.id].reserve == "if-no-room" for piece in pieces):
            self._deploy_while_room(pieces, sampler, scores)
        elif (units := self._draft(pieces, sampler, scores.judge)) and self.request.given.effort:
            from .improve_pieces import improve_pieces

            self.table = improve_pieces(self.table, units, sampler, scores, self.request.given.effort)

    def _place_with_no_aim(self, pieces: list[Piece], sampler: Sampler) -> None:
        """Place tokens where they leave the teams room, and then the models anywhere."""
        if tokens := [piece for piece in pieces if piece.kind != "model"]:
            scores = PieceScores(self.table, self._deployment_points(sampler), sampler.rule_set)
            self._draft(tokens, sampler, scores.judge)
        models = [piece for piece in pieces if piece.kind == "model"]
        units, self.table = form_units(models, self.table, sampler, self.piece_list.optional, self._symmetric, ())
        self.table = draft_in_bulk(units, self.table, sampler, self._loose)

    def _deploy_while_room(self, pieces: list[Piece], sampler: Sampler, scores: PieceScores) -> None:
        """Deploy the sides in turn. A model for which no spot is left stays in reserve."""
        sides = [piece.side for piece in pieces]
        turns = [sides[:number].count(side) if side else -1 for number, side in enumerate(sides)]
        for piece in (pieces[index] for index in np.argsort(turns, kind="stable")):
            if len(offer := sampler.sample(PlacementUnit((piece.id,)), self.table, 40)):
                self.table = offer.placed(int(scores.judge(offer, self.table).argmax()), self.table)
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
