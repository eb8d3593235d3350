"""The poses in which a walkway could span two roofs, and a ladder stand against a wall."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product

import numpy as np

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...geometry.shapes import Poses, turned
from ...geometry.tape import TapeMeasure
from .terrain_pairs import joint

_BEARING = 0.75  # how far each end of a walkway lies on its roof, at the least


def span_for(walkway: Piece, lane: float) -> float:
    """Return the gap to leave between two roofs for a walkway, in half inches; zero if it is too short for a lane."""
    gap = np.floor(2 * min(walkway.form.extent.max() - 2 * _BEARING, max(3.0, walkway.form.extent.max() - 5))) / 2
    return float(gap) if gap >= lane else 0.0


def spans(walkway: Piece, roofs: list[Piece], table: Table) -> Iterator[Piece]:
    """Lay the walkway across each gap that it can span, square to two roofs of one height."""
    (width, length), step = sorted(walkway.form.extent.tolist()), table.tape.coarse
    for (first, second), axis in product(combinations(roofs, 2), (0, 1)):
        if abs(table.top(first) - table.top(second)) > 0.01 or (first.angle - second.angle) % 90:
            continue
        slant = first.angle % 90
        corners = np.array([turned(roof.pose.vertices[0], -slant) for roof in (first, second)])
        low, high = corners.min(axis=1).max(axis=0), corners.max(axis=1).min(axis=0)
        gap, shared = low[axis] - high[axis], high[1 - axis] - low[1 - axis]
        if not (1 <= gap <= length - 2 * _BEARING and shared >= width - 1e-6):
            continue
        turn = slant + 90.0 * (int(walkway.form.extent.argmax()) != axis)
        spare = shared - width
        for offset in dict.fromkeys([spare / 2 // step * step, 0.0, spare // step * step]):
            middle = np.empty(2)
            middle[axis] = high[axis] - (length - gap) / 2 // step * step + length / 2
            middle[1 - axis] = low[1 - axis] + offset + width / 2
            laid = replace(walkway, on_top_of=(first.id, second.id))
            yield laid.posed(Poses.about(walkway.form, turned(middle, slant), turn).rounded(table.tape))


def ladder_poses(ladder: Piece, host: Piece, tape: TapeMeasure) -> Iterator[Piece]:
    """Stand the ladder against each side of a box or each leg of a corner, but not at a container's doors."""
    (depth, width), step = sorted(ladder.form.extent.tolist()), tape.coarse
    hair = joint([ladder.form, host.form], host.angle)
    low, extent = host.form.middle - host.form.extent / 2, host.form.extent
    for axis, far in product((1, 0), (False, True)):
        if far and (host.form.wall or (axis == 0 and host.is_a("doors"))):
            continue
        middle = np.empty(2)
        middle[axis] = low[axis] + (extent[axis] + depth / 2 + hair if far else -depth / 2 - hair)
        middle[1 - axis] = low[1 - axis] + (extent[1 - axis] - width) / 2 // step * step + width / 2
        turn = host.angle + 90.0 * (int(ladder.form.extent.argmin()) != axis)
        yield ladder.posed(Poses.about(ladder.form, host.pose.placing(middle[None])[0], turn).rounded(tape))
