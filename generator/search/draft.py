"""The draft: each unit in turn takes the best of a few legal poses, and CP-SAT makes room for one that has none."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...geometry.shapes import Floats
from .candidates import Candidates, PlacementUnit, Sampler, clashes

Judge = Callable[[Candidates, Table], Floats]

_DRAFTED, _OFFERED, _FOR_EACH_IN_BULK = 24, 40, 8
_LEAST_BLOCKED = (4, 12, 32)
_MOST_FREED = 20


class Stuck(Exception):
    """An attempt found no room for a piece."""

    def __init__(self, piece: Piece) -> None:
        super().__init__(piece.id)
        self.piece = piece


def draft(
    units: Sequence[PlacementUnit], table: Table, sampler: Sampler, judge: Judge, loose: list[PlacementUnit]
) -> Table:
    """Place the units and add them to `loose`, the units that may still be moved. Raises `Stuck`."""
    waiting = list(units)
    while waiting:
        unit = waiting.pop(0)
        offer = sampler.sample(unit, table, _DRAFTED, anywhere=not unit.optional)
        if len(offer):
            table = offer.placed(int((offer.merit + judge(offer, table)).argmax()), table)
            loose.append(unit)
        elif len(unit.members) > 1:
            twins = [(twin,) for twin in unit.twins] or [()] * len(unit.members)
            waiting[:0] = [PlacementUnit((m,), t, unit.optional) for m, t in zip(unit.members, twins, strict=True)]
        elif unit.optional:
            table = table.without(unit.ids)
        else:
            table = make_room(unit, table, sampler, loose)
    return table


def indifferent(offer: Candidates, _: Table) -> Floats:
    """Judge every candidate alike."""
    return np.zeros(len(offer))


def draft_in_bulk(units: Sequence[PlacementUnit], table: Table, sampler: Sampler, loose: list[PlacementUnit]) -> Table:
    """Place models with no aim, those that the rules treat alike from one sample. Raises `Stuck`."""
    alike: dict[object, list[PlacementUnit]] = {}
    for unit in units:
        alike.setdefault(sampler.alike(table.pieces[unit.ids[0]]) if len(unit.ids) == 1 else unit, []).append(unit)
    for waiting in alike.values():
        if len(waiting) > 1:
            first, second = (unit.ids[0] for unit in waiting[:2])
            poses = sampler.sample(waiting[0], table, _FOR_EACH_IN_BULK * len(waiting)).poses[first]
            clash = sampler.rule_set.clashes({first: poses}, {second: poses}, table)
            is_free, placed = np.ones(len(poses), bool), []
            while waiting and is_free.any():
                row, unit = int(is_free.argmax()), waiting.pop(0)
                placed.append(table.pieces[unit.ids[0]].posed(poses, row))
                loose.append(unit)
                is_free &= ~clash[row]
                is_free[row] = False
            table = table.with_pieces(placed)
        table = draft(waiting, table, sampler, indifferent, loose)
    return table


def draft_briefly(
    units: Sequence[PlacementUnit], table: Table, sampler: Sampler, judge: Judge, loose: list[PlacementUnit]
) -> Table:
    """Draft, but give up while there is still work left for placing the pieces tightly."""
    with sampler.budget.limit(sampler.budget.left / 3):
        return draft(units, table, sampler, judge, loose)
    raise Stuck(table.pieces[units[-1].ids[0]])


def make_room(unit: PlacementUnit, table: Table, sampler: Sampler, loose: list[PlacementUnit]) -> Table:
    """Free whatever blocks the unit's least blocked poses, and place all of them again."""
    from .choose import Objective, choose  # a draft that never sticks need not load the solver

    bearing = {support for piece in table.pieces.values() for support in piece.supports}
    movable = [other for other in loose if bearing.isdisjoint(other.ids)]
    wanted = sampler.sample(unit, _lifting(table, movable), 300, anywhere=True)
    if not len(wanted) or not movable:
        raise Stuck(table.pieces[unit.ids[0]])
    blocked = np.hstack([clashes(wanted, Candidates.standing(other, table), table, sampler) for other in movable])
    order = np.argsort(blocked.sum(axis=1), kind="stable")
    for count in _LEAST_BLOCKED:
        rows = order[:count]
        rows = rows[: max(1, int((np.logical_or.accumulate(blocked[rows]).sum(axis=1) <= _MOST_FREED).sum()))]
        freed = [movable[index] for index in np.flatnonzero(blocked[rows].any(axis=0))]
        rest = _lifting(table, freed)
        offers = {unit: wanted[rows] + sampler.sample(unit, rest, _OFFERED, anywhere=True)}
        for other in freed:
            fresh = sampler.sample(other, rest, _OFFERED, anywhere=not other.optional)
            offers[other] = Candidates.standing(other, table, merit=10.0) + fresh
        # Any way will do where all must stay; a search for the best one is worth it only to leave fewer out.
        if not any(other.optional for other in freed):
            offers = {key: replace(offer, merit=np.zeros(len(offer))) for key, offer in offers.items()}
        if chosen := choose(offers, rest, sampler, Objective(), work=0.1):
            loose.append(unit)
            for other, row in chosen.items():
                if row is None:
                    loose.remove(other)
                rest = rest.without(other.ids) if row is None else offers[other].placed(row, rest)
            return rest
    raise Stuck(table.pieces[unit.ids[0]])


def _lifting(table: Table, units: Sequence[PlacementUnit]) -> Table:
    return table.lifting(key for unit in units for key in unit.ids)
