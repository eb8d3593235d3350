"""Giving three or more teams an even start. Two are evened by where the tokens go, which cannot suit a third too."""

from collections.abc import Sequence

import numpy as np

from ...constraints.ground.route_figures import RouteFigures
from ...constraints.model.table import Table
from ...geometry.shapes import Floats
from .candidates import Candidates, PlacementUnit, Sampler
from .improve_terrain import breaks_more
from .piece_scores import PieceScores

_SAMPLED = 60
_OFF_THE_LINE = 10.0  # the cost of each inch between a team's mean walk and the one that is wanted
_NO_WAY = 300.0  # inches


def even_starts(
    table: Table, models: Sequence[PlacementUnit], sampler: Sampler, scores: PieceScores, routes: RouteFigures
) -> Table:
    """Hold back the teams that are nearer to the tokens on the ground, to the mean walk of the farthest."""
    teams: dict[str | None, list[PlacementUnit]] = {}
    for unit in (unit for unit in models if len(unit.ids) == 1):
        teams.setdefault(table.pieces[unit.ids[0]].side, []).append(unit)
    tokens = [piece.pose.middles for piece in table.placed() if piece.is_a("token") and not piece.supports]
    if len(teams) < 3 or not tokens:
        return table
    goals = list(routes.paths.standing_at(np.vstack(tokens))[:, None])

    def walks_from(points: Floats) -> Floats:
        return np.minimum(routes.paths.walks(goals, routes.paths.standing_at(points)).T, _NO_WAY)

    walks = {unit: walks_from(table.pieces[unit.ids[0]].pose.at)[0] for team in teams.values() for unit in team}
    nearest = {side: np.min([walks[unit] for unit in team], axis=0) for side, team in teams.items()}
    longest = max(float(own.mean()) for own in nearest.values())
    for side, team in teams.items():
        if (lead := longest - nearest[side].mean()) <= table.game.ground.walk_difference:
            continue
        for unit in team:
            rest = table.lifting(unit.ids)
            offer = Candidates.standing(unit, table) + sampler.sample(unit, rest, _SAMPLED)
            offered = walks_from(offer.poses[unit.ids[0]].at)
            # Those that are still to move are taken to go back by the whole lead.
            others = [np.maximum(walks[other], nearest[side] + lead) for other in team[team.index(unit) + 1 :]]
            others += [walks[other] for other in team[: team.index(unit)]]
            means = np.minimum(offered, np.min(others, axis=0) if others else _NO_WAY).mean(axis=1)
            row = int(np.argmax(scores.judge(offer, rest) - _OFF_THE_LINE * np.abs(means - longest)))
            moved = offer.placed(row, rest)
            if not breaks_more(sampler.rule_set.tangled(offer.poses, rest), table, moved):
                table, walks[unit] = moved, offered[row]
    return table
