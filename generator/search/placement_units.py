"""Sorting the pieces that wait into units: pairs of terrain, and twins on a symmetric table."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import shapely

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.rules.rule_set import RuleSet
from ...geometry.shapes import Poses
from ..layout.terrain_pairs import pair_up
from ..placing.sampling import PlacementUnit, Sampler
from .symmetry import find_twins


def form_units(
    pieces: Sequence[Piece],
    table: Table,
    sampler: Sampler,
    optional: Collection[str],
    symmetric: bool,
    spans: Sequence[float] = (),
) -> tuple[list[PlacementUnit], Table]:
    """Sort pieces into units. On a symmetric table one with no twin is left out, or else tried at the centre.

    For each of the `spans`, two roofs of one height stand that far apart, ready for a walkway.
    """
    twins: dict[str, str] = {}
    if symmetric:
        twins, odd = find_twins(pieces, table, sampler)
        for piece in odd:
            table = table.without([piece.id]) if piece.id in optional else _at_centre(piece, table, sampler)
        pieces = [
            p for p in pieces if p.id in table.pieces and not table.pieces[p.id].at and p.id not in twins.values()
        ]
    units = []
    for group, span in pair_up(pieces, sampler.plan.pairing, spans, sampler.rng):
        ids = [piece.id for piece in group]
        parted = len(group) == 2 and (
            not sampler.may_touch(group[0], group[1], table)
            or len({(key in optional, key in twins) for key in ids}) > 1
            or any(len(rule.pieces.id) == 1 for piece in group for rule in sampler.rule_set.about(piece, table))
        )
        for members in [ids[:1], ids[1:]] if parted else [ids]:
            their_twins = tuple(twins[key] for key in members if key in twins)
            units.append(PlacementUnit(tuple(members), their_twins, members[0] in optional, 0.0 if parted else span))
    return units, table


def _at_centre(piece: Piece, table: Table, sampler: Sampler) -> Table:
    """Put a piece at the centre, where it is its own twin, if it may stand there."""
    if piece.kind == "model":
        return table
    turns = [0.0] if piece.form.diameter else sampler.plan.angle + np.array([0.0, 90.0])
    poses = Poses.about(piece.form, np.tile(table.board.centre, (len(turns), 1)), turns).rounded(table.tape)
    return put_down(piece, poses, table, sampler.rule_set) or table


def put_down(piece: Piece, poses: Poses, table: Table, rule_set: RuleSet) -> Table | None:
    """Put a piece in the first legal one of the poses. A token goes on top of terrain that has taken its spot."""
    for row in range(min(len(poses), 8)):
        spot = shapely.Point(poses.middles[row])
        hosts = [p for p in table.placed() if p.is_a("terrain") and not p.is_a("open") and p.shape.polygon.covers(spot)]
        if hosts and piece.is_a("token") and not piece.supports:
            piece = replace(piece, on_top_of=(max(hosts, key=lambda host: len(table.beneath(host))).id,))
        # A new room, since the one given remembers clearances from before the piece had its host.
        if len(RuleSet(rule_set.rules).legal(piece, poses[row], table.with_pieces([piece]))):
            return table.with_pieces([piece.posed(poses, row)])
    return None
