"""CP-SAT chooses the pose of every model and loose token, a few at a time, with the draft as its hint."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from ...constraints.metrics import Play
from ...constraints.model.table import Table
from .candidates import Candidates, Party, Sampler
from .choose import Aim, choose
from .improve_terrain import settled
from .piece_scores import CROWDED, PieceAims

_MODELS_FREED, _TOKENS_FREED, _SAMPLED = 4, 5, 48
_FAIRNESS = 1.5  # the cost of each inch by which one side's walks are longer, in all


def place(table: Table, parties: Sequence[Party], sampler: Sampler, aims: PieceAims, sweeps: int, fair: bool) -> Table:
    """Tokens come last in each sweep, so that if `fair` they even out the walks from where the models really stand."""
    paths = Play(table)
    for _ in range(sweeps):
        order = [parties[index] for index in sampler.rng.permutation(len(parties))]
        order.sort(key=lambda party: table.pieces[party.members[0]].side or "")
        models = [party for party in order if table.pieces[party.members[0]].kind == "model"]
        tokens = [party for party in order if party not in models]
        for start in range(0, len(models), _MODELS_FREED):
            table = _round(table, models[start : start + _MODELS_FREED], sampler, aims, None)
        for start in range(0, len(tokens), _TOKENS_FREED):
            table = _round(
                table, tokens[start : start + _TOKENS_FREED], sampler, aims, paths.among(table) if fair else None
            )
    return table


def _round(table: Table, freed: Sequence[Party], sampler: Sampler, aims: PieceAims, play: Play | None) -> Table:
    rest = table.lifting(key for party in freed for key in party.ids)
    offers = {}
    for party in freed:
        # Some that suit the others where they stand, and some for which they would have to move.
        offer = Candidates.standing(party, table) + sampler.sample(party, table, _SAMPLED // 2)
        offer += sampler.sample(party, rest, _SAMPLED // 2)
        merit = aims.judge(offer, rest)
        rows = np.argsort(-merit[1:], kind="stable")[: 30 if play else 10 : 2 if play else 1]
        rows = np.append(0, 1 + rows)
        offers[party] = replace(offer[rows], merit=merit[rows])
    frictions = [
        (first, second, near, CROWDED * weight)
        for first, second in combinations(offers, 2)
        for near, weight in zip(aims.crowding(offers[first], offers[second], rest), (0.8, 1.5), strict=True)
    ]
    aim = _fair(Aim(frictions=frictions), offers, rest, play) if play else Aim(frictions=frictions)
    return settled(table, rest, offers, choose(offers, rest, sampler, aim, work=0.02), sampler) or table


def _fair(aim: Aim, offers: Mapping[Party, Candidates], rest: Table, play: Play) -> Aim:
    """With each candidate's lean: how much farther the first side walks to it than the second."""
    if len(play.starts) != 2:
        return aim
    standing = [piece.pose.middles for piece in rest.placed() if piece.is_a("token")]
    batches = [poses.middles for offer in offers.values() for poses in offer.poses.values()]
    first, second = play.paths.walks(
        list(play.starts.values()), play.paths.standing_at(np.vstack([*batches, *standing]))
    )
    leans = _FAIRNESS * (np.minimum(first, 300) - np.minimum(second, 300))
    parts = iter(np.split(leans, np.cumsum([len(batch) for batch in batches])))
    lean = {party: np.sum([next(parts) for _ in offer.poses], axis=0) for party, offer in offers.items()}
    return replace(aim, lean=lean, standing_lean=float(next(parts).sum()))
