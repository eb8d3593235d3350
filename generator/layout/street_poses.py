"""The poses that a plan offers to a piece or a pair, and how well each suits the plan."""

from collections.abc import Sequence

import numpy as np

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...geometry.distances import boxes_of
from ...geometry.shapes import Floats, Mask, Poses, turned
from ...geometry.tape import to_marks
from ...geometry.zones import Board
from .street_plans import StreetPlan
from .terrain_classes import TerrainClass, class_of, is_slim
from .terrain_pairs import Arrangement, arrangements

# How well a pose suits the plan: for each side that fronts a street, for a wall that bars one, and for a block in one.
_FRONTAGE, _BARS_STREET, _OFF_PLAN, _IN_STREET = 1.0, 1.0, -0.5, -1.5
_CLOSE = 0.3  # a kerb may lie between two tape marks


def to_tape_marks(poses: Poses, step: float) -> Floats:
    """Return the shift that puts the first corner of each pose on marks this far apart."""
    corner = poses.placing(poses.form.points[:1])[:, 0]
    return to_marks(corner, step) - corner


def street_poses(
    pieces: Sequence[Piece], plan: StreetPlan, table: Table, span: float = 0.0
) -> tuple[list[Poses], Floats]:
    """List the poses that a plan offers each member, row for row, and the merit of each row."""
    ways = arrangements(pieces, table.measures["lane"], plan.angle, span)
    in_row = plan.doors is not None and class_of(pieces[0]) is TerrainClass.CONTAINER
    plain = len(pieces) == 1 and not (pieces[0].form.wall or pieces[0].form.outline or pieces[0].is_a("doors"))
    turns = (0.0, 90.0) if plain or not ways[0].rigid else (0.0, 90.0, 180.0, 270.0)
    turns = (plan.doors, plan.doors + 180) if plan.doors is not None and in_row else turns
    turns = (0.0,) if pieces[0].form.diameter else turns
    found = [_lots_for(pieces, way, turn, plan, table) for way in ways[: 1 if in_row else None] for turn in turns]
    members = [Poses.joined([poses[index] for poses in found]) for index in range(len(pieces))]
    merit = plan_merit(members, plan)
    rows = merit > _IN_STREET if pieces[0].supports else slice(None)  # a deck's streets are its gangways
    return [poses[rows] for poses in members], merit[rows]


def deck_plan(host: Piece, piece: Piece) -> StreetPlan:
    """Make one row down the middle of what the piece stands on."""
    (x, y), half = host.pose.middles[0], piece.form.extent[0] / 2
    gangways = ((-500.0, half, 500.0, 500.0), (-500.0, -500.0, 500.0, -half))
    # The bow narrows, though its footprint here does not.
    bow = [((host.form.extent[0] - host.form.extent[1]) / 2, -500.0, 500.0, 500.0)] if host.is_a("floats") else []
    return StreetPlan(
        "deck", (*gangways, *bow), host.angle + 90 * (host.form.extent[0] < host.form.extent[1]), (x, y), doors=90.0
    )


def _lots_for(
    pieces: Sequence[Piece], arrangement: Arrangement, turn: float, plan: StreetPlan, table: Table
) -> list[Poses]:
    local = [
        Poses(piece.form, turned(at, turn), angle + turn)
        for piece, (at, angle) in zip(pieces, arrangement.members, strict=True)
    ]
    low = np.min([pose.bounds[0, :2] - pose.form.radius for pose in local], axis=0)
    size = np.max([pose.bounds[0, 2:] + pose.form.radius for pose in local], axis=0) - low
    corners = _corners(size, all(is_slim(piece.form) for piece in pieces), plan, table.board).T
    members = [Poses(pose.form, plan.on_table(corners - low + pose.at), pose.angles[0] + plan.angle) for pose in local]
    step = table.tape.coarse / (2 if plan.angle % 90 else 1)
    shifts = [to_tape_marks(members[0] if arrangement.rigid else poses, step) for poses in members]
    members = [poses.shifted(shift).rounded(table.tape) for poses, shift in zip(members, shifts, strict=True)]
    tidy = np.all([clear_of_rim(poses, table.board, table.measures["lane"]) for poses in members], axis=0)
    return [poses[tidy] for poses in members]


