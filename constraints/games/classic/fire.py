"""Who sees whom, and at what range each could shoot. Lengths are in inches, but for those of a `Mode`."""

from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ....geometry.distances import gaps
from ....geometry.lengths import EPSILON, INCHES_PER
from ....geometry.shapes import Floats, Mask, Poses
from ....geometry.sight import Prism, Screens
from ...model.pieces import Piece
from ...model.table import Table
from .figures import FigurePiece
from .price_list import Mode

CM = INCHES_PER["cm"]
Band = tuple[float, float]


@dataclass(frozen=True)
class Shot:
    """A shot that a figure could take, with a weapon that has the target in short range, or else its longest."""

    shooter: Piece
    target: Piece
    gap: float
    mode: Mode
    short: bool


def band(mode: Mode, short: bool) -> Band:
    """Return the nearest and farthest gaps at which a weapon shoots at short range, or at any. It may be empty."""
    return (mode.least or 0) * CM, ((mode.short or -1) if short else mode.long) * CM


def bands(model: Piece, short: bool) -> list[Band]:
    modes = model.modes if isinstance(model, FigurePiece) else ()
    return [band(mode, short) for mode in modes if mode.short or not short]


def in_bands(between: Floats, limits: list[Band], forgiven: float = 0.0) -> Mask:
    """Find the gaps that are in range. Exactly on a limit is in, unless more than rounding is `forgiven`."""
    slack = forgiven - 2 * EPSILON if forgiven <= 2 * EPSILON else forgiven
    masks = [((between >= least + slack) | (not least)) & (between <= most - slack) for least, most in limits]
    return np.any([np.zeros(np.shape(between), bool), *masks], axis=0)


def _screens(first: Piece, second: Piece, table: Table) -> list[Piece]:
    spared = table.seen_past(first, second)
    return [piece for piece in table.placed() if piece.is_a("solid") and piece.id not in spared]


def in_sight(model: Piece, poses: Poses, other: Piece, table: Table) -> Mask:
    """Find the poses from which nothing solid lies on the line between the model's centre and the other's."""
    screens = Screens([Prism(solid.pose) for solid in _screens(model, other, table)])
    return ~screens.hide(poses.middles, other.pose.middles)[:, 0]


def shadows(model: Piece, eye: Piece, reach: float, table: Table) -> BaseGeometry:
    """Find roughly the ground, out to `reach`, on which the model is hidden from the eye."""
    origin, hulls = eye.pose.middles[0], []
    for solid in _screens(model, eye, table):
        for part in solid.form.convex_parts if gaps(eye.pose, solid.shape)[0] < reach else ():
            near = solid.pose.placing(part)[0]
            away = (near - origin) / np.maximum(np.linalg.norm(near - origin, axis=1, keepdims=True), EPSILON)
            hulls.append(shapely.MultiPoint(np.vstack([near, near + away * 20 * reach])).convex_hull)
    return shapely.union_all(hulls)


def rivals_of(model: Piece, table: Table) -> list[Piece]:
    """List a model's rivals that are placed."""
    return [other for other in table.placed() if other.kind == "model" and other.side != model.side]


def shots_by(shooter: Piece, table: Table, short_only: bool = False, forgiven: float = 0.0) -> list[Shot]:
    modes, shots = shooter.modes if isinstance(shooter, FigurePiece) else (), []
    rivals = rivals_of(shooter, table) if modes else []
    between = shapely.distance(shooter.shape.core, [rival.shape.core for rival in rivals])
    between = np.maximum(between - shooter.form.radius - [rival.form.radius for rival in rivals], 0)
    for index in np.flatnonzero(in_bands(between, bands(shooter, short_only), forgiven)):
        target, gap = rivals[index], between[index : index + 1]
        if in_sight(shooter, shooter.pose, target, table)[0]:
            near = [mode for mode in modes if mode.short and in_bands(gap, [band(mode, True)], forgiven)[0]]
            able = near or [mode for mode in modes if in_bands(gap, [band(mode, False)], forgiven)[0]]
            mode = max(able, key=lambda mode, near=near: (mode.short or 0) if near else mode.long)
            shots.append(Shot(shooter, target, float(gap[0]), mode, bool(near)))
    return shots


def shots_with(model: Piece, poses: Poses, rival: Piece, table: Table, short: bool, forgiven: float = 0.0) -> Floats:
    """Count, for each pose, how many of the two could shoot the other: at short range, or at any."""
    between = gaps(poses, rival.shape)
    shots = 1.0 * in_bands(between, bands(model, short), forgiven) + in_bands(between, bands(rival, short), forgiven)
    if len(rows := np.flatnonzero(shots)):
        shots[rows] *= in_sight(model, poses[rows], rival, table)
    return shots
