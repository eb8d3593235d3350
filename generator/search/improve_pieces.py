"""CP-SAT chooses the pose of every model and loose token, a few at a time, with the draft as its hint."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from ...constraints.metrics import TableMetrics
from ...constraints.model.table import Table
from .candidates import Candidates, PlacementUnit, Sampler
from .choose import Objective, choose
from .improve_terrain import apply_choice
from .piece_scores import CROWDED, PieceScores

_MODELS_FREED, _TOKENS_FREED, _SAMPLED = 4, 5, 48
_FAIRNESS = 1.5  # the cost of each inch by which one side's walks are longer, in all


def improve_pieces(
    table: Table, units: Sequence[PlacementUnit], sampler: Sampler, scores: PieceScores, sweeps: int, fair: bool
) -> Table:
    """Place models and tokens again. Tokens come last, so that if `fair` they even out the walks to them."""
    paths = TableMetrics(table)
    for _ in range(sweeps):
        order = [units[index] for index in sampler.rng.permutation(len(units))]
        order.sort(key=lambda unit: table.pieces[unit.members[0]].side or "")
        models = [unit for unit in order if table.pieces[unit.members[0]].kind == "model"]
        tokens = [unit for unit in order if unit not in models]
        for start in range(0, len(models), _MODELS_FREED):
            table = _round(table, models[start : start + _MODELS_FREED], sampler, scores, None)
        for start in range(0, len(tokens), _TOKENS_FREED):
            table = _round(
                table, tokens[start : start + _TOKENS_FREED], sampler, scores, paths.among(table) if fair else None
            )
    return table


def _round(
    table: Table, freed: Sequence[PlacementUnit], sampler: Sampler, scores: PieceScores, play: TableMetrics | None
) -> Table:
    rest = table.lifting(key for unit in freed for key in unit.ids)
    offers = {}
    for unit in freed:
        # Some that suit the others where they stand, and some for which they would have to move.
        offer = Candidates.standing(unit, table) + sampler.sample(unit, table, _SAMPLED // 2)
        offer += sampler.sample(unit, rest, _SAMPLED // 2)
        merit = scores.judge(offer, rest)
        rows = np.argsort(-merit[1:], kind="stable")[: 30 if play else 10 : 2 if play else 1]
        rows = np.append(0, 1 + rows)
        offers[unit] = replace(offer[rows], merit=merit[rows])
    pair_penalties = [
        (first, second, near, CROWDED * weight)
        for first, second in combinations(offers, 2)
        for near, weight in zip(scores.crowding(offers[first], offers[second], rest), (0.8, 1.5), strict=True)
    ]
    objective = (
        _fair(Objective(pair_penalties=pair_penalties), offers, rest, play)
        if play
        else Objective(pair_penalties=pair_penalties)
    )
    return apply_choice(table, rest, offers, choose(offers, rest, sampler, objective, work=0.02), sampler) or table


def _fair(
    objective: Objective, offers: Mapping[PlacementUnit, Candidates], rest: Table, play: TableMetrics
) -> Objective:
    """Add each candidate's imbalance: how much farther the first side walks to it than the second."""
    if len(play.starts) != 2:
        return objective
    standing = [piece.pose.middles for piece in rest.placed() if piece.is_a("token")]
    batches = [poses.middles for offer in offers.values() for poses in offer.poses.values()]
    first, second = play.paths.walks(
        list(play.starts.values()), play.paths.standing_at(np.vstack([*batches, *standing]))
    )
    imbalances = _FAIRNESS * (np.minimum(first, 300) - np.minimum(second, 300))
    parts = iter(np.split(imbalances, np.cumsum([len(batch) for batch in batches])))
    imbalance = {unit: np.sum([next(parts) for _ in offer.poses], axis=0) for unit, offer in offers.items()}
    return replace(objective, imbalance=imbalance, standing_imbalance=float(next(parts).sum()))
