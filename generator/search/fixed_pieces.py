"""Pieces whose place is all but given: those that a rule puts on an exact spot, and those on top of another."""

from dataclasses import replace

import numpy as np

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.rules.rule_set import Candidates, RuleSet
from ...geometry.shapes import Floats
from ...geometry.tape import on_marks
from ..placing.sampling import PlacementUnit, Sampler, spots_for
from ..placing.together import Aim, Stuck, draft
from .piece_list import PieceList
from .placement_units import put_down
from .symmetry import find_twins, opposite_of


def put_on_spot(
    piece: Piece, table: Table, sampler: Sampler, piece_list: PieceList, symmetric: bool, loose: list[PlacementUnit]
) -> tuple[Table, list[PlacementUnit]]:
    """Draft a piece on its exact spot, and return its unit. It does not join `loose`, though that may make way."""
    unit = PlacementUnit((piece.id,), optional=piece.id in piece_list.optional)
    if symmetric and piece.is_a("terrain"):
        step = piece_list.steps[piece.id]
        peers = [p for p in table.pieces.values() if piece_list.steps[p.id] is step and not p.at and p.id != piece.id]
        if twin := find_twins([piece, *peers], table, sampler)[0].get(piece.id):
            unit = replace(unit, twins=(twin,))
    try:
        table = draft([unit], table, sampler, loose, tidiness(sampler.plan.angle, sampler.rng))
    except Stuck:
        # Among kept terrain, the scenario's rule outranks the wish for a lane.
        rule_set = RuleSet(table.plain_rules("error", "warning"))
        spots = spots_for(piece, table, rule_set) if piece_list.request.kept else None
        if spots is None or not (squeezed := put_down(piece, spots, table, rule_set)):
            raise
        return squeezed, []
    loose[:] = [other for other in loose if other != unit]
    return table, [unit]


def tidiness(slant: float, rng: np.random.Generator) -> Aim:
    """Aim for poses in line with the plan, on the grid, not in a far corner, and well away from their like.

    A token on top of something belongs at its middle.
    """

    def cost(offer: Candidates, table: Table) -> Floats:
        cost = rng.random(len(offer)) + 3.0 * ((offer.first.angles - slant) % 90 != 0)
        for key, poses in offer.poses.items():
            piece = table.pieces[key]
            for host in piece.supports[: piece.is_a("token")]:
                cost += 50 * np.linalg.norm(poses.middles - table.pieces[host].pose.middles, axis=1)
            for step in (table.tape.coarse, table.tape.coarse / 2):
                cost -= 2 * np.any(on_marks(poses.vertices, step).all(axis=2), axis=1)
            cost += 0.06 * np.linalg.norm(poses.middles - table.board.centre, axis=1)
            for other in (other for other in table.placed() if other.kind == piece.kind):
                cost -= 0.5 * np.linalg.norm(poses.middles - other.pose.middles, axis=1).clip(max=6.5)
        return cost

    return Aim(cost)


def settle_hosts(pieces: list[Piece], table: Table, piece_list: PieceList, symmetric: bool) -> Table:
    """Give a host to each piece whose step puts it on top of something: to tokens each their own, spread out."""
    taken = [table.pieces[host] for token in table.placed() if token.is_a("token") for host in token.supports]

    def appeal(host: Piece) -> tuple[bool, float]:
        gaps = [float(np.linalg.norm(host.pose.middles - other.pose.middles)) for other in taken]
        is_own_twin = symmetric and opposite_of(host, table) is host
        return not is_own_twin, min([*gaps, 12]) * piece_list.rng.uniform(0.6, 1)

    for piece in pieces:
        selector = piece_list.steps[piece.id].on_top_of
        hosts = [host for host in table.placed(selector) if host.id != piece.id] if selector else []
        hosts = [host for host in hosts if host not in taken] or hosts
        twin = opposite_of(taken[-1], table) if symmetric and taken else None
        chosen = [twin] if twin and twin in hosts else sorted(hosts, key=appeal)[-1:]
        taken += chosen * piece.is_a("token")
        table = table.with_pieces([replace(piece, on_top_of=tuple(host.id for host in chosen))])
    return table
