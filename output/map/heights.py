"""Heights on the map: a shadow for each piece, and a figure on each place where a model can stand."""

from collections import defaultdict

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table, surfaces
from ..drawing.palette import Style
from ..drawing.primitives import areas_of
from ..pages.layout import Page
from .piece_symbols import Stroke

UP = "\N{UPWARDS ARROW}"
_SHADOW = Style("#000000", opacity=0.18)
_SLANT, _LONGEST = 0.07, 3.0  # of a piece's height, and in mm: how far its shadow reaches east and south


def shadow_of(piece: Piece, outline: BaseGeometry, table: Table, page: Page) -> tuple[Stroke, ...]:
    """Cast the shadow of a solid piece or a walkway. `outline` is on the page. The higher its top, the longer."""
    if not (piece.is_a("solid") or piece.is_a("walkway")) or not piece.height:
        return ()
    reach = min(table.top(piece) * page.scale * _SLANT, _LONGEST)
    rings = [shapely.get_coordinates(ring) for ring in shapely.get_rings(shapely.get_parts(outline))]
    sides = np.concatenate([np.stack([ring[:-1], ring[1:]], axis=1) for ring in rings])
    swept = np.asarray(shapely.convex_hull(shapely.multipoints(np.concatenate([sides, sides + reach], axis=1))))
    shade = shapely.union_all([translate(outline, reach, reach), *swept[shapely.area(swept) > 1e-6]])
    return ((areas_of(shade.difference(outline).intersection(page.board.outline)), _SHADOW),)


def height_figures(table: Table) -> dict[str, list[str]]:
    """Word the heights above the table of each piece's surfaces, and of each model that stands on one.

    A piece has one or more wordings, the fullest first.
    """
    heights = defaultdict[str, list[float]](list)
    for surface in surfaces(table):
        heights[surface.piece.id].append(surface.height)
    for piece in table.placed():
        if piece.kind == "model" and (foot := table.foot(piece)):
            heights[piece.id].append(foot)
    return {key: _wordings(table.pieces[key], levels, table) for key, levels in heights.items()}


def _wordings(piece: Piece, heights: list[float], table: Table) -> list[str]:
    figures = [UP + table.length(height).removesuffix(f" {table.units}") for height in heights]
    stacked = f" on {piece.on_top_of[0]}" if piece.is_a("solid") and len(piece.on_top_of) == 1 else ""
    return list(dict.fromkeys([" ".join(figures) + stacked, " ".join(figures), figures[-1]]))
