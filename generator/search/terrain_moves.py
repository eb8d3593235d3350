"""The moves open to a unit of terrain: a nudge, a jump, up against a neighbour or an edge, or to the centre."""

import numpy as np
from numpy.typing import NDArray

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.rules.rule_set import Candidates
from ...geometry.distances import box_gaps, boxes_of, gaps_between
from ...geometry.shapes import Floats, Footprints, Mask, Poses
from ...geometry.tape import on_marks
from ..layout.street_poses import clear_of_rim, plan_merit
from ..layout.terrain_classes import TerrainClass, class_of
from ..placing.sampling import PlacementUnit, Sampler, row_gaps, with_twins

_NUDGES, _JUMPS, _JOINS, _CENTRED = 36, 90, 70, 10
_TO_AN_EDGE = 20  # of the jumps
_MOST_OFFERED = 36
_HAIR, _TOUCHING = 0.002, 0.005  # what rounding needs between pieces of odd sizes, and what still counts as contact
_IN_ROW = 6.0  # a yard looks like one only if its containers keep to their rows
_JOINED, _LIKE_JOINED = 0.5, 0.5  # the merit of touching a neighbour, and more for one of the same class


def moves_for(unit: PlacementUnit, table: Table, rest: Table, sampler: Sampler) -> tuple[Candidates, list[list[str]]]:
    """Offer legal poses, the present one first, and for each the ids of the other pieces that it touches."""
    pieces = [table.pieces[key] for key in unit.members]
    terrain = [other for other in rest.placed() if class_of(other) and not other.supports]
    members = _proposed(unit, pieces, terrain, rest, sampler)
    tidy = np.all([clear_of_rim(poses, table.board, table.measures["lane"]) for poses in members], axis=0)
    tidy[0] = True
    offer = Candidates(dict(zip(unit.members, members, strict=True)), np.zeros(len(tidy)))
    offer = with_twins(unit, offer[tidy], table)
    spaced, touches = _spacing(unit, offer, terrain, rest, sampler)
    spaced[0] = True
    rows = np.append(0, 1 + sampler.rng.permutation(np.flatnonzero(spaced[1:]))[:_MOST_OFFERED])
    offer, touches = offer[rows], touches[rows]
    legal = np.all(
        [sampler.rule_set.allows(rest.pieces[key], poses, rest) for key, poses in offer.poses.items()], axis=0
    )
    legal[0] = True
    offer, touches = offer[legal], touches[legal]
    merit = plan_merit([offer.poses[key] for key in unit.members], sampler.plan)
    own_class = class_of(pieces[0])
    if sampler.plan.doors is not None and own_class is TerrainClass.CONTAINER:
        merit *= _IN_ROW
    if sampler.plan.streets:
        merit += touches @ np.array([_JOINED + _LIKE_JOINED * (class_of(o) is own_class) for o in terrain])
    touched: list[list[str]] = [[] for _ in range(len(offer))]
    for row, column in np.argwhere(touches).tolist():
        touched[row].append(terrain[column].id)
    return Candidates(offer.poses, -merit), touched


def _proposed(
    unit: PlacementUnit, pieces: list[Piece], terrain: list[Piece], rest: Table, sampler: Sampler
) -> list[Poses]:
    """List poses for each member, row for row. All are the present pose or one of the plan's, moved along."""
    rng, step, pool = sampler.rng, rest.tape.coarse, sampler.on_plan(unit, rest)
    standing = [piece.pose[np.zeros(1 + _NUDGES, int)] for piece in pieces]
    nudges = np.rint(rng.normal(size=(1 + _NUDGES, 2)) * rng.choice((0.6, 1.6), (1 + _NUDGES, 1)) / step) * step
    nudges[0] = 0
    nudged = [poses.shifted(nudges) for poses in standing]
    if not len(pool.cost):
        return [poses.rounded(rest.tape) for poses in nudged]
    rows = rng.integers(len(pool.cost), size=_JUMPS + _JOINS + _CENTRED)
    jumped = [poses[rows] for poses in pool.poses]
    shifts, boxes = np.zeros((len(rows), 2)), boxes_of(jumped[0])
    if terrain and not sampler.plan.angle:
        neighbours = np.vstack([boxes_of(other.pose) for other in terrain])[rng.integers(len(terrain), size=_JOINS)]
        shifts[_JUMPS:-_CENTRED] = _up_against(boxes[_JUMPS:-_CENTRED], neighbours, step, rng)
    if not sampler.plan.angle:  # flush with an edge, it closes the lane along it
        axis, far = rng.integers(2, size=(2, _TO_AN_EDGE))
        edges = far * np.array([rest.board.width, rest.board.height])[axis]
        shifts[np.arange(_TO_AN_EDGE), axis] = edges - boxes[np.arange(_TO_AN_EDGE), axis + 2 * far]
    if unit.twins:  # with the centre on one side, it meets its twin there
        shifts[-_CENTRED:] = _up_against(boxes[-_CENTRED:], np.tile(rest.board.centre, (_CENTRED, 2)), step, rng)
    else:
        middles = (boxes[-_CENTRED:, :2] + boxes[-_CENTRED:, 2:]) / 2
        shifts[-_CENTRED:] = np.rint((rest.board.centre - middles + rng.normal(size=middles.shape)) / step) * step
    return [
        Poses.joined([near, far.shifted(shifts)]).rounded(rest.tape) for near, far in zip(nudged, jumped, strict=True)
    ]


