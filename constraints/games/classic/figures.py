"""Figures on a table: who sees whom, and at what range each could shoot.

A model that is typed with no profile, gear or group is a plain human. Lengths are in inches, but for the tables'.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ....geometry.distances import gaps
from ....geometry.lengths import EPSILON, INCHES_PER
from ....geometry.shapes import Floats, Mask, Poses
from ....geometry.sight import Prism, Screens
from ...grouping import grouped
from ...model.pieces import LEADER, Piece
from ...model.table import Table
from .forces import Figure, modes_of
from .price_list import Mode, PriceEntry, Profile

SUB_LEADER = "sub-leader"
UNKNOWN = Profile("no profile", "human", 0, (0,), move=5)

CM = INCHES_PER["cm"]
Band = tuple[float, float]


@dataclass(frozen=True)
class FigurePiece(Piece):
    profile: Profile | None = None
    gear: tuple[PriceEntry, ...] = ()
    group: str | None = None

    @cached_property
    def modes(self) -> list[Mode]:
        return modes_of(figure_of(self))


def figure_of(model: Piece) -> Figure:
    """Return the figure that a model stands for. A tag gives a rank that its gear does not."""
    profile, gear = (model.profile, model.gear) if isinstance(model, FigurePiece) else (None, ())
    tagged = [tag for tag in (LEADER, SUB_LEADER) if tag in model.tags and not any(e.is_a(tag) for e in gear)]
    ranks = (PriceEntry(tag.title(), "upgrade", 0, (0,), traits=frozenset([tag])) for tag in tagged)
    return Figure(profile or UNKNOWN, (*gear, *ranks), name=model.name, id=model.id)


def has(model: Piece, trait: str) -> bool:
    """Whether a model has a trait by its gear, or a rank by its tag."""
    tagged = trait in (LEADER, SUB_LEADER) and trait in model.tags
    return tagged or (isinstance(model, FigurePiece) and any(trait in entry.traits for entry in model.gear))


def group_name(model: Piece) -> str:
    """Return the name of a model's group. Models with none get an empty name, and count as one group."""
    return (model.group or "") if isinstance(model, FigurePiece) else ""


def group_key(model: Piece) -> tuple[str | None, str]:
    """Return a key that is the same for the figures of one group."""
    return model.side, group_name(model).casefold()


def groups_of(pieces: Iterable[Piece]) -> list[list[Piece]]:
    """Sort the figures among these pieces into their groups."""
    return list(grouped((group_key(piece), piece) for piece in pieces if piece.kind == "model").values())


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
    """List the range bands of a figure's weapons, the short or the long ones."""
    modes = model.modes if isinstance(model, FigurePiece) else ()
    return [band(mode, short) for mode in modes if mode.short or not short]


def _in_bands(between: Floats, limits: list[Band], forgiven: float = 0.0) -> Mask:
    """Find the gaps that are in range. Exactly on a limit is in, unless more than rounding is `forgiven`."""
    slack = forgiven - 2 * EPSILON if forgiven <= 2 * EPSILON else forgiven
    masks = [((between >= least + slack) | (not least)) & (between <= most - slack) for least, most in limits]
    return np.any([np.zeros(np.shape(between), bool), *masks], axis=0)


def _screens(first: Piece, second: Piece, table: Table) -> list[Piece]:
    spared = table.seen_past(first, second)
    return [piece for piece in table.placed() if piece.is_a("solid") and piece.id not in spared]


def _in_sight(model: Piece, poses: Poses, other: Piece, table: Table) -> Mask:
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
    """List the rivals that a figure has both in sight and in range."""
    modes, shots = shooter.modes if isinstance(shooter, FigurePiece) else (), []
    rivals = rivals_of(shooter, table) if modes else []
    between = shapely.distance(shooter.shape.core, [rival.shape.core for rival in rivals])
    between = np.maximum(between - shooter.form.radius - [rival.form.radius for rival in rivals], 0)
    for index in np.flatnonzero(_in_bands(between, bands(shooter, short_only), forgiven)):
        target, gap = rivals[index], between[index : index + 1]
        if _in_sight(shooter, shooter.pose, target, table)[0]:
            near = [mode for mode in modes if mode.short and _in_bands(gap, [band(mode, True)], forgiven)[0]]
            able = near or [mode for mode in modes if _in_bands(gap, [band(mode, False)], forgiven)[0]]
            mode = max(able, key=lambda mode, near=near: (mode.short or 0) if near else mode.long)
            shots.append(Shot(shooter, target, float(gap[0]), mode, bool(near)))
    return shots


def shots_with(model: Piece, poses: Poses, rival: Piece, table: Table, short: bool, forgiven: float = 0.0) -> Floats:
    """Count, for each pose, how many of the two could shoot the other: at short range, or at any."""
    between = gaps(poses, rival.shape)
    shots = 1.0 * _in_bands(between, bands(model, short), forgiven) + _in_bands(between, bands(rival, short), forgiven)
    if len(rows := np.flatnonzero(shots)):
        shots[rows] *= _in_sight(model, poses[rows], rival, table)
    return shots
