"""One attempt at a table, in the order in which it would be built: fixed pieces, terrain, tokens, models."""

from dataclasses import replace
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
from ...geometry.shapes import Floats, Poses, turned
from ...geometry.tape import on_marks
from ..placing.budget import Budget
from ..placing.sampling import PlacementUnit, Sampler, spots_for
from ..placing.scores import PieceScores, even_starts, place_tokens
from ..placing.together import Aim, Stuck, draft, place_together, solve_together
from ..scenery.dressing import Dresser
from ..scenery.ground import GroundLayer
from ..scenery.groups import part_played
from ..scenery.stock import is_scenery
from ..scenery.streets import choose_plan
from .piece_list import PieceList
from .symmetry import find_twins, opposite_of

_FURTHER = SetupStep.model_construct()


class Attempt:
    """One try at a table. `amount` scales the further terrain; with `tight_work`, stuck pieces are packed.

    The solver is imported only where it is called, so that a draft at effort 0 need not load it.
    """

    def __init__(
        self, piece_list: PieceList, amount: float, tight_work: float, budget: Budget, in_groups: bool
    ) -> None:
        self._budget, self._in_groups, self._tight_work = budget, in_groups, tight_work
        self.piece_list, self.request, self.rng = piece_list, piece_list.request, piece_list.rng
        given, stock, table = self.request.given, piece_list.stock, piece_list.table
        self.plan = choose_plan(table, stock.allowed(table), given.plan, self.request.streets, self.rng)
        owed, further = stock.owed(stock.shelf), stock.further(table, self.plan.name, amount, self.rng)
        self._further = {piece_list.add(piece, _FURTHER).id: piece for piece in further}
        raised = [*(stock.stack_tops(piece_list.table) if given.effort else []), *stock.ladders(table)]
        raised += stock.barriers(piece_list.table) if given.effort and in_groups else []
        self._raised = {piece_list.add(stock.remove(piece), _FURTHER).id: piece for piece in raised}
        self._further |= self._raised
        piece_list.optional.update(key for key, p in self._further.items() if not given.use_all and p not in owed)
        # Rules share their pieces out in the order of the table. That of the steps has each team shuffled.
        self.table = replace(piece_list.table, pieces={key: piece_list.table.pieces[key] for key in piece_list.steps})
        waters = [piece for piece in self.table.placed() if piece.is_a("open")]
        self._symmetric = given.symmetric and all(opposite_of(water, self.table) for water in waters)
        self._loose: list[PlacementUnit] = []  # what may still give way to a piece that has no room
        self.has_free_terrain = False  # enough terrain was free to move for the aims to apply
        self.notes: list[str] = []

    def run(self) -> Table:
        """Place every piece, or raise `Stuck`."""
        self._place_fixtures(hosts_settled=False)
        self._place_terrain()
        self._place_tokens_and_models()
        self.piece_list.stock.shelf += [piece for key, piece in self._further.items() if key not in self.table.pieces]
        return self.table

    def _waiting(self, *traits: str) -> list[Piece]:
        return [piece for piece in self.table.pieces.values() if piece.waits and any(map(piece.is_a, traits))]

    def _sampler(self, *extra: Rule) -> Sampler:
        return Sampler(self.table, RuleSet([*self.table.plain_rules(), *extra]), self.rng, self._budget)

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
                    units += self._put_on_spot(piece, sampler)
                    # New terrain gives the rules more to share out, and a raised token has new clearances.
                    if piece.is_a("terrain") or self.table.pieces.get(key, piece).supports != piece.supports:
                        sampler = self._sampler()
            if units and self.request.given.effort:
                self.table = solve_together(units, self.table, sampler, _tidiness(self.rng))

    def _put_on_spot(self, piece: Piece, sampler: Sampler) -> list[PlacementUnit]:
        """Draft a piece on its exact spot, and return its unit. It does not join `_loose`, though that may make way."""
        table, steps = self.table, self.piece_list.steps
        unit = PlacementUnit((piece.id,), optional=piece.id in self.piece_list.optional)
        if self._symmetric and piece.is_a("terrain"):
            step = steps[piece.id]
            peers = [p for p in table.pieces.values() if steps[p.id] is step and not p.at and p.id != piece.id]
            if twin := find_twins([piece, *peers], table, sampler)[0].get(piece.id):
                unit = replace(unit, twins=(twin,))
        try:
            self.table = draft([unit], table, sampler, self._loose, _tidiness(self.rng))
        except Stuck:
            # Among kept terrain, the scenario's rule outranks the wish for a lane.
            rule_set = RuleSet(table.plain_rules("error", "warning"))
            spots = spots_for(piece, table, rule_set) if self.request.kept else None
            if spots is None or not (squeezed := _put_down(piece, spots, table, rule_set)):
                raise
            self.table = squeezed
            return []
        self._loose[:] = [other for other in self._loose if other != unit]
        return [unit]

    def _form_units(self, pieces: list[Piece], sampler: Sampler) -> list[PlacementUnit]:
        """Make a unit of each piece and its twin. One that lacks a twin is left out, or else tried at the centre."""
        twins, odd = find_twins(pieces, self.table, sampler) if self._symmetric else ({}, [])
        optional = self.piece_list.optional
        for piece in odd:
            is_spare = piece.id in optional
            self.table = self.table.without([piece.id]) if is_spare else _at_centre(piece, self.table, sampler)
        ids = [piece.id for piece in self._waiting("terrain", "token", "model") if piece in pieces]
        firsts = [key for key in ids if key not in twins.values()]
        return [PlacementUnit((key,), (twins[key],) if key in twins else (), key in optional) for key in firsts]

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
        """Lay the ground, with no regard to the models or to the free tokens."""
        sampler = self._sampler(*_lanes_round(pieces := self._waiting("terrain"), self.table))
        units = {unit.members[0]: unit for unit in self._form_units(pieces, sampler)}
        twins = {key: unit.twins[0] for key, unit in units.items() if unit.twins}
        pieces, optional = [self.table.pieces[key] for key in units], self.piece_list.optional
        raised = [piece for piece in pieces if piece.id in self._raised]
        further = [piece for piece in pieces if piece.id in self._further and self._in_groups]
        scatter = [piece for piece in further if part_played(piece, self.table) == "scatter"]
        later = {piece.id for piece in (*raised, *scatter)}
        bound = units.keys() - self._further
        layer = GroundLayer(self.table, self.plan, sampler, twins, optional, bound, self.request.given)
        on_the_ground = [p for p in pieces if p.id not in later and not (p.supports or p.is_a("floats"))]
        self._loose = layer.lay(on_the_ground, [piece for piece in raised if piece.is_a("ladder")], self._in_groups)
        self.table, self.plan = layer.table, layer.plan
        self.has_free_terrain = sum(len(unit.ids) for unit in self._loose) >= 5
        self._place_singly([units[p.id] for p in self._waiting("terrain") if p.id in units.keys() - later], sampler)
        # From here on only further terrain may give way: tokens and rules hang on the scenario's own.
        self._loose = [unit for unit in self._loose if unit.members[0] in self._further]
        self.table = _settle_hosts(self._waiting("token", "model"), self.table, self.piece_list, self._symmetric)
        self._place_fixtures(hosts_settled=True)
        if later:
            self._dress(layer, raised, scatter, twins)
            self._place_singly([units[p.id] for p in self._waiting("terrain") if p.id in units], sampler)

    def _place_singly(self, units: list[PlacementUnit], sampler: Sampler) -> None:
        """Place what floats, what stands on a deck, and what found no room in a group, wherever the rules let it."""
        drafted = self._draft(sorted(units, key=lambda unit: unit.optional), sampler, aim := Aim(_cost_on_deck))
        bound = [unit for unit in drafted if unit.members[0] not in self._further and self.request.given.effort]
        self.table = solve_together(bound, self.table, sampler, aim)

    def _dress(self, layer: GroundLayer, raised: list[Piece], scatter: list[Piece], twins: dict[str, str]) -> None:
        """Add stacks, ladders, cover and scatter. What finds no wall makes groups of its own, or stays on the shelf."""
        dresser, optional = Dresser(self.table, self.plan, layer.fields, twins, self.rng), self.piece_list.optional
        ladders = [piece for piece in raised if piece.is_a("ladder")]
        # The scenario's own pieces bear no stack, except in a port, where they are the yard.
        is_port = self.plan.name == "rows"
        hosts = [p for p in self.table.placed() if p.id in self._further or (is_port and not p.supports)]
        tops = [piece for piece in raised if part_played(piece, self.table) == "container"]
        dresser.add_stacks(tops, hosts)
        dresser.add_ladders(ladders, any(ladder.id not in optional for ladder in ladders))
        dresser.add_barriers(barriers := [piece for piece in raised if piece not in (*ladders, *tops)], len(scatter))
        dresser.add_scatter(scatter)
        self.notes += dresser.notes
        # What is set against a group goes or stays with it. By the scenario's own pieces, cover goes alone.
        own = {unit: tuple(key for key, host in dresser.hosts.items() if host in unit.ids) for unit in self._loose}
        own = {unit: ids for unit, ids in own.items() if optional.issuperset(ids)}
        self._loose = [PlacementUnit((*u.ids, *ids), (), u.optional) if ids else u for u, ids in own.items()]
        alone = {key for key, host in dresser.hosts.items() if host == key or host not in self._further} - twins.keys()
        self._loose += [PlacementUnit((p.id,), (), True) for p in (*barriers, *scatter) if p.id in alone & optional]
        left_over = [piece for piece in scatter if piece.id not in dresser.hosts]
        self._loose += layer.lay_more(left_over, dresser.table)
        waiting = [piece.id for piece in layer.table.pieces.values() if piece.is_a("terrain") and piece.waits]
        self.table = layer.table.without(key for key in waiting if key in optional or key in self._raised)

    def _place_tokens_and_models(self) -> None:
        """Place the free tokens, and then each side's models. A tight attempt takes them all at once."""
        sampler, pieces, effort = self._sampler(), self._waiting("token", "model"), self.request.given.effort
        tokens, models = ([piece for piece in pieces if (piece.kind == "model") == is_so] for is_so in (False, True))
        scores = PieceScores(self.table, sampler) if effort or tokens or self._tight_work else None
        if scores and self._tight_work and any(self.piece_list.steps[p.id].reserve == "if-no-room" for p in pieces):
            self._deploy_while_room(pieces, sampler, scores)
        elif scores and self._tight_work:
            units = self._draft(self._form_units(pieces, sampler), sampler, scores.aim)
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
                settled = piece.posed(poses) if len(poses) else replace(piece, reserve=True)
                self.table = self.table.with_pieces([settled])


