"""Placing pieces together: a greedy draft gives a hint, and CP-SAT chooses their poses from a sample of legal ones.

Where a piece has no room, what blocks it is freed and placed again with it, in ever wider rounds. That is large
neighbourhood search. Generating, making room, mending and moving to cover differ in their costs.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import ceil

import numpy as np
from numpy.typing import NDArray

from ...constraints.grouping import grouped
from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.rules.rule_set import Candidates, breaks_more
from ...geometry.shapes import Floats, Mask
from .sampling import PlacementUnit, Sampler

WIDENINGS = (4, 12, 32)  # in each round, what blocks this many of a piece's poses is freed
_DRAFTED, _SAMPLED, _FOR_EACH_IN_BULK, _WHEN_FREED = 24, 48, 8, 40  # poses for each unit
_MOST_TOGETHER, _MOST_FREED = 6, 20  # units
_MOVED, _UNMET = 10.0, 1000.0  # the costs of moving what was in the way, and of a rule's need that is left unmet


class Stuck(Exception):
    """An attempt found no room for a piece."""

    def __init__(self, piece: Piece) -> None:
        super().__init__(piece.id)
        self.piece = piece


@dataclass(frozen=True)
class Aim:
    """What is wanted of some pieces beyond the rules. The solver is `offered` the cheapest few poses, `spacing` apart.

    `cost` is that of each candidate on a table where its pieces are lifted. `pair_costs` marks the rows of two units
    that are bad together. `imbalance` says how far each point favours one side, and then each piece that stands.
    """

    cost: Callable[[Candidates, Table], Floats]
    pair_costs: Callable[[Candidates, Candidates, Table], list[tuple[Mask, float]]] = lambda *_: []
    imbalance: Callable[[Floats, Table], Floats] | None = None
    offered: int = 10
    spacing: float = 0.01


def place_together(
    units: Sequence[PlacementUnit], table: Table, sampler: Sampler, aim: Aim, loose: list[PlacementUnit]
) -> Table:
    """Place these units, a side's at a time, and add them to `loose`, which may still give way. Raises `Stuck`."""
    for group in _groups(units, table):
        table = solve_together(group, draft(group, table, sampler, loose, aim), sampler, aim)
    return table


def solve_together(units: Sequence[PlacementUnit], table: Table, sampler: Sampler, aim: Aim) -> Table:
    """Have CP-SAT choose the poses of units that stand, with their present ones as its hint. Raises `Stuck`."""
    for group in _groups([unit for unit in units if unit.ids[0] in table.pieces], table):
        if solved := _solve_group(group, table, sampler, aim):
            table = solved
        elif len(group) > 1:  # a rule ties them in a way that the model does not hold, so each goes by itself
            for unit in group:
                table = _solve_group([unit], table, sampler, aim) or table
    return table


def _groups(units: Sequence[PlacementUnit], table: Table) -> list[list[PlacementUnit]]:
    """Split units by side, and a large side into even parts."""
    sides = grouped((table.pieces[unit.ids[0]].side, unit) for unit in units)
    parts = [(side, ceil(len(side) / _MOST_TOGETHER)) for side in sides.values()]
    return [side[start::count] for side, count in parts for start in range(count)]


def _solve_group(units: list[PlacementUnit], table: Table, sampler: Sampler, aim: Aim) -> Table | None:
    """Solve one model. None where its answer breaks a rule that it knew only in part."""
    from .solver import PlacementModel  # here, so that a draft that never sticks need not load the solver

    rest = _lifting(table, units)
    classes = sampler.classes(units, table)
    offers = dict(offer for alike in classes for offer in _offers(alike, table, rest, sampler, aim))
    model = PlacementModel(offers, table, sampler.rule_set, _UNMET)
    for first, second in combinations(offers, 2):
        for pairs, cost in aim.pair_costs(offers[first], offers[second], rest):
            model.charge_pairs(first, second, pairs, cost)
    if aim.imbalance:
        each = [np.stack([poses.middles for poses in offer.poses.values()], axis=1) for offer in offers.values()]
        owners = np.repeat(np.arange(sum(map(len, each))), [len(row) for rows in each for row in rows])
        values = aim.imbalance(np.vstack([rows.reshape(-1, 2) for rows in each]), rest)
        imbalances = np.bincount(owners, values[: len(owners)]).astype(float)
        model.cancel_imbalance(imbalances, float(values[len(owners) :].sum()))
    if not (solved := model.place(0.02, sampler.budget)):
        raise Stuck(table.pieces[units[0].ids[0]])
    rule_set, poses = sampler.rule_set, {key: poses for offer in offers.values() for key, poses in offer.poses.items()}
    moved = [piece for key in poses if (piece := solved.pieces.get(key)) and piece != table.pieces[key]]
    is_legal = len(units) == 1 or all(rule_set.allows(piece, piece.pose, solved)[0] for piece in moved)
    return solved if is_legal and not breaks_more(rule_set.coupling_rules(poses, rest), table, solved) else None


