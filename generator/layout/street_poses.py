"""The poses that a plan offers to a piece or a pair, and how well each suits the plan."""

from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np

from ...constraints.model.pieces import Piece
from ...geometry.shapes import Floats, Mask, Point, Poses, turned
from ...geometry.zones import Board
from .street_plans import StreetPlan
from .terrain_pairs import Arrangement, arrangements, is_slim

# How well a pose suits the plan: for each side that fronts a street, and for a wall that bars one.
_FRONTAGE, _BARS_STREET, _OFF_PLAN = 1.0, 1.4, -1.5
_CLOSE = 0.01


def street_poses(pieces: Sequence[Piece], plan: StreetPlan, board: Board, lane: float) -> tuple[list[Poses], Floats]:
    """List the poses that a plan offers each member, row for row, and the merit of each row."""
    ways, in_row = arrangements(pieces, lane, plan.angle), plan.doors is not None and pieces[0].is_a("doors")
    plain = len(pieces) == 1 and not (pieces[0].form.wall or pieces[0].form.outline or pieces[0].is_a("doors"))
    turns = (0.0, 90.0) if plain or not ways[0].touching else (0.0, 90.0, 180.0, 270.0)
    turns = (plan.doors, plan.doors + 180) if plan.doors is not None and in_row else turns
    plots = cache(partial(_plots, slim=all(is_slim(piece.form) for piece in pieces), plan=plan, board=board))
    found = [
        _lots_for(pieces, arrangement, turn, plots, plan, board, lane)
        for arrangement in ways[: 1 if in_row else None]
        for turn in turns
    ]
    members = [Poses.joined([poses[index] for poses, _ in found]) for index in range(len(pieces))]
    return members, np.concatenate([merit for _, merit in found])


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
    pieces: Sequence[Piece],
    arrangement: Arrangement,
    turn: float,
    plots: Callable[[Point], tuple[Floats, Floats]],
    plan: StreetPlan,
    board: Board,
    lane: float,
) -> tuple[list[Poses], Floats]:
    local = [
        Poses(piece.form, turned(at, turn), angle + turn)
        for piece, (at, angle) in zip(pieces, arrangement.members, strict=True)
    ]
    low = np.min([pose.bounds[0, :2] - pose.form.radius for pose in local], axis=0)
    size = np.max([pose.bounds[0, 2:] + pose.form.radius for pose in local], axis=0) - low
    corners, merit = plots(tuple(size.tolist()))
    members = [Poses(pose.form, plan.on_table(corners - low + pose.at), pose.angles[0] + plan.angle) for pose in local]
    shifts = [to_quarter_inch(members[0])] * len(members) if arrangement.touching else map(to_quarter_inch, members)
    members = [p.shifted(shift).rounded() for p, shift in zip(members, shifts, strict=True)]
    tidy = np.all([_clear_of_rim(poses, board, lane) for poses in members], axis=0)
    return [poses[tidy] for poses in members], merit[tidy]


def to_quarter_inch(poses: Poses) -> Floats:
    """Return the shift that puts the first corner of each pose on the grid."""
    corner = poses.placing(poses.form.points[:1])[:, 0]
    return np.rint(corner * 4) / 4 - corner


def _plots(size: Point, slim: bool, plan: StreetPlan, board: Board) -> tuple[Floats, Floats]:
    """Return the south-west corners that a box of this size may have, and their merits."""
    corners = _corners(np.array(size), slim, plan, board)
    merit = _merit(corners, np.array(size), slim, plan)
    return corners.T[merit > -np.inf], merit[merit > -np.inf]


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


def _merit(corners: Floats, size: Floats, slim: bool, plan: StreetPlan) -> Floats:
    """Rate how well each plot suits the plan. A large piece in a street gets minus infinity."""
    streets = np.array(plan.streets).reshape(-1, 4).T[..., None]
    near, far, size = streets[:2], streets[2:], size[:, None, None]
    low, high = corners[:, None], corners[:, None] + size
    shared = np.minimum(high, far) - np.maximum(low, near)  # (axes, streets, poses)
    in_street: Mask = (shared[0] > _CLOSE) & (shared[1] > _CLOSE)
    fronts = (np.abs(shared) <= _CLOSE) & (shared[::-1] >= size[::-1] * 0.6)
    if not slim:
        sides = (fronts & (low < near)).any(axis=1).sum(axis=0) + (fronts & (low >= near)).any(axis=1).sum(axis=0)
        fronting = np.where(sides > 0, _FRONTAGE * np.minimum(sides, 2), _OFF_PLAN)
        return np.where(in_street.any(axis=0), -np.inf, fronting)
    # A wall lines a street, or juts out from one kerb and leaves a way past.
    along = int(size.argmax())
    lines = fronts[1 - along].any(axis=0) & ~in_street.any(axis=0)
    from_kerb = np.minimum(np.abs(low[along] - near[along]), np.abs(high[along] - far[along])) <= _CLOSE
    bars = in_street & from_kerb & (far[along] - near[along] < 20) & (shared[1 - along] >= size[1 - along] - _CLOSE)
    barring = bars.any(axis=0) & (in_street.sum(axis=0) == 1)
    return np.where(barring, _BARS_STREET, np.where(lines, _FRONTAGE, _OFF_PLAN))


def _clear_of_rim(poses: Poses, board: Board, lane: float) -> Mask:
    """Find the poses that are flush with each edge or a lane from it. A wall along an edge shields nobody."""
    west, south, east, north = poses.bounds.T
    margins = np.array([west, south, board.width - east, board.height - north]) - poses.form.radius
    flush = (margins == 0) & (poses.angles % 90 == 0) & (not poses.form.wall)
    tidy = ((margins >= lane - 1e-9) | flush).all(axis=0)
    if is_slim(poses.form):
        x, y = poses.middles.T
        tidy &= np.minimum(np.minimum(x, board.width - x), np.minimum(y, board.height - y)) >= 2.75
    return tidy
