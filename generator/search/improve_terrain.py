"""Improving the terrain by annealing: each unit in turn takes the best of many legal moves, with ever less luck."""

from collections.abc import Sequence

import numpy as np

from ...constraints.model.table import Table
from ...constraints.rules.rule_set import breaks_more
from ..placing.sampling import PlacementUnit, Sampler
from .ground_scores import GroundScores
from .terrain_moves import moves_for

_MOVES, _LEAST_SWEEPS, _MOST_SWEEPS = 90, 3, 12
_HOT, _COLD = 3.0, 0.05  # the luck that is added to a score, in the first sweep and in the last


def improve_terrain(
    table: Table, units: Sequence[PlacementUnit], sampler: Sampler, scores: GroundScores, effort: int
) -> Table:
    """Move the units that stand on the ground, where no rule gives them an exact spot."""
    firsts = {unit: table.pieces[unit.members[0]] for unit in units}
    free = [u for u, first in firsts.items() if not first.supports and sampler.rule_set.spots(first, table) is None]
    # What hides nobody needs few moves, and these only once the rest has settled.
    screens = [unit for unit in free if firsts[unit].is_a("solid") or firsts[unit].is_a("area")]
    sweeps = effort * int(np.clip(round(_MOVES / max(len(screens), 1)), _LEAST_SWEEPS, _MOST_SWEEPS))
    for sweep, luck in enumerate(np.geomspace(_HOT, _COLD, sweeps)):
        if sweeps - sweep <= 3:
            scores.calibrate(table)
        moving = free if sweep in (sweeps // 2, sweeps - 1) else screens
        for index in sampler.rng.permutation(len(moving)):
            table = _moved(moving[index], table, sampler, scores, float(luck))
    return table


def _moved(unit: PlacementUnit, table: Table, sampler: Sampler, scores: GroundScores, luck: float) -> Table:
    rest = table.lifting(unit.ids)
    offer, touched = moves_for(unit, table, rest, sampler)
    if len(offer) == 1:
        return table
    lucky = offer.costing(-luck * sampler.rng.gumbel(size=len(offer)))
    totals = lucky.cost + scores.cost(lucky, rest)
    for row in np.argsort(totals, kind="stable")[:3].tolist():
        if row == 0:
            break
        moved = offer.placed(row, rest)
        in_contact = [moved.pieces[key] for key in (*touched[row], *(unit.ids if unit.twins else ()))]
        is_allowed = all(sampler.rule_set.allows(piece, piece.pose, moved)[0] for piece in in_contact)
        if is_allowed and not breaks_more(sampler.rule_set.coupling_rules(offer.poses, rest), table, moved):
            return moved
    return table
