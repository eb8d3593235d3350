"""How far round pieces stand from the table's edges."""

import numpy as np

from ...geometry.shapes import Floats, Mask, Poses
from ..model.table import Table


def is_on_rim(poses: Poses, table: Table) -> Mask:
    """Find the poses of a token that are nearer to an edge than the game likes."""
    return distance_inland(poses, table) < table.game.ground.token_margin - 1e-6


def distance_inland(poses: Poses, table: Table) -> Floats:
    size = np.array([table.board.width, table.board.height])
    return np.minimum(poses.at, size - poses.at).min(axis=1) - poses.form.radius