def _lanes_round(pieces: list[Piece], table: Table) -> list[Rule]:
    """Make the rules that keep terrain a lane from the tokens, and from area terrain, on which it could stand."""

    def apart(first: list[Piece], second: list[Piece]) -> list[Rule]:
        away = {"distance": table.measures["lane"], "from": {"id": [piece.id for piece in second]}}
        data = {"pieces": {"id": [piece.id for piece in first]}, "at_least": away}
        return [AtLeast.model_validate(data)] if first and second else []

    tokens = [piece for piece in table.placed() if piece.is_a("token")]
    terrain = [piece for piece in table.pieces.values() if is_scenery(piece) and not piece.supports]
    return [*apart(pieces, tokens), *apart([piece for piece in terrain if piece.is_a("area")], terrain)]


def _tidiness(rng: np.random.Generator) -> Aim:
    """Aim for poses square to the table, on the grid, not in a far corner, and well away from their like.

    A token on top of something belongs at its middle.
    """

    def cost(offer: Candidates, table: Table) -> Floats:
        cost = rng.random(len(offer)) + 3.0 * (offer.first.angles % 90 != 0)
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


def _at_centre(piece: Piece, table: Table, sampler: Sampler) -> Table:
    """Put a piece at the centre, where it is its own twin, if it may stand there."""
    if piece.kind == "model":
        return table
    turns = [0.0] if piece.form.diameter else [0.0, 90.0]
    poses = Poses.about(piece.form, np.tile(table.board.centre, (len(turns), 1)), turns).rounded(table.tape)
    return _put_down(piece, poses, table, sampler.rule_set) or table


