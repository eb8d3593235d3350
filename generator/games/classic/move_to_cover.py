"""Taking away opening shots: figures that could shoot or be shot are freed, and CP-SAT finds them shelter."""

from dataclasses import replace

import numpy as np

from ....constraints.checking.checker import best_reading
from ....constraints.games.classic.checker import ClassicSetup, FirstTurn
from ....constraints.games.classic.figures import group_key, rivals_of, shots_with
from ....constraints.model.table import Table
from ....constraints.rules.rule_set import Candidates, RuleSet
from ...placing.budget import Budget
from ...placing.sampling import PlacementUnit, Sampler
from ...placing.scores import PieceScores
from ...placing.together import solve_together
from ...request.table_request import Request

_SHOT = 50.0  # the cost of one, which outweighs every other aim
_ROUNDS, _OFFERED = 6, 60


def move_to_cover(setup: ClassicSetup, request: Request) -> ClassicSetup:
    """Move figures out of opening shots, the sides in turn. If some are left, whole groups are freed to make room."""
    table = best_reading(setup, 0.0)[0]
    if not (shots := FirstTurn(table).shots):
        return setup
    kept = {piece.id for piece in request.kept if piece.at}
    loose = [piece.id for piece in table.placed() if piece.kind == "model" and not (piece.supports or piece.id in kept)]
    rule_set, roles = RuleSet(table.plain_rules()), table.scenario.roles
    sampler = Sampler(table.lifting(loose), rule_set, request.dice("shelter"), Budget())
    scores = PieceScores(table, sampler)
    # Those that are freed are of one side, so each pose's shots are known whatever the others do.
    aim = replace(scores.aim, cost=lambda o, rest: scores.cost(o, rest) + _SHOT * _shots(o, rest), offered=_OFFERED)
    for number in range(_ROUNDS * request.given.effort):
        side = roles[number % len(roles)]
        exposed = [model for shot in shots for model in (shot.shooter, shot.target) if model.side == side]
        groups = {group_key(model) for model in exposed} if number >= len(roles) else set()
        mates = [key for key in loose if group_key(table.pieces[key]) in groups]
        freed = [key for key in dict.fromkeys([*(model.id for model in exposed), *mates]) if key in loose]
        table = solve_together([PlacementUnit((key,)) for key in freed], table, sampler, aim)
        if not (shots := FirstTurn(table).shots):
            break
    return replace(setup, pieces=tuple(table.pieces[piece.id] for piece in setup.pieces))


def _shots(offer: Candidates, table: Table) -> np.ndarray:
    model = table.pieces[next(iter(offer.poses))]
    shots = [shots_with(model, offer.first, rival, table, False) for rival in rivals_of(model, table)]
    return np.sum([np.zeros(len(offer)), *shots], axis=0)
