"""CP-SAT chooses the pose of every model and loose token, a few at a time, with the draft as its hint."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from ...constraints.ground.margins import is_on_rim
from ...constraints.ground.route_figures import RouteFigures, free_tokens
from ...constraints.metrics import TableMetrics
from ...constraints.model.table import Table
from ...geometry.shapes import Floats
from .candidates import Candidates, PlacementUnit, Sampler
from .choose import Objective, choose
from .even_starts import even_starts
from .improve_terrain import breaks_more
from .piece_scores import CROWDED, PieceScores

_MODELS_FREED, _TOKENS_FREED, _SAMPLED = 4, 5, 48
_EVENING_ROUNDS, _INLAND_ROUNDS = 4, 2
_SAMPLED_INLAND, _OFFERED_INLAND = 400, 30
_FAIRNESS = 3.0  # the cost of each inch by which one side's walks are longer, in all


def improve_pieces(
    table: Table, units: Sequence[PlacementUnit], sampler: Sampler, scores: PieceScores, sweeps: int
) -> Table:
    """Place models and tokens again. Tokens come last, and even out the walks to them from zones that face."""
    routes = TableMetrics(table).routes
    models = [unit for unit in units if table.pieces[unit.members[0]].kind == "model"]
    tokens = [unit for unit in units if unit not in models]
    evening = routes if tokens and routes.deployment.flanks else None

    def sweep(
        table: Table, units: list[PlacementUnit], at_once: int, routes: RouteFigures | None, inland: bool = False
    ) -> Table:
        order = [units[index] for index in sampler.rng.permutation(len(units))]
        order.sort(key=lambda unit: table.pieces[unit.members[0]].side or "")
        for start in range(0, len(order), at_once):
            table = _round(table, order[start : start + at_once], sampler, scores, routes, inland)
        return table

    for _ in range(sweeps):
        table = sweep(sweep(table, models, _MODELS_FREED, None), tokens, _TOKENS_FREED, evening)
    for _ in range(_INLAND_ROUNDS):
        if any(is_on_rim(table.pieces[unit.members[0]].pose, table)[0] for unit in tokens):
            table = sweep(table, tokens, _TOKENS_FREED, None, inland=True)
    for _ in range(_EVENING_ROUNDS if evening else 0):
        if abs(_lean(routes, table).mean()) <= 0.9 * table.game.ground.walk_difference:
            break
        table = sweep(table, tokens, _TOKENS_FREED, routes)
    return even_starts(table, models, sampler, scores, routes)


def _lean(routes: RouteFigures, table: Table, *batches: Floats) -> Floats:
    """Measure how much farther the first zone is than the second from each point, then from each free token."""
    standing = [token.pose.middles for token in free_tokens(table) if token.at]
    if not batches and not standing:
        return np.zeros(1)
    first, second = np.minimum(routes.walks_to(np.vstack([*batches, *standing])), 300)
    return first - second


def _round(
    table: Table,
    freed: Sequence[PlacementUnit],
    sampler: Sampler,
    scores: PieceScores,
    routes: RouteFigures | None,
    inland: bool,
) -> Table:
    """Place some units again. To get one `inland`, the others may have to go far, so theirs are poses from all over."""
    rest = table.lifting(key for unit in freed for key in unit.ids)
    offers = {}
    for unit in freed:
        offer = Candidates.standing(unit, table)
        if inland:
            fresh = sampler.sample(unit, rest, _SAMPLED_INLAND)
            offer += fresh[~is_on_rim(fresh.poses[unit.members[0]], rest)][:_OFFERED_INLAND]
        else:  # some that suit the others where they stand, and some for which they would have to move
            offer += sampler.sample(unit, table, _SAMPLED // 2) + sampler.sample(unit, rest, _SAMPLED // 2)
        merit = scores.judge(offer, rest)
        rows = np.argsort(-merit[1:], kind="stable")
        rows = np.append(0, 1 + (rows if inland else rows[:30:2] if routes else rows[:10]))
        offers[unit] = replace(offer[rows], merit=merit[rows])
    pair_penalties = [
        (first, second, near, CROWDED * weight)
        for first, second in combinations(offers, 2)
        for near, weight in zip(scores.crowding(offers[first], offers[second], rest), (0.8, 1.5), strict=True)
    ]
    objective = Objective(pair_penalties)
    chosen = choose(offers, rest, sampler, _fair(objective, offers, rest, routes) if routes else objective, work=0.02)
    return apply_choice(table, rest, offers, chosen, sampler) or table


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
    tangled = sampler.rule_set.tangled({key: p for offer in offers.values() for key, p in offer.poses.items()}, rest)
    for unit, row in chosen.items():
        rest = offers[unit].placed(row or 0, rest)
    return None if breaks_more(tangled, before, rest) else rest


def _fair(
    objective: Objective, offers: Mapping[PlacementUnit, Candidates], rest: Table, routes: RouteFigures
) -> Objective:
    """Add each candidate's imbalance: how much farther the first side walks to it than the second."""
    batches = [poses.middles for offer in offers.values() for poses in offer.poses.values()]
    parts = iter(np.split(_FAIRNESS * _lean(routes, rest, *batches), np.cumsum([len(batch) for batch in batches])))
    imbalance = {unit: np.sum([next(parts) for _ in offer.poses], axis=0) for unit, offer in offers.items()}
    return replace(objective, imbalance=imbalance, standing_imbalance=float(next(parts).sum()))