def _put_down(lifted: Piece, poses: Poses, table: Table, rule_set: RuleSet) -> Table | None:
    """Put a piece in the first legal one of the poses. A token goes on top of terrain that has taken its spot."""
    for row in range(min(len(poses), 8)):
        piece, spot = lifted, shapely.Point(poses.middles[row])
        hosts = [p for p in table.placed() if p.is_a("terrain") and not p.is_a("open") and p.shape.polygon.covers(spot)]
        if hosts and piece.is_a("token") and not piece.supports:
            piece = replace(piece, on_top_of=(max(hosts, key=lambda host: len(table.beneath(host))).id,))
        # A new room, since the one given remembers clearances from before the piece had its host.
        if len(RuleSet(rule_set.rules).legal(piece, poses[row], table.with_pieces([piece]))):
            return table.with_pieces([piece.posed(poses, row)])
    return None


def _cost_on_deck(offer: Candidates, table: Table) -> Floats:
    """Cost the poses of what stands on a deck by how far they are from a row across its middle."""
    piece = table.pieces[next(iter(offer.poses))]
    if not piece.supports:
        return np.zeros(len(offer))
    host = table.pieces[piece.supports[0]]
    along, across = np.abs(turned(offer.first.middles - host.pose.middles, -host.angle)).T
    return along + 10 * across + 30 * ((offer.first.angles - host.angle) % 180 != 90)
