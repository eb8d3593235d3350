"""A coarse first sieve for candidates, which spares the exact geometry most of the hopeless ones."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from ...constraints.pieces import Piece
from ...geometry.shapes import Floats, Form, Mask, Poses
from ...geometry.zones import Board

Cells = NDArray[np.intp]


def _round_the_core(form: Form) -> Floats:
    return shapely.get_coordinates(form.core.segmentize(3))[:-1]


class Sieve:
    """A grid over the board. It drops a pose only if one of its points is surely too near a placed piece."""

    def __init__(self, board: Board) -> None:
        self._step = max(0.25, (board.area / 12_000) ** 0.5)
        self._shape = int(board.width / self._step) + 1, int(board.height / self._step) + 1
        self._denied: dict[object, Cells] = {}

    def probes(self, poses: Poses) -> Cells:
        """The cells under points round each pose's core: (points, poses)."""
        form = poses.form
        xs, ys = poses.at.T[:, None] if form.diameter else poses.xs_ys(_round_the_core(form))
        columns = (xs / self._step).astype(np.intp).clip(0, self._shape[0] - 1)
        return columns * self._shape[1] + (ys / self._step).astype(np.intp).clip(0, self._shape[1] - 1)

    def passes(self, probes: Cells, others: Sequence[Piece], distances: Sequence[float]) -> Mask:
        """Which rows may keep these distances between their cores and the others."""
        denied = np.zeros(self._shape[0] * self._shape[1], bool)
        for other, distance in zip(others, distances, strict=True):
            if (key := (other.id, other.at, other.angle, distance)) not in self._denied:
                self._denied[key] = self._near(other, distance + other.form.radius - 0.71 * self._step)
            denied[self._denied[key]] = True
        return np.asarray(~denied[probes].any(axis=0))

    def _near(self, piece: Piece, distance: float) -> Cells:
        ground = piece.shape.core.buffer(distance, quad_segs=4)
        if ground.is_empty:
            return np.empty(0, np.intp)
        west, south, east, north = (np.array(ground.bounds) / self._step).astype(int)
        xs = np.arange(max(west, 0), min(east + 1, self._shape[0]))[:, None]
        ys = np.arange(max(south, 0), min(north + 1, self._shape[1]))[None]
        shapely.prepare(ground)
        return (xs * self._shape[1] + ys)[shapely.contains_xy(ground, (xs + 0.5) * self._step, (ys + 0.5) * self._step)]
