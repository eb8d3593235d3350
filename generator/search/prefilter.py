"""A coarse first sieve for candidates, which spares the exact geometry most of the hopeless ones."""

import math
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from ...constraints.model.pieces import Piece
from ...constraints.rules.rule_set import Neighbours
from ...geometry.shapes import Floats, Form, Mask, Point, Poses
from ...geometry.zones import Board

Cells = NDArray[np.intp]


@lru_cache(512)
def _round_the_core(form: Form) -> Floats:
    return shapely.get_coordinates(form.core.segmentize(3))[:-1]


class Prefilter:
    """A grid over the board. It drops a pose only if one of its points is surely too near a placed piece."""

    def __init__(self, board: Board) -> None:
        self._step = max(0.25, (board.area / 12_000) ** 0.5)
        self._shape = int(board.width / self._step) + 1, int(board.height / self._step) + 1
        self._denied: dict[object, Cells] = {}

    def probes(self, poses: Poses) -> Cells:
        """Return the cells under points round each pose's core: (points, poses)."""
        form = poses.form
        xs, ys = poses.at.T[:, None] if form.diameter else poses.xs_ys(_round_the_core(form))
        columns = (xs / self._step).astype(np.intp).clip(0, self._shape[0] - 1)
        return columns * self._shape[1] + (ys / self._step).astype(np.intp).clip(0, self._shape[1] - 1)

    def passes(self, probes: Cells, around: Neighbours, radius: float) -> Mask:
        """Find which rows may keep clear of the neighbours, for a piece with this radius round its core."""
        denied, cells = np.zeros(self._shape[0] * self._shape[1], bool), [np.empty(0, np.intp)]
        for other, gap in zip(around.pieces, around.gaps, strict=True):
            if (near := self._denied.get(key := (other.pose, gap + radius))) is None:
                near = self._denied[key] = self._near(other, gap + radius + other.form.radius - 0.71 * self._step)
            cells.append(near)
        denied[np.concatenate(cells)] = True
        return np.asarray(~denied.take(probes).any(axis=0))

    def _near(self, piece: Piece, distance: float) -> Cells:
        """Return the cells whose middles are this near to its core; where that is below zero, this far inside."""
        assert piece.at
        (x, across), (y, along) = (divmod(value, self._step) for value in piece.at)
        columns, rows = _stencil(piece.form, piece.angle, (across, along), distance, self._step)
        columns, rows = columns + int(x), rows + int(y)
        on_board = (columns >= 0) & (columns < self._shape[0]) & (rows >= 0) & (rows < self._shape[1])
        return (columns * self._shape[1] + rows)[on_board]


@lru_cache(2048)
def _stencil(form: Form, angle: float, at: Point, distance: float, step: float) -> tuple[Cells, Cells]:
    """Return the columns and rows of those cells, for a pose in the cell at the origin. Poses on the grid share one."""
    ground = Poses(form, at, angle).cores[0].buffer(distance, quad_segs=4)
    if ground.is_empty:
        return np.empty(0, np.intp), np.empty(0, np.intp)
    west, south, east, north = (math.floor(limit / step) for limit in ground.bounds)
    columns, rows = np.arange(west, east + 1)[:, None], np.arange(south, north + 1)[None]
    shapely.prepare(ground)
    inside = shapely.contains_xy(ground, (columns + 0.5) * step, (rows + 0.5) * step).nonzero()
    return inside[0] + west, inside[1] + south
