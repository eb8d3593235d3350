"""Improving the terrain: a few units are freed at a time, and CP-SAT chooses the poses that win the most."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from ...constraints.model.table import Table
from .candidates import Candidates, PlacementUnit, Sampler
from .choose import Objective, choose
from .terrain_scores import CLUTTER, TerrainScores, clutter

_FREED, _SAMPLED, _OFFERED = 4, 32, 9


def improve_terrain(
    table: Table, units: Sequence[PlacementUnit], sampler: Sampler, scores: TerrainScores, sweeps: int
) -> Table:
    """Place the terrain again, each unit once a sweep, and more while some ground is far from all terrain."""
    for _ in range(sweeps):
        order = [units[index] for index in sampler.rng.permutation(len(units))]
        for start in range(0, len(order), _FREED):
            table = _round(table, order[start : start + _FREED], sampler, scores)
    for _ in range(3 * sweeps if units else 0):
        if not len(bare := scores.bare_points(table)):
            break
        middles = np.array([table.pieces[unit.members[0]].pose.middles[0] for unit in units])
        distances = np.linalg.norm(middles - bare[sampler.rng.integers(len(bare))], axis=1)
        # Two neighbours that can shift towards the bare ground, and two others that may be spared where they are.
        chosen = dict.fromkeys([*np.argsort(distances, kind="stable")[:2], *sampler.rng.permutation(len(units))])
        table = _round(table, [units[index] for index in list(chosen)[:_FREED]], sampler, scores, urgent=True)
    return table


def _round(
    table: Table, freed: Sequence[PlacementUnit], sampler: Sampler, scores: TerrainScores, urgent: bool = False
) -> Table:
    """Place a few units again. If bare ground is `urgent`, more poses are tried and it outweighs looks."""
    rest = table.lifting(key for unit in freed for key in unit.ids)
    coverage, offers, wins, suits_plan = scores.open_coverage(rest, urgent), {}, {}, {}
    for unit in (replace(unit, optional=False) for unit in freed):
        offer = Candidates.standing(unit, table, sampler.merits.get(unit.members, 0.0))
        offer += sampler.sample(unit, rest, _SAMPLED * (1 + urgent))
        merit, won = offer.merit - scores.costs(offer, rest), scores.wins(offer, rest)
        # The solver gets the present pose, and those that would be best if the others stayed away.
        rows = np.append(0, 1 + np.argsort(-(merit + (won * coverage).sum(axis=1))[1:], kind="stable")[:_OFFERED])
        offers[unit], wins[unit] = replace(offer[rows], merit=merit[rows]), won[rows]
        suits_plan[unit] = offer.merit[rows]
    pair_penalties = [(a, b, clutter(offers[a], offers[b]), CLUTTER) for a, b in combinations(offers, 2)]
    chosen = choose(offers, rest, sampler, Objective(coverage, wins, pair_penalties), work=0.02)
    if not chosen or not (better := apply_choice(table, rest, offers, chosen, sampler)):
        return table
    sampler.merits |= {unit.members: float(suits_plan[unit][row]) for unit, row in chosen.items()}
    return better


def apply_choice(
    before: Table,
    rest: Table,
    offers: Mapping[PlacementUnit, Candidates],
    chosen: Mapping[PlacementUnit, int | None] | None,
    sampler: Sampler,
) -> Table | None:
    """Put the pieces in their chosen poses, unless that breaks a rule that the solver knew only in part."""
    if not chosen:
        return None
    moved = {key: poses for offer in offers.values() for key, poses in offer.poses.items()}
    tangled = [rule for rule in sampler.rule_set.rules if next(rule.needs(moved, rest), None)]
    for unit, row in chosen.items():
        rest = offers[unit].placed(row or 0, rest)
    worse = any(len(list(rule.violations(rest))) > len(list(rule.violations(before))) for rule in tangled)
    return None if worse else rest
