"""The poses that a plan offers to a piece or a pair, and how well each suits the plan."""

from collections.abc import Sequence

import numpy as np

from ...constraints.pieces import Piece
from ...geometry.shapes import Floats, Mask, Poses, turned
from ...geometry.zones import Board
from .ensembles import Arrangement, arrangements, is_slim
from .plans import Plan

# How well a pose suits the plan: for each side that fronts a street, and for a wall that bars one.
_FRONTAGE, _BARS_STREET, _OFF_PLAN = 1.0, 1.4, -1.5
_CLOSE = 0.01


def lots(pieces: Sequence[Piece], plan: Plan, board: Board, lane: float) -> tuple[list[Poses], Floats]:
    """For each member its poses, row for row, and the merit of each row."""
    ways, in_row = arrangements(pieces, lane, plan.angle), plan.doors is not None and pieces[0].is_a("doors")
    plain = len(pieces) == 1 and not (pieces[0].form.wall or pieces[0].form.outline or pieces[0].is_a("doors"))
    turns = (0.0, 90.0) if plain or not ways[0].touching else (0.0, 90.0, 180.0, 270.0)
    turns = (plan.doors, plan.doors + 180) if plan.doors is not None and in_row else turns
    found = [
        _lots_for(pieces, arrangement, turn, plan, board, lane)
        for arrangement in ways[: 1 if in_row else None]
        for turn in turns
    ]
    members = [Poses.joined([poses[index] for poses, _ in found]) for index in range(len(pieces))]
    return members, np.concatenate([merit for _, merit in found])


def deck_plan(host: Piece, piece: Piece) -> Plan:
    """One row down the middle of what the piece stands on."""
    (x, y), half = host.pose.middles[0], piece.form.extent[0] / 2
    gangways = ((-500.0, half, 500.0, 500.0), (-500.0, -500.0, 500.0, -half))
    # The bow narrows, though its footprint here does not.
    bow = [((host.form.extent[0] - host.form.extent[1]) / 2, -500.0, 500.0, 500.0)] * host.is_a("floats")
    return Plan(
        "deck", (*gangways, *bow), host.angle + 90 * (host.form.extent[0] < host.form.extent[1]), (x, y), doors=90.0
    )


def _lots_for(
    pieces: Sequence[Piece], arrangement: Arrangement, turn: float, plan: Plan, board: Board, lane: float
) -> tuple[list[Poses], Floats]:
    local = [
        Poses(piece.form, turned(at, turn), angle + turn)
        for piece, (at, angle) in zip(pieces, arrangement.members, strict=True)
    ]
    low = np.min([pose.bounds[0, :2] - pose.form.radius for pose in local], axis=0)
    size = np.max([pose.bounds[0, 2:] + pose.form.radius for pose in local], axis=0) - low
    slim = all(is_slim(piece.form) for piece in pieces)
    corners = _corners(size, slim, plan, board)
    merit = _merit(corners, size, slim, plan)
    corners, merit = corners[merit > -np.inf], merit[merit > -np.inf]
    members = [Poses(pose.form, plan.on_table(corners - low + pose.at), pose.angles[0] + plan.angle) for pose in local]
    shifts = [to_quarter_inch(poses) for poses in (members[:1] * len(members) if arrangement.touching else members)]
    members = [Poses(p.form, p.at + shift, p.angles).rounded() for p, shift in zip(members, shifts, strict=True)]
    tidy = np.all([_clear_of_rim(poses, board, lane) for poses in members], axis=0)
    return [poses[tidy] for poses in members], merit[tidy]


def to_quarter_inch(poses: Poses) -> Floats:
    """The shift that puts the first corner of each pose on the grid."""
    corner = poses.placing(poses.form.points[:1])[:, 0]
    return np.round(corner * 4) / 4 - corner


def _corners(size: Floats, slim: bool, plan: Plan, board: Board) -> Floats:
    """Where the south-west corner of the box may be, in the plan's frame: on a grid, or against a kerb."""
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
    return np.vstack([np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2) for xs, ys in pairs])


def _merit(corners: Floats, size: Floats, slim: bool, plan: Plan) -> Floats:
    """Minus infinity for a large piece in a street."""
    streets = np.array(plan.streets).reshape(-1, 4)
    low, high = corners[:, None], corners[:, None] + size
    shared = np.minimum(high, streets[:, 2:]) - np.maximum(low, streets[:, :2])  # (poses, streets, axes)
    in_street: Mask = np.asarray((shared > _CLOSE).all(axis=2))
    fronts = (np.abs(shared) <= _CLOSE) & (shared[..., ::-1] >= size[::-1] * 0.6)
    sides = (fronts & (low < streets[:, :2])).any(axis=1).sum(axis=1) + (fronts & (low >= streets[:, :2])).any(
        axis=1
    ).sum(axis=1)
    if not slim:
        return np.where(
            in_street.any(axis=1), -np.inf, np.where(sides > 0, _FRONTAGE * np.minimum(sides, 2), _OFF_PLAN)
        )
    # A wall lines a street, or juts out from one kerb and leaves a way past.
    length = int(size.argmax())
    lines = fronts[..., 1 - length].any(axis=1) & ~in_street.any(axis=1)
    widths = streets[:, 2:] - streets[:, :2]
    from_kerb = np.minimum(np.abs(low - streets[:, :2]), np.abs(high - streets[:, 2:]))[..., length] <= _CLOSE
    bars = in_street & from_kerb & (widths[:, length] < 20) & (shared[..., 1 - length] >= size[1 - length] - _CLOSE)
    return np.select([bars.any(axis=1) & (in_street.sum(axis=1) == 1), lines], [_BARS_STREET, _FRONTAGE], _OFF_PLAN)


def _clear_of_rim(poses: Poses, board: Board, lane: float) -> Mask:
    """Flush with each edge of the table or a lane from it, leaving no sliver. A wall along an edge shields nobody."""
    margins = (poses.bounds - (0, 0, board.width, board.height)) * (1, 1, -1, -1) - poses.form.radius
    flush = (margins == 0) & (poses.angles[:, None] % 90 == 0) & (not poses.form.wall)
    tidy = ((margins >= lane - 1e-9) | flush).all(axis=1)
    if is_slim(poses.form):
        tidy &= np.minimum(poses.middles, (board.width, board.height) - poses.middles).min(axis=1) >= 2.75
    return tidy
