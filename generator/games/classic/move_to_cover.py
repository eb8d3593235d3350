"""Taking away opening shots: figures that could shoot or be shot are freed, and CP-SAT finds them shelter."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ....constraints.checking.checker import best_reading
from ....constraints.games.classic.figures import group_key
from ....constraints.games.classic.fire import rivals_of, shots_with
from ....constraints.games.classic.first_turn import FirstTurn
from ....constraints.games.classic.setup import ClassicSetup
from ....constraints.model.pieces import Piece
from ....constraints.model.table import Table
from ....constraints.rules.rule_set import RuleSet
from ...layout.street_plans import StreetPlan
from ...request.table_request import Request
from ...search.candidates import Candidates, PlacementUnit, Sampler
from ...search.choose import Objective, choose
from ...search.improve_pieces import apply_choice
from ...search.piece_scores import PieceScores
from ...solving.budget import Budget

_SHOT = 50.0  # the cost of one, which outweighs every other aim
_ROUNDS, _FREED, _SAMPLED, _OFFERED = 6, 8, 160, 16


def move_to_cover(setup: ClassicSetup, request: Request) -> ClassicSetup:
    """Move figures out of opening shots, the sides in turn. If some are left, whole groups are freed to make room."""
    table = best_reading(setup, 0.0)[0]
    if not (shots := FirstTurn(table).shots):
        return setup
    kept = {piece.id for piece in request.kept if piece.at}
    loose = [piece.id for piece in table.placed() if piece.kind == "model" and not (piece.supports or piece.id in kept)]
    rule_set, roles = RuleSet(table.plain_rules()), table.scenario.roles
    sampler = Sampler(table.lifting(loose), rule_set, StreetPlan("", ()), request.dice("shelter"), Budget())
    scores = PieceScores(table, {}, rule_set)
    for number in range(_ROUNDS * request.given.effort):
        side = roles[number % len(roles)]
        exposed = [model for shot in shots for model in (shot.shooter, shot.target) if model.side == side]
        groups = {group_key(model) for model in exposed} if number >= len(roles) else set()
        mates = [key for key in loose if group_key(table.pieces[key]) in groups]
        freed = [key for key in dict.fromkeys([*(model.id for model in exposed), *mates]) if key in loose]
        for start in range(0, len(freed), _FREED):
            table = _round(table, freed[start : start + _FREED], sampler, scores)
        if not (shots := FirstTurn(table).shots):
            break
    return replace(setup, pieces=tuple(table.pieces[piece.id] for piece in setup.pieces))


def _round(table: Table, freed: Sequence[str], sampler: Sampler, scores: PieceScores) -> Table:
    """Place some figures again. All are of one side, so each pose's shots are known whatever the others do."""
    rest, offers = table.lifting(freed), {}
    for unit in (PlacementUnit((key,)) for key in freed):
        offer = Candidates.standing(unit, table) + sampler.sample(unit, table, _SAMPLED)
        merit = scores.judge(offer, table) - _SHOT * _shots(table.pieces[unit.members[0]], offer, rest)
        rows = np.append(0, 1 + np.argsort(-merit[1:], kind="stable")[:_OFFERED])
        offers[unit] = replace(offer[rows], merit=merit[rows])
    return apply_choice(table, rest, offers, choose(offers, rest, sampler, Objective(), work=0.02), sampler) or table


def _shots(model: Piece, offer: Candidates, table: Table) -> np.ndarray:
    shots = [shots_with(model, offer.poses[model.id], rival, table, False) for rival in rivals_of(model, table)]
    return np.sum([np.zeros(len(offer)), *shots], axis=0)
