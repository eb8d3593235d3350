"""Improving the terrain: a few parties are freed at a time, and CP-SAT chooses the poses that win the most."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from ...constraints.model.table import Table
from .candidates import Candidates, Party, Sampler
from .choose import Aim, choose
from .terrain_scores import CLUTTER, TerrainAims, clutter

_FREED, _SAMPLED, _OFFERED = 4, 32, 9


def improve(table: Table, parties: Sequence[Party], sampler: Sampler, aims: TerrainAims, sweeps: int) -> Table:
    """Each sweep frees every party once. Further rounds follow while some ground is far from all terrain."""
    for _ in range(sweeps):
        order = [parties[index] for index in sampler.rng.permutation(len(parties))]
        for start in range(0, len(order), _FREED):
            table = _round(table, order[start : start + _FREED], sampler, aims)
    for _ in range(3 * sweeps if parties else 0):
        if not len(bare := aims.bare_points(table)):
            break
        middles = np.array([table.pieces[party.members[0]].pose.middles[0] for party in parties])
        distances = np.linalg.norm(middles - bare[sampler.rng.integers(len(bare))], axis=1)
        # Two neighbours that can shift towards the bare ground, and two others that may be spared where they are.
        chosen = dict.fromkeys([*np.argsort(distances, kind="stable")[:2], *sampler.rng.permutation(len(parties))])
        table = _round(table, [parties[index] for index in list(chosen)[:_FREED]], sampler, aims, urgent=True)
    return table


def _round(table: Table, freed: Sequence[Party], sampler: Sampler, aims: TerrainAims, urgent: bool = False) -> Table:
    """Where bare ground is `urgent`, more poses are tried and it outweighs the looks of the table."""
    rest = table.lifting(key for party in freed for key in party.ids)
    prizes, offers, wins, suits_plan = aims.open_prizes(rest, urgent), {}, {}, {}
    for party in (replace(party, optional=False) for party in freed):
        offer = Candidates.standing(party, table, sampler.merits.get(party.members, 0.0))
        offer += sampler.sample(party, rest, _SAMPLED * (1 + urgent))
        merit, won = offer.merit - aims.costs(offer, rest), aims.wins(offer, rest)
        # The solver gets the present pose, and those that would be best if the others stayed away.
        rows = np.append(0, 1 + np.argsort(-(merit + (won * prizes).sum(axis=1))[1:], kind="stable")[:_OFFERED])
        offers[party], wins[party] = replace(offer[rows], merit=merit[rows]), won[rows]
        suits_plan[party] = offer.merit[rows]
    frictions = [(a, b, clutter(offers[a], offers[b]), CLUTTER) for a, b in combinations(offers, 2)]
    chosen = choose(offers, rest, sampler, Aim(prizes, wins, frictions), work=0.02)
    if not chosen or not (better := settled(table, rest, offers, chosen, sampler)):
        return table
    sampler.merits |= {party.members: float(suits_plan[party][row]) for party, row in chosen.items()}
    return better


def settled(
    before: Table,
    rest: Table,
    offers: Mapping[Party, Candidates],
    chosen: Mapping[Party, int | None] | None,
    sampler: Sampler,
) -> Table | None:
    """The table with the chosen poses, unless it breaks a rule that the solver knew only in part."""
    if not chosen:
        return None
    moved = {key: poses for offer in offers.values() for key, poses in offer.poses.items()}
    tangled = [rule for rule in sampler.room.rules if next(rule.needs(moved, rest), None)]
    for party, row in chosen.items():
        rest = offers[party].placed(row or 0, rest)
    worse = any(len(list(rule.violations(rest))) > len(list(rule.violations(before))) for rule in tangled)
    return None if worse else rest
