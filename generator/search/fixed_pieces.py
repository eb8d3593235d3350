"""Pieces whose place is all but given: those that a rule puts on an exact spot, and those on top of another."""

from dataclasses import replace
from functools import partial

import numpy as np

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.rules.rule_set import RuleSet
from ...geometry.shapes import Floats, Poses
from ...geometry.tape import on_marks
from .candidates import Candidates, PlacementUnit, Sampler, spots_for
from .draft import Stuck, draft
from .piece_list import PieceList
from .placement_units import put_down
from .symmetry import find_twins, opposite_of


def put_on_spot(
    piece: Piece, table: Table, sampler: Sampler, piece_list: PieceList, symmetric: bool, loose: list[PlacementUnit]
) -> Table:
    """Put a piece on its exact spot for good. It does not join `loose`, though loose terrain may make way."""
    unit = PlacementUnit((piece.id,), optional=piece.id in piece_list.optional)
    if symmetric and piece.is_a("terrain"):
        step = piece_list.steps[piece.id]
        peers = [p for p in table.pieces.values() if piece_list.steps[p.id] is step and not p.at and p.id != piece.id]
        if twin := find_twins([piece, *peers], table, sampler)[0].get(piece.id):
            unit = replace(unit, twins=(twin,))
    try:
        table = draft([unit], table, sampler, partial(_tidiness, rng=sampler.rng), loose)
    except Stuck:
        # Among kept terrain, the scenario's rule outranks the wish for a lane.
        rule_set = RuleSet(table.plain_rules("error", "warning"))
        spots = spots_for(piece, table, rule_set) if piece_list.request.kept else None
        if spots is None or not (squeezed := put_down(piece, spots, table, rule_set)):
            raise
        return squeezed
    loose[:] = [other for other in loose if other != unit]
    return table


def _tidiness(offer: Candidates, table: Table, rng: np.random.Generator) -> Floats:
    """Score poses: in line with the plan, on the grid, not in a far corner, and well away from their like."""
    score = rng.random(len(offer)) + 2 * offer.merit
    for key, poses in offer.poses.items():
        for step in (table.tape.coarse, table.tape.coarse / 2):
            score += 2 * np.any(on_marks(poses.vertices, step).all(axis=2), axis=1)
        score -= 0.06 * np.linalg.norm(poses.middles - table.board.centre, axis=1)
        for other in (other for other in table.placed() if other.kind == table.pieces[key].kind):
            score += 0.5 * np.linalg.norm(poses.middles - other.pose.middles, axis=1).clip(max=6.5)
    return score


def put_on_top(token: Piece, table: Table, sampler: Sampler) -> Table:
    """Put a token at the middle of its host, or as near that as is free."""
    middle = Poses.about(token.form, table.pieces[token.supports[0]].pose.middles).rounded(table.tape)
    if not len(poses := sampler.rule_set.legal(token, middle, table)):
        if not len(offer := sampler.sample(PlacementUnit((token.id,)), table, 200)):
            raise Stuck(token)
        poses = offer.poses[token.id]
    return table.with_pieces([token.posed(poses, int(np.linalg.norm(poses.at - middle.at, axis=1).argmin()))])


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
