"""What shows of each face. Faces are cut to that, so no order of drawing can put one in front of what hides it."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...geometry.shapes import Floats
from ..drawing.primitives import areas_of
from .faces import Face

_SAME = 1e-6  # inches between two faces that lie in one plane
_SPECK = 0.01  # square mm
_BATCH = 12


def visible_parts(faces: Sequence[Face]) -> list[BaseGeometry]:
    """Cut from each face what others hide. Of two faces in one plane, the later is in front."""
    outlines = np.array([face.outline for face in faces], object)
    # The trifle for each place in the list settles ties.
    planes = np.array([face.plane for face in faces]).reshape(-1, 3) + np.arange(len(faces))[:, None] * (0, 0, 1e-10)
    bounds, tree, parts = shapely.bounds(outlines), shapely.STRtree(outlines), []
    for index, face in enumerate(faces):
        others = tree.query(face.outline)
        leads = planes[others] - planes[index]
        leads[:, :2] *= np.abs(leads[:, :2]) > _SAME / 1000
        low, high = np.maximum(bounds[others, :2], bounds[index, :2]), np.minimum(bounds[others, 2:], bounds[index, 2:])
        ends = np.stack([leads[:, :2] * low, leads[:, :2] * high])
        least, most = ends.min(axis=0).sum(axis=1) + leads[:, 2], ends.max(axis=0).sum(axis=1) + leads[:, 2]
        rivals = np.flatnonzero((most > 0) & (high - low > 1e-6).all(axis=1))
        rivals, part = rivals[np.argsort(-least[rivals], kind="stable")], face.outline
        # In a heap the first few hide all of it.
        for start in range(0, len(rivals), _BATCH):
            batch = rivals[start : start + _BATCH]
            for row in batch[shapely.intersects(part, outlines[others[batch]])]:
                cover = faces[int(others[row])].outline
                if least[row] <= 0:
                    cover = cover.intersection(_where_ahead(leads[row], low[row], high[row]))
                part = part.difference(cover) if cover.area > _SPECK else part
            if part.area < _SPECK:
                break
        parts.append(part if part is face.outline else _without_slivers(part))
    return parts


def _where_ahead(lead: Floats, low: Floats, high: Floats) -> BaseGeometry:
    """Return the half of the page, about this box, in which `lead` @ (x, y, 1) is positive."""
    middle, reach = (low + high) / 2, float(np.hypot(*(high - low))) + 1
    steepness = float(np.hypot(*lead[:2]))
    uphill = lead[:2] / steepness
    on_line, along = middle - uphill * (lead[:2] @ middle + lead[2]) / steepness, uphill[::-1] * (1, -1)
    corners = [(-1, 0), (1, 0), (1, 2), (-1, 2)]
    return shapely.Polygon([on_line + reach * (side * along + ahead * uphill) for side, ahead in corners])


def _without_slivers(part: BaseGeometry) -> BaseGeometry:
    """Drop the hairs that rounding leaves between two faces that meet, since each would be outlined."""
    return areas_of(part.buffer(-0.005, join_style="mitre").buffer(0.005, join_style="mitre"))