def _up_against(boxes: Floats, neighbours: Floats, step: float, rng: np.random.Generator) -> Floats:
    """Return shifts that put each box against a side of its neighbour: flush with an end, or anywhere along it."""
    rows = np.arange(len(boxes))
    axis, high, how = rng.integers(2, size=len(rows)), rng.integers(2, size=len(rows)), rng.integers(4, size=len(rows))
    shifts, other = np.empty((len(rows), 2)), 1 - axis
    shift = neighbours[rows, axis + 2 * high] - boxes[rows, axis + 2 * (1 - high)]
    shifts[rows, axis] = shift + np.where(on_marks(shift, 0.25), 0, _HAIR * (2 * high - 1))
    least, most = neighbours[rows, other] - boxes[rows, other + 2], neighbours[rows, other + 2] - boxes[rows, other]
    flush = neighbours[rows, other + 2 * (how % 2)] - boxes[rows, other + 2 * (how % 2)]
    shifts[rows, other] = np.rint(np.where(how < 2, flush, rng.uniform(least, most)) / step) * step
    return shifts


def _spacing(
    unit: PlacementUnit, offer: Candidates, terrain: list[Piece], rest: Table, sampler: Sampler
) -> tuple[Mask, Mask]:
    """Find the rows that keep their distances, and which of the terrain the members touch: (rows, terrain).

    Distances are between the boxes round the pieces, which is quick and errs on the safe side. A unit touches at
    most one other piece, and from outside its box, so no ground is ever walled in.
    """
    lane, column = rest.measures["lane"], {other.id: n for n, other in enumerate(terrain)}
    placed, angle = rest.placed(), sampler.plan.angle
    box_of = {other.id: boxes_of(other.pose, angle)[0] for other in placed}
    boxes = np.array([box_of[other.id] for other in terrain]).reshape(-1, 4)
    spaced, touches = np.ones(len(offer), bool), np.zeros((len(offer), len(terrain)), bool)
    for key, poses in offer.poses.items():
        others, limits = sampler.rule_set.neighbours(piece := rest.pieces[key], placed, rest)
        gaps = box_gaps(boxes_of(poses, angle), np.array([box_of[other.id] for other in others]).reshape(-1, 4))
        too_near = gaps < np.array(limits) - 1e-9
        contact = too_near & (gaps >= -1e-9) & (gaps <= _TOUCHING)
        spaced &= (too_near == contact).all(axis=1) & (contact.sum(axis=1) <= 1)
        rows, met = np.nonzero(contact & spaced[:, None])
        if len(rows):
            columns = np.full(len(others), -1)
            for n in set(met.tolist()):
                if others[n].id in column and sampler.may_touch(piece, others[n], rest):
                    columns[n] = column[others[n].id]
            apart = gaps_between(poses[rows].footprints, Footprints.of([o.pose for o in others]), 2 * _TOUCHING)
            spaced[rows] = is_touching = (columns[met] >= 0) & (apart[np.arange(len(rows)), met] <= _TOUCHING)
            touches[rows[is_touching], columns[met[is_touching]]] |= key in unit.members
    first = boxes_of(offer.poses[unit.members[0]])
    size = np.array([rest.board.width, rest.board.height])
    on_rim = np.any([_is_on_rim(boxes_of(poses), size, lane) for poses in offer.poses.values()], axis=0)
    joined = touches.sum(axis=1)
    spaced &= (joined == 0) | ((joined == 1) & ~on_rim)
    if len(rows := np.flatnonzero(spaced & (joined == 1))):
        spaced[rows] = _short_enough(first[rows], boxes, touches[rows].argmax(axis=1), rest)
    return spaced & _apart_from_twins(unit, offer, (joined == 0) & ~on_rim, rest, sampler), touches


def _is_on_rim(boxes: Floats, size: Floats, lane: float) -> Mask:
    west, south, east, north = boxes.T
    return np.minimum(np.minimum(west, south), np.minimum(size[0] - east, size[1] - north)) < lane - 1e-6


def _short_enough(own: Floats, boxes: Floats, touched: NDArray[np.intp], table: Table) -> Mask:
    """Find the rows whose screen, of the piece touched and those that touch it, is within the game's longest."""
    screens = box_gaps(boxes[touched], boxes) <= _TOUCHING
    low = np.where(screens, boxes.T[:2, None], np.inf).min(axis=2).T
    high = np.where(screens, boxes.T[2:, None], -np.inf).max(axis=2).T
    length = (np.maximum(high, own[:, 2:]) - np.minimum(low, own[:, :2])).max(axis=1)
    return length <= table.game.ground.longest_screen * min(table.board.width, table.board.height) + 0.5


def _apart_from_twins(unit: PlacementUnit, offer: Candidates, may_meet: Mask, rest: Table, sampler: Sampler) -> Mask:
    """Find the rows in which the members keep a lane from the twins, or a lone piece meets its own."""
    spaced = np.ones(len(offer), bool)
    for member, twin in ((member, twin) for member in unit.members for twin in unit.twins):
        first, second = rest.pieces[member], rest.pieces[twin]
        mine, theirs = boxes_of(offer.poses[member]), boxes_of(offer.poses[twin])
        apart = np.maximum(mine[:, :2] - theirs[:, 2:], theirs[:, :2] - mine[:, 2:]).max(axis=1)
        keeps = apart >= max(sampler.rule_set.clearance(first, second, rest) or 0.0, rest.measures["lane"])
        if len(unit.members) == 1 and sampler.may_touch(first, second, rest):
            rows = np.flatnonzero(may_meet & (apart >= -1e-9) & (apart <= _TOUCHING))
            keeps[rows] = row_gaps(offer.poses[member][rows], offer.poses[twin][rows]) <= _TOUCHING
        spaced &= keeps
    return spaced
