"""How woods, rocks, hedges and hills look. Each keeps within its footprint, whose outline says if it is solid."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...geometry.regions import lattice
from ..drawing.palette import INK, Style
from ..drawing.primitives import areas_of, lines_of
from .piece_symbols import Stroke, Symbol

NATURE_FILLS = {"trees": "#d5e6c6", "rocks": "#b9b4aa", "hedge": "#8fb376", "hill": "#e6d8ae"}
_LEAF = "#46683a"


def nature_symbol(look: str, outline: BaseGeometry, edge: Style) -> Symbol:
    details = {"trees": _crowns, "rocks": _facets, "hedge": _bushes, "hill": _contours}[look](outline)
    fill = NATURE_FILLS[look]
    return Symbol(((outline, Style(fill)), *details, (outline, edge)), outline, outline, INK, fill)


def _depth(outline: BaseGeometry) -> float:
    """Measure from the border to the innermost point."""
    return 0.0 if not outline.area else float(shapely.maximum_inscribed_circle([outline])[0].length)


def _crowns(outline: BaseGeometry) -> list[Stroke]:
    radius = max(min(1.3, _depth(outline) * 0.55), outline.area**0.5 / 30, 0.2)
    spots = lattice(outline.buffer(-radius * 1.1), radius * 2) if _depth(outline) > 2 else _along(outline, radius)
    if _depth(outline) > 2:
        spots = spots[np.round(spots / (radius * 2)).sum(axis=1) % 2 == 0]
    crowns = areas_of(shapely.MultiPoint(spots).buffer(radius, quad_segs=3).intersection(outline))
    return [(crowns, Style("#a9c893", _LEAF, 0.15))]


def _along(outline: BaseGeometry, radius: float) -> np.ndarray:
    """List points down the middle of a narrow piece."""
    spine = shapely.boundary(outline.buffer(-0.9 * _depth(outline)))
    distances = np.linspace(0, 1, int(min(spine.length / (radius * 2.2), 200)) + 1, endpoint=False)
    return shapely.get_coordinates(shapely.line_interpolate_point([spine], distances, normalized=True))


def _bushes(outline: BaseGeometry) -> list[Stroke]:
    radius = float(np.clip(_depth(outline) * 0.8, 0.2, 1.5))
    bushes = shapely.MultiPoint(_along(outline, radius)).buffer(radius, quad_segs=3)
    return [(areas_of(bushes.intersection(outline)), Style("#b4d09d", _LEAF, 0.15))]


def _facets(outline: BaseGeometry) -> list[Stroke]:
    """Draw a craggy top, with a crack from each of its corners down to the foot."""
    rim = shapely.line_interpolate_point(
        [outline.convex_hull.boundary], [0, 0.17, 0.3, 0.52, 0.66, 0.85], normalized=True
    )
    feet, middle = shapely.get_coordinates(rim), shapely.get_coordinates(outline.centroid)
    top = middle + (feet - middle) * np.array([[0.7], [0.55], [0.72], [0.6], [0.75], [0.58]])
    cracks = shapely.MultiLineString(np.stack([top, feet], axis=1).tolist())
    line = Style(None, "#5f5b54", 0.18)
    peak = areas_of(shapely.MultiPoint(top).convex_hull.intersection(outline))
    return [(peak, Style("#d3cfc6", line.stroke, 0.18)), (lines_of(cracks.intersection(outline)), line)]


def _contours(outline: BaseGeometry) -> list[Stroke]:
    depth = _depth(outline)
    rings = (outline.buffer(-depth * (share + 0.3)).buffer(depth * 0.3) for share in (0.15, 0.4, 0.65))
    return [(ring, Style(None, "#9b8547", 0.18)) for ring in rings]