def _offers(
    alike: list[PlacementUnit], table: Table, rest: Table, sampler: Sampler, aim: Aim
) -> list[tuple[PlacementUnit, Candidates]]:
    """Deal the cheapest of a sample among like units, each after the row in which it stands."""
    first, count = alike[0], len(alike)
    standing = [first.taking(Candidates.standing(unit.ids, table)) for unit in alike]
    wanted = max(_SAMPLED, 2 * aim.offered) * count
    # Some suit the others where they stand, and for some those would have to move.
    fresh = [sampler.sample(first, each, wanted // 2) for each in (table, rest)]
    every = Candidates.joined([*standing, *fresh])
    every = Candidates(every.poses, aim.cost(every, rest))
    cheapest = every[count:].cheapest_first().thinned(aim.spacing, aim.offered * count)
    shared = cheapest if len(cheapest) < 2 * count else cheapest[:0]  # where there are too few to deal
    return [(unit, unit.taking(every[[n]] + cheapest[n::count] + shared)) for n, unit in enumerate(alike)]


def draft(
    units: Sequence[PlacementUnit], table: Table, sampler: Sampler, loose: list[PlacementUnit], aim: Aim | None = None
) -> Table:
    """Put each unit in the cheapest of a few legal poses, or with no aim in any, and add it to `loose`."""
    for alike in sampler.classes(units, table):
        table = _draft_in_bulk(alike, table, sampler, loose, aim)
        for unit in (unit for unit in alike if not table.pieces[unit.ids[0]].at):
            if len(offer := sampler.sample(unit, table, _DRAFTED)):
                table = offer.placed(int((offer.cost + (aim.cost(offer, table) if aim else 0)).argmin()), table)
                loose.append(unit)
            elif unit.optional:
                table = table.without(unit.ids)
            else:
                table = free_blockers(unit, table, sampler, loose)
    return table


def _draft_in_bulk(
    alike: list[PlacementUnit], table: Table, sampler: Sampler, loose: list[PlacementUnit], aim: Aim | None
) -> Table:
    """Place as many like units as one sample has room for. The sample is costed once, and then pair by pair."""
    if len(alike) == 1:
        return table
    offer = sampler.sample(alike[0], table, (_DRAFTED if aim else _FOR_EACH_IN_BULK) * len(alike))
    if not len(offer) or sampler.rule_set.coupling_rules(offer.poses, table):
        return table
    cost, rivals = offer.cost + aim.cost(offer, table) if aim else np.zeros(len(offer)), alike[1].taking(offer)
    for unit in alike:
        if cost[row := int(cost.argmin())] == np.inf:
            break
        table, taken = unit.taking(offer).placed(row, table), offer[[row]]
        loose.append(unit)
        for pairs, more in aim.pair_costs(taken, rivals, table) if aim else ():
            cost += more * pairs[0]
        cost[row] = cost[sampler.clashes(taken, rivals, table)[0]] = np.inf
    return table


def least_blocked(blocked: Mask, count: int) -> NDArray[np.intp]:
    """Pick up to so many rows of (poses, pieces in the way), each blocked by other pieces, the least blocked first."""
    rows = np.sort(np.unique(blocked, axis=0, return_index=True)[1])
    return rows[np.argsort(blocked[rows].sum(axis=1), kind="stable")[:count]]


def free_blockers(unit: PlacementUnit, table: Table, sampler: Sampler, loose: list[PlacementUnit]) -> Table:
    """Free whatever blocks the unit's least blocked poses, and place all of them again. Raises `Stuck`."""
    from .solver import PlacementModel

    bearing = {support for piece in table.pieces.values() for support in piece.supports}
    movable = [other for other in loose if bearing.isdisjoint(other.ids)]
    wanted = sampler.sample(unit, _lifting(table, movable), 300)
    if not len(wanted) or not movable:
        raise Stuck(table.pieces[unit.ids[0]])
    blocked = np.hstack([sampler.clashes(wanted, Candidates.standing(other.ids, table), table) for other in movable])
    for count in WIDENINGS:
        rows = least_blocked(blocked, count)
        rows = rows[: max(1, int((np.logical_or.accumulate(blocked[rows]).sum(axis=1) <= _MOST_FREED).sum()))]
        freed = [movable[index] for index in np.flatnonzero(blocked[rows].any(axis=0))]
        rest = _lifting(table, freed)
        offers = {unit: wanted[rows] + sampler.sample(unit, rest, _WHEN_FREED)}
        for other in freed:
            fresh = sampler.sample(other, rest, _WHEN_FREED)
            offers[other] = Candidates.standing(other.ids, table, -_MOVED) + fresh
        # Any way will do where all must stay; a search for the best one is worth it only to leave fewer out.
        if not any(other.optional for other in freed):
            offers = {key: Candidates(offer.poses, np.zeros(len(offer))) for key, offer in offers.items()}
        if solved := PlacementModel(offers, table, sampler.rule_set).place(0.1, sampler.budget):
            loose[:] = [other for other in (*loose, unit) if other.ids[0] in solved.pieces]
            return solved
    raise Stuck(table.pieces[unit.ids[0]])


def _lifting(table: Table, units: Sequence[PlacementUnit]) -> Table:
    return table.lifting(key for unit in units for key in unit.ids)
