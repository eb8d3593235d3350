"""Spots for a piece of terrain that fill the gaps on a finished table, for the search and for `fix`."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.rules.coverage import LargestGap, ground_form
from ...constraints.rules.rule_set import RuleSet
from ...geometry.distances import distances_to_points
from ...geometry.regions import even_points
from ...geometry.shapes import Floats, Poses
from .budget import Budget

_MOST_CENTRES = 60
_BATCH = 400  # poses that the rules are asked about at once
_ROUNDING = 1e-6
_APART = 0.25  # from water, area terrain and floors, over which the rules would let it lie


def movable_terrain(table: Table) -> list[Piece]:
    """List the terrain that stands on the ground, and that nothing rests on or leans against."""
    terrain = [piece for piece in table.placed() if piece.is_a("terrain")]
    hosts = {host for piece in table.pieces.values() for host in piece.supports}
    ladders = [piece.shape.polygon for piece in terrain if piece.is_a("ladder")]
    alone = [piece for piece in terrain if piece.id not in hosts and not piece.supports]
    return [piece for piece in alone if not any(piece.floor_shape.polygon.dwithin(other, 0.1) for other in ladders)]


def legal_among(piece: Piece, poses: Poses, rules: RuleSet, table: Table, budget: Budget) -> Iterator[Piece]:
    """Yield the piece in each legal pose, in their order. It lies over no other terrain."""
    table = table.with_pieces([piece.lifted()])
    terrain = [other for other in table.placed() if other.is_a("terrain")]
    shunned = [o.floor_shape.polygon for o in terrain if any(p.is_a("open") or p.floors for p in (o, piece))]
    shapely.prepare(ground := shapely.union_all(shunned))
    for start in range(0, len(poses), _BATCH):
        budget.spend(1e-3 + 5e-5 * len(table.pieces))
        legal = rules.legal(piece.lifted(), poses[np.arange(start, min(start + _BATCH, len(poses)))], table)
        if len(legal) and shunned:
            cores = Poses(ground_form(piece), legal.at, legal.angles).cores
            legal = legal[~shapely.dwithin(ground, cores, piece.form.radius + _APART)]
        yield from (piece.posed(legal, index) for index in range(len(legal)))


def poses_filling(piece: Piece, rule: LargestGap, angles: Sequence[float], table: Table, budget: Budget) -> Poses:
    """List the poses in which a piece closes more of the gaps than it now does, those that close most first.

    Of those that are equally good, the nearest to where it stands come first, or else to the middle of a gap.
    """
    centres, reach = rule.too_wide(table.without([piece.id])), table.inches(rule.largest_gap) / 2
    budget.spend(0.01 + 2e-4 * len(table.pieces))
    outline = shapely.get_coordinates(centres)
    points = np.vstack([outline[:: len(outline) // (2 * _MOST_CENTRES) + 1], even_points(centres, _MOST_CENTRES)])
    poses = RuleSet([]).grid(piece, table, table.tape.coarse, angles)
    near = centres.buffer(reach + piece.form.reach, quad_segs=2)
    if not len(poses := poses[shapely.intersects_xy(near, *poses.at.T)]):
        return poses
    closed = _count_closed(piece, poses, points, reach)
    now = _count_closed(piece, piece.pose, points, reach)[0] if piece.at else 0
    home = piece.pose.middles[0] if piece.at else rule.gap(table)[0]
    order = np.lexsort((np.linalg.norm(poses.middles - home, axis=1), -closed))
    return poses[order[closed[order] > now]]


def _count_closed(piece: Piece, poses: Poses, centres: Floats, reach: float) -> Floats:
    """Count, for each pose, the circles about these centres that it cuts."""
    if piece.form.diameter:
        distances = np.linalg.norm(poses.at[:, None] - centres, axis=2) - piece.form.radius
    else:
        distances = distances_to_points(Poses(ground_form(piece), poses.at, poses.angles), centres)
    return (distances <= reach + _ROUNDING).sum(axis=1)
