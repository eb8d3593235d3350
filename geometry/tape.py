"""The marks of a tape measure in each unit, and rounding to them. On squares, the marks are the grid's lines."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .lengths import INCHES_PER

_CM = INCHES_PER["cm"]


@dataclass(frozen=True)
class TapeMeasure:
    """One unit's marks. Each is in inches, as is the `unit` itself."""

    unit: float
    coarse: float  # on which a generated piece stands
    dragged: float  # to which the editor snaps
    fine: float  # in which a move is made
    finest: float  # to which a move is worded
    printed: float  # to which a sheet gives a place

    def round_lengths(self, lengths: ArrayLike, decimals: int = 3) -> NDArray[np.floating[Any]]:
        """Round lengths as the file will, so that what is checked is what it holds."""
        return np.round(np.divide(lengths, self.unit), decimals) * self.unit + 0.0

    def round_point(self, at: ArrayLike) -> tuple[float, float]:
        """Round a position as the file will."""
        x, y = self.round_lengths(at).tolist()
        return x, y

    def round_size(self, length: float) -> float:
        """Round a size or a measure as the file will."""
        return round(length / self.unit, 4) * self.unit


TAPES = {
    "in": TapeMeasure(1.0, coarse=1 / 2, dragged=1 / 4, fine=1 / 8, finest=1 / 8, printed=1 / 16),
    "cm": TapeMeasure(_CM, coarse=_CM, dragged=_CM / 2, fine=_CM / 2, finest=_CM / 10, printed=INCHES_PER["mm"]),
    "sq": TapeMeasure(1.0, coarse=1 / 2, dragged=1.0, fine=1.0, finest=1 / 2, printed=1 / 16),
}


def to_marks(lengths: ArrayLike, step: float) -> NDArray[np.floating[Any]]:
    """Round lengths to marks this far apart."""
    return np.rint(np.divide(lengths, step)) * step


def on_marks(lengths: ArrayLike, step: float) -> NDArray[np.bool_]:
    """Find the lengths that lie on marks this far apart."""
    return np.abs(np.subtract(lengths, to_marks(lengths, step))) < 0.0015


def round_as_sold(length: float) -> float:
    """Round a size of terrain, alike from a file in any unit. A metric one keeps its tenths of a millimetre."""
    inches, metric = round(length, 4), round(length / _CM, 2) * _CM
    return metric if 1e-9 < abs(metric - inches) < 6e-5 else inches
