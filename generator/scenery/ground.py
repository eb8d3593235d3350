"""Laying groups of terrain on the ground.

This is coordinate descent with some luck. Each group takes the cheapest point of its field, and is then lifted and
placed again among the others. CP-SAT has the last word on the groups that a scenario's rules bind.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from math import ceil

import numpy as np
from numpy.typing import NDArray

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.report import TableMetrics
from ...constraints.rules.rule_set import RIGHT_ANGLES, Candidates, RuleSet, breaks_more
from ...constraints.rules.spacing import Lanes
from ...geometry.shapes import Poses
from ...scenarios.options import TableOptions
from ..placing.sampling import PlacementUnit, Sampler, turn_half_round, with_twins
from ..placing.together import Stuck
from ..search.symmetry import opposite_of
from .fields import Fields
from .groups import BRIDGE, Dealer, Group, box_round, find_roofs, groups_to_spare, hair_between
from .stock import claimed
from .streets import LARGE_GROUND, StreetPlan, lay_streets

_FIRST_LUCK, _LAST_LUCK = 50.0, 5.0
_SWEEPS, _SWEEPS_IN_THE_OPEN = 1, 4  # for each step of effort
_TRIED = (24, 400, 4000)  # ever more of the cheapest points are put to the rules
_EXACT = 2  # the lines that a group really cuts count so many times those of its box
_RUINS_SOONER = 1.5  # times its size; any sooner, and the ruins push the buildings into the corners
_SMALL, _BULKY = 18, 60  # square inches: few lots have room for more than what is bulky
_IDLE = 600.0  # a spare piece that is worth less does nothing for the game
_AMPLE = 0.9  # the share of the terrain wanted, short of which a kit has none to waste
_CROWDED = 0.45  # where a scenario's own pieces claim this share of the ground, there is no room for streets
_OFFERED, _UNMET = 8, 20_000.0


class GroundLayer:
    """Lays a table's terrain. `twins` has the twin of each piece that has one, and an `optional` piece may be left out.

    The `bound` pieces are the scenario's own. With no `effort`, each group takes a place at a kerb and no more.
    """

    def __init__(
        self,
        table: Table,
        plan: StreetPlan,
        sampler: Sampler,
        twins: Mapping[str, str],
        optional: Collection[str],
        bound: Collection[str],
        given: TableOptions,
    ) -> None:
        self.table, self.plan, self._sampler, self._rng = table, plan, sampler, sampler.rng
        self._twins, self._optional, self._bound, self._given = twins, optional, bound, given
        self._rules = RuleSet([rule for rule in sampler.rule_set.rules if not isinstance(rule, Lanes)])
        common = {rule.id for rule in table.game.rules} if not table.scenario.has_own_game else set()
        self._own_rules = RuleSet([rule for rule in self._rules.rules if rule.by_position and rule.id not in common])
        self._dry, self._wants_all = TableMetrics(table).dry_ground, given.density == "dense" or bool(given.sight)
        # In a port, all the containers lie end on to the main road.
        west, south, east, north = self._dry.bounds
        yard_turns = RIGHT_ANGLES[int(east - west > north - south) :: 2] if plan.name == "rows" else RIGHT_ANGLES
        self._pinned = {rule.pieces.id[0] for rule in self._own_rules.rules if len(rule.pieces.id) == 1}
        self._dealer = Dealer(table, bool(plan.angle), yard_turns, self._pinned, self._likeness, self._gap, self._rng)
        self._laid: list[Group] = []
        self._noted: set[str] = set()
        self._doubted: set[Group] = set()  # those that all the rules are asked about, and not the scenario's alone

    def _likeness(self, piece: Piece) -> object:
        is_alone = piece.id in self._pinned and not piece.form.wall
        return piece.id in self._optional, piece.id in self._twins, is_alone and piece.id

    def _gap(self, first: Piece, second: Piece) -> float:
        return gap if (gap := self._own_rules.clearance(first, second, self.table) or 0.0) > 0.001 else 0.0

    def unit_of(self, group: Group) -> PlacementUnit:
        ids = tuple(piece.id for piece in group.pieces)
        twins = tuple(self._twins[key] for key in ids if key in self._twins)
        return PlacementUnit(ids, twins, ids[0] in self._optional)

    def lay(self, pieces: Sequence[Piece], ladders: Sequence[Piece], in_groups: bool) -> list[PlacementUnit]:
        """Lay the streets and these pieces, and return their units. One that must stand and has no room still waits."""
        dry, given, lane = self._dry, self._given, self.table.measures["lane"]
        if not in_groups:
            groups = [group for piece in pieces for group in self._dealer.deal([piece], False)]
        else:
            groups = self._deal(pieces, ladders, dry.area > LARGE_GROUND or self.plan.name == "rows")
        own = sum(claimed(piece, lane) for piece in pieces if piece.id in self._bound)
        if in_groups and not len(self.plan.streets) and own < _CROWDED * dry.area:
            sizes = [group.size for group in groups if group.template.stands != "kerb"]
            largest = [max(sizes, key=key, default=np.ones(2)) for key in (np.prod, np.min)]
            self.plan = lay_streets(self.plan, self.table, dry, largest, bool(self._twins), self._rng)
        sight = None if given.sight is None else given.sight / 100
        at_hand = sum(claimed(p, lane) for p in (*pieces, *self.table.placed_as("terrain")) if not p.is_water)
        is_ample = at_hand > _AMPLE * self.table.game.density[given.density] * dry.area and not self._wants_all
        self.fields = Fields(self.table, self.plan, sight, bool(given.effort or given.sight), is_ample)
        self._note_fixed()
        self._settle(groups, given.effort * (_SWEEPS if len(self.plan.streets) else _SWEEPS_IN_THE_OPEN))
        placed = {piece.id for group in self._laid for piece in group.pieces}
        unused = [p.id for p in pieces if p.id not in placed and (p.id in self._optional or p.is_a("walkway"))]
        self.table = self.table.without([*unused, *(self._twins[key] for key in unused if key in self._twins)])
        return [self.unit_of(group) for group in self._laid]

    def lay_more(self, pieces: Sequence[Piece], table: Table) -> list[PlacementUnit]:
        """Lay further pieces on a table that has since been added to, and return their units.

        In a town or port, spare pieces that are too few to make a heap are left out.
        """
        self.table, before = table, len(self._laid)
        self._note_fixed()
        groups, spare = self._dealer.deal(pieces, False), self._optional if self.plan.name != "natural" else ()
        self._settle([group for group in groups if group.pieces[0].id not in spare or len(group.pieces) > 2], 0)
        return [self.unit_of(group) for group in self._laid[before:]]

    def _note_fixed(self) -> None:
        """Tell the fields of the terrain and tokens that stand by other means, and with twins of their images."""
        known = self._noted | {key for group in self._laid for key in self.unit_of(group).ids}
        fixed = [piece for piece in self.table.placed() if piece.id not in known and piece.kind != "model"]
        for piece in (piece for piece in fixed if not piece.supports or piece.is_a("walkway")):
            self._noted.add(piece.id)
            self.fields.put(piece.id, [piece])
            if self._twins and not opposite_of(piece, self.table):
                self.fields.put((piece.id, "image"), [piece.posed(turn_half_round(piece.pose, piece.form, self.table))])

    def _deal(self, pieces: Sequence[Piece], ladders: Sequence[Piece], is_large: bool) -> list[Group]:
        """Deal each walkway its roofs, and then the rest into groups."""
        waiting, bridges = [piece for piece in pieces if not piece.is_a("walkway")], []
        for walkway in (piece for piece in pieces if piece.is_a("walkway")):
            has_twin = walkway.id in self._twins
            free = [piece for piece in waiting if piece.id not in self._bound and (piece.id in self._twins) == has_twin]
            if roofs := find_roofs(walkway, free, ladders, self.table):
                bridges.append(self._dealer.group(BRIDGE, [*roofs, walkway]))
                waiting = [piece for piece in waiting if piece not in roofs]
        return [*filter(None, bridges), *self._dealer.deal(waiting, is_large)]

    def _settle(self, groups: list[Group], sweeps: int) -> None:
        """Place some groups, and then each again so many times. One with no room is broken up."""
        waiting, laid, spare = list(groups), [], self._optional if len(self.plan.streets) else ()
        while waiting:
            waiting.sort(key=self._precedence)
            first, *others = (group := waiting.pop(0)).pieces
            if first.form.wall and not (others or first.floors) and first.id in spare:
                continue  # in a town, a bare corner by itself is no ruin
            if self._place(group, _FIRST_LUCK):
                laid.append(group)
            elif others:
                waiting += self._dealer.split(group)
        self._laid += (laid := self._without_trifles(laid))
        for sweep, luck in enumerate(np.geomspace(_FIRST_LUCK / 2, _LAST_LUCK, sweeps), 1):
            if sweep == sweeps:
                self._solve([group for group in laid if group.pieces[0].id in self._bound])
                if len(self.plan.streets) and not (self._given.sight or self.fields.too_far().any()):
                    break  # on lots, few groups have anywhere better to go, unless some ground is bare
                self.fields.calibrate(self.table)
            for group in (g for g in laid if sweep < sweeps or g.pieces[0].id not in self._bound):
                self._place(group, float(luck))
        # The fields keep most of a built-in game's rules. Doors, walkways and other games need asking.
        for group in (group for group in laid if group not in self._doubted):
            members = [self.table.pieces[key] for key in self.unit_of(group).ids]
            asked = [p for p in members if p.is_a("doors") or p.supports or self.table.scenario.has_own_game]
            if not all(self._rules.allows(piece, piece.pose, self.table)[0] for piece in asked):
                self._doubted.add(group)
                self._place(group, _LAST_LUCK)

    def _without_trifles(self, laid: list[Group]) -> list[Group]:
        """Lift idle spare walls, vehicles and small lone pieces, and more while the table would be slow to build."""
        if self._wants_all or not len(self.plan.streets) or not laid:
            return laid
        excess = -groups_to_spare(self.table)
        small = [g for g in laid if g.template.stands != "lot" or (g.size.prod() < _SMALL and not g.pieces[1:])]
        trifles = [group for group in small if group.pieces[0].id in self._optional]
        costs = {group: self.fields.table_cost(without=self.unit_of(group).members) for group in trifles}
        idle = int(np.less([*costs.values()], self.fields.table_cost() + _IDLE).sum())
        trifles = sorted(trifles, key=lambda group: costs[group])[: max(ceil(excess / (1 + bool(self._twins))), idle)]
        for unit in map(self.unit_of, trifles):
            self.fields.lift(unit.members, unit.twins)
            self.table = self.table.lifting(unit.ids)
        return [group for group in laid if group not in trifles]

    def _precedence(self, group: Group) -> tuple[bool, bool, int, float]:
        """Put first the scenario's own pieces, then those that must stand, and of each the largest.

        What is bulky leads, and a bridge, which belongs between the zones. Traffic is next, since all else must stand
        a lane from it. A single piece cannot be split to fit, and so counts double, or more if it is tall.
        """
        first, parks = group.pieces[0], group.template.stands == "kerb" and len(self.plan.streets)
        is_bulky = len(group.pieces) <= 2 and group.size.prod() > _BULKY
        stage = 0 if is_bulky or group.template is BRIDGE else 1 if parks else 2
        weight = max(first.height / 2, 2) if len(group.pieces) == 1 else _RUINS_SOONER if first.form.wall else 1
        is_spare = all(piece.id in self._optional for piece in group.pieces)
        return first.id not in self._bound, is_spare, stage, -weight * group.size.prod()

    def _place(self, group: Group, luck: float) -> bool:
        """Put a group in its cheapest legal pose, or else leave it where it is, and say whether it stands."""
        unit, before = self.unit_of(group), self.table
        offer, rest = self._offer(group, luck, 3)
        coupled = self._own_rules.coupling_rules(offer.poses, rest) if len(offer) else []
        tables = (offer.placed(row, rest) for row in range(len(offer)))
        self.table = next((table for table in tables if not breaks_more(coupled, before, table)), before)
        if stands := self.table.pieces[unit.members[0]].at is not None:
            self._note(group)
        return stands

    def _note(self, group: Group) -> None:
        unit = self.unit_of(group)
        may_be_touched = group.arrangements[0].may_touch and not any(piece.is_a("doors") for piece in group.pieces)
        for ids in filter(None, (unit.members, unit.twins)):
            pieces = [self.table.pieces[key] for key in ids]
            self.fields.put(ids, pieces, may_be_touched and not hair_between(pieces, self.table))

    def _offer(self, group: Group, luck: float, count: int) -> tuple[Candidates, Table]:
        """Lift a group, and return its cheapest legal poses, with the table that they are for."""
        unit, fields, table = self.unit_of(group), self.fields, self.table
        self._sampler.budget.spend(1e-3 + 2e-7 * len(fields.xs) * len(fields.ys))
        fields.lift(unit.members, unit.twins)
        twins = [
            replace(table.pieces[twin], on_top_of=tuple(self._twins[key] for key in piece.on_top_of))
            for piece, twin in zip(group.pieces, unit.twins, strict=False)
        ]
        rest = table.with_pieces([*group.pieces, *twins]).lifting(unit.ids)
        costs = fields.costs(group, is_spare=unit.optional, has_twin=bool(unit.twins))
        points = np.flatnonzero(np.isfinite(costs))
        lucky = costs.ravel()[points] - luck * self._rng.gumbel(size=len(points))
        offer = Candidates({}, np.empty(0))
        for most in _TRIED:
            rows = np.argpartition(lucky, most)[:most] if most < len(points) else np.arange(len(points))
            offer = self._legal(group, Candidates({}, lucky[rows]), np.unravel_index(points[rows], costs.shape), rest)
            if most >= len(points) or (len(offer) and offer.cost[0] <= lucky[rows].max() + 1):
                break
        if not len(offer := offer[: _TRIED[0]]):
            return offer, rest
        # The field takes a group for one box. Of the best few, each piece and each gap is tried against the lines.
        exact = fields.sight_costs([rest.pieces[key] for key in offer.poses], list(offer.poses.values()))
        return offer.costing(_EXACT * exact).cheapest_first().thinned(1.0, count), rest

    def _legal(self, group: Group, offer: Candidates, where: Sequence[NDArray[np.intp]], rest: Table) -> Candidates:
        """Give some points of a group's field their poses, and keep those that the rules allow, the cheapest first."""
        ways, unit = where[0], self.unit_of(group)
        shifts = np.column_stack([self.fields.xs[where[1]], self.fields.ys[where[2]]])
        poses, cost = {}, offer.cost
        for number, piece in enumerate(group.pieces):
            at = np.array([way.pieces[number].at for way in group.arrangements])[ways] + shifts
            angles = np.array([way.pieces[number].angle for way in group.arrangements])[ways]
            poses[piece.id] = self.plan.to_table(Poses(piece.form, at, angles)).rounded(rest.tape)
        if any(solid := [piece.is_a("solid") for piece in group.pieces]) and len(ways):
            boxes = np.array([box_round(way.boxes[solid]) for way in group.arrangements])[ways] + np.tile(shifts, 2)
            cost = cost + self.fields.narrowing(boxes, bool(unit.twins), strictly=unit.optional)
        offer = with_twins(unit, Candidates(poses, cost)[np.isfinite(cost)], rest).cheapest_first()
        rules = self._rules if group in self._doubted else self._own_rules
        members = [rest.pieces[key] for key in unit.ids if not rest.pieces[key].supports]
        # A rule that links pieces may be met through any one member, since the others are beside it.
        if len(group.pieces) > 1 and len(offer) and (linking := rules.coupling_rules(offer[:1].poses, rest)):
            offer = offer[np.any([RuleSet(linking).allows(p, offer.poses[p.id], rest) for p in members], axis=0)]
            rules = RuleSet([rule for rule in rules.rules if rule not in linking])
        for piece in members:
            if len(offer) and rules.rules:
                own = offer.poses[piece.id]
                offer = offer[rules.allows(piece, own, rest) & ~self._own_rules.around(piece, rest).block(own)]
        return offer

    def _solve(self, groups: list[Group]) -> None:
        """Have CP-SAT pose the groups that the rules bind, each in one of its cheapest poses or its present one."""
        if not groups:
            return
        from ..placing.solver import PlacementModel

        offers = {}
        for group in groups:
            unit, (offer, _) = replace(self.unit_of(group), optional=False), self._offer(group, _LAST_LUCK, _OFFERED)
            self._note(group)
            # The gains of two groups that move at once do not add up, so staying is as good as all but the best.
            staying = offer.cost[:2].max() if len(offer) else 0
            offers[unit] = Candidates.standing(unit.ids, self.table, staying) + offer
        solved = PlacementModel(offers, self.table, self._sampler.rule_set, _UNMET).place(0.02, self._sampler.budget)
        if not solved:
            raise Stuck(groups[0].pieces[0])
        if not breaks_more(self._own_rules.rules, self.table, solved):  # the model cannot see a chain of links break
            self.table = solved
            for group in groups:
                self._note(group)