def _corners(size: Floats, slim: bool, plan: StreetPlan, board: Board) -> Floats:
    """List corners in the plan's frame, on a grid or against a kerb: (axes, poses)."""
    table = turned(
        np.array([(0, 0), (board.width, 0), (0, board.height), (board.width, board.height)]) - plan.origin, -plan.angle
    )
    streets, step = np.array(plan.streets).reshape(-1, 4), max(1.0, round(board.area**0.5 / 18) / 2)
    grids, kerbs = [], []
    for axis in (0, 1):
        least, most = table[:, axis].min(), table[:, axis].max() - size[axis]
        near, far = streets[:, axis], streets[:, axis + 2]
        values = np.unique([near - size[axis], far, *([near, far - size[axis]] if slim else [])])
        kerbs.append(values[(values >= least) & (values <= most)])
        grids.append(np.arange(np.ceil(least), most, step))
    pairs = [(kerbs[0], kerbs[1]), (kerbs[0], grids[1]), (grids[0], kerbs[1]), (grids[0][::2], grids[1][::2])]
    return np.concatenate([(np.tile(xs, len(ys)), ys.repeat(len(xs))) for xs, ys in pairs], axis=1)


def plan_merit(members: Sequence[Poses], plan: StreetPlan) -> Floats:
    """Rate how well each row of a unit's poses suits the plan, by the box round them in the plan's frame."""
    if not plan.streets:
        return np.zeros(len(members[0]))
    boxes = np.array([boxes_of(poses.shifted(-np.array(plan.origin)), plan.angle).T for poses in members])
    low, high = boxes[:, :2].min(axis=0)[:, None], boxes[:, 2:].max(axis=0)[:, None]
    streets, size = np.array(plan.streets).T[..., None], high - low
    near, far = streets[:2], streets[2:]
    shared = np.minimum(high, far) - np.maximum(low, near)  # (axes, streets, poses)
    in_street: Mask = (shared[0] > _CLOSE) & (shared[1] > _CLOSE)
    fronts = (np.abs(shared) <= _CLOSE) & (shared[::-1] >= size[::-1] * 0.6)
    if not all(is_slim(poses.form) for poses in members):
        sides = (fronts & (low < near)).any(axis=1).sum(axis=0) + (fronts & (low >= near)).any(axis=1).sum(axis=0)
        fronting = np.where(sides > 0, _FRONTAGE * np.minimum(sides, 2), _OFF_PLAN)
        return np.where(in_street.any(axis=0), _IN_STREET, fronting)
    # A wall lines a street, or juts out from one kerb and leaves a way past.
    along = size > size[::-1]
    lines = (fronts & along[::-1]).any(axis=(0, 1)) & ~in_street.any(axis=0)
    from_kerb = np.minimum(np.abs(low - near), np.abs(high - far)) <= _CLOSE
    bars = (along & from_kerb & (far - near < 20) & (shared >= size - _CLOSE)[::-1]).any(axis=0) & in_street
    barring = bars.any(axis=0) & (in_street.sum(axis=0) == 1)
    return np.where(barring, _BARS_STREET, np.where(lines, _FRONTAGE, _OFF_PLAN))


def clear_of_rim(poses: Poses, board: Board, lane: float) -> Mask:
    """Find the poses that are flush with each edge or a lane from it. A wall along an edge shields nobody."""
    west, south, east, north = poses.bounds.T
    margins = np.array([west, south, board.width - east, board.height - north]) - poses.form.radius
    flush = (np.abs(margins) < 1e-9) & (poses.angles % 90 == 0) & (not poses.form.wall)
    tidy = ((margins >= lane - 1e-9) | flush).all(axis=0)
    if is_slim(poses.form):
        x, y = poses.middles.T
        runs_east = east - west > north - south
        tidy &= np.where(runs_east, np.minimum(y, board.height - y), np.minimum(x, board.width - x)) >= 2.75
    return tidy
